"""Trains the page reader's labeller. Not part of the installed package; docs/pages.md says how to run it."""
