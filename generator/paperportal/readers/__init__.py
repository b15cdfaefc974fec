"""From listing files to records: one module a format."""
