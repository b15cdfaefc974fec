import pytest

from tests.page_reader.layouts import FOOT, MENU, read
from tests.page_reader.test_institute_pages import FIRST

LONG = [
    f"We propose a way of {subject} that needs no retraining. "
    + "It scores each part by its effect on the later ones, and keeps those that matter most. " * 5
    + "Experiments show that it halves the cost."
    for subject in ("pruning networks", "merging trees", "sorting graphs")
]
PASSIVE = [
    "Lamp oil was sampled in twelve harbours along the north coast. Its water content rose with the age of "
    "the barrel and fell with its size. Barrels of oak kept it driest, and those of pine were worst by far.",
    "A folding lens for small beacons is described. It consists of two rings of glass in a brass frame.",
]
WELCOME = (
    "We are pleased to announce the following papers, and thank the reviewers for all their work. Authors "
    "should send the camera-ready version before the deadline, and are asked to bring a poster with them."
)
BANNER = (
    "This site stores cookies on the computer so that it may work well. They help to improve the service "
    "and to count the visits. Please read the privacy policy to learn how you can turn them off again."
)


def page(*paragraphs):
    return "\n\n".join(["LCLS 2026 Papers", *paragraphs])


def abstracts(text, kind="text"):
    entries, report = read(text, kind)
    assert report.warnings == []
    return [entry.fields["abstract"] for entry in entries]


@pytest.mark.parametrize("odd", PASSIVE)
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_short_or_passive_abstract_is_a_paper_wherever_it_stands(odd, place):
    printed = [*LONG[:place], odd, *LONG[place:]]
    assert abstracts(page(*printed)) == printed


@pytest.mark.parametrize("printed", [PASSIVE, PASSIVE[:1]])
def test_a_heading_that_says_papers_vouches_for_any_wording(printed):
    assert abstracts(page(*printed)) == printed
    assert abstracts("\n\n".join(["Harbour News", *printed])) == []


def test_a_welcome_and_a_banner_are_dropped_in_silence():
    assert abstracts(page(WELCOME, *LONG, BANNER)) == LONG


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
def test_a_paragraph_that_refers_back_opens_no_paper(joint):
    found = abstracts(page(LONG[0] + joint + f"To this end, a test is needed. {PASSIVE[0]}", LONG[1]))
    assert [text.count("\n\n") for text in found] == [1, 0]


def test_an_abstract_in_short_lines_stays_whole():
    broken = (
        "Wicks smoke when they\nare cut too long, as is well known.\nWe propose a gauge for them.\n"
        + PASSIVE[0]
    )
    assert [text[:25] for text in abstracts(page(LONG[0], broken, LONG[1]))][1] == "Wicks smoke when they are"


def test_abstracts_need_no_blank_lines_between_them():
    assert abstracts("\n".join(["LCLS 2026 Papers", *LONG])) == LONG


@pytest.mark.parametrize("kind", ["text", "html"])
def test_tags_round_some_abstracts_do_not_run_the_others_together(kind):
    assert abstracts(page(f"<p>{LONG[0]}</p>", LONG[1], LONG[2]), kind) == LONG


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
@pytest.mark.parametrize("order", ["ab", "ba", "aba", "bab"])
def test_an_institute_page_and_abstracts_may_share_a_file(order, joint):
    entries, report = read(joint.join({"a": FIRST, "b": page(*LONG)}[part] for part in order))
    venues = {"a": ["Lantern Letters"], "b": ["LCLS 2026"] * 3}
    assert [entry.fields["venue"] for entry in entries] == [venue for part in order for venue in venues[part]]
    assert report.warnings == []


def test_abstracts_below_an_institute_page_need_no_heading():
    assert abstracts("\n\n".join([FIRST, *LONG]))[1:] == LONG


LIST = "Accepted Papers\n" + "".join(
    f"Ida Noor and Bo Li. Counting {things} with Cheap Cameras\n"
    for things in ("Moths", "Owls", "Bats", "Hares")
)


@pytest.mark.parametrize("above", [True, False])
def test_what_may_be_a_paper_outside_the_list_gets_a_warning(above):
    stray = PASSIVE[0]
    entries, report = read(f"{stray}\n\n{LIST}" if above else f"{LIST}\nContact Us\n\n{stray}")
    assert len(entries) == 4
    assert [(warning.code, warning.line) for warning in report.warnings] == [
        ("unread-line", 1 if above else 9)
    ]


def test_menus_and_banners_outside_the_list_get_none():
    entries, report = read("\n".join([*MENU, WELCOME, LIST, *FOOT, BANNER]))
    assert (len(entries), report.warnings) == (4, [])


def test_a_heading_may_open_with_a_bracket():
    assert abstracts(page(LONG[0], "(Accepted) Short Papers", LONG[1])) == LONG[:2]
