"""Looks up what a paper lacks: its whole record, its DOI and abstract, or its published version."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from paperportal.catalog.duplicates.grouping import group_records
from paperportal.catalog.duplicates.locators import is_preprint, is_preprint_doi
from paperportal.catalog.duplicates.stated import completing_id
from paperportal.catalog.merge.merging import merge_records
from paperportal.diagnostics import Report
from paperportal.model import Paper, Record, Work
from paperportal.model.fetched import Candidate, origin_of
from paperportal.settings import ServiceName
from paperportal.sources import arxiv, crossref, openalex
from paperportal.sources.client import Client

_SURE = 0.9  # the confidence of the rule "the same title, and most of the authors"


@dataclass(slots=True)
class _Subject:
    """One paper, as it is completed."""

    id: str
    records: list[Record]  # those that a listing had come first
    work: Work
    found: list[tuple[ServiceName, Record]] = field(default_factory=list)
    doubts: list[Candidate] = field(default_factory=list)

    def add(self, service: ServiceName, record: Record, stated: bool = False) -> None:
        """`stated` is for a record that is this paper on somebody's word, however unlike the two look."""
        key = completing_id(self.records[0]) if stated else None
        self.found.append((service, replace(record, source=replace(record.source, id=key))))
        self.records.append(record)
        self.work = merge_records([one for one in self.records if one.title], Report()).work

    def match(self, record: Record) -> tuple[float, tuple[str, ...]]:
        """As the build will judge it: how sure it is that the record is this paper, and why."""
        own = [one for one in self.records if one.title]
        if not own:
            return 1.0, ()
        grouping = group_records([*own, record])
        matches = [m for m in (*grouping.merges, *grouping.doubts) if len(own) in (m.left, m.right)]
        return max(((match.confidence, match.evidence) for match in matches), default=(0.0, ()))

    @property
    def is_thin(self) -> bool:
        work = self.work
        return not (work.abstract and work.authors and work.venue) or work.abstract_cut or work.authors_cut


class GapFiller:
    """`client` gives each service's. A fault of one is raised, and nothing of that paper is kept."""

    def __init__(self, client: Callable[[ServiceName], Client]) -> None:
        self._client = client
        self._crossref = cache(lambda doi: crossref.by_doi(client("crossref"), doi))
        self.found: defaultdict[ServiceName, list[Record]] = defaultdict(list)
        self.doubts: list[Candidate] = []

    def fill_identifier(self, stub: Record) -> None:
        self._fill(_Subject("", [stub], stub), settled=False)

    def fill_paper(self, paper: Paper, settled: bool) -> None:
        """`settled` says that a correction sets its DOI, which is then believed, and no other is sought."""
        records = sorted(paper.records, key=lambda record: origin_of(record.source.file).fills_gaps)
        self._fill(_Subject(paper.id, records, paper), settled)

    def _fill(self, subject: _Subject, settled: bool) -> None:
        work = subject.work
        filled = [one for one in subject.records if origin_of(one.source.file).fills_gaps]
        if work.arxiv and (is_preprint(work) or (subject.is_thin and not filled)):
            self._add_checked(subject, "arxiv", arxiv.by_number(self._client("arxiv"), work.arxiv))
        doi = work.doi if settled else subject.work.doi
        corrected = settled and all(one.doi != doi for one in subject.records)
        is_new = all(one.doi != doi for one in filled) and (subject.is_thin or corrected)
        if doi and (is_new or is_preprint(subject.work)):
            # A preprint that gives a publisher's DOI says where it appeared.
            stated = corrected or (is_preprint(subject.work) and not is_preprint_doi(doi))
            self._by_doi(subject, doi, stated, follow=not settled)
        work = subject.work
        if (
            work.title
            and not (settled or work.title_inferred)
            and (not work.doi or is_preprint_doi(work.doi))
        ):
            self._search(subject)
        for service, record in subject.found:
            self.found[service].append(record)
        self.doubts += subject.doubts

    def _by_doi(self, subject: _Subject, doi: str, stated: bool, follow: bool = False) -> None:
        records, published = self._crossref(doi)
        self._add_checked(subject, "crossref", records, stated)
        if published and follow:
            self._by_doi(subject, published, stated=True)
        elif not (records and subject.work.abstract) and not (subject.work.arxiv and is_preprint_doi(doi)):
            self._add_checked(subject, "openalex", openalex.by_doi(self._client("openalex"), doi), stated)

    def _add_checked(
        self, subject: _Subject, service: ServiceName, records: Sequence[Record], stated: bool = False
    ) -> None:
        """A mistyped identifier leads to another paper."""
        for record in records:
            if stated or subject.match(record)[0] > 1 / 2:
                subject.add(service, record, stated)
            elif not subject.doubts:
                subject.doubts.append(_candidate(subject, record, 0, ("its identifier leads to this work",)))

    def _search(self, subject: _Subject) -> None:
        published = [
            one for one in crossref.search(self._client("crossref"), subject.work) if not is_preprint(one)
        ]
        if sure := self._choose(subject, published):
            subject.add("crossref", sure)
            if not subject.work.abstract:
                self._add_checked(subject, "openalex", openalex.by_doi(self._client("openalex"), sure.doi))
        if subject.work.arxiv or subject.work.doi or not subject.is_thin:
            return
        if sure := self._choose(subject, arxiv.search(self._client("arxiv"), subject.work)):
            subject.add("arxiv", sure)
            if sure.doi:
                self._by_doi(subject, sure.doi, stated=False)

    def _choose(self, subject: _Subject, candidates: Sequence[Record]) -> Record | None:
        """The one sure match. Failing that, the likeliest goes to review."""
        rated = sorted(
            ((subject.match(one), one) for one in candidates), key=lambda pair: pair[0], reverse=True
        )
        sure = [one for (confidence, _), one in rated if confidence >= _SURE]
        if len(sure) > 1:
            sure = [one for one in sure if one.year == subject.work.year]
        if len(sure) == 1:
            return sure[0]
        if rated and rated[0][0][0]:
            subject.doubts.append(_candidate(subject, rated[0][1], *rated[0][0]))
        return None


def _candidate(subject: _Subject, record: Record, confidence: float, evidence: tuple[str, ...]) -> Candidate:
    return Candidate(
        paper=subject.id,
        title=record.title,
        authors=", ".join(author.name.full for author in record.authors),
        published=f"{record.venue} {record.year or ''}".strip(),
        doi=record.doi,
        arxiv=record.arxiv,
        confidence=round(confidence, 2),
        evidence=evidence,
    )
