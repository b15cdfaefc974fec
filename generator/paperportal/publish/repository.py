"""Names the private content that a portal's git repository would hold."""

from __future__ import annotations

import io
import os
import re
import shlex
import shutil
import subprocess
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from paperportal.catalog.assembly import Assembly
from paperportal.diagnostics import Report
from paperportal.messages import first_few
from paperportal.model import Listing
from paperportal.publish import sharing
from paperportal.readers.columns.synonyms import REVIEW_HEADER, key_of
from paperportal.readers.content import read_bytes
from paperportal.readers.files import ListingFile
from paperportal.site.portal import Portal
from paperportal.text.emails import has_email

_SHARE = "Keep the repository private, or run `paperportal share` to commit only what the site shows."
_PRIVATE_HEADER = re.compile(rf"{REVIEW_HEADER.pattern}|comment|remark|notes|phone|conflict")
_RENEW = "Run `paperportal share` or `paperportal build`, and commit it."
_HISTORY = "What was committed before stays in the history: start a new repository before you make it public."
_SHOWN = 6  # columns or files


def report_private_content(
    portal: Portal, listings: Sequence[Listing], assembly: Assembly, report: Report
) -> None:
    """Notes only, until the owner has asked for a public copy: the repository may well be private."""
    originals, shared = sharing.originals(listings), sharing.has_copy(portal)
    if shared:
        if tracked := _git_files(portal, "--cached", "--ignored", "--exclude-standard"):
            folder = shlex.quote(portal.shown(portal.listings[0]))
            remedy = f"Run `git rm -r --cached {folder} && git add {folder}`. {_HISTORY}"
            report.warn("private-in-git", f"git still tracks {first_few(sorted(tracked), _SHOWN)}", remedy)
        if sharing.stale_files(portal, listings, assembly):
            message = "the public copy is older than the listings, so a push would publish the old ones"
            report.warn("stale-copy", message, _RENEW)
    else:
        ignored = _git_files(portal, "--others", "--ignored", "--exclude-standard")
        for listing in (listing for listing in originals if listing.file not in ignored):
            if found := list(_private_parts(listing, (portal.root or Path()) / listing.file)):
                report.note("private-in-git", f"git would keep {'; '.join(found)}", _SHARE, listing.file)
        _report_unused_pdfs(portal, originals, ignored, report)
    _report_members(portal, report)
    if assembly.papers.hidden or any(
        edit.private for own in assembly.people.edits.values() for _, edit in own
    ):
        message = (
            "the corrections and the ledger name what you hid, and the listings or their copy keep old names"
        )
        remedy = (
            "They never reach the site. To keep them from everyone, push only the site: `paperportal deploy`."
        )
        report.note("private-in-git", message, remedy, assembly.papers.directory.file)


def _report_unused_pdfs(
    portal: Portal, listings: Sequence[Listing], ignored: set[str], report: Report
) -> None:
    """A volume's folder often holds its authors' signed forms."""
    pdfs = [pdf for folder in portal.listings if folder.is_dir() for pdf in sorted(folder.rglob("[!.]*.pdf"))]
    if not pdfs:
        return
    values = [one for listing in listings for part in (listing.records, listing.extras) for one in part]
    read = ((portal.root or Path()) / listing.file for listing in listings)
    used = set(map(os.path.normpath, (*read, *sharing.attachments(portal, values))))
    unused = [portal.shown(pdf) for pdf in pdfs if os.path.normpath(pdf) not in used]
    if unused := [name for name in unused if name not in ignored]:
        message = f"git would keep PDFs that the site does not use ({len(unused):,}), such as {unused[0]}"
        report.note("private-in-git", message, _SHARE)


def _report_members(portal: Portal, report: Report) -> None:
    if portal.members is None:
        return
    from paperportal.readers.members.public_list import profile_files

    files = {portal.shown(file): file for file in profile_files(portal.members)}
    if not sharing.has_member_copy(portal):
        ignored = _git_files(portal, "--others", "--ignored", "--exclude-standard", place=portal.members)
        report_member_addresses({name: file for name, file in files.items() if name not in ignored}, report)
        return
    if tracked := _git_files(portal, "--cached", place=portal.members) & files.keys():
        place = shlex.quote(portal.shown(portal.members))
        again = f" && git add {place}" if portal.members.is_dir() else ""
        remedy = f"Run `git rm -r --cached {place}{again}`. {_HISTORY}"
        report.warn("private-in-git", f"git still tracks {first_few(sorted(tracked), _SHOWN)}", remedy)
    if sharing.stale_member_files(portal):
        report.warn("stale-copy", "the public copy of the members is older than their list", _RENEW)


def report_member_addresses(files: Mapping[str, Path], report: Report) -> None:
    """`files` are those of the list of members, by the names to show."""
    if named := [name for name, file in files.items() if _holds_emails(read_bytes(ListingFile(file, name)))]:
        report.note(
            "private-in-git",
            f"git would keep members' e-mail addresses, in {first_few(named, _SHOWN)}",
            _SHARE,
        )


def _private_parts(listing: Listing, path: Path) -> Iterator[str]:
    if refused := sum(fate.verdict != "accepted" for fate in listing.fates):
        yield f"papers that are not accepted ({refused:,})"
    is_published = listing.format == "pdf" and listing.records
    if not is_published and _holds_emails(read_bytes(ListingFile(path, listing.file))):
        yield "e-mail addresses"
    ignored = [name for name, field in listing.columns if not field]
    ignored.sort(key=lambda name: not REVIEW_HEADER.search(key_of(name)))
    # What a bibliography holds beside our fields is public too; what a review system holds is not.
    is_reviewed = any(fate.words for fate in listing.fates) or any(
        _PRIVATE_HEADER.search(key_of(n)) for n in ignored
    )
    if ignored and is_reviewed:
        yield f"what the site ignores: {first_few(ignored, _SHOWN)}"


def _holds_emails(data: bytes) -> bool:
    if zipfile.is_zipfile(io.BytesIO(data)):  # a workbook, which has been read within the limits
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            data = b"".join(
                book.read(name) for name in book.namelist() if "sheet" in name or "Strings" in name
            )
    text = data.replace(b"\0", b"").decode(errors="ignore")  # UTF-16 too
    return any(map(has_email, text.splitlines()))


def _git_files(portal: Portal, *options: str, place: Path | None = None) -> set[str]:
    """The listings, or the files at `place`, that `git ls-files` gives; none outside a repository."""
    if portal.root is None or not shutil.which("git"):
        return set()
    command = ["git", "ls-files", "-z", *options, "--", portal.shown(place or portal.listings[0])]
    found = subprocess.run(command, cwd=portal.root, capture_output=True, check=False)
    return set(os.fsdecode(found.stdout).split("\0")) - {""}
