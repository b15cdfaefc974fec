"""A title for a paper that came with only an abstract."""
