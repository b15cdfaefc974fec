"""From the catalogue to pages, citations and feeds."""
