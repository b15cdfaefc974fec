"""The release number, kept apart so that any layer can read it."""

__version__ = "1.0.0"
