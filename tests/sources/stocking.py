"""A source for each service, and a stand-in stocked to answer it."""

import pytest

from paperportal.sources.table import SERVICES
from tests.sources.works import IDA

SOURCES = {
    "openalex": {"institution": "https://ror.org/05c22rx21"},
    "crossref": {"venue": "Journal of Moss"},
    "orcid": {"person": f"https://orcid.org/{IDA}"},
    "arxiv": {"person": "Ida Noor"},
    "semanticscholar": {"person": "https://www.semanticscholar.org/author/Ida-Noor/1723755"},
    "zotero": {"library": "https://www.zotero.org/groups/4711/moss_lab/collections/AB12CD34"},
    "dblp": {"venue": "https://dblp.org/db/conf/moss/index.html"},
    "openreview": {"venue": "MOSS.cc/2025/Conference"},
    "openreview_v1": {"person": "~Ida_Noor1"},
}
every_service = pytest.mark.parametrize("service", SERVICES)


def stock(lab, service, works, **source):
    lab.server.items[service] = [work.at(service) for work in works]
    lab.configure(sources=[{"service": service, **(source or SOURCES[service])}])
