"""Turns the setting `sources` and the members into the files to fetch."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.model.fetched import OF_MEMBERS, SUFFIX
from paperportal.model.members import Member
from paperportal.settings import CONFIG_FILE, ServiceName, SourceSettings
from paperportal.sources.service import Query
from paperportal.sources.table import SERVICES
from paperportal.text.links import service_id
from paperportal.text.slugs import slugify


@dataclass(frozen=True, slots=True)
class Job:
    file: str  # in the folder of fetched listings
    source: SourceSettings
    service: ServiceName | None = None  # none for a plain address
    queries: tuple[Query, ...] = ()
    member: Member | None = None


def plan_jobs(sources: Sequence[SourceSettings], members: Sequence[Member], report: Report) -> list[Job]:
    """Every source is checked before any is fetched."""
    jobs: dict[str, Job] = {}
    for position, source in enumerate(sources, 1):
        own = list(_jobs(source, members, position))
        if not own:
            message = f"source {position} fetches nothing, since no member has an id for it"
            report.warn("fetch-source", message, "Add their ORCIDs or other ids to the list.", CONFIG_FILE)
        for job in own:
            if jobs.setdefault(job.file, job) is not job and not job.member:
                raise _wrong(
                    position, f"would write {job.file}, as another does", "Give it a 'name' of its own."
                )
    return list(jobs.values())


def _jobs(source: SourceSettings, members: Sequence[Member], position: int) -> Iterator[Job]:
    if source.url:
        digest = hashlib.sha256(source.url.encode()).hexdigest()[:6]
        yield Job(_file(source, f"{urlsplit(source.url).hostname}-{digest}"), source)
        return
    kind, value = source.subject
    if source.service and kind not in SERVICES[source.service].kinds:
        service = SERVICES[source.service]
        raise _wrong(
            position, f"asks {service.label} by {kind}", f"It answers by {' or '.join(service.kinds)}."
        )
    if source.members:
        if not members:
            raise _wrong(position, "is for the members, but none are listed", "Add the setting 'members'.")
        yield from _of_members(source, members)
    elif source.service:
        service = SERVICES[source.service]
        if kind == "person" and service.schemes:
            value = next(
                filter(None, (service_id(scheme, value) for scheme in reversed(service.schemes))), ""
            )
            if not value:
                remedy = f"Paste the address of their profile on {' or '.join(service.schemes)}."
                raise _wrong(position, f"names a person by no id that {service.label} knows", remedy)
        stem = f"{source.service}-{value.rpartition('://')[2].removeprefix(f'{source.service}:')}"
        yield Job(_file(source, stem), source, source.service, (Query(kind, value, source.since),))


def _of_members(source: SourceSettings, members: Sequence[Member]) -> Iterator[Job]:
    """Without a service, each member is asked for wherever they have an id of that service's own."""
    for member in members:
        for name, service in SERVICES.items():
            if name != source.service and (source.service or service.schemes[:1] != (name,)):
                continue
            ids = [one for scheme in service.schemes for one in member.ids if one.startswith(f"{scheme}:")]
            names = (member.name, *member.aliases) if not service.schemes else ()
            # Initials alone, or a single name, would find everybody's papers.
            spelt = [
                f"{first} {n.family}"
                for n in names
                if len(first := n.given.split(" ")[0]) > 1 and "." not in first
            ]
            if queries := tuple(
                Query("person", one, source.since) for one in dict.fromkeys(ids[:1] or spelt)
            ):
                yield Job(f"{OF_MEMBERS}/{member.key}.{name}{SUFFIX}", source, name, queries, member)


def _file(source: SourceSettings, stem: str) -> str:
    return slugify(source.name or stem, "source", limit=100) + SUFFIX


def _wrong(position: int, words: str, remedy: str) -> PortalError:
    return failure("fetch-source", f"source {position} {words}", remedy, CONFIG_FILE)
