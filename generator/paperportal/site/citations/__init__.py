"""A paper as a citation, one file a format."""
