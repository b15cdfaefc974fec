"""Turn conference paper listings into a searchable static site."""
