"""Prints papers the many ways that accepted-papers pages do, and counts how many are read back."""

import textwrap
from html import escape

from paperportal.diagnostics import Report
from paperportal.readers.formats.page import read_html, read_text
from paperportal.settings import ListingSettings
from paperportal.text.folding import words
from paperportal.text.names.bylines import parse_author, split_authors
from paperportal.text.names.parsing import parse_name

MENU = ["Skip to content", "Home", "Call for Papers", "Important Dates", "Student Grants", "Getting There"]
WELCOME = "We are pleased to announce the papers below, and thank all the reviewers for their careful work."
FOOT = ["Our Sponsors", "Harbourlight Labs", "Contact Us", "This site uses cookies. Accept", "© 2026 LCLS"]
PLACES = ["University of Arts and Crafts, Oslo", "MIT", "Tamarind Institute", "Google Research"]


def commas(paper):
    return ", ".join(paper["authors"])


def spoken(paper):
    *most, last = paper["authors"]
    return f"{', '.join(most)} and {last}" if most else last


def placed(paper, pattern="{} ({})", joint=", "):
    return joint.join(pattern.format(name, PLACES[len(name) % 4]) for name in paper["authors"])


def cited(paper, pattern, joint=", "):
    names = map(parse_name, paper["authors"])
    return joint.join(
        pattern.format(name.family, name.given[0]) if name.given else name.family for name in names
    )


def stop(paper):
    return paper["title"] if paper["title"].endswith(("?", "!", ".")) else paper["title"] + "."


def wrap(text, indent=""):
    return textwrap.fill(text, 78, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)


def institute(paper, number):
    """Each record lacks other parts."""
    abstract = paper["abstract"]
    parts = [
        "\n".join(paper["authors"]),
        f"{abstract[:140]}… (voir plus){abstract[140:]}",
        "2025-10-06",
        ("Nature Methods (publié)", "ArXiv (prépublication)", "Neural Computation")[number % 3],
        "doi.org\narxiv.org",
    ]
    kept = [part for place, part in enumerate(parts) if (number + 1) % (23, 3, 4, 5, 2)[place]]
    return "\n".join([paper["title"], *kept])


TEXT = {
    "Authors. Title": lambda p, n: f"{spoken(p)}. {p['title']}",
    "id Authors. Title": lambda p, n: f"{n * 7} {spoken(p)}. {p['title']}",
    "Authors: Title": lambda p, n: f"* {commas(p)}: {p['title']}",
    "Authors - Title": lambda p, n: f"{commas(p)} – {p['title']}",
    "Authors, Title": lambda p, n: f"{spoken(p)}, {p['title']}",
    "Authors (place). Title": lambda p, n: f"{placed(p)}. {p['title']}",
    "Title. Authors": lambda p, n: f"{n}. {stop(p)} {spoken(p)}.",
    "Title - Authors": lambda p, n: f"{p['title']} - {commas(p)}",
    "Title, Authors": lambda p, n: f"• {p['title']}, {spoken(p)}",
    "Title (Authors)": lambda p, n: f"{p['title']} ({commas(p)})",
    "Title by Authors": lambda p, n: f"{p['title']} by {spoken(p)} [PDF] [Code]",
    "quoted first": lambda p, n: f"“{p['title']}”, {spoken(p)}",
    "IEEE": lambda p, n: f'[{n}] {cited(p, "{1}. {0}")}, "{p["title"]}," in Proc. LCLS, 2026, pp. 1-9.',
    "APA": lambda p, n: f"{cited(p, '{}, {}.')} (2026). {stop(p)} Lantern Letters, 4(2), 1-9.",
    "Vancouver": lambda p, n: f"{n}. {cited(p, '{} {}')}. {stop(p)} Lantern Lett. 2026;4(2):1-9.",
    "Springer": lambda p, n: f"{cited(p, '{}, {}.')}: {stop(p)} In: LCLS, pp. 1-9 (2026)",
    "ACL": lambda p, n: f"{spoken(p)}. 2026. {stop(p)} In Proceedings of LCLS, pages 1–9.\n",
    "Markdown line": lambda p, n: f"- **{p['title']}** {commas(p)} [[pdf]](https://example.org/{n}.pdf)",
    "Markdown lines": lambda p, n: f"### [{p['title']}](https://example.org/{n})\n\n*{commas(p)}*\n",
    "Markdown table": lambda p, n: f"| {n} | {p['title'].replace('|', '')} | {commas(p)} |",
    "title, authors": lambda p, n: f"{p['title']}\n{commas(p)}",
    "title, authors, gap": lambda p, n: f"{p['title']}\n{spoken(p)}\n",
    "double spaced": lambda p, n: f"{p['title']}\n\n{commas(p)}\n",
    "authors, title": lambda p, n: f"{spoken(p)}\n{p['title']}",
    "authors, title, gap": lambda p, n: f"{spoken(p)}:\n{p['title']}\n",
    "numbered, places": lambda p, n: f"{n}) {p['title']}\n   {placed(p, joint='; ')}",
    "places after commas": lambda p, n: f"{p['title']}\n{placed(p, '{}, {}', '; ')}\nAvailable Media",
    "footnoted places": lambda p, n: f"{p['title']}\n{placed(p, '{}1,2')}\n1 {PLACES[0]}, 2 {PLACES[2]}\n",
    "capitals": lambda p, n: f"{p['title'].upper()}\n{commas(p).upper()}\n",
    "sessions": lambda p, n: (
        (f"\nSession {n}: Fast Things\n" if n % 4 == 1 else "") + f"10:{n % 60:02} {p['title']}\n{commas(p)}"
    ),
    "labelled": lambda p, n: (
        f"Paper ID: {n}\nTitle: {p['title']}\nAuthors: {commas(p)}\nAbstract: {p['abstract']}\n"
    ),
    "authors labelled": lambda p, n: f"{p['title']}\nAuthors: {commas(p)}\nKeywords: a, b",
    "cards": lambda p, n: (
        f"Poster\n#{n}\n{p['title']}\n{' · '.join(p['authors'])}\nJul 14, 2:00 PM Hall B\n"
        f"{p['abstract']}\nShow more"
    ),
    "with abstracts": lambda p, n: f"{spoken(p)}. {p['title']}\nAbstract: {p['abstract']}",
    "copied table": lambda p, n: f"{n}\t{commas(p)}\t{p['title']}\tOral",
    "wrapped line": lambda p, n: wrap(f"{spoken(p)}. {p['title']}") + "\n",
    "wrapped, numbered": lambda p, n: wrap(f"{n}. {stop(p)} {spoken(p)}", "   "),
    "wrapped, no gaps": lambda p, n: wrap(f"{spoken(p)}. {p['title']}"),
    "wrapped lines": lambda p, n: f"{wrap(p['title'])}\n{wrap(spoken(p))}\n",
    "wrapped abstracts": lambda p, n: f"{wrap(p['title'])}\n{wrap(spoken(p))}\n\n{wrap(p['abstract'])}\n",
    "one author a line": lambda p, n: "\n".join([p["title"], *p["authors"]]),
    "author and place a line": lambda p, n: f"{p['title']}\n{placed(p, '{}, {}', chr(10))}\n",
    "institute": institute,
    "institute, gaps": lambda p, n: institute(p, n) + "\n",
}
HTML = {
    "list": lambda p, n: f"<li><b>{p['title']}</b><br>{commas(p)}</li>",
    "run in": lambda p, n: (
        f"<li><a href='/{n}'>{p['title']}</a> <i>{spoken(p)}</i> [<a href='/{n}.pdf'>pdf</a>]</li>"
    ),
    "authors, italics": lambda p, n: f"<p>{spoken(p)}. <em>{p['title']}</em>.</p>",
    "breaks": lambda p, n: f"{p['title']}<br>\n<i>{commas(p)}</i><br><br>",
    "definitions": lambda p, n: (
        f"<dt>{p['title']}</dt><dd>{placed(p, '<a href=/people>{}</a><sup>1</sup>')}</dd>"
    ),
    "table": lambda p, n: f"<tr><td>{n}</td><td>{p['title']}</td><td>{commas(p)}</td><td>Poster</td></tr>",
    "one cell": lambda p, n: f"<tr><td>9:{n % 60:02}</td><td><b>{p['title']}</b><br>{spoken(p)}</td></tr>",
    "cards": lambda p, n: (
        f"<div class=card><span>Oral</span><h4>{p['title']}</h4>"
        f"<div>{placed(p, '<span>{}</span>', ' ')}</div>"
        f"<details><summary>Abstract</summary><p>{p['abstract']}</p>"
        f"</details><a href='/{n}.pdf'>PDF</a></div>"
    ),
    "spans": lambda p, n: (
        f"<div><span class=authors>{spoken(p)}: </span><span class=title>{p['title']}</span></div>"
    ),
}
LAYOUTS = [*(("text", name) for name in TEXT), *(("html", name) for name in HTML)]


def render(kind, name, papers):
    if kind == "text":
        body = [TEXT[name](paper, number) for number, paper in enumerate(papers, 1)]
        welcome = wrap(WELCOME) if name.startswith("wrapped") else WELCOME
        return "\n".join([*MENU, "", "LCLS 2026 Accepted Papers", welcome, "", *body, "", *FOOT])
    safe = [
        {
            "title": escape(p["title"]),
            "abstract": escape(p["abstract"]),
            "authors": [*map(escape, p["authors"])],
        }
        for p in papers
    ]
    body = "\n".join(HTML[name](paper, number) for number, paper in enumerate(safe, 1))
    box = "table" if body.startswith("<tr") else "div"
    menu = "".join(f"<li><a href='/'>{item}</a></li>" for item in MENU)
    foot = "".join(f"<div>{item}</div>" for item in FOOT)
    return f"<ul>{menu}</ul><h1>LCLS 2026 Accepted Papers</h1><p>{WELCOME}</p><{box}>{body}</{box}>{foot}"


def read(text, kind="text", **settings):
    report = Report()
    reader = read_html if kind == "html" else read_text
    return list(reader(text, "page", ListingSettings(**settings), report)), report


def people(authors):
    items = split_authors(authors) if isinstance(authors, str) else authors
    return [author.name for author in map(parse_author, items) if author]


def _key(title, names):
    return "".join(words(title)), tuple("".join(words(name.family)[-1:]) for name in names)


def recovery(kind, name, papers):
    """The papers not read back with their title and family names, and the entries that are wrong."""
    entries, _ = read(render(kind, name, papers), kind)
    wanted = {}
    for number, paper in enumerate(papers, 1):
        authorless = name.startswith("institute") and (number + 1) % 23 == 0
        wanted[_key(paper["title"], [] if authorless else people(paper["authors"]))] = paper
    got = {_key(e.fields.get("title", ""), people(e.fields["authors"])): e for e in entries}
    return [wanted[key] for key in wanted if key not in got], [got[key] for key in got if key not in wanted]
