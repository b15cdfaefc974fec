"""Jinja, the site's own words, and listing text as inert Markdown."""
