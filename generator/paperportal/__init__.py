"""Turn conference paper listings into a searchable static site.

The names in `__all__` are the public API, which docs/commands.md describes. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from paperportal.diagnostics import Diagnostic, PortalError, Report
from paperportal.model import Catalog, Listing, Paper, Person, Record
from paperportal.version import __version__

__all__ = [
    "Catalog",
    "Diagnostic",
    "Listing",
    "Paper",
    "Person",
    "PortalError",
    "Record",
    "Report",
    "__version__",
    "build",
    "load_catalog",
    "load_listings",
]

if TYPE_CHECKING:
    from paperportal.api import build, load_catalog, load_listings
else:

    def __getattr__(name: str) -> object:
        """Loads the functions on first use, so that `paperportal --help` and worker processes do not."""
        if name in __all__:
            return getattr(import_module("paperportal.api"), name)
        raise AttributeError(f"module 'paperportal' has no attribute '{name}'")
