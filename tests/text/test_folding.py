"""Forms of a string that ignore case, accents and punctuation."""

from hypothesis import given
from hypothesis import strategies as st

from paperportal.text.folding import words


@given(st.text(st.characters(max_codepoint=127)))
def test_an_accent_elsewhere_changes_no_word(text):
    assert words(f"{text} É") == [*words(text), "e"]
