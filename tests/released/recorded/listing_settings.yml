formats: [acl, aclpub2, anthology, atom, bib, biblatex, bibtex, ciw, csl, csl-json, csv, endnote, enw, excel, hotcrp,
  htm, html, isi, json, jsonl, markdown, md, medline, nbib, ndjson, openreview, pmlr, post, pubmed, pubmed-xml,
  ris, rss, spreadsheet-xml, tab, text, tsv, txt, wos, xhtml, xls, xlsm, xlsx, xml, yaml, yml]
fields: [id, title, title_inferred, authors, authors_cut, affiliations, institutions, author_ids, editors, abstract,
  abstract_cut, type, year, month, date, venue, proceedings, series, publisher, volume, number, pages, first_page,
  last_page, doi, arxiv, openreview, page, pdf, code, data, video, slides, poster, supplement, project, links, keywords,
  topic, track, decision, accepted, withdrawn, rejected, presentation, award, session, start, end, room, url, author,
  kind, issue, status]
