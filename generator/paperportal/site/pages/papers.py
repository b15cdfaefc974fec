"""A page for each paper."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import get_args
from urllib.parse import quote, urlencode, urlsplit

from paperportal.model import LinkKind, Paper
from paperportal.site.context import Site
from paperportal.site.exports.head import paper_head
from paperportal.site.exports.prose import formatted
from paperportal.site.page import Page, Route, Tracked
from paperportal.site.pages.history import history
from paperportal.site.pages.media import media_of
from paperportal.site.templating.summaries import short_byline, summary
from paperportal.site.times import zone_name
from paperportal.site.timetable import session_of
from paperportal.text.licenses import license_of
from paperportal.text.markup.spans import plain_title

_BUTTON_ORDER = {kind: rank for rank, kind in enumerate(get_args(LinkKind))}


def routes(site: Site) -> Iterator[Route]:
    page, facts = partial(_page, site), partial(_facts, site)
    for paper in site.catalog.papers:
        yield f"papers/{paper.id}/", Tracked(paper, page, facts)


def _facts(site: Site, paper: Paper) -> bytes:
    prints = site.fingerprints.papers
    return b"".join([prints[one.id] for one in (paper, *site.related(paper))])


def _page(site: Site, paper: Paper) -> Page:
    address = f"papers/{paper.id}/"
    url = site.identity.url and site.identity.url + address
    pdf, volume = site.files.pdf(paper), site.volumes.get(paper.in_volume)
    title, plain = plain_title(paper.title), site.texts().plain_text
    places = list(dict.fromkeys(place for author in paper.authors for place in author.affiliations))
    timed = site.timetable.of_paper.get(paper.id, ())
    return site.page(
        "paper.md.j2",
        address,
        title=f"{title} ({site.t('paper.working_title').lower()})" if paper.title_inferred else title,
        head=paper_head(paper, site.identity, pdf.rpartition("/")[2], volume, site.compact, plain),
        described=True,
        description=summary(paper.abstract, plain) or short_byline(paper),
        paper=paper,
        affiliations=places,
        one_affiliation=len(places) == 1 and all(author.affiliations for author in paper.authors),
        buttons=_buttons(site, paper, pdf),
        plain_facts=_plain_facts(paper),
        slots=[(slot, session_of(paper, slot, site.groups("session", paper))) for slot in paper.all_slots],
        zone=zone_name((talk.span for talk, _ in timed), site.settings.timezone),
        media=media_of(
            [
                *((file.kind, file.href) for file in site.files.of(paper)),
                *((link.kind, link.url) for link in paper.links if link.url),
            ]
        ),
        citations=[] if paper.title_inferred else _citations(site, paper, url),
        related=site.related(paper),
        correction=_correction_link(site, paper, title, url or address),
        volume=volume,
        licence=paper.license and license_of(paper.license),
        history=history(site, paper) if paper.revisions else (),
    )


def _plain_facts(paper: Paper) -> list[tuple[str, str]]:
    """The details that are text alone, by their keys among the paper's words."""
    facts = {
        "room": paper.room,
        "track": paper.track,
        "thesis_type": paper.thesis_type,
        "volume": paper.volume,
        "number": paper.number,
        "pages": paper.pages.replace("-", "–"),
        "publisher": paper.publisher,
        "editors": ", ".join(editor.full for editor in paper.editors),
        "institutions": " · ".join(paper.institutions),
        "sources": ", ".join(dict.fromkeys(link.label for link in paper.links if not link.url)),
    }
    return [(key, value) for key, value in facts.items() if value]


def _buttons(site: Site, paper: Paper, pdf: str) -> list[tuple[str, str]]:
    """Labels and addresses, the PDF first. Files of one kind are told apart by their hosts, or numbered."""
    own = [file for file in site.files.of(paper) if file.kind != "pdf" or pdf]
    targets = [(file.kind, file.label, "", file.href) for file in own]
    copies = {(file.kind, file.path.name) for file in own}
    for link in (link for link in paper.links if link.url):
        address = urlsplit(link.url or "")
        if (link.kind, address.path.rpartition("/")[2]) in copies:  # where the file was before it moved here
            continue
        host = (address.hostname or "").removeprefix("www.")
        label = host if link.kind in ("page", "source") else ""
        targets.append((link.kind, label, host, link.url or ""))
    targets.sort(key=lambda target: _BUTTON_ORDER[target[0]])
    places = {(kind, host) for kind, _, host, _ in targets}
    kinds, seen = [kind for kind, _ in places], dict[str, int]()
    buttons = []
    for kind, own_label, host, url in targets:
        label = own_label or site.t(f"link.{kind}") + (f" · {host}" if host and kinds.count(kind) > 1 else "")
        seen[label] = seen.get(label, 0) + 1
        buttons.append((f"{label} {seen[label]}" if seen[label] > 1 else label, url))
    return buttons


def _citations(site: Site, paper: Paper, url: str) -> list[tuple[str, str, str]]:
    """Label, file extension and text of each way to cite. In a compact site, cite.js fetches the rest."""

    def file(name: str) -> tuple[str, str, str]:
        style = site.formats[name]
        return style.label, style.extension, style.one(paper, url)

    if site.compact:
        return [file("bibtex")]
    prose = site.t("cite.text"), "txt", formatted(paper, site.words.fill, url)
    return [file("bibtex"), file("ris"), file("csl"), prose]


def _correction_link(site: Site, paper: Paper, title: str, address: str) -> str:
    """The owner's form, or a new issue in the repository, filled in as GitLab or GitHub and Gitea expect."""
    if form := site.settings.correction_url:
        for name, value in (("id", paper.id), ("title", title), ("url", address)):
            form = form.replace(f"{{{name}}}", quote(value, safe=""))
        return form
    repository = site.identity.repo_url.rstrip("/").removesuffix(".git")
    if not repository:
        return ""
    subject = site.t("paper.suggest_title").replace("{title}", title)
    body = site.t("paper.suggest_body").replace("{address}", address)
    if "gitlab" in urlsplit(repository).netloc:
        return f"{repository}/-/issues/new?{urlencode({'issue[title]': subject, 'issue[description]': body})}"
    return f"{repository}/issues/new?{urlencode({'title': subject, 'body': body})}"
