"""What `paperportal check` found, as text and as JSON, with the site's size against the hosts' limits."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field

from paperportal.catalog.review.changes import Changes
from paperportal.diagnostics import Diagnostic, Report, abridged
from paperportal.model.entities import PAPER
from paperportal.publish.disclosure import Disclosure, disclosure_lines
from paperportal.publish.inspection import SiteSize
from paperportal.site.context import Site

FORMAT = 1
MB = 1_000_000
CHANGES_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Host:
    name: str
    files: int | None
    bytes: int | None
    largest: int

    def holds(self, size: SiteSize) -> bool:
        pairs = ((size.files, self.files), (size.bytes, self.bytes), (size.largest, self.largest))
        return all(limit is None or value <= limit for value, limit in pairs)

    def __str__(self) -> str:
        total = f"{self.files:,} files" if self.files else f"{(self.bytes or 0) // MB:,} MB"
        return f"{self.name} ({total}, {self.largest // 2**20} MiB a file)"


GITHUB = Host("GitHub Pages", None, 1000 * MB, 100 * 2**20)
HOSTS = (
    GITHUB,
    Host("Cloudflare Pages, free", 20_000, None, 25 * 2**20),
    Host("Cloudflare Pages, paid", 100_000, None, 25 * 2**20),
)


def report_limits(site: Site, size: SiteSize, report: Report) -> None:
    """Notes only, since the owner may host the site anywhere."""
    pages = Counter(len(person.papers) for person in site.catalog.people if site.has_page(person.id))
    for host in HOSTS:
        if host.holds(size):
            continue
        remedy = "Choose another host, or split the portal by year."
        if host is GITHUB and not site.compact:
            remedy = f"`compact: true` in mkdocs.yml would leave about three fifths of its bytes. {remedy}"
        files = size.files
        for papers in sorted(pages) if host.files and files > host.files else ():
            files -= pages[papers]
            if files <= (host.files or 0):
                remedy = (
                    f"`author_page_min_papers: {papers + 1}` in mkdocs.yml would leave about {files:,} files."
                )
                break
        report.note("host-limit", f"the site is too large for {host}", remedy)


@dataclass(frozen=True, slots=True)
class Findings:
    """Without a `size`, an error stopped the check before there was a site."""

    diagnostics: list[Diagnostic]
    changes: Changes = field(default_factory=Changes)
    size: SiteSize | None = None
    public: Sequence[Disclosure] = ()

    @property
    def errors(self) -> int:
        return sum(item.severity == "error" for item in self.diagnostics)

    @property
    def warnings(self) -> int:
        return sum(item.severity == "warning" for item in self.diagnostics)

    def as_json(self) -> str:
        size = self.size
        document = {
            "format": FORMAT,
            "errors": self.errors,
            "warnings": self.warnings,
            "changes": asdict(self.changes),
            "diagnostics": [asdict(item) for item in self.diagnostics],
            "public": [asdict(one) for one in self.public],
            "site": size and asdict(size),
            "hosts": [{**asdict(host), "fits": host.holds(size)} for host in HOSTS] if size else [],
        }
        return json.dumps(document, ensure_ascii=False, indent=2)

    def as_text(self, everything: bool) -> str:
        lines = [str(item) for item in (self.diagnostics if everything else abridged(self.diagnostics))]
        if size := self.size:
            lines += ["", *disclosure_lines(self.public, everything)]
            lines += ["", *self._change_lines(None if everything else CHANGES_SHOWN)]
            lines += ["", f"The site has {size.files:,} files and {size.bytes / MB:,.1f} MB."]
            lines += [f"  {'fits' if host.holds(size) else 'too large for'} {host}" for host in HOSTS]
        return "\n".join([*lines, "", f"Errors: {self.errors:,}. Warnings: {self.warnings:,}."]).lstrip()

    def _change_lines(self, limit: int | None) -> Iterator[str]:
        kinds = asdict(self.changes) | {"merged": [f"{old} into {new}" for old, new in self.changes.merged]}
        yield (
            "Pages since the ledger: "
            + ", ".join(f"{len(pages):,} {kind}" for kind, pages in kinds.items())
            + "."
        )
        for kind, pages in kinds.items():
            papers_first = sorted(pages, key=lambda page: not PAPER.id_in(page))
            shown = papers_first if kind == "gone" else papers_first[:limit]
            yield from (f"  {kind:8}{page}" for page in shown)
            if len(pages) > len(shown):
                yield f"  {kind:8}{len(pages) - len(shown):,} more, which --verbose lists"
