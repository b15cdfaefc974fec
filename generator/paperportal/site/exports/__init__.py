"""The catalogue for other programs: citations, JSON, feeds and the tags in a page's head."""
