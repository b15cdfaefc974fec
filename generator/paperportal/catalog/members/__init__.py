"""Which authors are the institute's members, and which fetched papers wait for the editor."""
