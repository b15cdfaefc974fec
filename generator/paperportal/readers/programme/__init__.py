"""Reads what a programme holds beside papers: events, and rows that give papers their slots."""
