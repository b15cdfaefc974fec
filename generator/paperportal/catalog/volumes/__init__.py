"""Which volumes there are, and which papers each holds."""
