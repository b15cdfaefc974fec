"""From pages to files. The one corner that imports MkDocs."""
