# The fixed words of practice pages. An item that stands several times is drawn more often.
# In a tail, | is the venue. {y} is a year, {m} a month, {v} a volume, {n} and {r} numbers, {p} pages, {t} a town,
# {u} a publisher, {e} editors, {h} a time and {a} an acronym.
links: [PDF, pdf, Paper, paper, Code, code, arXiv, DOI, doi, BibTeX, bib, Slides, Video, Poster, Link, Abstract,
  Project Page, Preprint, Cite, Download, Full text, Data, Journal version, Talk, Supplementary Material, PubMed,
  Google Scholar, Publisher's site, Read more, View Article, Open Access, Website, Press release,
  'Slides: PDF', 'Library: record', Video (external link)]
asian_links: [PDF, DOI, Link, 本文, 発表資料, 動画, 予稿, 全文, 代码, '出版社：抄録', 'DOI：書誌情報', 'IR：要旨', 'Web：PDF', '図書館：詳細']
notes: [Oral, Spotlight, Poster, Best Paper Award, Best Student Paper, to appear, in press, accepted, Long
    Paper, Short paper, '* Equal contribution', '* These authors contributed equally to this work', 'Acceptance
    rate: 23%', in Japanese, 'Impact Factor: 4.2', Cited by 31, Editor's Suggestion, Selected for oral presentation,
  Journal Article, Conference paper, Corresponding author, under review, withdrawn, Invited paper, Featured
    on the cover, Show details, Available Media, Peer reviewed, PhD Thesis, Tech Report, Book, Voir 3 de plus]
months: [January, February, March, April, May, June, July, August, September, October, November, December]
towns: ['Vienna, Austria', 'San Diego, CA, USA', 'Kyoto, Japan', New York, Berlin, 'Rio de Janeiro, Brazil',
  Hong Kong, 'Montréal, Canada', 'Los Angeles, California', 'Santa Fe, New Mexico, USA']
publishers: [Springer, ACM, IEEE, Elsevier, Routledge, MIT Press, Oxford University Press, John Benjamins,
  De Gruyter, Association for Computational Linguistics]
tails: ['|, {y}', '|, {y}', '| {y}', '| {y}', '| ({y})', '|', '|, {m} {y}', 'In |, {y}', 'In |, pages {p},
    {t}, {m} {y}. {u}', 'In: |, pp. {p}. {u} ({y})', '| {v}, {p} ({y})', '|, {v}({n}), {p}', '|, {v}({n}):{p},
    {y}', '|. {y};{v}({n}):{p}', '|, vol. {v}, no. {n}, pp. {p}, {y}', '| {v}: {p}', '|, {t}, {m} {n}-{v},
    {y}', 'In {e} (Eds.), | (pp. {p}). {t}: {u}', '|, edited by {e}, {p}. {u}, {y}', To appear in |, 'Accepted
    at | {y}', 'Published in |, {y}', '{y}, |, {v}, {n}', '|. {y}. Т. {v}. № {n}. С. {p}', 'in: |, hrsg. von
    {e}, {t} {y}, S. {p}', '| · {y}', Submitted to |, 'in |, {v}, {p}', 'En |, pp. {p}, {y}', '|. {y} {m};{v}({n}):{p}',
  'In |, ed. by {e} ({t}: {u}, {y}), pp. {p}', '{y} |', 'In | ({e}, eds.), pp. {p}. {u}, {t}',
  'in |, ed. by {e} ({u}, {y})', '|, {t}, {n}-{v} {m}', '| {v}, no. {n} ({y}): {p}',
  'Pages {p} in {e} (eds.) {y}. |. {u}, {t}', 'in: {e} (eds.), |. {u}, {t}']
headings: [Publications, Accepted Papers, Journal Articles, Conference Papers, Preprints, Book Chapters, Selected
    Publications, Posters, Long Papers, Short Papers, Peer-reviewed journal articles, Refereed conference proceedings,
  Working papers, Publikationen, Artículos en revistas, Публикации, Other writing, Theses, Oral Presentations,
  List of accepted papers, '{a} {y} Accepted Papers', '{y}', '{y}', '{y}', '{y}', '{y}', 'Before {y}']
asides: [Coffee break, Lunch, '{h} - {h} Coffee Break', Opening remarks, '{h} Welcome and introduction', Poster
    session and reception, 'Tuesday, {m} {n}', Panel discussion, Back to top, '* denotes equal contribution',
  See also my Google Scholar profile for a full list., Closing remarks and best paper award, Registration and
    breakfast]
menu: [Home, About Us, People, Research, Teaching, News, Contact, Call for Papers, Important Dates, Program
    Committee, Getting There, Join the Lab, Curriculum Vitae, Skip to content, Page suivante, Nous joindre,
  Notre équipe, À propos, Rechercher, Suivez-nous, Abonnez-vous à notre lettre, Privacy Policy, Our Sponsors,
  Student Grants, '{t}', '© {y} All rights reserved', Powered by Jekyll, 'Last updated: {m} {y}', Google Scholar,
  Next, '{n}', 'Filter by Year: {y}', 'Choose a year ({y})', 'Sort by: Date']
jobs: [Professor, 'Associate Professor of {}', PhD Student, Research Scientist, 'Head of {}', 'Postdoctoral
    Researcher in {}']
# The items of lists that are no papers. # is a subject, @ an institution and ~ a person.
news: ['{m} {y}: Our paper on # was accepted at {a}!', 'We are hiring students to work on #.',
  '{m} {n}, {y} - Gave a talk about # in {t}', '{m} {y}: ~ joins the lab. Welcome!', 'Interview on # with {a} Radio, {m} {y}']
honours: ['Best Paper Award, {a} {y}', 'Travel Award from @ – ${r}', '{y} Outstanding Reviewer, {a}', 'Doctoral Fellowship, @, {y}',
  '{y}: Young Investigator Award, Society for #', 'Excellence Scholarship – @ – {n} laureates', 'Prize for the best thesis in #, @ ({y})',
  'Research Grant no. {r}, @, {y}–{y}', '{a} {y} 優秀発表賞，{y}年{n}月', '第{n}回コンテスト，{y}年{n}月【最優秀賞】']
service: ['Reviewer for {a}, {a} and Journal of #', 'Teaching Assistant, #, @, Fall {y}', 'Program committee member, {a} {y}',
  '{y}–{y}: Visiting Researcher, @', 'Ph.D. in #, @, {y}. Advisor: ~', 'Co-organizer of the Workshop on #, {t}, {y}',
  '{a}: An open-source package for #, developed in our group.', 'ラジオ出演，{y}年{n}月']
