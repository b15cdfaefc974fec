"""Turns the TeX of titles, names and abstracts into Unicode, and keeps maths as it is.

One pass of our own finds the commands, and pylatexenc only names the symbols. Its converter takes 4 ms an
abstract, and loses text after a bare `%` and in the unknown commands that abstracts are full of.
"""

from __future__ import annotations

import functools
import re
import unicodedata
from dataclasses import dataclass, field

from paperportal.text.markup.emphasis import EMPHASIS, STRONG

# Two prices are not a formula ("$5 and $10", "5 $ et 10 $"), but "$\sim$10" and "$ x^2 $" are.
MATHS = (
    r"(?<!\\)(?:\$\$(?:[^$\\]|\\.)++\$\$"
    r"|\$(?=\d)(?:[^$\\]|\\.)++(?:(?<![\s(])\$(?!\d)|(?<=\\times)\$|(?<=\\sim)\$)"
    r"|\$(?=[^\s\d.,;)]|[^$\\^_]*+[\\^_][^%& ])(?:[^$\\]|\\.)++\$)"
)
URL = r"https?://(?:[^\s{}<>\\`\x01-\x04]|\\[_%#&~])++"
# Looking for these first is five times as fast as trying every kind of token at every letter.
_TOKEN_START = re.compile(r"\$|\\|\{|\}|~|`|''|--|http")
_TOKEN = re.compile(
    rf"(?P<maths>{MATHS})"
    r"|\\\((?P<inline>(?:[^\\]|\\[^()])++)\\\)|\\\[(?P<display>(?:[^\\]|\\[^\[\]])++)\\\]"
    rf"|(?P<url>{URL})"
    r"|(?P<code>(?<![`\\])`[^`'’\n]{1,80}`(?!`))"
    r"|\\(?P<accent>[`'^\"~=.]|[bcdHkrtuv](?![A-Za-z]))"
    r"(?:\s?\{(?P<braced>\\[ij]|[^\W\d_])\s?\}|\s?(?P<bare>\\[ij](?![A-Za-z])\s?|[^\W\d_]))"
    r"|\\(?P<word>[A-Za-z]++)|\\(?P<sign>.)"
    r"|(?P<other>[{}~]|---?|``|'')",
    re.DOTALL,
)
_ARGUMENT = re.compile(r"\*?(?:\[[^\[\]]{0,80}\]){0,2}\s?\{([^{}]*+)\}")
_OPENING = re.compile(r"\s?\{")
_ESCAPED = re.compile(r"\\([_%#&~])")
_DOUBLED = re.compile(r"\\(\\[%{}#&_|,])")  # OpenReview's Markdown needs `\\%` to give TeX `\%`
_PROTECTED_CAPITALS = re.compile(r"\{[\w.+-]*?[A-Z][\w.+-]*+\}")

_ACCENTS = dict(
    zip(
        "`'^\"~=.bcdHkrtuv",
        "\u0300\u0301\u0302\u0308\u0303\u0304\u0307\u0331\u0327\u0323\u030b\u0328\u030a\u0361\u0306\u030c",
        strict=True,
    )
)
_SIGNS = {**{sign: sign for sign in "%&#_${}@"}, **dict.fromkeys(" ,;:\n", " "), **dict.fromkeys("-/!", "")}
_LETTERS = {
    "ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "oe": "œ",
    "OE": "Œ", "i": "ı", "j": "ȷ", "dj": "đ", "DJ": "Đ", "dh": "ð", "DH": "Ð", "th": "þ", "TH": "Þ",
    "textbackslash": "\\", "textbraceleft": "{", "textbraceright": "}", "textasciitilde": "~",
    "textasciicircum": "^", "textasciigrave": "`", "textunderscore": "_", "textdollar": "$", "textbar": "|",
    "textless": "<", "textgreater": ">", "textquotesingle": "'", "textquotedbl": '"', "hyphen": "-",
    "slash": "/",
}  # fmt: skip
_WORDS = {
    "TeX": "TeX", "LaTeX": "LaTeX", "LaTeXe": "LaTeX2e", "BibTeX": "BibTeX", "ie": "i.e.", "eg": "e.g.",
    "etal": "et al.", "etc": "etc.", "wrt": "w.r.t.", "vs": "vs.", "par": "\n\n", "item": "\n\n•",
    "newline": "\n", "linebreak": "\n", "quad": " ", "qquad": " ", "space": " ", "times": "×",
    "today": "\\today",
}  # fmt: skip
_PLAIN = ("", "")
_WRAPPERS = {
    **dict.fromkeys(["emph", "textit", "textsl", "mkbibemph", "mkbibitalic"], EMPHASIS),
    **dict.fromkeys(["textbf", "mkbibbold"], STRONG),
    **dict.fromkeys(["enquote", "mkbibquote", "say"], ("“", "”")),
    **dict.fromkeys(["footnote", "footnotetext", "thanks"], (" (", ")")),
    **dict.fromkeys(["underline", "uline", "ul", "hl", "mbox", "hbox", "NoCaseChange", "acro"], _PLAIN),
    "ensuremath": _PLAIN,
}
_SWITCHES = {
    **dict.fromkeys(["em", "it", "sl", "itshape"], EMPHASIS),
    **dict.fromkeys(["bf", "bfseries"], STRONG),
    **dict.fromkeys(["sc", "tt", "rm", "sf", "scshape", "ttfamily", "sffamily", "selectfont"], _PLAIN),
    **dict.fromkeys(["small", "large", "footnotesize", "normalfont", "noindent", "protect", "relax"], _PLAIN),
    **dict.fromkeys(["xspace", "unskip", "nobreak", "allowbreak", "smallskip", "medskip"], _PLAIN),
}
_DROPPED = frozenset({"color", "fontfamily", "label", "vspace", "hspace", "noopsort", "ding", "cellcolor"})
_CITATIONS = frozenset({"cite", "citep", "citet", "citealp", "citeauthor", "parencite", "textcite"})
_LISTS = frozenset({"itemize", "enumerate", "abstract", "quote", "center"})
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”"}


@dataclass(slots=True)
class _OpenBrace:
    """An open brace. What it becomes is known only when, and if, it closes."""

    slot: int
    opening: str
    closing: str


@dataclass(slots=True)
class _Converter:
    text: str
    strict: bool
    title: bool
    position: int = 0
    pieces: list[str] = field(default_factory=list)
    groups: list[_OpenBrace] = field(default_factory=list)

    def run(self) -> str:
        while token := self._next_token():
            self.pieces.append(self.text[self.position : token.start()])
            self.position = token.end()
            self.pieces.append(self._convert(token))
        return "".join(self.pieces) + self.text[self.position :]

    def _next_token(self) -> re.Match[str] | None:
        for start in _TOKEN_START.finditer(self.text, self.position):
            if token := _TOKEN.match(self.text, start.start()):
                return token
        return None

    def _convert(self, token: re.Match[str]) -> str:
        kind = token.lastgroup or ""
        value = token[kind]
        if kind == "word":
            return self._command(value)
        if kind == "other":
            return self._punctuation(value, token.start())
        if kind == "sign":
            if value == "\\" and self.text.startswith(("%", "$", "&"), self.position):
                self.position -= 1
                return ""
            breaks = value == "\\" and (self.strict or self.text.startswith((" ", "\n"), self.position))
            return "\n" if breaks else _SIGNS.get(value, token[0])
        if kind in ("braced", "bare"):
            return unicodedata.normalize("NFC", value.strip("\\ \n") + _ACCENTS[token["accent"]])
        if kind == "url":
            return _ESCAPED.sub(r"\1", value)
        if kind == "code":
            return value
        fence = "$$" if kind == "display" or value.startswith("$$") else "$"
        formula = (value[len(fence) : -len(fence)] if kind == "maths" else value).lstrip()
        formula = formula if formula.endswith("\\ ") else formula.rstrip()
        return fence + (formula if "\\begin" in formula else _DOUBLED.sub(r"\1", formula)) + fence

    def _punctuation(self, mark: str, start: int) -> str:
        before, after = self.text[start - 1 : start], self.text[self.position : self.position + 1]
        if mark == "{":
            grouping = self.strict or self.text.startswith(("\\", "$", "http"), self.position)
            if grouping or (self.title and _PROTECTED_CAPITALS.match(self.text, start)):
                return self._open(_PLAIN, "{")
            return self._open(("{", "}"), "{")
        if mark == "}":
            if not self.groups:
                return mark
            group = self.groups.pop()
            self.pieces[group.slot] = group.opening
            return group.closing
        if mark == "~":  # a tie, unless it means "about" or "to": "~10%", "2~3"
            ties = before.strip() not in ("", "(", "/") and not (before.isdigit() and after.isdigit())
            return " " if ties or after == "\\" else mark
        return _LIGATURES[mark] if self.strict or (mark[0] == "-" and not self.title) else mark

    def _open(self, marks: tuple[str, str], typed: str) -> str:
        self.groups.append(_OpenBrace(len(self.pieces), *marks))
        return typed

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def _command(self, name: str) -> str:
        if name in _LETTERS or name in _SWITCHES:
            self.position += self.text.startswith(" ", self.position)
            if name in _SWITCHES:
                return self._switch(_SWITCHES[name])
            return self._symbol(_LETTERS[name])
        if name in _WRAPPERS and self._take(_OPENING):
            return self._open(_WRAPPERS[name], "")
        if (replaced := self._with_argument(name)) is not None:
            return replaced
        has_text = self.text.startswith("{", self.position) and not self.text.startswith("{}", self.position)
        if has_text and name.startswith(("text", "math")):
            self.position += 1
            return self._open(_PLAIN, "")
        if not has_text and (symbol := _WORDS.get(name) or _known_symbol(name)):
            return self._symbol(symbol)
        if has_text:  # an unknown command stays as typed, braces and all
            self.position += 1
            return self._open((f"\\{name}{{", "}"), f"\\{name}{{")
        return self._symbol(f"\\{name}")

    def _symbol(self, symbol: str) -> str:
        self.position += 2 * self.text.startswith("{}", self.position)
        return symbol

    def _switch(self, marks: tuple[str, str]) -> str:
        if self._take(_OPENING):  # a common slip: \bf{word}
            return self._open(marks, "")
        if not self.groups:
            return ""
        self.groups[-1].closing = marks[1] + self.groups[-1].closing
        return marks[0]

    def _with_argument(self, name: str) -> str | None:
        """What a command becomes whose first argument is no running text; None for any other."""
        if not (match := _ARGUMENT.match(self.text, self.position)):
            return None
        argument, start, self.position = _ESCAPED.sub(r"\1", match[1]).strip(), self.position, match.end()
        if name in _DROPPED or (name in ("begin", "end") and argument in _LISTS):
            return ""
        if name in _CITATIONS:
            return f"[{argument}]"
        if name in ("url", "path", "doi"):
            return argument
        if name in ("href", "textcolor", "colorbox"):
            linked = name == "href" and argument.startswith(("http://", "https://"))
            if self._take(_OPENING):
                return self._open(("[", f"]({argument})") if linked else _PLAIN, "")
            return argument if name == "href" else ""
        self.position = start
        return None


@functools.lru_cache(maxsize=1024)
def _known_symbol(name: str) -> str:
    spec = _symbols().get_macro_spec(name)  # type: ignore[attr-defined]
    symbol = getattr(spec, "simplify_repl", None)
    return symbol if isinstance(symbol, str) and "%" not in symbol else ""


@functools.cache
def _symbols() -> object:
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()


def tex_to_text(text: str, *, strict: bool, title: bool = False) -> str:
    """Unicode with the marks of `text.emphasis`, Markdown links and `$…$` maths.

    `strict` is for formats that are TeX by definition. Elsewhere braces that belong to no command are text,
    except those that protect the capitals of a `title`.
    """
    return _Converter(text, strict, title).run()
