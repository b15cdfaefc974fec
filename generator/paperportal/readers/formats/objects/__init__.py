"""JSON, YAML and XML: finds the papers in a tree of objects, whatever wrote it."""
