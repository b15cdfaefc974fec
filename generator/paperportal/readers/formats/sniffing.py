"""Tells a listing's format from its content. The extension only settles what the content leaves open.

A format with a sign or a root element of its own says so in its row of the table. Here are those that are
told from one another by their structure: JSON, YAML, front matter, tables, HTML and pasted text.
"""

from __future__ import annotations

import re

from paperportal.readers.formats.objects.post import FRONT_MATTER, TOML_FRONT_MATTER
from paperportal.readers.formats.table import FORMATS, Binary
from paperportal.readers.formats.tables.delimited import is_table

_HEAD = 1 << 16
_JSON = re.compile(
    r"(?:\s++|//[^\n]*+|/\*.{0,2000}?\*/)*+(?:\{\s*+[\"}/]|\[\s*+(?:[{\]/]|\[\s*+[\[{\"]))", re.DOTALL
)
_JSON_LINE = re.compile(r"^\ufeff?[ \t]*+\{.*\},?[ \t]*+$", re.MULTILINE)
_PROLOGUE = re.compile(
    r"(?:\s++|<\?[^<>]*+>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>)*+", re.DOTALL | re.I
)
_ROOT = re.compile(r"<(?:[\w.-]++:)?([A-Za-z][\w.-]*+)[\s>/]")
_HTML_ROOT = re.compile(
    r"html|head|body|meta|link|style|script|title|div|span|p|[uod]l|li|table|tbody|tr|h[1-6]|a|b|i|br|hr|em"
    r"|strong|section|article|main|header|nav|center|font|img|pre",
    re.IGNORECASE,
)
_PAPER_KEY = re.compile(r"^(authors?|abstract):", re.MULTILINE)
_GENERATOR_KEY = re.compile(
    r"^(?:publication_types|citation|collection(?=: *.?publications)) ?[:=]", re.MULTILINE
)
_YAML_ITEM = re.compile(r"^ *- +[\w-]+:.*\n(?: *(?:#.*)?\n)* +(?:[\w-]+:|\S)", re.MULTILINE)
_YAML_TITLE = re.compile(r"^ *(?:- +)?title: ", re.MULTILINE)
_BLOCK_END = re.compile(r"</(?:td|li|p|div|dd|h[1-6])>", re.IGNORECASE)
_MARKDOWN_LINE = re.compile(r"^(?:[-*+] |\d{1,4}\. |\*\*|#{1,6} |\|)", re.MULTILINE)
_UNTAGGED_LINE = re.compile(r"^[^<\n]{20,}+$", re.MULTILINE)
_TABLE_UNDER_HEADING = re.compile(r"^#{1,6} .*\n\s*+.*\|.*\n[ :|]*+---", re.MULTILINE)
_FEW_BLOCKS = 3
_SHORT_BODY = 3000  # a page that lists papers under its front matter is longer than a note on one paper


def sniff_binary(data: bytes) -> str | None:
    """The name of the format, if it is one that is not text."""
    for name, row in FORMATS.items():
        if isinstance(row.read, Binary) and data.startswith(row.read.signature):
            return name
    return None


def sniff(text: str, promised: str | None) -> str:
    """The name of the format. `promised` is the one that the extension names."""
    head = text[:_HEAD]
    if _JSON.match(head):
        return "jsonl" if _is_json_lines(text, promised) else "json"
    if head.lstrip().startswith("<") and (markup := _markup(head, promised)):
        return "text" if markup == "html" and _is_markdown(head) else markup
    if (toml := TOML_FRONT_MATTER.match(head)) and _GENERATOR_KEY.search(toml[1]):
        return "post"
    post = FRONT_MATTER.match(head)
    body = head[post.end() :] if post else head  # the title in a page's front matter is not a paper's
    if post and promised != "yaml":
        if _GENERATOR_KEY.search(post[1]):
            return "post"
        keys = _PAPER_KEY.findall(post[1])
        if "abstract" in keys or (keys and len(body) < _SHORT_BODY):
            return "yaml" if _YAML_TITLE.search(body) else "post"
    if promised == "yaml" and re.search(
        r"^[ \t]*(?:- +)?[\"']?[\w -]+[\"']?:\s|^ *- *\{", head, re.MULTILINE
    ):
        return "yaml"
    signed = [name for name, row in FORMATS.items() if row.is_signed(head)]
    if promised in signed:
        return promised
    if _YAML_ITEM.search(body) and _YAML_TITLE.search(body) and promised != "csv":
        return "yaml"
    if signed and promised != "csv":
        return signed[0]
    if promised == "jsonl" and _JSON_LINE.search(head):
        return "jsonl"
    if promised == "bibtex" and FORMATS["bibtex"].is_signed(text):
        return "bibtex"
    if promised == "csv":
        return signed[0] if signed and not is_table(text) else "csv"
    if len(_TABLE_UNDER_HEADING.findall(head)) > 1:  # the headings may say "Rejected"
        return "text"
    if is_table(text):
        return "csv"
    if promised == "html" and re.search(r"</\w+>", head):
        return "html"
    loose = len(_MARKDOWN_LINE.findall(head)) + len(_UNTAGGED_LINE.findall(head))
    return "html" if len(_BLOCK_END.findall(head)) > max(_FEW_BLOCKS, loose) else "text"


def _is_markdown(head: str) -> bool:
    """Markdown may open with a logo or a comment in HTML."""
    if re.search(r"<(?:html|body|pre)\b", head, re.IGNORECASE):
        return False
    return len(_MARKDOWN_LINE.findall(head)) > len(_BLOCK_END.findall(head)) + 1


def _is_json_lines(text: str, promised: str | None) -> bool:
    """Objects that open at the margin, line after line; a broken first one must not hide the rest."""
    lines = [line.strip() for line in text[: 16 * _HEAD].split("\n", 20)[:20] if line and not line.isspace()]
    lines = [line for line in lines if not line.startswith("//")] or [""]
    if not lines[0].startswith("{") or lines[0].endswith(("{", "[")):
        return False
    whole = sum(line.startswith("{") and line.endswith(("}", "},")) for line in lines)
    if len(lines) == 1:
        return promised == "jsonl"
    return whole > 0 if promised == "jsonl" else lines[0].endswith(("}", "},")) and lines[1].startswith("{")


def _markup(head: str, promised: str | None) -> str:
    prologue = _PROLOGUE.match(head)
    root = _ROOT.match(head, prologue.end() if prologue else 0)
    if root is None:
        return "html" if "<html" in head.lower() else "xml" if "<!ENTITY" in head else ""
    for name, row in FORMATS.items():
        if root[1] in row.xml_roots and re.search(row.sign, head):
            return name
    if root[1].lower() == "html" or (_HTML_ROOT.fullmatch(root[1]) and promised != "xml"):
        return "html"
    return "xml" if "</" in head or "/>" in head else ""
