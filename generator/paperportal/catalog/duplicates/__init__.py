"""Finds the records that are one paper: candidates, then a verdict on each pair, then clusters."""
