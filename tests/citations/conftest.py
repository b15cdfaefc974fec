"""Invented papers, and readers of our exports that share no code with us."""

import json
import shutil
import subprocess

import pybtex.database
import pytest
import rispy
from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from paperportal.model import Author, Name, Paper

IDA = Name("Ida", "Noor")


@pytest.fixture(scope="session")
def make_paper():
    def make(names=(IDA,), **fields):
        fields = {"id": "moss", "title": "Moss Counts", "year": 2025, "venue": "MOSS", **fields}
        authors = tuple(Author(name, person="p") for name in names)
        return Paper(citation_key=fields["id"], feed_id=f"urn:x:{fields['id']}", authors=authors, **fields)

    return make


def _tex_decoder():
    """pylatexenc, told the LaTeX kernel's names for signs that its own table lacks or reads otherwise."""
    signs = {"textbraceleft": "{", "textbraceright": "}", "textasciicircum": "^", "textasciitilde": "~"}
    signs |= {"textless": "<", "textgreater": ">"}
    context = get_default_latex_context_db().filter_context(exclude_categories=["nonascii-specials"])
    context.add_context_category("kernel", [MacroTextSpec(*pair) for pair in signs.items()], prepend=True)
    decoder = LatexNodes2Text(context, math_mode="verbatim")

    def decode(tex):
        if "\\" not in tex and "$" not in tex:
            return tex.replace("{", "").replace("}", "")
        return decoder.latex_to_text(tex, latex_context=parsing)

    parsing = latexwalker.get_default_latex_context_db().filter_context(
        exclude_categories=["nonascii-specials"]
    )
    return decode


def _read_bibtex(text):
    decode = _tex_decoder()

    def name(person):
        parts = person.first_names + person.middle_names + person.prelast_names + person.last_names
        return decode(" ".join(parts + person.lineage_names))

    return [
        (decode(entry.fields["title"]), [name(person) for person in entry.persons.get("author", [])])
        for entry in pybtex.database.parse_string(text, "bibtex").entries.values()
    ]


def _read_ris(text):
    def name(author):
        family, *rest = author.split(", ")
        return " ".join([*rest[:1], family, *rest[1:]])

    return [(entry["title"], [*map(name, entry.get("authors", []))]) for entry in rispy.loads(text)]


def _read_csl(text):
    def name(author):
        return " ".join(author[part] for part in ("literal", "given", "family", "suffix") if part in author)

    return [(item["title"], [*map(name, item.get("author", []))]) for item in json.loads(text)]


@pytest.fixture(scope="session")
def read_back():
    """The title and the authors' names of each entry of an export."""
    readers = {"bibtex": _read_bibtex, "ris": _read_ris, "csl": _read_csl}
    return lambda format, text: readers[format](text)


@pytest.fixture
def run_bibtex(tmp_path):
    """Runs the real program on every entry of a file, and gives the bibliography."""
    if not shutil.which("bibtex"):
        pytest.skip("bibtex is not installed (on Debian: texlive-binaries and texlive-base)")

    def run(text):
        (tmp_path / "all.bib").write_text(text, encoding="utf-8")
        (tmp_path / "all.aux").write_text(
            "\\citation{*}\n\\bibstyle{plain}\n\\bibdata{all}\n", encoding="utf-8"
        )
        result = subprocess.run(["bibtex", "all"], cwd=tmp_path, capture_output=True)
        assert result.returncode == 0, result.stdout[-2000:]
        return (tmp_path / "all.bbl").read_text(encoding="utf-8", errors="replace")

    return run
