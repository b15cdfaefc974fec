"""Gives each paper and person an address, and the same one as last time."""
