"""The names of the files that can be published with a paper."""

import re

# No pages, scripts or tables: they could run in the site's name, or be a listing with its reviews.
_SUFFIX = re.compile(
    r"\.(?:pdf|ps|zip|7z|rar|tgz|tar(?:\.(?:gz|bz2|xz))?|pptx?|odp|docx?|png|jpe?g|webp|gif|mp[34]|m4[av]"
    r"|mov|webm|wav)$",
    re.IGNORECASE,
)
_OUTSIDE = re.compile(r"^[/\\~]|^\w+:|(?:^|[/\\])\.\.[/\\]|[\x00-\x1f]")


def suffix_of(name: str) -> str:
    """In lower case, as ".pdf" or ".tar.gz"; empty for a file of any other type."""
    match = _SUFFIX.search(name)
    return match[0].lower() if match else ""


def is_paper_file(name: str) -> bool:
    """Whether a cell names such a file, in its own folder or below. A web address does not."""
    return not _OUTSIDE.search(name) and bool(suffix_of(name))
