"""The files that are published beside the pages of papers and volumes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from paperportal.model import Catalog, LinkKind, Paper
from paperportal.model.entities import PAPER, VOLUME
from paperportal.model.fields import Revision
from paperportal.model.types import NamedFile
from paperportal.text.filenames import suffix_of


@dataclass(frozen=True, slots=True)
class PaperFile:
    """One file of a paper or a volume."""

    kind: LinkKind
    label: str  # the owner's own word, if any
    href: str  # from the page, beside which it is
    path: Path
    revision: tuple[str, int] | None = None  # the kind and number of the `Revision` that it is the file of


@dataclass(frozen=True, slots=True)
class PublishedFiles:
    """What a site has of the owner's files."""

    by_paper: Mapping[str, Sequence[PaperFile]] = field(default_factory=dict)
    by_volume: Mapping[str, Mapping[str, PaperFile]] = field(default_factory=dict)  # by the volume's field
    withheld: frozenset[str] = frozenset()  # files in content/ that are a refused or hidden paper's
    missing: Mapping[str, str] = field(default_factory=dict)  # by paper, a PDF that its listing names in vain

    def of(self, paper: Paper) -> list[PaperFile]:
        """Its newest PDF and its other files, without earlier versions and errata."""
        return [file for file in self.by_paper.get(paper.id, ()) if not file.revision]

    def pdf(self, paper: Paper) -> str:
        """The address of the owner's copy from the paper's page, unless a newer version is elsewhere."""
        if paper.id not in self.by_paper:
            return ""
        versions = [item for item in paper.revisions if item.kind == "version" and not item.removed]
        if versions and versions[-1].url and not self.of_revision(paper, versions[-1]):
            return ""
        return next((file.href for file in self.of(paper) if file.kind == "pdf"), "")

    def of_revision(self, paper: Paper, item: Revision) -> PaperFile | None:
        files = self.by_paper.get(paper.id, ())
        return next((file for file in files if file.revision == (item.kind, item.number)), None)

    def linked_from(self, base: str, mount: str) -> PublishedFiles:
        """For the portal's copy at `base`, in a further language, which links to the first one's files."""

        def far(file: PaperFile, page: str) -> PaperFile:
            return replace(file, href="../" * (base + page).count("/") + mount + page + file.href)

        by_paper = {
            name: [far(one, PAPER.address(name)) for one in own] for name, own in self.by_paper.items()
        }
        by_volume = {
            name: {key: far(one, VOLUME.address(name)) for key, one in own.items()}
            for name, own in self.by_volume.items()
        }
        return replace(self, by_paper=by_paper, by_volume=by_volume)

    def sources(self, catalog: Catalog) -> dict[str, Path]:
        """By address. A file cannot redirect, so it also stays at its page's former addresses."""
        pages = {PAPER.address(name): list(files) for name, files in self.by_paper.items()}
        pages |= {VOLUME.address(name): list(files.values()) for name, files in self.by_volume.items()}
        pages = {page: [file for file in files if "/" not in file.href] for page, files in pages.items()}
        found = {page + file.href: file.path for page, files in pages.items() for file in files}
        for old, new in catalog.redirects.items():
            for file in pages.get(new, ()):
                found[old + old.split("/")[1] + file.href.removeprefix(new.split("/")[1])] = file.path
        return found


def named_files(
    paper: Paper, found: Sequence[tuple[NamedFile, Path]], revised: Mapping[Revision, Path]
) -> Iterator[PaperFile]:
    """Addresses spell the paper's id and nothing of a file's own name: ID.pdf, ID-v1.pdf, ID-slides.pdf."""
    newest = first = next((path for file, path in found if file.kind == "pdf"), None)
    versions = [item for item in paper.revisions if item.kind == "version"]
    if versions:
        # The file that is named after the paper is the one that was there before any correction.
        listed = [item for record in paper.records for item in record.revisions if item.kind == "version"]
        own = max((item.number for item in listed), default=1)
        paths = {item: revised.get(item) or (first if item.number == own else None) for item in versions}
        revised = {**revised, **{item: path for item, path in paths.items() if path and not item.removed}}
        newest = next((revised[item] for item in reversed(versions) if item in revised), None)
    if newest:
        yield PaperFile("pdf", "", f"{paper.id}.pdf", newest)
    for item, path in revised.items():
        name = f"v{item.number}" if item.kind == "version" else f"{item.kind}-{item.number}"
        yield PaperFile("pdf", "", f"{paper.id}-{name}.pdf", path, (item.kind, item.number))
    seen: Counter[tuple[str, str]] = Counter()
    for file, path in found:
        if file.kind != "pdf":
            seen[key := (file.kind, suffix_of(path.name))] += 1
            number = f"-{seen[key]}" if seen[key] > 1 else ""
            yield PaperFile(file.kind, file.label, f"{paper.id}-{file.kind}{number}{key[1]}", path)
