site_name: Saltmarsh 2026
site_description: The Saltmarsh Meeting on Coastal Measurement
site_url: https://example.org/conf/
repo_url: https://github.com/example/saltmarsh
copyright: © 2026 The authors
docs_dir: content

theme:
  name: material
  language: en
  logo: logo.svg

plugins:
  - paperportal:
      start_date: 2026-09-08
      end_date: 2026-09-09
      place: Bergen, Norway
      timezone: Europe/Oslo
      color: "#1b5e4a"
      accent: "#a33"
      map: true
      page_size: 5
      author_page_min_papers: 1
      listings:
        programme.csv:
          format: csv
          encoding: utf-8
          columns: {title: Heading, abstract: [Gist], video: []}
          defaults: {venue: Saltmarsh 2026}
          date_order: dmy
          accept: [Shepherd]
          priority: 1
