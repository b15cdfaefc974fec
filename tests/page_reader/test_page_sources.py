"""Pages as their owners write them: Markdown mixed with HTML, templates, and papers taken off again."""

import pytest

from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings

PAPERS = [
    ("Counting Moths with Cheap Cameras", ["Ida Noor", "Kai Zhou", "Mia Stone"]),
    ("WICK: Trimming the Cache of Language Models", ["Tereza Holubová", "Yusuf Karabulak"]),
    ("Learning Sparse Maps of Tide Pools", ["Kwame Adjetey"]),
    ("Fair ranking when labels are missing", ["Oskar Lindqvarn", "Leila Farrokhan", "Jane Doe"]),
    ("Do Retrieval Models Read What They Cite?", ["Émile Charbonnel", "Bo Li"]),
]
PLACES = [
    "Computer Science and Engineering, Fjord University, Bergen, Vestland, Norway",
    "Acme Research, Palm Springs, California, United States",
    "LUMEN, Universidade do Vale, Braga, Portugal",
]
FRONT = "---\nlayout: page\ntitle: Accepted Papers\n---\n{% include banner.html %}\n\n"
HEAD = "<html><body><h1>Accepted Papers</h1>\n"
HIDDEN = "Al Green, Bo Li. A Hidden Study of Ferns"


def page(record):
    return "".join(
        record.format(
            n=number,
            title=title,
            names=", ".join(names),
            placed="; ".join(f"{name}: Fjord University" for name in names),
            items="".join(f"<li>{name}, {place}</li>" for name, place in zip(names, PLACES, strict=False)),
        )
        + "\n"
        for number, (title, names) in enumerate(PAPERS, 1)
    )


@pytest.fixture
def read(tmp_path):
    def read_one(text, name="papers.md"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_listings([tmp_path / name], {}, tmp_path, Report())[0]

    return read_one


def papers_of(listing):
    return [(record.title, [author.name.full for author in record.authors]) for record in listing.records]


@pytest.mark.parametrize(
    ("opening", "record"),
    [
        (HEAD, "<h4>{title}</h4><p>{names}</p>"),
        (HEAD, "<div>{title}</div><p>{names}</p>"),
        (HEAD, "<p>{names}</p><h4>{title}</h4><hr>"),
        (HEAD, "<b>{title}</b><ul><li>{names}</li></ul>"),
        (HEAD, "<h4>{title}</h4><ul>{items}</ul>"),
        (HEAD, "<li>{title},{names}</li>"),
        (HEAD, "<p><b>(P{n}) {title}</b> – {names}</p>"),
        (FRONT + "##Papers\n<table>\n", "<tr><td>{title}</td></tr>\n<tr><td><em>{names}</em></td></tr>"),
        (FRONT, "**{title}**\n- {names}\n"),
        (FRONT, "- {title}\n  - {names}"),
        (FRONT, "#### {title}\n\n- {names}\n- [Paper](https://example.org/{n})\n"),
        (FRONT, '- <b>{title}</b> <a href="https://example.org/{n}.pdf">[PDF]</a><br><i>{names}</i>'),
        (FRONT, "### {title}\n{{: .title}}\n{names}\n{{: .authors}}\n"),
        (FRONT, "<details><summary><b>{title}</b><br>{names}</summary>\n</details>\n"),
        (FRONT, "{title}\n: {names}\n"),
        (FRONT, "📄 **{title}**\n\n👥 {names}\n"),
        (FRONT, "{title}\n{placed}\n"),
        (FRONT, "{title}\n({names})"),
        (FRONT, "- **[WST 2025]** {title} – *{names}*"),
        (FRONT, "- [{title}][p{n}], {names}\n\n[p{n}]: https://example.org/{n}\n"),
        ('<div><img src="logo.png"></div>\n\n# Accepted Papers\n\n', "- **{title}** – {names}"),
        ("| Title | Authors |\n|---|---|\n", "| [{title}](https://example.org/{n}) | {names} |"),
        ("Programme\nMonday, June 2, 2025\n", "1{n}:00 - 1{n}:20\t{title}\n\t{names}"),
    ],
)
def test_each_title_keeps_its_own_authors(read, opening, record):
    assert papers_of(read(opening + page(record))) == PAPERS


@pytest.mark.parametrize(
    "ending",
    [
        f"<!--\n- {HIDDEN}\n-->",
        f"- ~~{HIDDEN}~~",
        f"\nRejected\n\n- {HIDDEN}",
        f"\nNot accepted\n\n- {HIDDEN}",
        f"\n## Rejected submissions (do not publish)\n\n- {HIDDEN}",
        f"\n## Rejected\n\n### Posters\n\n- {HIDDEN}",
        f"\n## Waitlist\n\n- {HIDDEN}",
        "- Al Green, Bo Li. WITHDRAWN: A Hidden Study of Ferns",
    ],
)
def test_a_paper_that_was_taken_off_the_page_is_not_published(read, ending):
    assert papers_of(read("## Accepted\n\n" + page("- {names}. {title}") + ending)) == PAPERS


def test_a_year_ends_the_papers_under_review(read):
    listing = read(
        f"# Publications\n\n## Under review\n\n- {HIDDEN}\n\n## 2025\n\n" + page("- {names}. {title}")
    )
    assert papers_of(listing) == PAPERS
    assert len(listing.left_out) == 1


def test_tables_heed_a_refusal_in_a_heading_a_row_or_any_column(read):
    header = "| Title | Authors |\n|---|---|\n"
    rows = page("| {title} | {names} |")
    hidden = "A Hidden Study of Ferns"
    headed = f"## Accepted\n\n{header}{rows}\n## Rejected\n\n{header}| {hidden} | Al Green |\n"
    assert papers_of(read(headed)) == PAPERS
    sheet = "Title,Authors\n" + page('{title},"{names}"') + f"Rejected,\n{hidden},Al Green\n"
    assert papers_of(read(sheet, "papers.csv")) == PAPERS
    table = (
        f"{HEAD}<table><tr><th>Title<th>Authors<th>Result</tr>"
        + page("<tr><td>{title}<td>{names}<td>ACCEPT</tr>")
        + f"<tr><td>{hidden}<td>Al Green<td>REJECT</tr></table>"
    )
    assert papers_of(read(table, "papers.html")) == PAPERS


def test_an_institute_page_keeps_a_short_abstract_and_an_english_preprint_venue(read):
    summary = "Moths can be counted from a porch with one cheap camera and a lamp"
    record = "{title}\nIda Noor\nKai Zhou\n" + summary + "\n2025-01-0{n}\nArXiv (preprint)\narxiv.org"
    records = read("Publications\n\n" + page(record), "papers.txt").records
    assert [(found.abstract, found.venue) for found in records] == [(summary, "ArXiv")] * len(PAPERS)
