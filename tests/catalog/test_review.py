import re
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe

from paperportal.catalog.review.cases import review_sections
from paperportal.publish.review import review_html, review_text
from tests.catalog.scenes import BIRDS, GLACIER, SPARSE, Portal, listing, record
from tests.support import write_jsonl

AWKWARD = "No: {x}, [y] & 'z' #1 <img src=x onerror=alert(1)> at 50%"
LISTINGS = (
    listing(
        "a.bib", [SPARSE, GLACIER, BIRDS, record(AWKWARD, "Sunna Eklof"), record(AWKWARD, "Sunna Eklof")]
    ),
    listing(
        "b.csv",
        [
            replace(SPARSE, title="Sparse Nets for Smal Devices"),
            GLACIER,
            replace(BIRDS, venue="Journal of Moths", year=2026),
            record("Fair Ranking with Missing Labels", "I. Noorvik; Tomas Brandvold"),
            record("Tide Tables for Everyone", "J. Stone"),
            record("Proof Search by Analogy", "Jon Stone"),
            record("Weaving with Robots", "Jill Stone"),
        ],
    ),
)


def cases(portal):
    return {section.key: section.cases for section in review_sections(portal.assembly)}


def paste(portal, text, caption):
    """As an owner does: the lines under each such caption, from the printed review."""
    blocks = re.findall(rf"^# {caption}:\n(- .*\n(?:    - .*\n)*)", text + "\n", re.MULTILINE)
    portal.corrections += "".join(blocks)
    return len(blocks)


def test_every_kind_of_case_is_listed_with_evidence_and_the_most_doubtful_first(portal):
    found = cases(portal.build(*LISTINGS))
    assert all(found.values())
    assert all(case.evidence for section in found.values() for case in section)
    for key, section in found.items():
        confidences = [case.confidence for case in section]
        assert confidences == sorted(confidences, reverse=key.startswith("doubtful"))
    counts = portal.assembly.counts
    assert (counts.doubtful_papers, counts.doubtful_people) == (
        len(found["doubtful-papers"]),
        len(found["doubtful-people"]),
    )


def test_each_offered_line_does_what_it_says(any_portal):
    portal = any_portal.build(*LISTINGS)
    ledger, before = portal.ledger, {"papers": len(portal.papers), "people": len(portal.people)}
    for key, section in cases(portal).items():
        state, kind = key.split("-")
        for case in section:
            for choice, change in zip(case.choices, (-1, 0) if state == "doubtful" else (1,), strict=True):
                portal.ledger, portal.corrections = ledger, choice.lines
                portal.build(*LISTINGS)
                assert (len(getattr(portal, kind)) - before[kind], portal.warnings) == (change, []), (
                    choice.lines
                )
                assert choice.lines not in review_text(portal.assembly)


def test_many_lines_can_be_pasted_at_once_after_what_the_file_holds(any_portal):
    portal = any_portal.build(*LISTINGS)
    text, papers = review_text(portal.assembly), len(portal.papers)
    portal.corrections = "format: 1\n- paper: weaving-with-robots\n  award: Best\n"
    joined, split = paste(portal, text, "They are one paper"), paste(portal, text, "They are two papers")
    assert paste(portal, text, "They are two people") and joined and split == 3
    portal.build(*LISTINGS)
    assert (len(portal.papers), portal.warnings) == (papers - joined + split, [])
    assert "i-noorvik" in portal.people


def test_hidden_papers_are_left_out_of_review(portal):
    portal.corrections = (
        f"- {{paper: {GLACIER.title}, hide: true}}\n- {{paper: birdsong-on-one-milliwatt, hide: true}}"
    )
    text = review_text(portal.build(*LISTINGS).assembly)
    assert GLACIER.title not in text and BIRDS.title not in text


def test_review_on_the_command_line_needs_no_portal(cli, tmp_path):
    paper = {"title": SPARSE.title, "authors": ["Ida Noorvik"], "year": 2025}
    assert "Nothing to review" in cli("review", write_jsonl(tmp_path / "a.jsonl", [paper])).stdout
    assert (
        "\n- different_papers:" in cli("review", "a.jsonl", write_jsonl(tmp_path / "b.jsonl", [paper])).stdout
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_stands_alone_fits_a_phone_and_copies_the_ticked_lines(new_page, tmp_path, scheme):
    portal = Portal().build(*LISTINGS)
    file = tmp_path / "review.html"
    file.write_text(review_html(portal.assembly), encoding="utf-8")
    page = new_page(
        color_scheme=scheme,
        viewport={"width": 375, "height": 700},
        permissions=["clipboard-read", "clipboard-write"],
    )
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    page.get_by_label("do not ask again").first.check()
    page.get_by_label("They are one paper").first.check()
    page.get_by_label("They are two people").first.check()
    page.get_by_role("button", name="Copy the lines").click()
    page.get_by_text("Copied").wait_for()
    found = cases(portal)
    expected = [found[key][0].choices[0].lines for key in ("doubtful-papers", "merged-people")]
    assert page.evaluate("navigator.clipboard.readText()") == "\n".join(expected) + "\n"
    assert page.locator("h3", has_text=AWKWARD).count() == 2
    assert page.locator("h3 mark", has_text="Smal").count() == 2
    assert requests == [file.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert Axe().run(page).violations_count == 0
