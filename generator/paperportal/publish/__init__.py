"""Putting a site where people see it: the safe swap, checks, preview and deploy."""
