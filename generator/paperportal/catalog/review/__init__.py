"""The merges and doubtful pairs that the owner is asked to look at."""
