papers:
- title: Buoys That Count Waves
  title_inferred: false
  authors:
  - name: {given: Ingrid, family: Aldervik, suffix: '', native: '', explicit: true, organisation: false}
    affiliations: [Fjordside College]
    ids: []
    person: ingrid-aldervik
  - name: {given: Haolin, family: Wen, suffix: '', native: 文浩林, explicit: true, organisation: false}
    affiliations: [Tern Institute]
    ids: []
    person: haolin-wen
  - name: {given: Basil, family: Crowther, suffix: Jr., native: '', explicit: true, organisation: false}
    affiliations: [Tern Institute]
    ids: []
    person: basil-crowther-jr
  authors_cut: false
  abstract: A drifting buoy counts waves with one cheap sensor, at a cost of $O(1)$ for each wave.
  abstract_cut: false
  kind: conference
  year: 2026
  date: '2026-09-08'
  venue: Saltmarsh 2026
  proceedings: ''
  series: ''
  publisher: ''
  volume: ''
  number: ''
  pages: 1-9
  editors: []
  doi: 10.5555/saltmarsh.1
  arxiv: ''
  openreview: ''
  links:
  - {kind: code, label: Code, url: 'https://example.org/code/buoys'}
  - {kind: doi, label: DOI, url: 'https://doi.org/10.5555/saltmarsh.1'}
  keywords: [waves, sensors]
  topic: Water > Waves
  track: ''
  decision: Oral
  award: Best Paper
  session: Moving Water
  start: '2026-09-08T10:00:00'
  end: '2026-09-08T12:00:00'
  room: ''
  institutions: []
  id: buoys-that-count-waves
  citation_key: aldervik2026buoys
  feed_id: urn:uuid:52fa5d5c-bcf2-5b99-905f-1591a63c0896
  records:
  - title: Buoys That Count Waves
    title_inferred: false
    authors:
    - name: {given: Ingrid, family: Aldervik, suffix: '', native: '', explicit: false, organisation: false}
      affiliations: [Fjordside College]
      ids: []
      person: ingrid-aldervik
    - name: {given: Wen, family: Haolin, suffix: '', native: 文浩林, explicit: false, organisation: false}
      affiliations: [Tern Institute]
      ids: []
      person: haolin-wen
    - name: {given: Basil, family: Crowther, suffix: Jr., native: '', explicit: false, organisation: false}
      affiliations: [Tern Institute]
      ids: []
      person: basil-crowther-jr
    authors_cut: false
    abstract: A drifting buoy counts waves with one cheap sensor, at a cost of $O(1)$ for each wave.
    abstract_cut: false
    kind: ''
    year: 2026
    date: '2026-09-08'
    venue: Saltmarsh 2026
    proceedings: ''
    series: ''
    publisher: ''
    volume: ''
    number: ''
    pages: ''
    editors: []
    doi: ''
    arxiv: ''
    openreview: ''
    links:
    - {kind: code, label: Code, url: 'https://example.org/code/buoys'}
    keywords: []
    topic: Water > Waves
    track: ''
    decision: Oral
    award: Best Paper
    session: Moving Water
    start: '2026-09-08T10:00:00'
    end: '2026-09-08T12:00:00'
    room: Boathouse
    institutions: []
    source: {file: content/listings/programme.csv, index: 0, line: 2, id: '1'}
    priority: 1
  - title: Buoys that count waves
    title_inferred: false
    authors:
    - name: {given: Ingrid, family: Aldervik, suffix: '', native: '', explicit: true, organisation: false}
      affiliations: []
      ids: []
      person: ingrid-aldervik
    - name: {given: Haolin, family: Wen, suffix: '', native: '', explicit: true, organisation: false}
      affiliations: []
      ids: []
      person: haolin-wen
    - name: {given: Basil, family: Crowther, suffix: Jr., native: '', explicit: true, organisation: false}
      affiliations: []
      ids: []
      person: basil-crowther-jr
    authors_cut: false
    abstract: ''
    abstract_cut: false
    kind: conference
    year: 2026
    date: ''
    venue: ''
    proceedings: ''
    series: ''
    publisher: ''
    volume: ''
    number: ''
    pages: 1-9
    editors: []
    doi: 10.5555/saltmarsh.1
    arxiv: ''
    openreview: ''
    links:
    - {kind: doi, label: DOI, url: 'https://doi.org/10.5555/saltmarsh.1'}
    keywords: []
    topic: ''
    track: ''
    decision: ''
    award: ''
    session: ''
    start: ''
    end: ''
    room: ''
    institutions: []
    source: {file: content/listings/earlier.bib, index: 0, line: 1, id: buoys}
    priority: 0
  status: ''
  notice: ''
- title: Currents beneath Piers
  title_inferred: false
  authors:
  - name: {given: Edda, family: Fjeldstad, suffix: '', native: '', explicit: false, organisation: false}
    affiliations: [Fjordside College]
    ids: []
    person: edda-fjeldstad
  - name: {given: Gaspar, family: Holloway, suffix: '', native: '', explicit: false, organisation: false}
    affiliations: []
    ids: []
    person: gaspar-holloway
  - name: {given: Femke, family: van der Meer, suffix: '', native: '', explicit: true, organisation: false}
    affiliations: []
    ids: []
    person: femke-van-der-meer
  authors_cut: false
  abstract: 'Dye shows the currents that scour sand from beneath piers.


    Round piles lose *less* of it.'
  abstract_cut: false
  kind: conference
  year: 2026
  date: '2026-09-09'
  venue: Saltmarsh Workshops
  proceedings: Proceedings of the Saltmarsh Workshops
  series: Coastal Notes
  publisher: Tern Press
  volume: '4'
  number: '2'
  pages: 10-19
  editors:
  - {given: Hedda, family: Brandvold, suffix: '', native: '', explicit: false, organisation: false}
  doi: 10.5555/saltmarsh.16
  arxiv: '2609.00016'
  openreview: aB3dE6gH9j
  links:
  - {kind: pdf, label: PDF, url: 'https://example.org/16.pdf'}
  - {kind: doi, label: DOI, url: 'https://doi.org/10.5555/saltmarsh.16'}
  - {kind: arxiv, label: arXiv, url: 'https://arxiv.org/abs/2609.00016'}
  - {kind: openreview, label: OpenReview, url: 'https://openreview.net/forum?id=aB3dE6gH9j'}
  - {kind: code, label: Code, url: 'https://example.org/16/code'}
  - {kind: data, label: Data, url: 'https://example.org/16/data'}
  - {kind: video, label: Video, url: 'https://example.org/16/video'}
  - {kind: slides, label: Slides, url: 'https://example.org/16/slides'}
  - {kind: poster, label: Poster, url: 'https://example.org/16/poster'}
  - {kind: supplement, label: Supplement, url: 'https://example.org/16/supplement'}
  - {kind: project, label: Project, url: 'https://example.org/16/project'}
  - {kind: page, label: example.org, url: 'https://example.org/16'}
  keywords: [scour, dye]
  topic: Water > Currents
  track: Short Papers
  decision: Oral
  award: Best Student Paper
  session: Closing Talks
  start: '2026-09-09T15:00:00'
  end: '2026-09-09T15:20:00'
  room: Net Loft
  institutions: [Fjordside College]
  id: currents-under-piers
  citation_key: fjeldstad2026currents
  feed_id: urn:uuid:1928de41-e4f4-50e7-b795-4a8778f2a8d9
  records:
  - title: Currents under Piers
    title_inferred: false
    authors:
    - name: {given: Edda, family: Fjeldstad, suffix: '', native: '', explicit: false, organisation: false}
      affiliations: []
      ids: []
      person: edda-fjeldstad
    - name: {given: Gaspar, family: Holloway, suffix: '', native: '', explicit: false, organisation: false}
      affiliations: []
      ids: []
      person: gaspar-holloway
    authors_cut: false
    abstract: Dye shows the currents that scour sand from under piers.
    abstract_cut: false
    kind: ''
    year: 2026
    date: '2026-09-08'
    venue: Saltmarsh 2026
    proceedings: ''
    series: ''
    publisher: ''
    volume: ''
    number: ''
    pages: ''
    editors: []
    doi: ''
    arxiv: ''
    openreview: ''
    links: []
    keywords: []
    topic: Water > Waves
    track: ''
    decision: Poster
    award: ''
    session: Moving Water
    start: '2026-09-08T10:00:00'
    end: '2026-09-08T12:00:00'
    room: Boathouse
    institutions: []
    source: {file: content/listings/programme.csv, index: 14, line: 16, id: '16'}
    priority: 1
  status: ''
  notice: ''
people:
- id: basil-crowther-jr
  name: {given: Basil, family: Crowther, suffix: Jr., native: '', explicit: true, organisation: false}
  variants: [Basil Crowther Jr.]
  papers: [buoys-that-count-waves]
  affiliations: [Tern Institute]
  ids: []
  homepage: ''
  uncertain: false
- id: dagny-eskeland-moe
  name: {given: Dagny, family: Eskeland Moe, suffix: '', native: '', explicit: true, organisation: false}
  variants: [Dagny Eskeland, Dagny Eskeland Moe]
  papers: [kelp-from-orbit]
  affiliations: [Fjordside College]
  ids: ['orcid:0000-0002-1825-0097']
  homepage: https://example.org/dagny
  uncertain: false
left_out:
- source: {file: content/listings/programme.csv, index: 9, line: 11, id: '11'}
  title: A Private Survey of Harbour Mud
- source: {file: content/listings/programme.csv, index: 13, line: 15, id: '15'}
  title: Perpetual Motion from Ripples
redirects: {authors/dagny-eskeland/: authors/dagny-eskeland-moe/, papers/kelp-forests-seen-from-orbit/: papers/kelp-from-orbit/,
  papers/tide-tabels-for-narrow-sounds/: papers/tide-tables/, papers/where-dunes-go-in-winter/: papers/sand-on-the-move/}
vanished:
- {section: papers, id: driftwood-as-a-tracer, title: Driftwood as a Tracer, status: withdrawn, notice: Withdrawn
    by its authors.}
- {section: papers, id: fog-signals-revisited, title: Fog Signals Revisited, status: '', notice: ''}
- {section: authors, id: ines-kallander, title: Ines Kallander, status: '', notice: ''}
- {section: authors, id: isolde-jankowski, title: Isolde Jankowski, status: '', notice: ''}
- {section: authors, id: leif-marchetti, title: Leif Marchetti, status: '', notice: ''}
- {section: authors, id: marisol-nyberg, title: Marisol Nyberg, status: '', notice: ''}
