# The words of the site. For another language, copy this file to CODE.yml and translate the values.
# {name} is filled in; a text with {count} has one form for each of the language's plural categories.
frame:
  skip: Skip to content
  navigation: Main
  section: In this section
  overview: Overview
  search: Search
  search_hint: Search papers and people
  search_papers: Search the papers for “{query}”
  theme: Switch between light and dark
  downloads: "Download the catalogue:"
  feed: Atom feed
  made_with: Made with paperportal and Material for MkDocs
  untitled: Papers
nav:
  volumes: Proceedings
  team: Team
  papers: Papers
  authors: Authors
  topics: Topics
  schedule: Schedule
  events: Events
  my_programme: My programme
  map: Map
  statistics: Statistics
  saved: Reading list
facets:
  group: Group
  venue: Venue
  year: Year
  topic: Topic
  session: Session
  distinction: Decision or award
  code: Code
  institution: Institution
  has_code: Has code
  all:
    institution: Institutions
    group: Groups
    venue: Venues
    year: Years
    topic: Topics
    session: Sessions
    distinction: Highlights
count:
  papers: {one: "{count} paper", other: "{count} papers"}
  authors: {one: "{count} author", other: "{count} authors"}
  more: {one: "and {count} more", other: "and {count} more"}
unit:
  volumes: {one: volume, other: volumes}
  group: {one: group, other: groups}
  papers: {one: paper, other: papers}
  authors: {one: author, other: authors}
  topic: {one: topic, other: topics}
  session: {one: session, other: sessions}
  venue: {one: venue, other: venues}
home:
  awards: Awards
  orals: Oral presentations
  by_topic: Browse by topic
  by_year: Browse by year
  by_venue: Browse by venue
  papers: Papers
  see_all: See all
  all_papers: {one: "See the paper", other: "Browse all {count} papers"}
list:
  browse: Browse by
  filter: Search and filter
  pages: Pages
  page: "Page {number} of {total}"
  previous: Previous
  next: Next
  jump: Go to page
  letters: Authors from A to Z
  other_letters: Other
paper:
  abstract: Abstract
  abstract_cut: The abstract stops here in the source listing.
  working_title: Working title
  working_title_note: The listing gives no title for this paper. This one is drawn from its abstract and should not be cited.
  withdrawn: Withdrawn
  retracted: Retracted
  withdrawn_note: This paper has been withdrawn.
  retracted_note: This paper has been retracted.
  et_al: et al.
  details: Details
  published_in: Published in
  date: Date
  volume: Volume
  number: Issue
  pages: Pages
  publisher: Publisher
  thesis_type: Thesis
  license: Licence
  editors: Editors
  track: Track
  time: Time
  room: Room
  keywords: Keywords
  institutions: Institutions
  sources: Listed at
  related: Related papers
  save: Save
  suggest: Suggest a correction
  suggest_title: "Correction: {title}"
  suggest_body: "Page: {address}\n\nWhat is wrong, and what should it say?"
link:
  pdf: PDF
  page: Paper page
  doi: DOI
  arxiv: arXiv
  openreview: OpenReview
  code: Code
  data: Data
  video: Video
  slides: Slides
  poster: Poster
  supplement: Supplement
  project: Project page
volumes:
  count: {one: "{count} volume", other: "{count} volumes"}
  editor_count: {one: "{count} editor", other: "{count} editors"}
  editors: Editors
  edited_by: Edited by
  edited: Edited volumes
  latest: Latest proceedings
  earlier: Earlier years
  contents: Contents
  page: p.
  pages: pp.
  pdf: Whole volume (PDF)
  front_matter: Front matter
  event: Conference
  series: Series
  place: Place
  published: Published
  cite: Cite this volume
  downloads: All papers
  all_bibtex: BibTeX of all papers
  bibtex: BibTeX
  bibtex_abstracts: BibTeX with abstracts
  ris: RIS
  csv: CSV
history:
  title: History
  version: Version
  erratum: Erratum
  retraction: Retracted
  revised: Revised
  current: Current
  removed: This version is no longer available.
  version_note: "Revised:"
  erratum_note: "Erratum:"
  see: See what changed
cite:
  editors: {one: "{names}, editor", other: "{names}, editors"}
  title: Cite
  text: Text
  formats: Citation format
  copy: Copy
  copied: Copied
  selected: Selected. Copy it with your keyboard or menu.
  download: Download
  two: "{others} and {last}"
  many: "{others}, and {last}"
  in: In {venue}
  volume: volume {volume}
  volume_of: volume {volume} of {series}
  page: page {pages}
  pages: pages {pages}
author:
  label: Author
  spellings: Also listed as
  namesakes: {one: "{count} other author has this name", other: "{count} other authors have this name"}
  homepage: Home page
  coauthors: Frequent co-authors
  topics: Topics
  undated: Undated
  download: Download all as BibTeX
  uncertain: This page may gather papers by several people of the same name.
  description: {one: "{count} paper by {name} in {site}", other: "{count} papers by {name} in {site}"}
team:
  members: {one: "{count} member", other: "{count} members"}
  alumni: Alumni
  since: since
  about: Biography
notice:
  years: This year has no papers on this site any more.
  volumes: This volume is no longer listed here.
  groups: This group has no papers on this site any more.
  moved: This page has moved
  moved_to: "It is now at:"
  papers: This paper is no longer in the listings of this site.
  authors: This author has no papers on this site any more.
  topics: This topic has no papers on this site any more.
  sessions: This session has no papers on this site any more.
  venues: This venue has no papers on this site any more.
  institutions: This institution has no papers on this site any more.
  search: Search the site
not_found:
  title: Page not found
  text: Nothing is at this address. It may be mistyped, or the page may have been removed.
  browse: Browse all papers
feed:
  working_title: working title
  withdrawn: withdrawn
  retracted: retracted
store:
  failed: The papers could not be loaded. Check your connection and try again.
  retry: Try again
  skipped:
    one: "{count} paper was left out: it has only a working title, or is no longer on this site."
    other: "{count} papers were left out: they have only a working title, or are no longer on this site."
saved:
  saved: Saved
  empty: Your reading list is empty.
  how: Press Save on any paper to keep it here. The list stays in this browser and needs no account.
  browse: Browse the papers
  needs_script: The reading list is kept in your browser, and needs JavaScript.
  share: Share as a link
  link: Link to this list
  copied: The link is copied.
  copy_by_hand: The link is selected. Copy it with your keyboard or menu.
  calendar: Add to calendar
  bibtex: Download BibTeX
  csv: Download CSV
  untimed:
    one: "{count} paper has no time and is not in the calendar."
    other: "{count} papers have no time and are not in the calendar."
  shared: This list was shared with you. Opening it has not changed your own.
  adopt: Add all to my list
  adopted: These papers are now on your list too.
  own: Show my list
  more: More like these
  gone: No longer on this site
  unavailable: This browser does not let the site store your list, so it will be lost when you leave the page.
  foreign: This browser holds an earlier list that this site cannot read. It is left as it is, and a new one is kept beside it.
  empty_programme: Your programme is empty.
  print: Print
  items: {one: "{count} saved", other: "{count} saved"}
  no_time: Not in the programme
  clash: Clashes with
  clashes: {one: "{count} clash", other: "{count} clashes"}
  round: {one: "{count} poster to see", other: "{count} posters to see"}
  changed: The programme has changed
  moved: Moved
  was: "was {before}"
  cancelled: Cancelled
  noted: Got it
  update_calendar: Add the list to your calendar again to update it.
schedule:
  note: "Time zone: {zone}"
  local: Times are those of the venue.
  zone: Show times in
  venue: Venue time
  listed: Programme time
  own: My time
  days: Days
  all_day: All day
  earlier: Earlier
  later: Later
  untimed: {one: "{count} paper has no time in the programme.", other: "{count} papers have no time in the programme."}
  board: Board
  chairs: {one: "Chair: {names}", other: "Chairs: {names}"}
  browse: {one: "Browse {count} paper", other: "Browse all {count} papers"}
  now: Now
  next: Next
  today: Today
  now_and_next: Now and next
  until: "until {time}"
  jump: Jump to
  more: {one: "and {count} more", other: "and {count} more"}
  find: Search this session
  find_hint: Title, author or board
  all_topics: All topics
  saved_only: Saved only
  found: {one: "{count} of {total} papers", other: "{count} of {total} papers"}
  show_more: Show more
  kind: {talk: Talk, talks: Talks, posters: Posters, keynote: Keynote, tutorial: Tutorial, workshop: Workshop, panel: Panel,
    social: Social, session: Session, other: Event}
  kinds: {keynote: Keynotes, tutorial: Tutorials, workshop: Workshops, panel: Panels, social: Socials,
    break: Breaks, session: Sessions, other: Other events}
offline:
  title: Offline
  ready: This list and its papers open without a network.
  ready_programme: The schedule, this list and its papers open without a network.
  failed: Some of it could not be kept. Open this page again when you have a network.
  search: "Keep search too ({size})"
  fetching: "Keeping search: {share}"
  missing: There is no network, and this page is not kept on your device.
  open: Open your list
media:
  video: Play the video
  slides: Show the slides
  poster: Show the poster
  from: "Loads from {host}"
map:
  title: Map of the papers
  lead: Each dot is a paper. Papers with similar titles and abstracts lie close together.
  needs_script: The map needs JavaScript.
  search: Highlight papers about…
  matches: {one: "{count} paper highlighted", other: "{count} papers highlighted"}
  no_match: No paper matches
  regions: Regions
  best: Best matches
  other: Various subjects
  zoom_in: Zoom in
  zoom_out: Zoom out
  all: Whole map
  gestures: Drag to move. To zoom, scroll, pinch or tap twice.
  show: Papers to show
  everything: All papers
  saved: My saved papers
  sessions: Sessions
  shown: Papers shown
  keys: "On the keyboard: arrows move, + and − zoom, 0 shows all, N and P choose the next and previous paper, and Enter opens it."
statistics:
  topics: Topics
  subtopics: Subtopics
  years: Years
  institutions: Institutions
  among: {one: "From the one paper for which this is known.", other: "From the {count} papers for which this is known."}
  once: An institution counts once for each paper.
  venues: Venues
  distinctions: Decisions and awards
  largest: These are the largest.
  total:
    papers: {one: paper, other: papers}
    authors: {one: author, other: authors}
    authors_with_page: {one: author with a page, other: authors with a page}
    institution: {one: institution, other: institutions}
    venue: {one: venue, other: venues}
    session: {one: session, other: sessions}
  counts:
    topics: Papers in each topic, its subtopics included.
    subtopics: Papers in each subtopic.
    institutions: Papers that name each institution, in any spelling. A joint paper counts once for each.
    venues: Papers published in each venue.
    years: Papers published in each year.
    distinctions: Papers with each decision or award. A paper may have both.
  without:
    topics: Papers with no topic
    subtopics: Papers with no subtopic
    institutions: Papers that name no institution
    venues: Papers with no venue
    years: Papers with no year
    distinctions: Papers with no decision or award given
  all:
    topics: See all topics
    subtopics: See all subtopics
    institutions: See all institutions
    venues: See all venues
    distinctions: See all decisions and awards
institution:
  spellings: "Also printed as:"
  people: People
  authors: Frequent authors
  may_be_elsewhere: These papers name their institutions together, not author by author. Some of these people may work elsewhere.
search:
  title: Search
  form: Papers and people
  hint: Title, author, topic, DOI…
  go: Search
  suggestions: Best hits
  searching: Searching…
  failed: The search could not be loaded. Check your connection.
  stalled: The search is slow to load.
  retry: Try again
  nothing: No results. Try fewer or other words.
  nothing_filtered: No results with these filters.
  relaxed: No paper has all of these words. These come closest.
  corrected: "Showing results for “{term}” in place of “{typed}”."
  see_all: {one: "Open the results page", other: "See all {count} papers"}
  more_papers: Show more papers
  more_authors: Show more authors
  filters: Filters
  all_choices: {one: "Show all", other: "Show all {count}"}
  remove: "Remove the filter {name}"
  download: "Download these papers as {format}"
  no_script: Search needs JavaScript.
  sort: {label: Sort, relevance: Relevance, date: Newest first, title: Title, shuffle: Shuffle, again: Shuffle again}
  help:
    title: Search tips
    author: Papers by an author
    in_title: A word in the title
    year: One year, or a range
    venue: One venue
    without: Papers without a word
    phrase: These words, in this order
    logic: Either of two things, and a third
    institution: Papers from an institution
  pages: Pages
  institution: Institution
  institutions: Institutions
  downloads: Download
  with_abstracts: With abstracts
  preparing: Preparing the file…
  open_filter: Show the list
  more_choices: Show more
  find_choice: Find by name
  read:
    completed: "Also words that start with “{typed}”, such as “{term}”."
    spelling: "Also the spelling “{term}”."
    acronym: "Either form of {term}."
    person: "Papers by {term}."
    institution: "Papers from {term}."
    spared: "Passed over as too common: {typed}."
    logic: "Read as {term}"
    literal: "“{typed}” is taken as typed."
    reversed: "In the other order:"
    no_phrase: No paper has these exact words.
    unquote: Search without quotes
    undo: Undo
    undo_for: "Undo: take “{typed}” as typed"
    redo: Interpret it again
  reach:
    all: With every word.
    some: {one: "{count} has every word, and the others come close.", other: "{count} have every word, and the others come close."}
    none: None has every word. These come closest.
    widen: Include any word
    narrow: Only the closest
  why:
    found: "Found in {where}"
    lacks: "Lacks {words}"
    words: {one: "{count} word", other: "{count} words"}
    title: title
    abstract: abstract
    keywords: keywords
    author: authors
    institution: institutions
    ids: venue, year or identifier
namesakes:
  title: {one: "{count} author has this name", other: "{count} authors have this name"}
  others: Other authors of this name
  all: All papers under this name
  institutions: "Institutions on the papers:"
  coauthors: "With:"
  topics: "On:"
