"""Pasted text and saved web pages, whose repeating shape is inferred from the file itself."""
