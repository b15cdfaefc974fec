"""What the owner is asked to look at: merges, doubtful pairs, and what a build changes."""
