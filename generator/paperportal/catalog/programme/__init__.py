"""Joins the programme to the papers, and settles which events are public."""
