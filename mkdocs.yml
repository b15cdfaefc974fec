site_name: LCLS 2026
site_description: The Lantern Conference on Learning Systems
docs_dir: content

theme:
  name: material
  language: en

plugins:
  - paperportal:
      start_date: 2026-07-14
      end_date: 2026-07-15
      place: Vienna, Austria
      timezone: Europe/Vienna
      map: true

markdown_extensions:
  - admonition
