import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.text.markup.spans import (
    Span,
    maths_source,
    paragraph_spans,
    plain_text,
    plain_title,
    strip_marks,
    title_spans,
)


def sketch(spans):
    return "".join(
        span.text if span.kind == "text" else f"{span.kind}‹{sketch(span.children) or span.text}›"
        for span in spans
    )


@pytest.mark.parametrize(
    "text",
    [
        "costs $5 and saves $10",
        "from $5-$10, or $3/$4",
        "between 5$ and 10$ a day",
        "US$20 for the first run and 30$ later",
        "rated $$ or $$$ by guests",
        "set $HOME and $PATH",
        "a_i * b_i * c",
        "2*3*4 and a*b*c and x**2 + y**2",
        "A* search beats B* search (p<0.05*, p<0.01**)",
        "``quoted'' and ``quoted again''",
        "[a](javascript:x) and [1](2) and ftp://example.org",
        "_not emphasis_ &amp; <b>no tag</b> \\alpha",
    ],
)
def test_what_is_not_plainly_a_mark_stays_as_typed(text):
    assert paragraph_spans(text) == (Span("text", text),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pay $5 for $x$", "pay $5 for maths‹x›"),
        (
            "2$\\times$3 and $\\sim$5 and $4 \\times $4",
            "2maths‹\\times›3 and maths‹\\sim›5 and maths‹4 \\times ›4",
        ),
        ("$ p $ and $2n$", "maths‹ p › and maths‹2n›"),
        ("$\\textit{all $k$ ways}$", "maths‹\\textit{all $k$ ways}›"),
        ("$a\\$b$", "maths‹a\\$b›"),
        ("so $$x^2$$.", "so display‹x^2›."),
        ("$a^*$ and $b^*$", "maths‹a^*› and maths‹b^*›"),
        ("**F**ast Ex**P**lorer", "strong‹F›ast Exstrong‹P›lorer"),
        ("***all***", "strong‹em‹all››"),
        ("**a *b* $c$**", "strong‹a em‹b› maths‹c››"),
        ("***F**ast **L**ane*", "em‹strong‹F›ast strong‹L›ane›"),
        ("`a*b*$c$`", "code‹a*b*$c$›"),
        ("(see https://example.org/a_(b)).", "(see link‹https://example.org/a_(b)›)."),
        ("**https://example.org/a**", "strong‹link‹https://example.org/a››"),
        ("$\\url{https://example.org/a}$", "link‹https://example.org/a›"),
        ("[our *code*](https://example.org)", "link‹our em‹code››"),
    ],
)
def test_marks_are_found(text, expected):
    assert sketch(paragraph_spans(text)) == expected


def test_a_title_has_only_maths():
    assert sketch(title_spans("*A* `b` $k$-Means")) == "*A* `b` maths‹k›-Means"
    assert plain_title("*A* $k$-Means") == "*A* k-Means"


def test_plain_text_has_no_marks_and_stripped_text_keeps_its_tex():
    abstract = "**Foo** takes $O(n^2)$.\n\nSee [code](https://example.org)."
    assert plain_text(abstract) == "Foo takes O(n²).\n\nSee code."
    assert strip_marks(abstract) == "Foo takes $O(n^2)$.\n\nSee code (https://example.org)."


@given(st.text("$\\{}x1 ^"))
def test_a_title_loses_nothing_but_doubled_dollars(title):
    again = "".join(span.text if span.kind == "text" else maths_source(span) for span in title_spans(title))
    assert again == title or ("$$" in title and again.replace("$", "") == title.replace("$", ""))


@pytest.mark.parametrize("unit", ["*a ", "**a *b ", "[a](https://", "`a ", "[", "$5 ", "${", "***a** "])
def test_long_runs_of_unclosed_marks_keep_their_words(unit):
    assert plain_text(unit * 3000).count("a") == unit.count("a") * 3000


def test_reading_marks_leaves_no_cycle_for_a_build_to_keep():
    gc.collect()
    gc.disable()
    try:
        assert sketch(paragraph_spans("**a *b* $c$**")) == "strong‹a em‹b› maths‹c››"
        assert gc.collect() == 0
    finally:
        gc.enable()
