"""What a Hugo or Jekyll site says of a publication outside that publication's own file."""
