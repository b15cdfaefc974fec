import pytest


def entry(**fields):
    body = ",\n".join(f"  {name} = {{{value}}}" for name, value in {"title": "Moths", **fields}.items())
    return f"@article{{key,\n{body}\n}}\n"


@pytest.mark.parametrize(
    ("authors", "expected"),
    [
        ("van der Berg, Femke AND Ida Noor", [("Femke", "van der Berg", ""), ("Ida", "Noor", "")]),
        ("Orr, Alan W., Jr.", [("Alan W.", "Orr", "Jr.")]),
        ("Orr, III, Alan", [("Alan", "Orr", "III")]),
        ("Prieto Vega, Lucia and Lucia {Prieto Vega}", [("Lucia", "Prieto Vega", "")] * 2),
        (
            r"{\"O}zge \v{S}ahin and Fran\c cois Stra\ss e",
            [("Özge", "Šahin", ""), ("François", "Straße", "")],
        ),
        ("family=Berg, given=Femke, prefix=van der", [("Femke", "van der Berg", "")]),
        ("Ida Noor, Kai Zhou, Ada Lim", [("Ida", "Noor", ""), ("Kai", "Zhou", ""), ("Ada", "Lim", "")]),
    ],
)
def test_bibtex_names(read, authors, expected):
    found = read("a.bib", entry(author=authors)).first.authors
    assert [(a.name.given, a.name.family, a.name.suffix) for a in found] == expected


def test_braces_make_an_organisation_and_others_is_nobody(read):
    first = read("a.bib", entry(author="{Barnes and Sons Lab} and others")).first
    assert [(a.name.full, a.name.organisation) for a in first.authors] == [("Barnes and Sons Lab", True)]
    assert first.authors_cut


def test_strings_are_joined_and_parents_are_inherited_from(read):
    text = """@String{ws = "Workshop on"}
@InProceedings{a, TITLE = "C\\# for " # {Moths}, crossref = {Vol}, month = oct}
@proceedings{vol, title = ws # " Small Things", year = 2025, editor = {Noor, Ida}}
"""
    reading = read("a.bib", text)
    first = reading.first
    assert (reading.titles, reading.reasons) == (["C# for Moths"], [])
    assert (first.venue, first.date, first.editors[0].full) == (
        "Workshop on Small Things",
        "2025-10",
        "Ida Noor",
    )


def test_the_proceedings_that_open_a_file_hold_its_papers(read):
    text = "@Proceedings{v, booktitle = {Proc. of Small}, name = {Small}, published = {2025-10-06}}\n"
    first = read("a.bib", text + "@InProceedings{a, title = {Moths}}").first
    assert (first.venue, first.proceedings, first.date) == ("Small", "Proc. of Small", "2025-10-06")


def test_repeated_keys_and_fields_lose_nothing(read):
    reading = read("a.bib", entry() + entry(title="Pools") + "@misc{k, title = {One}, title = {Two}}")
    assert (reading.titles, reading.warnings) == (["Moths", "Pools", "One"], [])


def test_a_broken_entry_costs_only_itself(read):
    reading = read(
        "a.bib", entry() + "@article{bad,\n  title = {Unclosed {brace},\n}\n" + entry(title="Pools")
    )
    assert (reading.titles, reading.warnings) == (["Moths", "Pools"], [("broken-record", 4)])
    assert reading.listing.left_out[0].source.id == "bad"


def test_comments_and_a_forgotten_comma(read):
    text = "% @article{old, title = {Gone}}\n@article{a,\n title = {50% of Moths}, % sure?\n% year = 1999,\n"
    reading = read("a.bib", text + " author = {Ida Noor}\n year = 2025\n}")
    assert (reading.titles, reading.names, reading.first.year) == (["50% of Moths"], ["Ida Noor"], 2025)


@pytest.mark.parametrize(
    "fields",
    [
        {"eprint": "2501.01234v2", "archiveprefix": "arXiv"},
        {"journal": "arXiv preprint arXiv:2501.01234"},
        {"journal": "CoRR", "volume": "abs/2501.01234"},
        {"doi": "10.48550/arXiv.2501.01234"},
        {"howpublished": r"\url{http://arxiv.org/abs/2501.01234v1}"},
    ],
)
def test_an_arxiv_number_is_found_where_bibtex_keeps_it(read, fields):
    assert read("a.bib", entry(**fields)).first.arxiv == "2501.01234"


def test_addresses_are_not_tex(read):
    first = read("a.bib", entry(url=r"https://example.org/~a/b\_c--d", doi=r"10.5555/A\_1")).first
    assert (first.links[0].url, first.doi) == ("https://example.org/~a/b_c--d", "10.5555/a_1")


def test_ris_survives_a_missing_end_and_wrapped_lines(read):
    text = (
        "1.\nTY  - JOUR\nTI  - Counting\n  Moths\nAU  - Orr, Alan W., Jr.\nKW  - moths\nnight\n"
        "PY  - 2025/10/06/\n2.\nTY - CONF\nT1 - Tide Pools\nA1 - Lim, Ada, Ed.\n"
    )
    reading = read("a.ris", text)
    assert (reading.titles, reading.names) == (["Counting Moths", "Tide Pools"], ["Alan W. Orr Jr."])
    assert (reading.first.keywords, reading.first.date) == (("moths", "night"), "2025-10-06")
    assert [author.name.full for author in reading.records[1].authors] == ["Ada Lim"]


@pytest.mark.parametrize(
    "text",
    [
        "PMID- 1\nDP  - 2025 Oct 6\nTI  - Counting\n      Moths\nLID - 10.5555/m [doi]\n"
        "FAU - Noor, Ida\nAU  - Noor I\n",
        "%0 Journal Article\n%T Counting Moths\n%A Noor, Ida\n%D 2025\n%8 Oct 6\n%R 10.5555/m\n",
    ],
)
def test_medline_and_endnote(read, text):
    reading = read("a.txt", text + "\n" + text)
    assert (reading.titles, reading.names) == (["Counting Moths"] * 2, ["Ida Noor"])
    assert (reading.first.date, reading.first.doi) == ("2025-10-06", "10.5555/m")
