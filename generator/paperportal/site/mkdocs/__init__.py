"""The one corner that imports MkDocs."""
