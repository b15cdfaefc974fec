"""The spans of a title or an abstract, in the small notation that `model.Work` describes.

A Markdown parser will not do here: the notation has no escapes, entities, tags or blocks, and marks count
only where a writer plainly meant them, so `$5 and $10` and `2*3*4` stay as typed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from paperportal.text.markup.maths.rendering import formula

SpanKind = Literal["text", "maths", "display", "code", "link", "em", "strong"]


class Span(NamedTuple):
    """A run of text. `text` is the TeX of maths and the address of a link."""

    kind: SpanKind
    text: str = ""
    children: tuple[Span, ...] = ()


class _Atom(NamedTuple):
    """A span inside which asterisks mean nothing."""

    end: int
    span: Span


_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_ATOM_START = re.compile(r"[$`\[]|http")  # many times faster to search for than the whole pattern
_ATOM = re.compile(
    r"""\$\\url\{(?P<url>https?://[^\s{}\\]+)\}\$
      | \$
      | `(?<!``)(?P<code>[^`\s](?:[^`]*[^`\s])?)`(?![`\w])
      | \[(?P<label>[^\[\]]+)\]\((?P<target>https?://(?:[^\s()]|\([^\s()]*\))++)\)
      | (?P<bare>h(?<![A-Za-z0-9]h)ttps?://\w(?:[^\s<>"`*$\\{}|^()\[\]“”‘’—…\u3000-\u303f\uff00-\uffef]|\([\w.,%-]*\))*+)
    """,
    re.VERBOSE,
)
_EMPHASIS = re.compile(
    r"""(?<!\*)(?:
        \*\*\*(?P<both>[^*\s](?:[^*]*[^*\s])?)\*\*\*
      | (?:(?<!\w)|(?!\*\*\d))\*\*(?P<strong>[^*\s](?:[^*]|\*[^*\s][^*]*\*(?!\*(?!\*)))*+)(?<!\s)\*\*
      | (?<![\w)\]^])\*(?![,.;:)])(?P<em>(?!\s)(?:[^*]|\*\*[^*]+\*\*)++)(?<!\s)\*(?!\d)
    )(?!\*)""",
    re.VERBOSE,
)
_TEX_DELIMITER = re.compile(r"\\.|[{}$]", re.DOTALL)
_TEX_SIGN = re.compile(r"\\[A-Za-z%]|[\^_=]")
_TEX_WORDS = re.compile(r"\\[A-Za-z]+(?:\s*\{[^{}]*\})?|\{[^{}]*\}")
_PROSE = re.compile(r"(?<!\S)[^\W\d_]{2,}[,.;:]?(?!\S)")
_FEWEST_WORDS_OF_PROSE = 3  # fewer may be "n log n" or "max flow"
_DEEPEST_BRACES = 4  # round maths inside maths; any deeper, and braces were left open
_LONGEST_FORMULA = 2000  # characters; bounds the search for a closing dollar, so that parsing stays linear


def paragraphs(abstract: str) -> list[str]:
    """The paragraphs of an abstract, each on one line."""
    if "\n" not in abstract:
        return [text] if (text := abstract.strip()) else []
    return [text for part in _PARAGRAPH_BREAK.split(abstract) if (text := " ".join(part.split()))]


def has_marks(text: str) -> bool:
    """False if the text is certainly one plain span."""
    return "$" in text or "*" in text or "`" in text or "://" in text


def title_spans(title: str) -> tuple[Span, ...]:
    """A title's text and maths. Maths in a title is always inline."""
    spans: list[Span] = []
    done = 0
    at = title.find("$")
    while at >= 0:
        if atom := _maths_at(title, at):
            spans += [Span("text", title[done:at]), Span("maths", atom.span.text)]
            done = atom.end
        at = title.find("$", max(done, at + 1))
    spans.append(Span("text", title[done:]))
    return tuple(span for span in spans if span.text)


def paragraph_spans(text: str, links: bool = True) -> tuple[Span, ...]:
    """The spans of one paragraph of an abstract."""
    if not has_marks(text):
        return (Span("text", text),)
    atoms = dict(_atoms(text, links))
    pieces, done = [], 0
    for start, atom in atoms.items():
        pieces += [text[done:start].replace("\0", " "), "\0".ljust(atom.end - start, "\1")]
        done = atom.end
    masked = "".join(pieces) + text[done:].replace("\0", " ")

    def flat(start: int, end: int) -> Iterator[Span]:
        while (at := masked.find("\0", start, end)) >= 0:
            if at > start:
                yield Span("text", text[start:at])
            yield atoms[at].span
            start = atoms[at].end
        if start < end:
            yield Span("text", text[start:end])

    return tuple(_nested(masked, 0, len(text), flat))


def _nested(masked: str, start: int, end: int, flat: Callable[[int, int], Iterator[Span]]) -> Iterator[Span]:
    """As a closure it would refer to itself, and a build, which collects no cycles, would keep every text."""
    done = start
    for match in _emphases(masked[start:end]):
        kind = match.lastgroup or ""
        yield from flat(done, start + match.start())
        inner = tuple(_nested(masked, start + match.start(kind), start + match.end(kind), flat))
        if kind == "both":
            inner = (Span("em", children=inner),)
        yield Span("em" if kind == "em" else "strong", children=inner)
        done = start + match.end()
    yield from flat(done, end)


def plain_text(text: str) -> str:
    """An abstract or title without Markdown marks, its maths as readable Unicode."""
    return _flatten_paragraphs(text, _readable, addresses=False)


def plain_title(title: str) -> str:
    """A title with its maths as readable Unicode. Unlike `plain_text`, it leaves asterisks alone."""
    return _flatten(title_spans(title), _readable, addresses=False) if "$" in title else title


def strip_marks(text: str) -> str:
    """An abstract without Markdown marks. Maths keeps its dollars, and a link's address follows its label."""
    if "*" not in text and "`" not in text and "](" not in text:
        return text
    return _flatten_paragraphs(text, maths_source, addresses=True)


def maths_source(span: Span) -> str:
    """Maths as it was typed."""
    return f"$${span.text}$$" if span.kind == "display" else f"${span.text}$"


def _readable(span: Span) -> str:
    rendered = formula(span.text)
    return rendered.plain if rendered else maths_source(span)


def _flatten_paragraphs(text: str, maths: Callable[[Span], str], addresses: bool) -> str:
    if "$" not in text and "*" not in text and "`" not in text and "](" not in text:
        return text
    return "\n\n".join(_flatten(paragraph_spans(part), maths, addresses) for part in paragraphs(text))


def _flatten(spans: Iterable[Span], maths: Callable[[Span], str], addresses: bool) -> str:
    pieces = []
    for span in spans:
        if span.kind in ("maths", "display"):
            pieces.append(maths(span))
        elif not span.children:
            pieces.append(span.text)
        else:
            label = _flatten(span.children, maths, addresses)
            wanted = addresses and span.kind == "link" and label != span.text
            pieces.append(f"{label} ({span.text})" if wanted else label)
    return "".join(pieces)


def _atoms(text: str, links: bool) -> Iterator[tuple[int, _Atom]]:
    at = 0
    while start := _ATOM_START.search(text, at):
        atom: _Atom | None
        if (match := _ATOM.match(text, start.start())) is None:
            atom = None
        elif match[0] == "$":
            atom = _maths_at(text, match.start())
        elif match["code"]:
            atom = _Atom(match.end(), Span("code", match["code"]))
        elif not links:
            atom = None
        elif match["target"]:
            label = paragraph_spans(match["label"].strip() or match["target"], links=False)
            atom = _Atom(match.end(), Span("link", match["target"], label))
        else:
            url = match["url"] or match["bare"].rstrip(".,;:!?'")
            end = match.end() if match["url"] else match.start() + len(url)
            atom = _Atom(end, Span("link", url, (Span("text", url),)))
        if atom:
            yield start.start(), atom
        at = atom.end if atom else (match or start).end()


def _emphases(text: str) -> Iterator[re.Match[str]]:
    at = text.find("*")
    while at >= 0:
        if match := _EMPHASIS.match(text, at):
            yield match
        at = text.find("*", match.end() if match else at + 1)


def _maths_at(text: str, start: int) -> _Atom | None:
    """The formula that the dollar at `start` opens, if it opens one."""
    if text.startswith("$$", start):
        end = text.find("$$", start + 2, start + _LONGEST_FORMULA)
        tex = text[start + 2 : end]
        if end > 0 and tex.strip("$ ") and (_TEX_SIGN.search(tex) or not _PROSE.search(tex)):
            return _Atom(end + 2, Span("display", tex))
        return None
    end = _closing_dollar(text, start + 1)
    tex = text[start + 1 : end]
    if end < 0 or not tex.strip() or not _is_maths(tex, text[end + 1 : end + 2]):
        return None
    return _Atom(end + 1, Span("maths", tex))


def _closing_dollar(text: str, start: int) -> int:
    """The first dollar outside braces, as `\\text{…}` may hold maths; failing that, the first of all."""
    depth, first = 0, -1
    for match in _TEX_DELIMITER.finditer(text, start, start + _LONGEST_FORMULA):
        if match[0] == "$":
            if depth <= 0:
                return match.start()
            first = match.start() if first < 0 else first
        if depth > _DEEPEST_BRACES and first >= 0:
            break
        depth += (match[0] == "{") - (match[0] == "}")
    return first


def _is_maths(tex: str, following: str) -> bool:
    """Tells a formula from the words between two prices, given the character after the closing dollar."""
    opens_price, closes_price = tex[0].isdigit(), following.isdigit()
    signs = _TEX_SIGN.search(tex) is not None
    if not (opens_price or tex[0].isspace() or tex[-1].isspace()):
        return signs or len(_PROSE.findall(tex)) < _FEWEST_WORDS_OF_PROSE
    if len(_PROSE.findall(_TEX_WORDS.sub("", tex))) > (signs and not closes_price):
        return False
    if tex[-1].isspace() and not tex.split()[-1].startswith("\\"):
        # A dollar with a space before it and none after looks like the start of something else.
        return not (following.isalnum() or following == "\\") and (signs or not opens_price)
    return signs or not closes_price
