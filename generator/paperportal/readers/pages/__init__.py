"""Web pages, their Markdown sources and pasted text, whose layout is inferred from the file itself."""
