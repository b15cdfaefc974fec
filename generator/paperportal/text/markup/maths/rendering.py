"""TeX to markup that is safe in a page, and to readable Unicode."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from paperportal.text.markup.escaping import escape_inline
from paperportal.text.markup.maths import mathml
from paperportal.text.markup.maths.plain import readable
from paperportal.text.markup.maths.words import StyledRun, word_runs


class Formula(NamedTuple):
    """A rendered expression. Its `html` is also inert as Markdown."""

    html: str
    plain: str
    width: float  # of the widest part that cannot wrap, estimated, in em
    words: bool = False  # only styled text, as $\textbf{Foo}$: ordinary HTML, not MathML


# Definitions can expand without bound, and the others would put a listing's links and styles in the page.
_REFUSED = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMath\w+|href|style|class)\b")
# OpenReview's authors double backslashes and escape underscores to get TeX past its Markdown.
_DOUBLED = re.compile(r"\\\\(?=[%{}|_#&,;!]|[A-Za-z]{2})")
_ESCAPED_SCRIPT = re.compile(r"\\_(?=\{|\w(?!\w))")
_COMMAND = re.compile(r"\\[A-Za-z]+|\\.|[%#]|:=|(?<=\d),(?=\d{3}(?!\d))")
# latex2mathml sets a lone \mathrm letter in italics, and shows the ampersands of `aligned`.
_UPRIGHT_LETTER = re.compile(r"\\mathrm\{([A-Za-z])\}")
_ALIGNED = re.compile(r"(\\begin|\\end)\{(?:aligned|gathered)\}")
# Spellings from common packages that latex2mathml lacks, and signs that are literal outside a TeX file.
_SYNONYMS = {
    "%": r"\%", "#": r"\#", r"\*": "*", r"\eps": r"\epsilon", r"\bm": r"\boldsymbol", r"\pmb": r"\boldsymbol",
    r"\symbfit": r"\boldsymbol", r"\symbf": r"\mathbf", r"\bold": r"\mathbf", r"\mathbbm": r"\mathbb",
    r"\mathds": r"\mathbb", r"\cal": r"\mathcal", r"\emph": r"\textit", r"\textsc": r"\text",
    r"\textnormal": r"\text", r"\textless": "<", r"\textgreater": ">", r"\textemdash": r"\text{—}",
    r"\textendash": r"\text{–}", r"\ensuremath": "", r"\xspace": "", r"\nolimits": "",
    r"\argmax": r"\operatorname{argmax}", r"\argmin": r"\operatorname{argmin}",
    r"\poly": r"\operatorname{poly}", r"\polylog": r"\operatorname{polylog}",
    r"\LaTeX": r"\text{LaTeX}", r"\TeX": r"\text{TeX}",
    r"\nicefrac": r"\tfrac", r"\mathord": "", r"\textmu": r"\mu",
    ",": "{,}", ":=": "≔", r"\R": r"\mathbb{R}", r"\N": r"\mathbb{N}", r"\Z": r"\mathbb{Z}",
}  # fmt: skip


def formula(tex: str, display: bool = False) -> Formula | None:
    """The expression rendered, or None if any part of it is not understood."""
    return _render(tex.strip(), display)


@functools.lru_cache(maxsize=1 << 15)
def _render(tex: str, display: bool) -> Formula | None:
    if len(tex) == 1 and tex.isascii() and tex.isalpha() and not display:
        return Formula(f"<math><mi>{tex}</mi></math>", tex, 1)
    if _REFUSED.search(tex):
        return None
    if r"\begin" not in tex:
        tex = _DOUBLED.sub(r"\\", tex)
    if (runs := word_runs(tex)) is not None:
        return _words(runs)
    tex = _COMMAND.sub(lambda match: _SYNONYMS.get(match[0], match[0]), _ESCAPED_SCRIPT.sub("_", tex))
    tex = _ALIGNED.sub(r"\1{split}", _UPRIGHT_LETTER.sub(r"\\mathrm{{\1}}", tex))
    tree = mathml.parse(tex, display)
    if tree is None:
        return None
    return Formula(mathml.markup(tree), readable(tree), mathml.width(tree))


def _words(runs: list[StyledRun]) -> Formula | None:
    html, plain, width = [], [], 0.0
    for run in runs:
        part = formula(run.text) if run.maths else Formula(escape_inline(run.text), run.text, 0)
        if part is None:
            return None
        opening = "".join(f"<{tag}>" for tag in run.tags)
        closing = "".join(f"</{tag}>" for tag in reversed(run.tags))
        html.append(opening + part.html + closing)
        plain.append(part.plain)
        width = max(width, part.width)
    text = "".join(plain)
    return Formula("".join(html), text, width, words=True) if text.strip() else None
