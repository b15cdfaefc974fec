"""Joins a catalogue with what the portal around it adds: a name, overrides and the owner's PDFs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urljoin

from paperportal.diagnostics import Diagnostic, Report
from paperportal.memory import Memory
from paperportal.model import Catalog
from paperportal.settings import Identity
from paperportal.site import owners_files
from paperportal.site.context import Site
from paperportal.site.files.former import find_former
from paperportal.site.files.matching import match_files
from paperportal.site.portal import TEMPLATES, Portal
from paperportal.site.texts import Texts


def make_site(
    portal: Portal, catalog: Catalog, report: Report, memory: Memory, texts: Callable[[], Texts]
) -> Site:
    files = match_files(portal, catalog, report)
    withheld = owners_files.withheld_files(portal, report) | files.withheld
    owners_files.report_missing_logo(portal, report)
    site = Site(
        catalog,
        portal.settings,
        _in_place(portal),
        portal.overrides,
        files,
        withheld,
        portal.cache,
        memory,
        texts=texts,
    )
    site = replace(site, former=find_former(portal, catalog, files, site.identity.url, report))
    if catalog.papers and not any(paper.year for paper in catalog.papers):
        report.note(
            "no-year",
            "no listing gives a year, which citations and Google Scholar need",
            'In mkdocs.yml, give the plugin `listings: {"*": {defaults: {venue: NAME, year: YEAR}}}`. '
            "Citation keys that a build has fixed stay without it, unless you delete an unpublished ledger.",
        )
    if not portal.settings.timezone:
        _ask_for_timezone(catalog, report)
    report_untranslated(site, report)
    return site if portal.identity.name else replace(site, identity=_with_default_name(site))


def report_untranslated(site: Site, report: Report) -> None:
    """A mounted portal only notes it, since the host chose its language for pages of its own."""
    if site.words.translated:
        return
    language = site.identity.language
    report.diagnostics.append(
        Diagnostic(
            "note" if site.mounted else "warning",
            "no-translation",
            f"there are no words for the language '{language}', so the site is in English",
            f"Translate {TEMPLATES / 'translations' / 'en.yml'} into overrides/paperportal/translations/"
            f"{language}.yml, and set the theme's `custom_dir: overrides`.",
        )
    )


def _in_place(portal: Portal) -> Identity:
    """The identity with the portal's own address, which is below the site's if it is mounted."""
    own, mount = portal.identity, portal.settings.mount
    if not (mount and own.url):
        return own
    return replace(own, url=own.url + mount, logo=own.logo and urljoin(own.url, own.logo))


def _with_default_name(site: Site) -> Identity:
    """A site without a name takes its papers' venue and years, if they have but one venue."""
    venues = set(site.venues.values())
    if len(venues) != 1:
        return replace(site.identity, name=site.t("frame.untitled"))
    years = sorted({paper.year for paper in site.catalog.papers if paper.year})
    span = "–".join(map(str, dict.fromkeys(years[:1] + years[-1:])))
    return replace(site.identity, name=f"{venues.pop()} {span}".strip())


def _ask_for_timezone(catalog: Catalog, report: Report) -> None:
    """A warning where there is a programme. Papers that merely carry times are no reason to fail --strict."""
    message = "no time zone is set, so times are shown as the listings give them"
    remedy = "Set the venue's `timezone` in a portal's mkdocs.yml, as Europe/Vienna."
    if any("T" in event.start for event in (*catalog.events, *catalog.session_heads)):
        report.warn("no-timezone", message, remedy)
    elif any("T" in paper.start for paper in catalog.papers):
        report.note("no-timezone", message, remedy)
