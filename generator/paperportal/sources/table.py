"""The one table of services. A new service is one file and one row here."""

from __future__ import annotations

import os
from collections.abc import Mapping
from urllib.parse import urlsplit

from paperportal.diagnostics import Report, failure
from paperportal.settings import ServiceName, ServiceSettings
from paperportal.sources import arxiv, crossref, dblp, openalex, openreview, orcid, semantic_scholar, zotero
from paperportal.sources.client import Client
from paperportal.sources.service import Service

SERVICES: dict[ServiceName, Service] = {
    "openalex": openalex.SERVICE,
    "crossref": crossref.SERVICE,
    "orcid": orcid.SERVICE,
    "arxiv": arxiv.SERVICE,
    "semanticscholar": semantic_scholar.SERVICE,
    "zotero": zotero.SERVICE,
    "dblp": dblp.SERVICE,
    "openreview": openreview.SERVICE,
    "openreview_v1": openreview.VERSION_1,
}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def make_client(name: ServiceName, settings: Mapping[ServiceName, ServiceSettings], report: Report) -> Client:
    """Whoever can edit mkdocs.yml must not be able to send the keys to a host of their own."""
    service, chosen = SERVICES[name], settings.get(name, ServiceSettings())
    address = chosen.address or service.address
    is_own = urlsplit(address)[:2] == urlsplit(service.address)[:2]
    secrets = {variable: os.environ.get(variable, "").strip() for variable in (*service.keys, *service.login)}
    if not (is_own or urlsplit(address).hostname in _THIS_MACHINE):
        if any(secrets.values()):
            message = f"{service.label}'s keys are not sent to {urlsplit(address).hostname}"
            report.note("keys-withheld", message, "They go only to the service itself, or to this machine.")
        secrets = {}
    headers = dict(service.headers)
    for variable, (header, prefix) in service.keys.items():
        if key := secrets.get(variable):
            if not (key.isascii() and key.isprintable()):
                raise failure("fetch-key", f"{variable} holds a character that no key has", "Copy it again.")
            headers[header] = prefix + key
    pause = service.pause if chosen.pause is None else max(chosen.pause, service.pause if is_own else 0)
    return Client(service.label, address, pause, headers, secrets)
