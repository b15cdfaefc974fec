"""Putting a site where people see it: checks, review, the safe swap and deploy."""
