"""Listing text as Markdown that stays text, and that Python-Markdown and cmark convert alike."""

from __future__ import annotations

import re
from collections.abc import Sequence

from paperportal.text.markup.escaping import escape_edges, escape_inline, escape_url
from paperportal.text.markup.maths.rendering import formula
from paperportal.text.markup.spans import (
    Span,
    has_marks,
    maths_source,
    paragraph_spans,
    paragraphs,
    title_spans,
)

# A 343 px line (a 375 px phone less its margins) in the type of an abstract and of a page's heading.
_ABSTRACT_LINE_EM = 18
_TITLE_LINE_EM = 11

_MARKS = {"em": "*", "strong": "**", "code": "`"}
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9 .,-]*[A-Za-z0-9])?")


def escape_markdown(text: str) -> str:
    """Text that stays text on one line of Markdown, in HTML and in a double-quoted attribute."""
    return escape_edges(escape_inline(text))


def title_markdown(title: str, in_link: bool = True) -> str:
    """A title with its maths. Outside a link, a formula that may have to scroll can take the focus."""
    if "$" not in title:
        return escape_edges(escape_inline(title))
    return escape_edges(_inline(title_spans(title), _TITLE_LINE_EM, in_link))


def title_html(title: str, in_link: bool = True) -> str:
    """A title for a block of HTML. A title's Markdown has only entities and tags, so it is HTML too."""
    return title_markdown(title, in_link)


def abstract_markdown(abstract: str) -> str:
    """An abstract's paragraphs, with emphasis, code, links and maths."""
    return "\n\n".join(
        escape_edges(
            _inline(paragraph_spans(text), _ABSTRACT_LINE_EM, in_link=False)
            if has_marks(text)
            else escape_inline(text)
        )
        for text in paragraphs(abstract)
    )


def _inline(spans: Sequence[Span], line_em: int, in_link: bool, marks: bool = True) -> str:
    pieces: list[str] = []
    for place, span in enumerate(spans):
        if span.kind == "text":
            pieces.append(escape_inline(span.text))
        elif span.kind in ("maths", "display"):
            pieces.append(_maths(span, line_em, in_link))
        elif span.kind == "link":
            if pieces and pieces[-1].endswith("!"):  # or the link would be an image
                pieces[-1] = pieces[-1][:-1] + "&#33;"
            label = _inline(span.children, line_em, in_link=True, marks=False)
            pieces.append(f"[{label}]({escape_url(span.text)})")
        else:
            inner = _inline(span.children, line_em, in_link, marks=False) or escape_inline(span.text)
            if marks and _PLAIN_WORDS.fullmatch(inner) and _stands_alone(spans, place):
                pieces.append(_MARKS[span.kind] + inner + _MARKS[span.kind])
            else:
                pieces.append(f"<{span.kind}>{inner}</{span.kind}>")
    return "".join(pieces)


def _stands_alone(spans: Sequence[Span], place: int) -> bool:
    """Dialects agree on Markdown's marks only round whole words; elsewhere tags do the work."""
    before = spans[place - 1] if place else Span("text", " ")
    after = spans[place + 1] if place + 1 < len(spans) else Span("text", " ")
    return before.kind == after.kind == "text" and before.text[-1] in " (" and after.text[0] in " .,;:)"


def _maths(span: Span, line_em: int, in_link: bool) -> str:
    display = span.kind == "display" and not in_link
    rendered = formula(span.text, display)
    if rendered is None:
        return f'<code class="pp-tex">{escape_inline(maths_source(span))}</code>'
    long = rendered.width > line_em
    if rendered.words and not long and not display:
        return rendered.html
    # The span also keeps Python-Markdown from taking a leading <math> for a block.
    modifier = " pp-math--display" if display else " pp-math--long" if long else ""
    focus = ' tabindex="0"' if long and not in_link else ""
    return f'<span class="pp-math{modifier}"{focus}>{rendered.html}</span>'
