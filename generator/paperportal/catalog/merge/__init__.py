"""One paper from the records that are its duplicates."""
