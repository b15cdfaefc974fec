"""Mentions across papers become people."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.catalog.drafts import Draft
from paperportal.catalog.merge.bylines import align_bylines
from paperportal.catalog.people.resolution import resolve_people
from paperportal.diagnostics import Report
from paperportal.model import Author, Record, Source, Work
from paperportal.text.names.parsing import parse_name


def author(name, at=None, id=None):
    return Author(parse_name(name), (at,) if at else (), (id,) if id else ())


def paper(*authors, also=(), title="", **fields):
    """A draft. `also` is the author list of a second record."""
    lists = [
        [author(one) if isinstance(one, str) else one for one in names] for names in (authors, also) if names
    ]
    records = tuple(
        Record(title=title, authors=tuple(names), source=Source("a.bib", 0, 4)) for names in lists
    )
    byline = align_bylines(records, Report())
    return Draft(Work(title=title, authors=byline.authors, **fields), records, byline.places)


def pages(*drafts, **options):
    """Which of the papers' first authors are one person, as lists of the papers' numbers."""
    people = resolve_people(drafts, **options).people
    return sorted(filter(None, (sorted(n for n, place in one.mentions if place == 0) for one in people)))


def first_author(*drafts):
    return next(one for one in resolve_people(drafts).people if (0, 0) in one.mentions)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ida Noor", "Ida M. Noor"),
        ("Ida M. Noor", "Ida Maria Noor"),
        ("I. Noor", "Ida Noor"),
        ("J. Smith", "John Smith"),
        ("J.-P. Roussel", "Jean-Paul Roussel"),
        ("Y.H. Liu", "Yunhui Liu"),
        ("Zhi-Ming Ma", "Zhiming Ma"),
        ("Jörg Köhler", "Joerg Koehler"),
        ("J. Köhler", "Joerg Koehler"),
        ("Łucja Żak", "Lucja Zak"),
        ("Ada D'Amico", "Ada D’Amico"),
        ("Femke Van Der Berg", "van der Berg, Femke"),
        ("Ugo De Santis", "Ugo DeSantis"),
        ("Lucia Prieto Vega", "Lucia Prieto"),
        ("Anne Vidal-Roussel", "Anne Roussel"),
        ("H. Peter Lund", "Peter Lund"),
        ("Zhou Kaiwen", "Kaiwen Zhou"),
        ("Bob Ashdown", "Robert Ashdown"),
        ("Inma Ferrer", "Inmaculada Ferrer"),
        ("Kai (Andy) Zhou", "Andy Zhou"),
        ("Wen Bo (文博)", "文博"),
        ("Ivan Petrov", "Иван Петров"),
        ("Phillippe Garnier", "Philippe Garnier"),
        ("Pavel Belinskii", "Pavel Belinsky"),
        ("Alan W. Orr Jr.", "Alan Orr"),
    ],
)
def test_two_spellings_with_a_shared_coauthor_are_one_person(one, other):
    assert pages(paper(one, "Mia Stone"), paper(other, "Mia Stone")) == [[0, 1]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Noel LeBrun", "Noel Leblanc"),
        ("Bo Lu", "Bi Lu"),
        ("Ida M. Noor", "Ida K. Noor"),
        ("J.-P. Roussel", "Jean-Luc Roussel"),
        ("Mario Conti", "Maria Conti"),
        ("Daniel Ferrer", "Daniela Ferrer"),
        ("Daniel Ferrer", "Danielle Ferrer"),
        ("Christian Ferrer", "Christina Ferrer"),
        ("Stephan Ferrer", "Stephanie Ferrer"),
        ("Paul Ferrer", "Pauline Ferrer"),
        ("Jian Qu", "Jianwei Qu"),
        ("Xiaoyu Wang", "Xiaoyun Wang"),
        ("Yu Wang", "Yu-Xiang Wang"),
        ("Hyun-Su Lee", "Hyun-Suk Lee"),
        ("Wei Zhang", "Wei Zhong"),
        ("Alan Orr Jr.", "Alan Orr III"),
        ("Tide Research Group", "T. Group"),
    ],
)
def test_names_that_only_look_alike_stay_apart_even_with_a_shared_coauthor(one, other):
    assert pages(paper(one, "Mia Stone"), paper(other, "Mia Stone")) == [[0], [1]]


def test_a_rare_name_is_one_person_without_other_evidence():
    person = first_author(paper("Ida Noor", "Mia Stone"), paper("Ida Noor", "Tom Reed"))
    assert (len(person.mentions), person.uncertain) == (2, False)


def test_a_common_name_without_evidence_is_one_page_that_is_marked_uncertain():
    person = first_author(paper("Wei Wang", "Mia Stone"), paper("Tom Reed", "Wei Wang"))
    assert (len(person.mentions), person.uncertain) == (2, True)


def test_namesakes_are_split_by_affiliation():
    oslo, lima = author("Wei Wang", "University of Oslo"), author("Wei Wang", "University of Lima")
    drafts = (
        paper(oslo, "Mia Stone"),
        paper(lima, "Tom Reed"),
        paper(oslo, "Eva Lund"),
        paper(lima, "Tom Reed"),
    )
    assert pages(*drafts) == [[0, 2], [1, 3]]


def test_namesakes_are_split_by_the_institutions_of_their_papers():
    lists = [("Oslo", "Mia Stone"), ("Lima", "Tom Reed"), ("Oslo", "Eva Lund")]
    drafts = [paper("Wei Wang", name, institutions=(f"University of {place}",)) for place, name in lists]
    assert pages(*drafts) == [[0, 2], [1]]


def test_an_acronym_is_the_same_affiliation():
    short, long = author("W. Wang", "NIT"), author("Wei Wang", "Northern Institute of Tides")
    assert pages(paper(short, "Mia Stone"), paper(long, "Tom Reed")) == [[0, 1]]


def test_a_name_that_the_listing_shows_to_be_common_is_split_by_coauthors():
    syllables = [
        "an",
        "bo",
        "chen",
        "fei",
        "hao",
        "jun",
        "kai",
        "lei",
        "min",
        "ning",
        "qi",
        "rui",
        "tao",
        "xin",
    ]
    crowd = [paper("Mia Stone", f"{a}{b} Wang".title()) for a in syllables for b in syllables]
    crowd += [paper("Mia Stone", f"Wei {family}") for family in ("Li", "Xu", "Ma", "Hu", "Lu", "Yu", "Wu")]
    drafts = [paper("Wei Wang", name) for name in ("Tom Reed", "Eva Lund", "Ole Berg") * 3]
    assert pages(*drafts, *crowd)[:3] == [[0, 3, 6], [1, 4, 7], [2, 5, 8]]


def test_an_initial_goes_to_the_person_whose_coauthor_it_shares_and_joins_no_two():
    john, jane = paper("John Ashdown", "Mia Stone"), paper("Jane Ashdown", "Tom Reed")
    initials = paper("J. Ashdown", "Tom Reed"), paper("J. Ashdown", "Mia Stone")
    assert pages(john, jane, *initials) == [[0, 3], [1, 2]]


def test_an_initial_that_fits_two_people_equally_stays_apart_and_is_offered_with_both():
    resolution = resolve_people([paper("J. Ashdown"), paper("John Ashdown"), paper("Jane Ashdown")])
    assert len(resolution.people) == 3
    assert sorted(sorted((doubt.left[0], doubt.right[0])) for doubt in resolution.doubts) == [[0, 1], [0, 2]]
    assert all(doubt.confidence < 0.5 for doubt in resolution.doubts)


def test_a_slip_without_other_evidence_is_only_a_doubt():
    resolution = resolve_people([paper("Philippe Garnier"), paper("Phillippe Garnier")])
    (doubt,) = resolution.doubts
    assert len(resolution.people) == 2
    assert "the names differ as a typing slip would" in doubt.evidence


def test_a_merge_of_two_spellings_carries_its_evidence():
    (merge,) = resolve_people([paper("I. Noor", "Mia Stone"), paper("Ida Noor", "Mia Stone")]).merges
    assert {merge.left, merge.right} == {(0, 0), (1, 0)}
    assert merge.confidence > 0.9
    assert {"an initial fits the full name", "both write with Mia Stone"} <= set(merge.evidence)


def test_the_usual_spelling_beats_a_longer_slip_and_all_are_variants():
    names = ("Phillippe Garnier", "Philippe Garnier", "Philippe Garnier", "P. Garnier")
    person = first_author(*(paper(name, "Mia Stone") for name in names))
    assert (person.name.full, person.variants) == ("Philippe Garnier", tuple(sorted(set(names))))


def test_spellings_that_one_paper_ties_together_count_on_other_papers():
    tied = paper(author("Ida Noor", id="orcid:1"), also=[author("Ida Berg", id="orcid:1")])
    assert pages(tied, paper("Ida Berg"), paper("Ida Noor")) == [[0, 1, 2]]


def test_a_conflicting_name_is_no_variant():
    person = first_author(
        paper("Bo Lu", "Mia Stone", also=["Bi Lu", "Mia Stone"]), paper("Bi Lu", "Mia Stone")
    )
    assert (person.variants, person.mentions) == (("Bo Lu",), ((0, 0),))


def test_two_authors_of_one_paper_are_two_people():
    people = resolve_people([paper("Ida Noor", "Ida Noor", "I. Noor")]).people
    assert len(people) == 3


@pytest.mark.parametrize("scheme", ["orcid", "openreview"])
def test_ids_decide(scheme):
    named = [("Ida Noor", 1), ("Ida Noor", 2), ("Ida Berg", 1)]
    drafts = [paper(author(name, id=f"{scheme}:{number}"), "Mia Stone") for name, number in named]
    assert pages(*drafts) == [[0, 2], [1]]


def test_another_scheme_joins_only_names_that_fit():
    drafts = [paper(author(name, id="easychair:7")) for name in ("W. Wang", "Wei Wang", "Ida Noor")]
    assert pages(*drafts) == [[0, 1], [2]]


def test_an_id_that_two_authors_of_a_paper_share_is_reported_and_ignored():
    report = Report()
    ida, mia, tom = (author(name, id="orcid:0") for name in ("Ida Noor", "Mia Stone", "Tom Reed"))
    people = resolve_people([paper(ida, mia), paper(tom)], report=report).people
    assert [person.ids for person in people] == [(), (), ()]
    assert [(item.code, item.file, item.line) for item in report.warnings] == [
        ("author-id-shared", "a.bib", 4)
    ]


def test_corrections_beat_names_and_ids():
    one, two = (paper(author("Ida Noor", id=f"orcid:{number}"), "Mia Stone") for number in (1, 2))
    pair = [((0, 0), (1, 0))]
    assert pages(one, two, same=pair) == [[0, 1]]
    assert pages(one, one, different=pair) == [[0], [1]]
    assert pages(paper("Ida Noor"), paper("Tom Reed"), paper("Tom Reed"), same=pair) == [[0, 1, 2]]


def test_corrections_that_contradict_each_other_are_reported():
    report, pair = Report(), [((0, 0), (1, 0))]
    assert pages(paper("Ida Noor"), paper("Ida Noor"), same=pair, different=pair, report=report) == [[0], [1]]
    assert [warning.code for warning in report.warnings] == ["people-contradiction"]


AUTHORS = st.builds(
    author,
    st.sampled_from(
        [
            "J. Orr",
            "John Orr",
            "Jane Orr",
            "John A. Orr",
            "Jöhn Orr",
            "Wei Wang",
            "W. Wang",
            "Wang Wei",
            "Mia Stone",
        ]
    ),
    st.sampled_from([None, None, "Oslo", "Lima"]),
    st.sampled_from([None] * 6 + ["orcid:1", "orcid:2"]),
)
BYLINES = st.lists(st.lists(AUTHORS, min_size=1, max_size=3), min_size=2, max_size=12)


@given(BYLINES, st.randoms(use_true_random=False))
def test_the_order_of_the_papers_changes_nothing(bylines, random):
    drafts = [paper(*byline, title=f"Tides {n % 3}", year=2000 + n) for n, byline in enumerate(bylines)]

    def outcome(drafts):
        found = resolve_people(drafts)

        def named(*mentions):
            return [(drafts[index].work.year, place) for index, place in mentions]

        return (
            [
                (one.name, sorted(named(*one.mentions)), one.affiliations, one.uncertain)
                for one in found.people
            ],
            [
                (named(one.left, one.right), one.confidence, one.evidence)
                for one in found.merges + found.doubts
            ],
        )

    assert outcome(random.sample(drafts, len(drafts))) == outcome(drafts)


@given(BYLINES)
def test_each_mention_has_one_person_and_corrections_always_hold(bylines):
    drafts = [paper(*byline) for byline in bylines] + [paper("Mia Stone")]
    last = (len(drafts) - 1, 0)
    people = resolve_people(drafts, same=[((0, 0), last)], different=[((0, 0), (1, 0))]).people
    mentions = [(n, place) for n, draft in enumerate(drafts) for place in range(len(draft.work.authors))]
    assert sorted(mention for person in people for mention in person.mentions) == mentions
    who = {mention: person for person in people for mention in person.mentions}
    assert who[last] is who[0, 0] is not who[1, 0]
