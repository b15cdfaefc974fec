"""Invented papers on three subjects that share no word."""

import random

from paperportal.catalog.addresses.groups import gather, labels_of
from paperportal.model import Catalog, Paper
from paperportal.model.entities import ENTITIES
from paperportal.settings import Identity, Settings
from paperportal.site.context import Site

SUBJECTS = {
    "Coral reefs": "bleaching polyp lagoon algae plankton tide atoll salinity larva sponge diver snorkel",
    "Steam engines": "boiler piston valve coal flywheel furnace gasket cylinder rivet soot crank whistle",
    "Baroque music": "fugue harpsichord cantata violin counterpoint tempo organ choir sonata lute aria oboe",
}


def texts(count):
    """(subject, title, abstract), the subjects in turn."""
    chance = random.Random(7)
    for number in range(count):
        subject = list(SUBJECTS)[number % len(SUBJECTS)]
        words = chance.sample(SUBJECTS[subject].split(), 8)
        yield subject, f"{subject}: {words[0]}, {words[1]} and {words[2]} {number}", " ".join(words) + "."


def paper(key, title="A title", **fields):
    return Paper(id=key, citation_key=key, feed_id=f"urn:test:{key}", title=title, **fields)


def papers(count):
    return [
        paper(f"p{number:04}", title, abstract=abstract, topic=subject)
        for number, (subject, title, abstract) in enumerate(texts(count))
    ]


def site(papers, redirects=(), vanished=(), language="en", **settings):
    papers = tuple(papers)
    groups = {row.kind: gather(row.kind, papers, labels_of(row, papers, {})) for row in ENTITIES if row.field}
    catalog = Catalog(papers, (), (), dict(redirects), tuple(vanished), groups)
    return Site(catalog, Settings(**settings), Identity("Test", language=language))
