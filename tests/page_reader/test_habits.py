"""Bylines in other languages, bylines read by the habits of their page, and lines that are no papers."""

import pytest

from paperportal.api import load_catalog

TITLES = (
    "Counting Moths with Cheap Cameras",
    "A Theory of Slow Rivers",
    "Why Bridges Hum in the Wind",
    "Tide Tables for Embodied Agents",
    "The Growth of Lichens Depends on Fog",
)
PLAIN = ("Mia Stone, Al Green", "Ada Lim, Kai Zhou", "Bo Li, Ida Noor", "Kai Zhou, Mia Stone, Ada Lim")


@pytest.fixture
def read(tmp_path):
    def records(text, name="page.html"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return {paper.title: paper.records[0] for paper in load_catalog(tmp_path / name).papers}

    return records


def page(*bylines):
    items = (f"<li><b>{title}</b><br>{byline}</li>" for title, byline in zip(TITLES, bylines, strict=True))
    return f"<h1>Accepted papers</h1><ul>{''.join(items)}</ul>"


def names(record):
    return "; ".join(author.name.full for author in record.authors)


@pytest.mark.parametrize(
    ("byline", "people"),
    [
        ("Ida Noor, Luis Prado y Rosa Vega", "Ida Noor; Luis Prado; Rosa Vega"),
        ("Rosa Prieto y Vega y Luis Prado", "Rosa Prieto y Vega; Luis Prado"),
        ("Ida Noor, Rosa Prieto y Vega", "Ida Noor; Rosa Prieto y Vega"),
        ("Prado, L. y Vega, R.", "L. Prado; R. Vega"),
        ("Ana Reis e Rui de Sousa e Melo", "Ana Reis; Rui de Sousa e Melo"),
        ("Ana Reis e Melo Prado, Ida Noor", "Ana Reis e Melo Prado; Ida Noor"),
        ("Jan de Wit en Els Bakker", "Jan de Wit; Els Bakker"),
        ("Hg. von Ute Kranz und Jens Vogt", "Ute Kranz; Jens Vogt"),
        ("(mit Ute Kranz)", "Ute Kranz"),
        ("a cura di Gino Conti e Lia Ferri", "Gino Conti; Lia Ferri"),
        ("Noor (Norway), Brandt (Chile)", "Noor; Brandt"),
        ("Ida Noor, Liu B, Mia Stone", "Ida Noor; B Liu; Mia Stone"),
        ("Ida Noor, Kavya M R, Mia Stone", "Ida Noor; Kavya M R; Mia Stone"),
        ("Noor, I., Li B., Stone M., Lim, A.", "I. Noor; B. Li; M. Stone; A. Lim"),
    ],
)
def test_bylines(read, byline, people):
    assert names(read(page(*PLAIN, byline))[TITLES[-1]]) == people


def test_two_family_names_are_two_people_where_the_page_prints_no_given_names(read):
    lone = ("Kranz, Vogt, Prado", "Bakker", "Conti, Ferri, Reis", "Lindqvist")
    assert names(read(page(*lone, "Okafor, Brandt"))[TITLES[-1]]) == "Okafor; Brandt"
    inverted = ("Kranz, Ute", "Bakker, Els", "Conti, Gino", "Lindqvist")
    assert names(read(page(*inverted, "Okafor, Ada"))[TITLES[-1]]) == "Ada Okafor"


def test_a_name_that_the_page_also_inverts_turns_its_byline_with_doubt(read):
    record = read(page("Kranz, Ute", *PLAIN[1:], "Kranz Ute, Vogt Jens"))[TITLES[-1]]
    assert names(record) == "Ute Kranz; Jens Vogt"
    assert record.source.confidence < 0.8


def test_a_div_left_open_in_the_menu_hides_nothing(read):
    assert len(read(f"<body><nav><div><a href='/'>Home</a></nav>{page(*PLAIN, 'Al Green')}")) == len(TITLES)


def test_cards_in_spanish(read):
    titles = [
        "El riego de los huertos en la costa",
        "Las mareas y su medida en el sur",
        "Un censo de polillas",
    ]
    cards = (
        f"<div><h2>{title}</h2><p>Luis Prado y Rosa Vega</p><a>Ver y bajar</a></div>" for title in titles
    )
    found = read(f"<body><h1>publicaciones</h1>{''.join(cards)}")
    assert {title: names(found[title]) for title in found} == dict.fromkeys(titles, "Luis Prado; Rosa Vega")


def test_a_short_rule_under_a_tables_header_is_no_paper(read):
    rows = "".join(f"|{number}|{title}|Ida Noor|\n" for number, title in enumerate(TITLES, 1))
    assert set(read(f"|ID|Title|Authors|\n|--|-----|---|\n{rows}", "page.md")) == set(TITLES)


def test_breaks_and_greetings_are_no_papers(read):
    talks = [f"* *{title}*, {byline}" for title, byline in zip(TITLES, PLAIN, strict=False)]
    talks.insert(2, "\n**10:45-11:15**: Break and Bazaar *(Lindenhof)*\n")
    text = "\n".join(["# Accepted papers", *talks, "\n**12:00-12:15**: Closing remarks, Ida Noor"])
    assert set(read(text, "page.md")) == set(TITLES[:4])


def test_pages_leave_the_title_and_a_venue_to_come_keeps_its_year(read):
    items = [
        f"<li>{names}, {title}, in: Proceedings of LCLS (2019)"
        for title, names in zip(TITLES, PLAIN, strict=False)
    ]
    items[1] = items[1].replace(", in:", ", 121–125, in:")
    assert set(read(f"<h1>Publications</h1><ul>{''.join(items)}</ul>")) == set(TITLES[:4])
    coming = "".join(f"**{title}**\nIda Noor, Bo Li\nLCLS 2027 (to appear)\n\n" for title in TITLES)
    assert {one.year for one in read(f"# Publications\n### 2027\n{coming}", "lab.md").values()} == {2027}
