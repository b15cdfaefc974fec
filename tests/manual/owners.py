"""The files that each guide starts from, made of the example portal's invented papers."""

import csv
import re
import shutil
import textwrap

from tests.pdf_reader.typesetting import pdf, rest, text
from tests.sources.works import IDA, Work
from tests.support import ROOT
from tests.volumes.series import write_files, write_pdf

LISTINGS = ROOT / "content" / "listings"
SOREN = "0000-0001-5109-3700"
REJECTED, ADDRESS = "Perpetual Motion by Backpropagation", "contact@authors.example.org"


def papers(*numbers):
    with (LISTINGS / "programme.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row for row in csv.DictReader(file) if int(row["ID"]) in numbers]


def names(paper):
    return [author.partition(" (")[0] for author in paper["Authors"].split("; ")]


def series(folder):
    shutil.copy(LISTINGS / "proceedings-2025.bib", folder / "2025.bib")
    with (folder / "2026.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["Paper ID", "Title", "Authors", "Abstract", "Contact Email", "Decision"])
        sheet.writerow([99, REJECTED, "Sven Quill", "It never stops.", ADDRESS, "Reject"])
        for paper in papers(101, 102, 103, 105, 106, 107):
            sheet.writerow([*map(paper.get, ("ID", "Title", "Authors", "Abstract")), ADDRESS, "Accept"])
            write_pdf(folder / "camera-ready" / f"{paper['ID']}.pdf", 9 + int(paper["ID"]) % 4)
    write_pdf(folder / "106-fixed.pdf", 11)
    return folder


def lab(folder):
    shutil.copy(LISTINGS / "proceedings-2025.bib", folder / "publications.bib")
    pages = {
        ".gitignore": "wheels/\n*.whl\n",  # as a Python project's has
        "docs/index.md": "# Home\n\nWe study how machines learn from ice, forests and language.\n",
        "docs/index.fr.md": "# Accueil\n\nNous étudions ce que les machines apprennent des glaces.\n",
    }
    return write_files(folder / "website", pages)


def orcid_works():
    """What the members' ORCID records hold: two new papers, and one that the lab's own list has."""
    known = ("Ida Noorland", "Wen Boyan", "Søren Kjeldgaard")
    title = "Pruning Attention Heads by Their Effect on Later Layers"
    works = [Work(title, known, venue="LCLS").orcid_work(filed_under=IDA)]
    for paper, member in zip(papers(103, 107), (IDA, SOREN), strict=True):
        works.append(Work(paper["Title"], names(paper), 2026, venue="LCLS").orcid_work(filed_under=member))
    return works


def workshop(folder):
    (folder / "camera-ready").mkdir()
    for paper in papers(107, 108, 109, 117, 122):
        abstract = textwrap.wrap(re.sub(r"[$\\*]", "", paper["Abstract"]), 90, break_on_hyphens=False)
        first_page = pdf(
            text(70, 100, paper["Title"], size=16, font="bold"),
            text(110, 140, ", ".join(names(paper)), size=11, font="bold"),
            text(200, 166, ADDRESS, font="mono"),
            *rest(abstract=abstract),
        )
        (folder / "camera-ready" / f"final-{paper['ID']}.pdf").write_bytes(first_page)
    return folder
