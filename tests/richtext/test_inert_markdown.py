"""Listing text gives the same page under both converters, and only the elements that we meant."""

import html

import cmarkgfm
import jinja2
import lxml.html
import markdown
import pytest
from cmarkgfm.cmark import Options
from hypothesis import example, given, settings
from hypothesis import strategies as st

from paperportal.site.templating.richtext import (
    abstract_markdown,
    escape_markdown,
    title_markdown,
)
from paperportal.text.markup.escaping import escape_url

PYMDOWNX = "arithmatex betterem caret critic details emoji inlinehilite keys mark smartsymbols snippets"
EXTENSIONS = [
    *("md_in_html", "attr_list", "tables", "toc", "admonition", "def_list", "footnotes", "abbr"),
    *(f"pymdownx.{name}" for name in (*PYMDOWNX.split(), "superfences", "tasklist", "tilde")),
]
PYTHON_MARKDOWN = markdown.Markdown(extensions=EXTENSIONS)
PLACES = [
    "{}",
    "## {}",
    "- {}\n- b",
    "[{}](https://example.org/)",
    "{}[a](https://example.org/)",
    '<div class="x" markdown>\n\n{}\n\n</div>',
]
PIECES = [
    *"\\`*_{}[]()<>#+-.!|~^$&=:;/?\"'%@,  \t\néa1文",
    *(
        "**",
        "***",
        "__",
        "==",
        "++",
        "~~",
        "^^",
        "$$",
        "\n\n",
        "    ",
        "---",
        "1. ",
        "2) ",
        "!!! note",
        "```",
    ),
    *("{{ x }}", "{% raw %}", "{#", "{: .x}", "<script>", "</p>", "<!--", "&amp;", "&#60;", "[TOC]", "[^1]"),
    *(":smile:", "(c)", "+/-", "=/=", "1/2", "c/o", "[a](javascript:x)", "[a]: b", "[x] ", "word", "\x02"),
]
MARKED = [
    *("*em*", "**two words**", "`code`", "`a<b`", "[la*b*el](https://example.org/a_(b)?c=1&d=2)"),
    *("https://example.org/_a_", "$x$", "$a_i * b_i$", "$\\{x\\}<[y]$", "$$\\sum_i x$$", "$\\nope_1$"),
    *("$\\textbf{1. a_b}$", "$\\text{- x }$", "$\\text{!}$", "$x\\text{*a* <b>}$", "$|x|$", "$\\bar x$"),
]
plain_texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
marked_texts = st.lists(st.sampled_from(PIECES) | st.sampled_from(MARKED), max_size=8).map("".join)


def converted(source):
    """The page under each converter, after a macro plugin has seen it."""
    assert jinja2.Template(source, keep_trailing_newline=True).render() == source
    pages = (
        PYTHON_MARKDOWN.reset().convert(source),
        cmarkgfm.markdown_to_html(source, options=Options.CMARK_OPT_UNSAFE),
    )
    return [lxml.html.fragment_fromstring(page, create_parent="main") for page in pages]


def outline(page):
    # Smart symbols raise the "st" of "1st", which changes no text.
    elements = [(element.tag, element.get("href")) for element in page.iter() if element.tag != "sup"]
    return elements, page.text_content().split()


@settings(max_examples=250)
@given(plain_texts, st.sampled_from(PLACES))
@example("C#", "## {}")
@example("Wow!", PLACES[4])
@example("2024. A year", "- {}\n- b")
def test_escaped_text_reads_as_typed_and_makes_no_element(text, place):
    typed = text.replace("\x02", "")
    if not typed.strip():
        return
    model, _ = converted(place.format("X"))
    for page in converted(place.format(escape_markdown(text))):
        assert outline(page)[0] == outline(model)[0]
        assert outline(page)[1] == model.text_content().replace("X", typed).split()


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp"])))
def test_escaped_text_is_safe_in_html_and_in_an_attribute(text):
    escaped = escape_markdown(text)
    assert not set(escaped) & set('<>"')
    assert html.unescape(escaped) == text


@settings(max_examples=200)
@given(marked_texts, st.sampled_from(PLACES))
def test_both_converters_agree_on_a_title(title, place):
    if title.replace("\x02", "").strip():
        first, second = converted(place.format(title_markdown(title)))
        assert outline(first) == outline(second)


@settings(max_examples=250)
@given(marked_texts, st.sampled_from([PLACES[0], PLACES[-1]]))
def test_both_converters_agree_on_an_abstract(abstract, place):
    first, second = converted(place.format(abstract_markdown(abstract)))
    assert outline(first) == outline(second)
    ours = {"main", "div", "p", "em", "strong", "code", "a", "span", "b"}
    assert all(tag in ours or tag.startswith("m") for tag, _ in outline(first)[0])
    assert all(link.get("href").startswith("https://example.org/") for link in first.iter("a"))


@pytest.mark.parametrize(
    "text",
    [
        "BERT: Pre-training (Again), O'Neil's snake_case_name",
        "3D Gaussians at 50% cost?",
        "Émile 文博 a + b = c",
    ],
)
def test_ordinary_text_is_left_readable(text):
    assert escape_markdown(text) == text


def test_marks_round_whole_words_stay_markdown():
    abstract = "We give **Foo**, a *new* way to `run`.\n\nSee [the code](https://example.org/a)."
    assert abstract_markdown(abstract) == abstract


def test_an_address_cannot_leave_its_link():
    target = escape_url('https://example.org/a) "b" <c>?d=1&copy=2')
    for page in converted(f"[x]({target})"):
        assert outline(page) == (
            [("main", None), ("p", None), ("a", "https://example.org/a%29%20%22b%22%20%3Cc%3E?d=1&copy=2")],
            ["x"],
        )
