"""Small pure functions on strings: names, TeX, dates, slugs and folding."""
