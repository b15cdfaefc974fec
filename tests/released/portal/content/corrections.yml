format: 1
---
- paper: tide-tabels-for-narrow-sounds
  id: tide-tables
  citation_key: tides2026

- paper: 10.5555/saltmarsh.1
  keywords: [waves, sensors]
  room:

- paper: {title: A Century of Tide Gauges, year: 2025, venue: Shoreline Letters, author: Ingrid Aldervik, listing: earlier.bib, source_id: gauges, record: 2}
  institutions: Fjordside College; Tern Institute

- paper: Currents under Piers
  title: Currents beneath Piers
  authors: [Edda Fjeldstad (Fjordside College), Gaspar Holloway, "van der Meer, Femke"]
  abstract: |
    Dye shows the currents that scour sand from beneath piers.

    Round piles lose *less* of it.
  kind: conference
  year: 2026
  date: 2026-09-09
  venue: Saltmarsh Workshops
  proceedings: Proceedings of the Saltmarsh Workshops
  series: Coastal Notes
  publisher: Tern Press
  volume: 4
  number: 2
  pages: 10-19
  editors: [Hedda Brandvold]
  doi: 10.5555/saltmarsh.16
  arxiv: "2609.00016"
  openreview: aB3dE6gH9j
  links:
    pdf: https://example.org/16.pdf
    code: https://example.org/16/code
    data: https://example.org/16/data
    video: https://example.org/16/video
    slides: https://example.org/16/slides
    poster: https://example.org/16/poster
    supplement: https://example.org/16/supplement
    project: https://example.org/16/project
    page: https://example.org/16
  keywords: [scour, dye]
  topic: Water > Currents
  track: Short Papers
  decision: Oral
  award: Best Student Paper
  session: Closing Talks
  start: 2026-09-09 15:00
  end: 2026-09-09 15:20
  room: Net Loft
  institutions: [Fjordside College]

- paper: kelp-forests-seen-from-orbit
  id: kelp-from-orbit

- paper: ice-in-the-inner-fjord
  status: retracted
  notice: The camera's clock was wrong.

- paper: driftwood-as-a-tracer
  status: withdrawn
  notice: Withdrawn by its authors.

- paper: a-private-survey-of-harbour-mud
  hide: true

- person: kester-lovelock
  hide: true

- person: Dagny Eskeland
  name: Eskeland Moe, Dagny
  id: dagny-eskeland-moe
  orcid: 0000-0002-1825-0097
  homepage: https://example.org/dagny
  affiliations: [Fjordside College]
  uncertain: false

- person: {name: Farid Galloway, paper: kelp-forests-seen-from-orbit, position: 3}
  uncertain: true

- person: The Harbour Survey Group
  organisation: true

- person: Zelda Quillfeather
  name: Robin Ashgrove
  private: true

- paper: sand-on-the-move
  title: Sand on the Move

- same_papers: [sand-on-the-move, where-dunes-go-in-winter]
- different_papers: [Editorial]
- different_papers: [{title: Buoys That Count Waves, pages: 1-9}, meshes-for-ragged-coastlines]
- same_people: [runa-solheim, Runa Solheim-Berg]
- different_people: [J. Stonecroft, Jon Stonecroft]

- author: Wei Li
  of: meshes-for-ragged-coastlines
  position: 2
  is: someone else

- author: Ivo Jarnefelt
  of: salt-in-the-roots-of-marsh-grass
  is: ivo-jarnefelt
