"""The one judge of which papers may be public. Readers hand it values, and search no words themselves."""
