import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.text.names.bylines import is_et_al, looks_like_names, parse_author, split_authors
from paperportal.text.names.parsing import name_from_parts, parse_name


@pytest.mark.parametrize(
    ("text", "first", "family"),
    [
        ("Femke Van Der Berg", "Femke", "Van Der Berg"),
        ("van der Berg, Femke", "Femke", "van der Berg"),
        ("Berg, Femke van der", "Femke", "van der Berg"),
        ("van der Berg F", "F", "van der Berg"),
        ("Van Jacobsen", "Van", "Jacobsen"),
        ("Xiao Bin Li", "Xiao Bin", "Li"),
        ("Omar bin Salim", "Omar", "bin Salim"),
        ("Rosa Prieto y Vega", "Rosa", "Prieto y Vega"),
        ("Prieto Vega, Lucia", "Lucia", "Prieto Vega"),
        ("(Andy) Kai Zhou", "(Andy) Kai", "Zhou"),
        ("Kai(Andy) Zhou", "Kai (Andy)", "Zhou"),
        ("KAI ZHOU", "Kai", "Zhou"),
        ("ZHOU Kai", "Kai", "Zhou"),
        ("Kai ZHOU", "Kai", "Zhou"),
        ("Bo XU", "Bo", "Xu"),
        ("Haorui MA", "Haorui", "Ma"),
        ("Zhou, K.", "K.", "Zhou"),
        ("Zhou K", "K", "Zhou"),
        ("Smith JA", "JA", "Smith"),
        ("Smith MA", "MA", "Smith"),
        ("Smith, JR", "JR", "Smith"),
        ("DR Smith", "DR", "Smith"),
        ("J.Smith", "J.", "Smith"),
        ("McNamara, M.E.", "M.E.", "McNamara"),
        ("Paul M Barrett", "Paul M", "Barrett"),
        ("rt ng", "RT", "Ng"),
        ("di wu", "Di", "Wu"),
        ("SEAN O'BRIEN-MCCOY", "Sean", "O'Brien-McCoy"),
        ("femke van der berg", "Femke", "van der Berg"),
        ("Prof. Dr. Ida Noor, PhD", "Ida", "Noor"),
        ("E\u0301mile Dudı\u0301k", "Émile", "Dudík"),
        ("Voltaire", "", "Voltaire"),
        ("文博", "", "文博"),
    ],
)
def test_a_name_is_split_and_shown_in_ordinary_case(text, first, family):
    name = parse_name(text)
    assert (name.given, name.family) == (first, family)


@pytest.mark.parametrize(
    "text", ["Orr, Alan W., Jr.", "Orr, Jr., Alan W.", "Orr Jr., Alan W.", "Alan W. Orr, Jr."]
)
def test_a_suffix_is_found_wherever_it_stands(text):
    name = parse_name(text)
    assert (name.given, name.family, name.suffix) == ("Alan W.", "Orr", "Jr.")


def test_only_a_split_that_the_source_made_is_explicit():
    assert parse_name("Prieto Vega, Lucia").explicit
    assert name_from_parts("LUCIA", "PRIETO VEGA") == parse_name("Prieto Vega, Lucia")
    assert not parse_name("Lucia Prieto Vega").explicit


@pytest.mark.parametrize("text", ["Wen Bo (文博)", "Wen Bo（文博）", "文博 (Wen Bo)", "Wen Bo 文博"])
def test_the_name_in_another_script_is_kept_beside_the_latin_one(text):
    name = parse_author(text).name
    assert (name.full, name.native) == ("Wen Bo", "文博")


@pytest.mark.parametrize(
    "text", ["Barnes and Sons Lab", "The H2 Collaboration", "World Reading Organization"]
)
def test_an_organisation_is_one_author_with_its_name_whole(text):
    [item] = split_authors(text)
    name = parse_author(item).name
    assert (name.full, name.organisation) == (text, True)


@pytest.mark.parametrize(
    ("text", "affiliations"),
    [
        ("Ida Noor*", ()),
        ("Ida Noor†‡", ()),
        ("Ida Noor1,2", ()),
        ("Ida Noor¹", ()),
        ("Ida Noor$^{1,*}$", ()),
        ("Ida Noor (corresponding author)", ()),
        ("Ida Noor <ida.noor@example.org>", ()),
        ("Ida Noor (ida [at] example [dot] org)", ()),
        ("Ida Noor (Some University, Oslo)*", ("Some University, Oslo",)),
        ("Ida Noor (Acme (Europe); MIT)", ("Acme (Europe)", "MIT")),
        ("Ida Noor, Some University", ("Some University",)),
    ],
)
def test_marks_and_affiliations_come_off_the_name(text, affiliations):
    [item] = split_authors(text)
    author = parse_author(item)
    assert (author.name.full, author.affiliations) == ("Ida Noor", affiliations)


def test_an_orcid_becomes_an_id():
    assert parse_author("Ida Noor (0000-0002-1825-0097)").ids == ("orcid:0000-0002-1825-0097",)


@pytest.mark.parametrize("text", ["ida@example.org", "", "*", "12", "others", "et al."])
def test_what_holds_no_name_is_no_author(text):
    assert parse_author(text) is None


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Alan W. Orr, Jr., Mia Stone", "Alan W. Orr Jr.|Mia Stone"),
        ("Ida Noor, Bo Li, and Mia Stone.", "Ida Noor|Bo Li|Mia Stone"),
        ("Ida Noor ⋅ Bo Li", "Ida Noor|Bo Li"),
        ("Ada D'Amico; Li Na", "Ada D'Amico|Li Na"),
        ("De Cheng, Xi Yang", "De Cheng|Xi Yang"),
        ("rt ng, di wu", "RT Ng|Di Wu"),
        ("Noor, I., Li, B., & van der Berg, F.", "I. Noor|B. Li|F. van der Berg"),
        ("Noor, Ida, Li, Bo", "Ida Noor|Bo Li"),
        ("Prieto Vega, Ana Lucia and Li, Bo", "Ana Lucia Prieto Vega|Bo Li"),
        ("Prieto Vega, Ana Lucia; Li, Bo", "Ana Lucia Prieto Vega|Bo Li"),
        ("Noor, Ida, Bo Li, and Al Green", "Ida Noor|Bo Li|Al Green"),
        ("Smith JA, Seelen HAM, Zhou K", "JA Smith|HAM Seelen|K Zhou"),
        (
            "Ida Noor and Bo Li, University of Arts and Crafts, Oslo; Al Green, Acme Robotics",
            "Ida Noor|Bo Li|Al Green",
        ),
        ("Ida Noor and the Lantern Team", "Ida Noor|the Lantern Team"),
        ("文博、李娜", "文博|李娜"),
    ],
)
def test_a_byline_is_split_by_whatever_convention_it_uses(text, names):
    assert "|".join(parse_author(item).name.full for item in split_authors(text)) == names


@pytest.mark.parametrize("tail", [" et al.", ", et al", " and others", " and 12 more", ", …"])
def test_a_cut_list_ends_in_an_item_that_says_so(tail):
    *names, last = split_authors("Ida Noor, Bo Li" + tail)
    assert names == ["Ida Noor", "Bo Li"]
    assert is_et_al(last)


def test_names_score_above_short_titles():
    names = ["Ida Noor", "Noor, I., Li, B.", "Kwame Adjetey (Acme Robotics)", "张三，李四"]
    titles = ["Deep Sets", "Attention, Please", "Monte Carlo Tree Search", "On Learning and Forgetting"]
    assert min(map(looks_like_names, names)) > 0.6 > 0.4 > max(map(looks_like_names, titles))


WORDS = st.sampled_from(["Ida", "Mateus", "Émile", "Jean-Luc", "Noor", "O'Dorian", "Wilczak", "Zhou"])
PEOPLE = st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=8)
SCRAPS = st.lists(
    st.sampled_from([*"()[]{},;.*&-'\"$1 ", "Ida", "LI", " and ", "Jr.", "van ", "文", "MIT", "Dr.", "K."]),
    max_size=14,
).map("".join)


@given(
    PEOPLE,
    st.sampled_from([", ", "; ", " and ", " & ", " | ", "\n"]),
    st.sampled_from(["{0} {1}", "{1}, {0}"]),
)
def test_a_printed_list_reads_back(people, joint, pattern):
    items = split_authors(joint.join(pattern.format(*person) for person in people))
    assert [(parse_name(item).given, parse_name(item).family) for item in items] == people


@given(SCRAPS, SCRAPS)
def test_no_byline_crashes_or_lets_an_email_address_through(before, after):
    text = f"{before} secret.box@example.org {after}"
    assert 0 <= looks_like_names(text) <= 1
    for item in [text, *split_authors(text)]:
        shown = repr(parse_author(item)).lower()
        assert "secret" not in shown
        assert "@" not in shown


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Ida Noor, Kai Zhou,\nMia Stone", ["Ida Noor", "Kai Zhou", "Mia Stone"]),
        ("Ida Noor, Kai Zhou\nMia Stone, Al Green", ["Ida Noor", "Kai Zhou", "Mia Stone", "Al Green"]),
        ("Prieto Vega, Ana Lucia\nZhou, Kai", ["Prieto Vega, Ana Lucia", "Zhou, Kai"]),
        (
            "Prieto Vega, Ana Lucia; Reis Melo, Juan Pablo",
            ["Prieto Vega, Ana Lucia", "Reis Melo, Juan Pablo"],
        ),
    ],
)
def test_a_list_wrapped_over_lines_keeps_two_names_on_one_apart(text, items):
    assert split_authors(text) == items
