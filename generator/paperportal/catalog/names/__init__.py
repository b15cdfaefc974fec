"""How alike and how rare names are: what merging and telling people apart both ask."""
