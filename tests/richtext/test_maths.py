import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperportal.site.templating.richtext import abstract_markdown, title_markdown
from paperportal.text.markup.maths.rendering import formula


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"\tilde{\mathcal{O}}(n^2 \log n)", "Õ(n² log n)"),
        (r"\frac{1+\epsilon}{2}", "(1+ϵ)/2"),
        (r"x \in \mathbb{R}^{d}", "x ∈ ℝ^d"),
        (r"\sqrt{KT} \le 10^{-3}", "√KT ≤ 10⁻³"),
        (r"\ell_\infty", "ℓ_∞"),
        (r"\bar{a}", "ā"),
        (r"50%", "50%"),
        (r"50\\%", "50%"),
        (r"\\mathbf{v}\_1", "v₁"),
        (r"\text{top\_p}^2", "top_p²"),
        (r"\mathrm{poly}(d)", "poly(d)"),
    ],
)
def test_a_formula_reads_as_unicode(tex, plain):
    assert formula(tex).plain == plain


@pytest.mark.parametrize(
    ("tex", "html"),
    [
        (r"\textbf{Foo bar}", "<b>Foo bar</b>"),
        (r"\texttt{a\_b}", "<samp>a_b</samp>"),
        (r"\underline{\text{F}}", "<u>F</u>"),
        (r"\mathbf{9.5\%}", "<b>9.5%</b>"),
        (r"{\bf Foo}", "<b>Foo</b>"),
        (r"\textit{all $k$}", "<i>all </i><i><math><mi>k</mi></math></i>"),
    ],
)
def test_styled_words_are_text_that_can_wrap(tex, html):
    assert formula(tex).html == html


@pytest.mark.parametrize(
    ("tex", "letter"),
    [(r"\mathbf{x}", "𝐱"), (r"\boldsymbol{\alpha}", "𝜶"), (r"\mathcal L", "ℒ"), (r"\mathbb{1}", "𝟙")],
)
def test_styles_are_unicode_letters_since_browsers_ignore_mathvariant(tex, letter):
    assert letter in formula(tex).html
    assert "mathvariant" not in formula(tex).html


@pytest.mark.parametrize(
    "tex",
    [
        r"\nope x",
        r"\mathbfy = 1",
        r"\frac{1}",
        "x^",
        "{x",
        r"\href{javascript:x}{y}",
        r"\def\a{\a\a}\a",
        "{" * 900 + "}" * 900,
    ],
    ids=range(8),
)
def test_what_is_not_understood_shows_its_source(tex):
    shown = lxml.html.fromstring(abstract_markdown(f"${tex}$"))
    assert (shown.tag, shown.get("class"), shown.text) == ("code", "pp-tex", f"${tex}$")


TEX = [
    *"x1{}^_&<>\"' ,",
    *(r"\text{", r"\color{red}", r"\style{a:b}", r"\hspace{99em}", r"\frac", r"\left(", r"\right)", r"\\"),
    *(r"\text{<script>}", r"\text{&#x3c;b&#xD800;}", r"\unicode{3c}", r"\mathbf", r"\sqrt", r"\hat", r"\log"),
    *(r"\begin{matrix}", r"\end{matrix}", r'\hspace{1em" onclick="x}', r"\verb|<i>|", "{}"),
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(TEX), max_size=6).map("".join), st.booleans())
def test_only_mathml_comes_out(tex, display):
    if rendered := formula(tex, display):
        rendered.html.encode()
        for element in lxml.html.fragment_fromstring(rendered.html, create_parent="main").iter():
            assert element.tag.startswith("m") or element.tag == "b"
            assert not any(name.startswith("on") or name in ("href", "style") for name in element.attrib)


def test_a_wide_formula_can_take_the_focus_except_in_a_link():
    wide = "$" + "+".join("abcdefghijklmnop") + "$"
    assert 'class="pp-math pp-math--long" tabindex="0"' in abstract_markdown(wide)
    assert "tabindex" in title_markdown(wide, in_link=False)
    assert "tabindex" not in title_markdown(wide) + abstract_markdown(f"[{wide}](https://example.org)")
    assert "pp-math--display" in abstract_markdown("$$x$$")


def test_a_lone_roman_letter_is_upright():
    assert formula(r"\mathrm{d}x").html == '<math><mi mathvariant="normal">d</mi><mi>x</mi></math>'


def test_aligned_equations_are_a_table():
    html = formula(r"\begin{aligned}a&=b\\c&=d\end{aligned}", display=True).html
    assert (html.count("<mtr>"), html.count("&amp;")) == (2, 0)
