"""Names and prose that pass for titles."""

import pytest

from tests.page_reader.layouts import people, read

ABSTRACT = (
    "We count moths with cheap cameras. Our method beats the baselines on three data sets, and we explain "
    "why it does so in ma… (voir plus)ny of the settings that matter to people in practice."
)


@pytest.mark.parametrize(
    ("byline", "title", "family"),
    [
        ("Ida M. Noor and Leonard J. Press", "Spatial hearing", "Press"),
        ("I. M. Noor, K. Zhou and M. C. Dunnering", "The growth of lichens depends on fog", "Dunnering"),
        ("Ida Noor, Kai Zhou, Bo Li and Ming Hou U", "Tide Tables for Embodied Agents", "U"),
        ("Ida Noor, Kai Zhou, Bo Li and Xu", "How Bright Are Lanterns at Dusk?", "Xu"),
        ("Ida Noor, Kai Zhou, Bo Li and Mia Stone", "Your Lanterns Need Better Wicks!", "Stone"),
        ("Ida Noor and Haoran MA", "Counting Owls by Their Calls", "Ma"),
    ],
)
def test_the_last_author_stays_out_of_the_title(byline, title, family):
    text = (
        "Accepted Papers\nMia Stone and Al Green. Counting Moths with Cheap Cameras\n"
        f"Ada Lim. A Theory of Slow Rivers\n{byline}. {title}\n"
        "Bo Li and Ada Lim. Why Bridges Hum in the Wind\n"
    )
    fields = read(text)[0][2].fields
    assert fields["title"] == title
    assert family in people(fields["authors"])[-1].full.split()


@pytest.mark.parametrize("name", ["Northern Study Group of Tidal Medicine", "T. V. Mi?kova"])
@pytest.mark.parametrize("place", range(3))
def test_an_odd_author_on_an_institutes_page_opens_no_paper(name, place):
    authors = ["Ida Noor", "Kai Zhou"]
    authors.insert(place, name)
    papers = {"Counting Moths with Cheap Cameras": ["Mia Stone"], "A Theory of Slow Rivers": authors}
    lines = [
        line
        for title, names in papers.items()
        for line in (title, *names, ABSTRACT, "2025-10-06", "Nature (publié)", "doi.org")
    ]
    entries = read("\n".join(["Publications", "", *lines]))[0]
    assert {entry.fields["title"]: entry.fields["authors"] for entry in entries} == papers


def test_instructions_about_papers_are_no_abstracts():
    prose = (
        "<p>The hall is close to the main station. Trains run every ten minutes from the airport, and "
        "tickets are sold on the platform. Posters hang on the first floor, where pins and tape are laid "
        "out from eight in the morning until the last talk has ended.</p>"
    )
    assert not read(f"<h1>Instructions for accepted papers</h1>{prose * 2}", "html")[0]
    assert read(f"<h1>Accepted papers</h1>{prose * 2}", "html")[0]


def test_one_odd_name_does_not_change_the_shape_of_a_short_list():
    papers = {
        "Counting Moths with Cheap Cameras": "Ida Noor, Kai Zhou, Bo Li and Ming E",
        "A Theory of Slow Rivers": "Mia Stone, Al Green and Ada Lim",
        "Why Bridges Hum in the Wind": "Bo Li, Ada Lim and Kai Zhou",
    }
    text = "Accepted Papers\n" + "".join(f"{byline}. {title}\n" for title, byline in papers.items())
    assert [entry.fields["title"] for entry in read(text)[0]] == list(papers)
