"""Prints papers as an institute's page or as bare abstracts, and compares every part with what is read."""

from paperportal.text.folding import words
from paperportal.text.markup.prose import clean_abstract
from tests.page_reader.layouts import people, read

VENUES = (
    "Proceedings of the 9th Conference on Lanterns (publié)",
    "ArXiv (prépublication)",
    "LCLS.cc/2025/Conference (poster)",
    "LCLS.cc/2024/Workshop/Wicks (présentation orale)",
    "Trans. Tid. Res. (accepté)",
    "Tidal Imaging and Behavior (published)",
    "Findings of the Association for Lantern Studies: LCLS 2024 (publié)",
    "2024 IEEE International Symposium on Tides (IST) (publié)",
    "Neural Computation",
    "Frontiers in Tidal Neuroscience",
)
SOURCES = ("doi.org", "arxiv.org", "openreview.net", "www.semanticscholar.org")
SHOWN_AUTHORS = 20
SHOWN_LETTERS = 140


def institute_page(papers, chance, missing):
    """The page, on which each part but the title is absent with the chance `missing`, and its records."""
    lines, records = ["Publications", ""], []
    for paper in papers:
        parts = {
            "authors": paper["authors"],
            "abstract": paper["abstract"],
            "date": f"2025-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
            "venue": chance.choice(VENUES),
            "links": chance.sample(SOURCES, chance.randint(1, 2)),
        }
        record = {name: part for name, part in parts.items() if chance.random() >= missing}
        authors, abstract = list(record.get("authors", ())), record.get("abstract", "")
        if len(authors) > SHOWN_AUTHORS:
            authors[SHOWN_AUTHORS - 1] += f" … (voir {len(authors) - SHOWN_AUTHORS} de plus)"
        if len(abstract) > SHOWN_LETTERS:
            abstract = f"{abstract[:SHOWN_LETTERS]}… (voir plus){abstract[SHOWN_LETTERS:]}"
        printed = [abstract, record.get("date"), record.get("venue"), *record.get("links", ())]
        lines += [paper["title"], *authors, *filter(None, printed)]
        records.append(record | {"title": paper["title"]})
    return "\n".join(lines), records


def abstracts_page(papers):
    abstracts = [paper["abstract"] for paper in papers if paper["abstract"]]
    return "\n\n".join(["LCLS 2026 Papers", *abstracts]), [{"abstract": text} for text in abstracts]


def _key(fields):
    abstract = words(clean_abstract(fields.get("abstract", "")))
    return (
        "".join(words(fields.get("title", ""))),
        tuple("".join(words(name.family)[-1:]) for name in people(fields.get("authors", ()))),
        tuple(abstract[2:6]),
        tuple(abstract[-2:]),
        *((fields.get("date"), "venue" in fields, bool(fields.get("links"))) if "title" in fields else ()),
    )


def mistakes(text, records):
    """The records that are not read back in every part, and the entries that match no record."""
    wanted = {_key(record): record for record in records}
    got = {_key(entry.fields): entry.fields for entry in read(text)[0]}
    return [wanted[key] for key in wanted if key not in got], [got[key] for key in got if key not in wanted]
