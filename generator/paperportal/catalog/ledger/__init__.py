"""The published addresses: their file, and how the papers and people of a build are matched to them."""
