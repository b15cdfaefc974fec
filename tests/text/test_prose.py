import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperportal.text.cleaning import clean_line
from paperportal.text.emails import scrub_emails
from paperportal.text.markup.prose import clean_abstract, clean_title, stops_mid_sentence

PIECES = [
    "\\emph{",
    "\\'",
    "\\",
    "{",
    "}",
    "$",
    "<b>",
    "</b>",
    "<p>",
    "&amp;",
    "&#1;",
    "``",
    "''",
    "a",
    " ",
    "\n",
    "*",
]


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and saves $10, or 5 $ et 10 $.",
        "It holds for c<d and the <unk> token, where a_i * b_i * c.",
        "Write {{ x }} or {% raw %} or <script>alert(1)</script> or [a](javascript:x).",
        "We raise pass@k and mAP@0.5.The gain in Recall@10 is ~3% (R&D, Q&A; Plug&not).",
        "**Bold**, *slanted*, `code` and [a link](https://example.org/a_b?c=1&copy=2).",
        r"It is in C:\Users\moth, and $\frac{a}{b} < c_{i}$ holds for the set {1, 2}.",
        r"Our \method{best} beats \ours.",
        "One.\n\n---\n\nTwo.",
    ],
)
def test_what_is_already_in_form_stays_as_typed(text):
    assert clean_abstract(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<p>We <em>count </em>moths.</p><p>So <b>k</b> &lt; 5.</p>", "We *count* moths.\n\nSo **k** < 5."),
        ("&lt;p&gt;It&amp;#39;s CO&lt;sub&gt;2&lt;/sub&gt;.&lt;/p&gt;", "It's CO₂."),
        ("<jats:title>Abstract</jats:title><jats:p>The &lt;b&gt; tag.</jats:p>", "The <b> tag."),
        ('<p>See <a href="https://example.org/a">this</a>.</p>', "See [this](https://example.org/a)."),
        ("<p>A <code>Counter'' and a</code>Sorter''.</p>", "A “Counter” and a“Sorter”."),
        (
            r"\textbf{M}oth\emph{(s)}x are {\em very} 5\% ``odd''---see~it.",
            "**M**oth(s)x are *very* 5% “odd”—see it.",
        ),
        (r"R\'enyi, \(x\) and $ y^2 $ at $5\\%$ \cite{a}.", r"Rényi, $x$ and $y^2$ at $5\%$ [a]."),
        (r"Code.\footnote{\url{https://example.org/a\_b}}", "Code. (https://example.org/a_b)"),
        (r"3\texttimes{} as fast, \eg, $\sim$10 \textsc{ms}.", r"3× as fast, e.g., $\sim$10 ms."),
        (
            "A _very_ snake_case_name\nwrapped.\r\n\r\nNext:\n- one",
            "A *very* snake_case_name wrapped.\n\nNext:\n\n- one",
        ),
        ("Abstract: A ﬁne\u00ad\x07 moth\ud800._x000D_", "A fine moth."),
        ("[No abstract available]", ""),
    ],
)
def test_abstracts_come_to_one_form(text, expected):
    assert clean_abstract(text) == expected


@pytest.mark.parametrize("tex", [True, False])
def test_a_title_loses_its_tex_but_keeps_its_maths(tex):
    assert (
        clean_title(r"{FPGA-}Based {$k$}-Means at 50\% Cost", tex=tex) == "FPGA-Based $k$-Means at 50% Cost"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*MothNet*: <i>In Vivo</i> A* and C*-Algebras", "MothNet: In Vivo A* and C*-Algebras"),
        ("One { Unmatched -- and {0,1} Sets", "One { Unmatched -- and {0,1} Sets"),
        (r"\href{https://example.org}{Moths} of $a*b*c$", "Moths of $a*b*c$"),
    ],
)
def test_titles_are_plain(text, expected):
    assert clean_title(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask us (ida@example.org).", "Ask us."),
        ("Fjord Lab. Electronic address: ida@example.org.", "Fjord Lab.."),
        ("Ask {ida, kai}@cs.example.ac.uk, or ida [at] example [dot] org.", "Ask, or."),
        ("****@example.edu", ""),
        (
            "See https://example.org/@ida.noor and pass@k.We win.",
            "See https://example.org/@ida.noor and pass@k.We win.",
        ),
    ],
)
def test_email_addresses_go_and_nothing_else(text, expected):
    assert scrub_emails(text) == expected


@pytest.mark.parametrize(
    ("ending", "cut"),
    [
        ("Our method is better than the", True),
        ("We find that it works in many cas…", True),
        ("Our results", True),
        ("All of this gives a new way to do the count", False),
        ("All of this gives a new way to deal with photogr", True),
        ("In short, we prove that if a camera sees a moth with two wings", True),
        ("It counts moths, flies,", True),
        ("It does well on several data sets of moths and flies", False),
        ("Code is at https://example.org/moths", False),
        ("Website: moths.example.org", False),
        ("It is fast (and small).", False),
    ],
)
def test_a_cut_is_more_than_a_missing_full_stop(ending, cut):
    assert stops_mid_sentence(f"We study photographs of moths. {ending}") is cut


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), st.booleans())
def test_any_jumble_of_markup_gives_printable_text(text, tex):
    assert clean_title(text, tex=tex).isprintable()
    assert clean_abstract(text, tex=tex).replace("\n\n", "").isprintable()


@given(st.text(st.characters()))
def test_a_clean_line_has_single_spaces_and_can_be_written(text):
    line = clean_line(text)
    assert line.encode().decode() == " ".join(line.split())


@pytest.mark.parametrize("tex", [False, True])
def test_an_entity_whose_ampersand_was_escaped_for_tex_is_read(tex):
    text = r"R\&D; yields \&gt; 9\&\#37; {\&}{\#}x2013; or {\&}lt; 2 \&amp; \&amp;gt; 1"
    assert clean_abstract(text, tex=tex) == "R&D; yields > 9% – or < 2 & > 1"
