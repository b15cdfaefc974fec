"""What the texts say about each other: related papers and the map."""
