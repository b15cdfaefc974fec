"""Matching and frequency of personal names, used by both merging and author disambiguation."""
