"""An institute's portal, fetched and built week after week."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest
import yaml

from tests.sources.standins import Answer
from tests.sources.works import ABSTRACT, IDA, OTHER_IDA, Work
from tests.support import contents_of

MEMBERS = f"name,orcid,group,since\nIda Noor,{IDA},Mosses,2020\nKai Zhou,,Mosses,\n"
FERNS = Work("Ferns under Shade", ("Ida Noor", "Omar Abara"), 2023, "10.5555/ferns")
PREPRINT = Work("Counting Moss with Small Models", ("Ida Noor", "Omar Abara"), 2024, abstract=ABSTRACT)
LICHEN = Work(
    "Lichen on the North Side of Oaks", ("Ida Noor", "Omar Abara", "Mia Stone"), doi="10.5555/lichen"
)
STEEL = Work("Fatigue of Welded Steel Bridges", ("Ida Noor", "Petra Quill"), doi="10.5555/steel")


def institute(lab, *services):
    lab.write("members.csv", MEMBERS)
    lab.configure(members="members.csv", sources=[{"service": name, "members": True} for name in services])
    return lab.server.items


def test_four_weeks(lab):
    items, addresses = institute(lab, "orcid", "openalex", "arxiv"), set()
    lab.server.trouble = up = lambda one: "Zhou" in repr(one.query) and lab.server.arxiv(one, [])

    def week(status=0):
        news = lab.run("fetch", status=status).stdout
        lab.run("build")
        pages = {name for name in contents_of(lab.folder / "site") if name.endswith("index.html")}
        assert addresses <= pages
        addresses.update(pages)
        return news

    def state():
        return contents_of(lab.folder / "content") | contents_of(lab.folder / "site")

    items |= {"orcid": [FERNS.orcid_work()], "openalex": [FERNS.openalex()], "arxiv": [PREPRINT.arxiv()]}
    assert "## New (2)" in week()

    # A new paper appears, and the preprint is published under a longer title.
    published = replace(PREPRINT, title=f"{PREPRINT.title} in Forests", year=2025, doi="10.5555/moss")
    items["openalex"] += [LICHEN.openalex(), published.openalex()]
    news = week()
    assert re.search(
        r"## New \(1\)\n\n- `Lichen.*\n\n## Changed \(1\)\n\n- `Counting Moss.*: title, .*venue", news
    )
    [moss] = [paper for paper in lab.export()["papers"] if paper["id"] == "counting-moss-with-small-models"]
    assert (moss["venue"], moss["year"], moss["arxiv"]) == ("Journal of Moss", 2025, PREPRINT.number)

    # ORCID is down, and OpenAlex files a namesake's paper under the member.
    lab.server.trouble = lambda one: Answer(b"", 503) if one.service == "orcid" else up(one)
    items["openalex"].append(STEEL.openalex())
    news = week(status=1)
    assert "ORCID fails (503)" in news and "perhaps a namesake's" in news and "## New" not in news
    assert len(lab.titles()) == 3 and not any(
        b"Steel" in page for page in contents_of(lab.folder / "site").values()
    )

    # The editor refuses it. It stays out when its title changes, and when it gains a member's co-author.
    lab.write(
        "content/corrections.yml",
        re.sub(r"(?m)^  ", "", re.search(r"  - paper: .*\n.*hide: true\n", news)[0]),
    )
    lab.server.trouble = up
    items["openalex"][-1] = replace(
        STEEL, title="Welded Bridges", authors=(*STEEL.authors, "Mia Stone")
    ).openalex()
    assert week() == "Nothing is new.\n"
    assert len(lab.titles()) == 3 and "Held" not in lab.run("review").stdout

    before = state()
    assert week() == "Nothing is new.\n" and state() == before


def test_what_is_held_and_why_and_how_it_is_let_through(lab):
    items = institute(lab, "orcid", "openalex")
    thesis = Work("A Thesis on Peat", ("Ida Noor",), 2015, "10.5555/peat")
    other = Work("Sea Ice in Winter", FERNS.authors, doi="10.5555/ice", orcid=OTHER_IDA)
    alone = Work("An Essay on Liverworts", ("Ida Noor",), doi="10.5555/essay")
    together = Work("Spores in the Wind", ("Ida Noor", "Kai Zhou"), doi="10.5555/spores")
    items["orcid"] = [work.orcid_work() for work in (FERNS, thesis, alone)]
    items["openalex"] = [work.openalex() for work in (other, together, LICHEN, STEEL)]
    lab.run("fetch")
    assert {
        one["title"]: one["reason"].removeprefix("held for review: ") for one in lab.export()["left_out"]
    } == {
        thesis.title: "2015 is outside the years of Ida Noor (2020–)",
        other.title: "probably a namesake's: no author has the name and ids of Ida Noor",
        STEEL.title: "perhaps a namesake's: it shares no co-author with Ida Noor's other papers",
    }
    lab.run("review", "--html", "review.html")
    assert "keep it out for good" in (lab.folder / "review.html").read_text("utf-8")

    lab.write(
        "content/corrections.yml",
        re.search(r"- paper: \S+peat\n  hide: false\n", lab.run("review").stdout)[0],
    )
    lab.write("content/listings/own.csv", f"title,authors,year\n{STEEL.title},Ida Noor; Petra Quill,2025\n")
    assert [one["title"] for one in lab.export()["left_out"]] == [other.title]


def test_a_published_paper_that_new_years_leave_out_keeps_its_address(lab):
    institute(lab, "orcid")["orcid"] = [FERNS.orcid_work(), LICHEN.orcid_work()]
    lab.run("fetch")
    lab.run("generate", "--out", "tree")
    lab.write("members.csv", MEMBERS.replace("2020", "2024"))
    for _ in range(2):
        lab.run("generate", "--out", "tree", "--allow-removals")
        [page] = (lab.folder / "tree").rglob("papers/ferns-under-shade/index.md")
        assert "no longer in the listings" in page.read_text("utf-8")


def test_init_writes_a_workflow_that_actionlint_passes(cli, tmp_path):
    (tmp_path / "people.csv").write_text(MEMBERS, "utf-8")
    cli("init", "portal", "--members", "people.csv")
    cli("init", "portal", "--weekly", "--members", "portal/people.csv")
    portal = tmp_path / "portal"
    [plugin] = yaml.safe_load((portal / "mkdocs.yml").read_text("utf-8"))["plugins"]
    assert plugin["paperportal"] == {"members": "people.csv", "sources": [{"members": True}], "map": False}
    if not (actionlint := shutil.which("actionlint")):
        pytest.skip("actionlint is not installed")
    result = subprocess.run(
        [actionlint, portal / ".github/workflows/fetch.yml"], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (0, "")
