- id: '11'
  title: Counting Moths with Décor-Aware Cameras
  authors:
  - Zoé Marchetti
  - Jürgen van der Berg
  abstract: We count moths at 50% of the usual cost, in "porch light" & rain. The
    counts hold; the cameras don’t.
  venue: Workshop on Small Things
  year: 2025
  date: '2025-10-26'
  doi: 10.5555/moths.11
  keywords:
  - moths
  - cameras
  pages: 1-12
- id: '12'
  title: 'A Sparse Map of Tide Pools: Notes, Limits and Uses'
  authors:
  - Ida Noor
  - Ada D'Amico
  - Kai Zhou
  abstract: Tide pools change by the hour. We map them from three photographs a day.
  venue: Workshop on Small Things
  year: 2025
  date: '2025-10-06'
  doi: 10.5555/pools.12
  keywords:
  - maps
  pages: 13-20
- id: '13'
  title: Why Lichens Ignore Our Priors
  authors:
  - Inés Peña
  abstract: Lichens grow slowly. Our priors assume otherwise, and we correct them.
  venue: Workshop on Small Things
  year: 2025
  date: '2025-03-04'
  doi: 10.5555/lichens.13
  keywords:
  - priors
  - growth
  pages: 21-29
