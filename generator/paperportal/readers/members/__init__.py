"""The list of an institute's members: a table, a YAML or JSON file, or a folder with a file for each."""
