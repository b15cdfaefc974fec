"""What both deposits need: the volumes that are asked for, a list of what is missing, and XML."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from paperportal.diagnostics import PortalError, Report, failure
from paperportal.messages import counted
from paperportal.model import Catalog, Paper, Person
from paperportal.model.volumes import Volume
from paperportal.settings import Settings
from paperportal.text.slugs import slugify

Element = Any  # lxml has no types of its own


@dataclass(frozen=True, slots=True)
class Deposit:
    """What a deposit is written from."""

    volumes: Sequence[Volume]
    papers: Mapping[str, Paper]
    people: Mapping[str, Person]
    settings: Settings
    site_url: str
    report: Report

    def papers_of(self, volume: Volume) -> list[Paper]:
        """A working title is no fact, so its paper is left out."""
        return [self.papers[name] for name in volume.papers if not self.papers[name].title_inferred]

    def require(self, volume: Volume, **facts: object) -> None:
        """Each fact is called as volumes.yml calls it."""
        if lacking := [name for name, value in facts.items() if not value]:
            lines = ", ".join(f"{name}: …" for name in lacking)
            remedy = f"In listings/volumes.yml, add `- {{id: {volume.id}, {lines}}}`."
            message = f"the deposit needs a valid {' and '.join(lacking)} for '{volume.id}'"
            self.report.error("deposit-missing", message, remedy, volume.file)

    def finished(self, root: Element, doctype: str | None = None) -> str:
        """The file, or one error for all that is missing."""
        from lxml import etree

        if errors := [item for item in self.report.diagnostics if item.severity == "error"]:
            self.report.diagnostics[:] = [item for item in self.report.diagnostics if item not in errors]
            raise PortalError(*errors)
        text = etree.tostring(
            root, encoding="UTF-8", xml_declaration=True, pretty_print=True, doctype=doctype
        )
        return str(text.decode())


def prepare(
    catalog: Catalog, names: Sequence[str], settings: Settings, site_url: str, report: Report
) -> Deposit:
    """Of the volumes that are named, or else of all."""
    known = {volume.id: volume for volume in catalog.volumes if not volume.journal}
    if not known:
        remedy = "Describe one in a volumes.yml beside the listing: its title, year, editors and publisher."
        raise failure("no-volume", "a deposit is made for a volume of proceedings, and there is none", remedy)
    for name in names:
        if slugify(name, "") not in known:
            raise failure(
                "no-volume", f"there is no volume '{name}'", f"The volumes are: {', '.join(known)}."
            )
    volumes = [known[name] for name in dict.fromkeys(slugify(name, "") for name in names) or known]
    if not names and (issues := [volume.id for volume in catalog.volumes if volume.journal]):
        message = f"issues of journals are not in the deposit: {', '.join(issues)}"
        report.warn("deposit-left-out", message, "Deposit them with the journal's own tools.")
    papers = {paper.id: paper for paper in catalog.papers}
    bound = {name for volume in catalog.volumes for name in volume.papers}
    if not names and (loose := [paper for paper in catalog.papers if paper.id not in bound]):
        message = f"in no volume, and so not in the deposit: {counted(len(loose), 'paper')}"
        remedy = "Describe their volume in volumes.yml, or choose what to deposit with --volume."
        report.warn("deposit-left-out", f"{message}, such as {loose[0].address}", remedy)
    for paper in (
        papers[name] for volume in volumes for name in volume.papers if papers[name].title_inferred
    ):
        message = f"{paper.address} has only a working title, and is not in the deposit"
        report.warn("deposit-left-out", message, "Give it its `title` in corrections.yml.")
    return Deposit(
        volumes, papers, {person.id: person for person in catalog.people}, settings, site_url, report
    )


def add(parent: Element, name: str, text: object = None, /, **attributes: str) -> Element:
    """A new last child, in its parent's namespace unless its name has one."""
    namespace = "" if name[0] == "{" else parent.tag[: parent.tag.find("}") + 1]
    parent.append(child := parent.makeelement(namespace + name, attributes))
    child.text = None if text is None else str(text)
    return child


def add_known(parent: Element, **texts: object) -> None:
    """A child for each text that is not empty."""
    for name, text in texts.items():
        if text:
            add(parent, name, text)
