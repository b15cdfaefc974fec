paperportal:Catalog:
  positional: [papers, people, left_out, redirects, vanished]
  keyword: []
  defaults: {left_out: (), redirects: <factory>, vanished: ()}
paperportal:Diagnostic:
  positional: [severity, code, message, remedy, file, line]
  keyword: []
  defaults: {remedy: '''''', file: '''''', line: None}
paperportal:Listing:
  positional: [file, format, records, left_out]
  keyword: []
  defaults: {left_out: ()}
paperportal:Paper:
  positional: []
  keyword: [title, title_inferred, authors, authors_cut, abstract, abstract_cut, kind, year, date, venue, proceedings,
    series, publisher, volume, number, pages, editors, doi, arxiv, openreview, links, keywords, topic, track, decision,
    award, session, start, end, room, institutions, id, citation_key, feed_id, records, status, notice]
  defaults: {title_inferred: 'False', authors: (), authors_cut: 'False', abstract: '''''', abstract_cut: 'False',
    kind: '''''', year: None, date: '''''', venue: '''''', proceedings: '''''', series: '''''', publisher: '''''',
    volume: '''''', number: '''''', pages: '''''', editors: (), doi: '''''', arxiv: '''''', openreview: '''''',
    links: (), keywords: (), topic: '''''', track: '''''', decision: '''''', award: '''''', session: '''''', start: '''''',
    end: '''''', room: '''''', institutions: (), records: (), status: '''''', notice: ''''''}
paperportal:Person:
  positional: []
  keyword: [id, name, variants, papers, affiliations, ids, homepage, uncertain]
  defaults: {variants: (), papers: (), affiliations: (), ids: (), homepage: '''''', uncertain: 'False'}
paperportal:Record:
  positional: []
  keyword: [title, title_inferred, authors, authors_cut, abstract, abstract_cut, kind, year, date, venue, proceedings,
    series, publisher, volume, number, pages, editors, doi, arxiv, openreview, links, keywords, topic, track, decision,
    award, session, start, end, room, institutions, source, priority]
  defaults: {title_inferred: 'False', authors: (), authors_cut: 'False', abstract: '''''', abstract_cut: 'False',
    kind: '''''', year: None, date: '''''', venue: '''''', proceedings: '''''', series: '''''', publisher: '''''',
    volume: '''''', number: '''''', pages: '''''', editors: (), doi: '''''', arxiv: '''''', openreview: '''''',
    links: (), keywords: (), topic: '''''', track: '''''', decision: '''''', award: '''''', session: '''''', start: '''''',
    end: '''''', room: '''''', institutions: (), priority: '0'}
paperportal:Report:
  positional: [diagnostics]
  keyword: []
  defaults: {diagnostics: <factory>}
paperportal:build:
  positional: [listings]
  keyword: [portal, site_dir, site_url, strict, allow_removals, report]
  defaults: {listings: (), portal: '''.''', site_dir: None, site_url: None, strict: 'False', allow_removals: 'False',
    report: None}
paperportal:load_catalog:
  positional: [listings]
  keyword: [portal, report]
  defaults: {listings: (), portal: '''.''', report: None}
paperportal:load_listings:
  positional: [listings]
  keyword: [portal, report]
  defaults: {listings: (), portal: '''.''', report: None}
paperportal:Report.note:
  positional: [code, message, remedy, file, line]
  keyword: []
  defaults: {remedy: '''''', file: '''''', line: None}
paperportal:Report.warn:
  positional: [code, message, remedy, file, line]
  keyword: []
  defaults: {file: '''''', line: None}
paperportal:Report.error:
  positional: [code, message, remedy, file]
  keyword: []
  defaults: {file: ''''''}
paperportal.model:Name:
  positional: [given, family, suffix, native, explicit, organisation]
  keyword: []
  defaults: {suffix: '''''', native: '''''', explicit: 'False', organisation: 'False'}
paperportal.model:Author:
  positional: [name, affiliations, ids, person]
  keyword: []
  defaults: {affiliations: (), ids: (), person: ''''''}
paperportal.model:Link:
  positional: [kind, label, url]
  keyword: []
  defaults: {url: None}
paperportal.model:Source:
  positional: [file, index, line, id]
  keyword: []
  defaults: {id: None}
paperportal.model:Work:
  positional: []
  keyword: [title, title_inferred, authors, authors_cut, abstract, abstract_cut, kind, year, date, venue, proceedings,
    series, publisher, volume, number, pages, editors, doi, arxiv, openreview, links, keywords, topic, track, decision,
    award, session, start, end, room, institutions]
  defaults: {title_inferred: 'False', authors: (), authors_cut: 'False', abstract: '''''', abstract_cut: 'False',
    kind: '''''', year: None, date: '''''', venue: '''''', proceedings: '''''', series: '''''', publisher: '''''',
    volume: '''''', number: '''''', pages: '''''', editors: (), doi: '''''', arxiv: '''''', openreview: '''''',
    links: (), keywords: (), topic: '''''', track: '''''', decision: '''''', award: '''''', session: '''''', start: '''''',
    end: '''''', room: '''''', institutions: ()}
paperportal.model:LeftOut:
  positional: [source, title, reason]
  keyword: []
  defaults: {}
paperportal.model:Vanished:
  positional: [section, id, title, status, notice]
  keyword: []
  defaults: {status: '''''', notice: ''''''}
