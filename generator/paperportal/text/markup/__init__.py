"""Titles and abstracts: from HTML, Markdown and TeX to the model's one notation, and out of it again."""
