"""One module a format, each yielding raw entries, and the table that lists them."""
