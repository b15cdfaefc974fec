"""latex2mathml's output, checked against an allow-list and rewritten for browsers' MathML Core."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from paperportal.text.markup.escaping import escape_inline

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


class Node(NamedTuple):
    """A MathML element: a token with text, or a layout with children."""

    tag: str
    text: str = ""
    attributes: tuple[tuple[str, str], ...] = ()
    children: tuple[Node, ...] = ()


class _NotUnderstood(Exception):
    pass


TOKENS = frozenset({"mi", "mn", "mo", "mtext"})
SCRIPTS = frozenset({"msub", "msup", "msubsup", "munder", "mover", "munderover"})
RELATIONS = frozenset("=<>≤≥⩽⩾≠≈∼≃≅≡∝≪≫≲≳≍∈∉⊂⊆⊊⊃⊇→←↦⇒⇔⟹⟶↔∣≔≺≻⪯⪰")
_ARITY = dict.fromkeys(("msub", "msup", "munder", "mover", "mfrac", "mroot"), 2)
_ARITY |= {"msubsup": 3, "munderover": 3}
_ROWS = frozenset({"math", "mrow", "mstyle", "msqrt", "mpadded", "mphantom", "mtd"})
_ELEMENTS = TOKENS | _ROWS | {*_ARITY, "mspace", "mtable", "mtr"}
_ATTRIBUTES = frozenset(
    "accent displaystyle form linethickness lspace rspace maxsize minsize scriptlevel stretchy width".split()
)
_VALUE = re.compile(r"[a-z]+|[0-2](?:\.\d+)?(?:em|ex)?|\d\d?(?:\.\d+)?(?:pt|px)")
_REFERENCE = re.compile(r"&#x([0-9A-Fa-f]{1,5});")
_ESCAPED = re.compile(r"\\([%&#_$ \xa0])")
_BARE_FONT = re.compile(r"\\math[A-Za-z]++(?! ?\{)")
_CLOSING = frozenset(")]}⟩⌋⌉")
_FENCES = _CLOSING | frozenset("([{⟨⌊⌈")
_BINARY = frozenset("+−±∓×·⋅∗*∘÷⋆⊕⊗∧∨∪∩†↑↓")
_ORDINARY = frozenset("/|‖.!∞∇∂′″…⋯⊤⊥%")
_FUNCTION = re.compile(r"[A-Za-z][A-Za-z\u2009\u2006 ]+")
_ACCENTS = {"~": "˜", "^": "ˆ"}
_SIGNS = {"~": "∼", "*": "∗"}
_RULES = {"mover": "top", "munder": "bottom"}
_TIGHT = (("lspace", "0"), ("rspace", "0"))
_RIGID = (("stretchy", "false"),)
_UPRIGHT = (("mathvariant", "normal"),)
_THIN_SPACE = Node("mspace", attributes=(("width", ".17em"),))


def parse(tex: str, display: bool) -> Node | None:
    """The `math` element of an expression, or None if it has an unknown macro or is malformed."""
    from latex2mathml.commands import LOCAL_FONTS, MATH_NON_FONT_COMMANDS
    from latex2mathml.converter import convert_to_element

    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}"):
        return None
    # latex2mathml takes any such macro for a font, and so would drop the y of a mistyped \mathbfy.
    if any(
        name not in LOCAL_FONTS and name not in MATH_NON_FONT_COMMANDS for name in _BARE_FONT.findall(tex)
    ):
        return None
    try:
        tree = _clean(convert_to_element(tex, display="block" if display else "inline"), "", script=False)
    except Exception:  # latex2mathml has a dozen unrelated error types, and lets StopIteration and others out
        return None
    return tree._replace(attributes=(("display", "block"),) if display else ()) if tree.children else None


def markup(node: Node) -> str:
    attributes = "".join(f' {name}="{value}"' for name, value in node.attributes)
    inner = escape_inline(node.text) if node.text else "".join(map(markup, node.children))
    return f"<{node.tag}{attributes}>{inner}</{node.tag}>"


def width(node: Node) -> float:
    """A generous estimate in em, as the font is the reader's."""
    if node.tag in TOKENS:
        if node.text in RELATIONS or node.text in _BINARY:
            return 0.85 if _TIGHT[0] in node.attributes else 1.4
        return sum(0.85 if sign.isupper() else 0.6 if sign.isalnum() else 0.5 for sign in node.text)
    widths = [width(child) for child in node.children]
    if node.tag in SCRIPTS:
        return widths[0] + 0.75 * max(widths[1:])
    if node.tag in ("mfrac", "mtable"):
        return max(widths, default=0) + 0.2
    return sum(widths) + {"msqrt": 1, "mspace": 0.5, "mtd": 0.8}.get(node.tag, 0)


def _clean(element: Element, variant: str, script: bool) -> Node:
    tag = element.tag
    if tag not in _ELEMENTS or len(element) != _ARITY.get(tag, len(element)):
        raise _NotUnderstood
    variant = element.get("mathvariant", variant)
    attributes = tuple(
        (name, value) for name, value in element.items() if name in _ATTRIBUTES and _VALUE.fullmatch(value)
    )
    if tag in TOKENS:
        if len(element):
            raise _NotUnderstood
        return _token(tag, element.text or "", attributes, variant)
    children = [
        _clean(child, variant, script or (place > 0 and tag in SCRIPTS))
        for place, child in enumerate(element)
    ]
    if tag in SCRIPTS:
        return _scripted(tag, children)
    if tag in _ROWS:
        if len(children) == 1 and children[0][:3] == ("mrow", "", ()) and tag != "mrow":
            children = list(children[0].children)
        else:
            children = list(_spaced(_joined(_unstretched(children)), script))
        if tag == "mrow" and len(children) == 1:
            return Node("mi", ",") if children[0].text == "," else children[0]
    return Node(tag, "", attributes, tuple(children))


def _token(tag: str, source: str, attributes: tuple[tuple[str, str], ...], variant: str) -> Node:
    text = _REFERENCE.sub(lambda match: chr(int(match[1], 16)), source)
    if tag == "mtext" and re.search(r"(?<!\\)[${]", text):
        raise _NotUnderstood
    text = _ESCAPED.sub(r"\1", text)
    if "\\" in text and not _REFERENCE.fullmatch(source):  # how latex2mathml passes on an unknown macro
        raise _NotUnderstood
    text.encode()  # a reference to half a surrogate pair fails here, not when the page is written
    if not attributes:
        text = _SIGNS.get(text, text)
    if text in RELATIONS or text in _BINARY or (tag, text) == ("mi", ":"):
        return Node("mo", text, tuple(pair for pair in attributes if pair not in _RIGID))
    if text in _ORDINARY and attributes in ((), _RIGID):
        return Node("mi", text, _UPRIGHT if text == "∇" else ())
    if tag == "mo" and _FUNCTION.fullmatch(text):
        return Node("mi", text)
    if variant and variant != "normal":
        text = "".join(_styled(letter, variant) for letter in text)
    elif tag == "mi" and len(text) == 1 and (text.isalpha() if variant else "Α" <= text <= "Ω"):
        return Node(tag, text, _UPRIGHT)
    return Node(tag, text, attributes)


@functools.cache
def _styled(letter: str, variant: str) -> str:
    """The Unicode mathematical letter, since MathML Core ignores `mathvariant`."""
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
    style = variant.upper().replace("-ITALIC", " ITALIC").replace("BOLD-", "BOLD ")
    older = style.replace("FRAKTUR", "BLACK-LETTER")  # ℝ, ℒ and ℜ were in Unicode before the rest
    for candidate in (f"MATHEMATICAL {style}", older, f"MATHEMATICAL {style.removesuffix(' ITALIC')}"):
        try:
            return unicodedata.lookup(f"{candidate} {name}")
        except KeyError:
            continue
    return letter


def _scripted(tag: str, children: list[Node]) -> Node:
    base, mark = children[0], children[-1]
    if tag == "msup" and mark.text in ("′", "″", "‴"):  # fonts draw these raised already
        return Node("mrow", children=(base, Node("mi", mark.text)))
    if tag in _RULES and mark.text in ("―", "¯"):  # Chromium draws a bar accent through the letter
        return Node(
            "mrow", "", (("style", f"border-{_RULES[tag]}:1px solid;padding-{_RULES[tag]}:.1em"),), (base,)
        )
    if tag in _RULES and mark.tag == "mo":
        attributes = tuple(pair for pair in mark.attributes if pair[0] == "stretchy")
        return Node(tag, children=(base, Node("mo", _ACCENTS.get(mark.text, mark.text), attributes)))
    return Node(tag, children=tuple(children))


def _unstretched(row: list[Node]) -> list[Node]:
    """Chromium pads a bracket that may stretch, so one stretches only round something tall."""
    fences = [node.tag == "mo" and node.text in _FENCES and node.attributes != _RIGID for node in row]
    if not any(fences) or any(map(_is_tall, row)):
        return row
    return [
        node._replace(attributes=_RIGID) if fence else node for node, fence in zip(row, fences, strict=True)
    ]


def _is_tall(node: Node) -> bool:
    return (
        node.tag in ("mfrac", "mtable") or node.text in ("∑", "∏", "∫") or any(map(_is_tall, node.children))
    )


def _joined(row: Sequence[Node]) -> list[Node]:
    """Upright letters in a row become one word: latex2mathml gives each an element."""
    joined: list[Node] = []
    in_word = False
    for node in row:
        letter = node.attributes == _UPRIGHT and node.text.isascii()
        if letter and in_word:
            joined[-1] = Node("mi", joined[-1].text + node.text)
        else:
            joined.append(node)
        in_word = letter
    return joined


def _spaced(row: Sequence[Node], script: bool) -> Iterator[Node]:
    """TeX's spacing where the browser's differs: none round a sign without operands, some round `log`."""
    for place, node in enumerate(row):
        before = row[place - 1] if place else None
        after = row[place + 1] if place + 1 < len(row) else None
        if before and _needs_space(before, node):
            yield _THIN_SPACE
        if node.tag != "mo" or node.attributes:
            yield node
        elif node.text in RELATIONS or node.text in _BINARY or node.text in "-:":
            unary = node.text not in RELATIONS and before is not None and _awaits_operand(before)
            tight = script or unary or before is None or after is None
            yield node._replace(attributes=_TIGHT) if tight else node
        else:
            yield node


def _awaits_operand(node: Node) -> bool:
    return node.tag == "mo" and node.text not in _CLOSING


def _is_function(node: Node) -> bool:
    """True of `log` and `max`, with or without scripts."""
    base = node.children[0] if node.tag in SCRIPTS else node
    return base.tag == "mi" and _FUNCTION.fullmatch(base.text) is not None


def _needs_space(left: Node, right: Node) -> bool:
    if _is_function(left):
        first = right.children[0] if right.tag == "mrow" and right.children else right
        return first.tag not in ("mo", "mspace", "mtext") and first.text not in ("/", "%")
    if _is_function(right):
        return not _awaits_operand(left) and left.tag not in ("mspace", "mtext") and left.text != "/"
    return False
