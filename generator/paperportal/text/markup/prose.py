"""Brings titles and abstracts written in HTML, Markdown, TeX or plain text to the model's one form."""

from __future__ import annotations

import re
import unicodedata

from paperportal.text.cleaning import clean_line, normalise, unescape
from paperportal.text.emails import scrub_emails
from paperportal.text.markup import emphasis
from paperportal.text.markup.tags import strip_tags
from paperportal.text.markup.tex import MATHS, URL, tex_to_text

_MARKED_UP = re.compile(r"[\\{<*`&]")
_VERBATIM = rf"{MATHS}|{URL}|`[^`\n]++`"
_STARRED = re.compile(rf"{_VERBATIM}|(?<![\w*])(\*\*?)(?=\w)([^*]++)(?<=\S)\1(?![\w*])")
_UNDERSCORED = re.compile(rf"{_VERBATIM}|(?<![\w\\}}])_(?=[^\W_])([^_$\n]{{1,200}}+)(?<=\S)_(?!\w)")
# An exporter has escaped the ampersand of an HTML entity for TeX: "\&gt;" or "{\&}gt;".
_ENTITY_IN_TEX = re.compile(r"(?:\{\\&\}|\\&)((?:amp;)*(?:\{\\#\}|\\?#)?\w{2,8};)")
_TEX_QUOTES = re.compile(r"""``([^`"”]{1,300}?)(?:''|"|”|’’)""")
_TYPED_QUOTES = re.compile(r"""(?<![\w'])(?:''|‘’|")(?=\w)([^'"”$]{1,100}+)\'\'(?![\w'])""")
_SPLIT_SCHEME = re.compile(r"\b(https?:) //")  # copied from a PDF, across the end of a line
_TEX_DASH = re.compile(r"---(?<=[^\s-]---)(?=[^\s>-])")
_LINK = re.compile(r"\[([^\[\]]*+)\]\((https?://[^\s()]++)\)")
_PARAGRAPH_BREAK = re.compile(r"\n(?:[^\S\n]*+\n|(?= ?(?:[-*•]|\d\d?[.)]) ))")
# A line break that a script wrote as two characters. After a space, "\name" is more likely a macro.
_ESCAPED_BREAK = re.compile(
    rf"{_VERBATIM}|((?<=[a-z.,;:])(?:\\n)++(?!ew(?:line|page|block)|o(?:indent|break|linebreak|cite)|u\b|eq?\b"
    r"|abla)|(?<=[.,:] )(?:\\n)++(?=[A-Z]|  ))"
)
_LABEL = re.compile(r"(?:\*\*)?(?:abstract|résumé)(?:\*\*)?(?: ?[:.—–](?:\*\*)?\s*|\n\n)", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"\W*(?:n/?a|none|null|nan|tb[ad]|(?:no abstract|abstract not)(?: \w+)?)?\W*", re.IGNORECASE
)
_PLACEHOLDER_LENGTH = 40

_DANGLING = re.compile(
    r"(?:\w ?(?:\.\.\.|…|\[(?:\.\.\.|…)\])|[,;(]|[a-z]-"
    r"| (?:an?|the|of|to|in|on|at|by|for|from|with|into|and|or|but|as|than|that|which|while|whose|when|where"
    r"|is|are|was|were|be|been|can|may|has|have|we|our|its|their|these|such|via|using|between|across|both"
    r"|les?|la|une?|des?|du|et|ou|que|qui|dans|pour|par|sur|avec|nous))$"
)
# A clause that promises a main clause, with no comma after it for that to start at.
_OPEN_CLAUSE = re.compile(
    r"(?:^|\b(?:that|but),? )(?:when|if|while|although|whereas|because|since|unless|once|despite)\b[^,]*+$"
    r"|\bnot only\b(?!.*(?:\bbut\b|\balso\b|,))|\([^()]*+$|\bwe (?:\w+ly )?\w+(?: that(?: \w+){1,2})?$",
    re.IGNORECASE,
)
_ENDING = 600  # characters that hold any last sentence
_SENTENCE_END = re.compile(r"[.?!] ")
# Among 38,353 abstracts of ICML, ICLR and NeurIPS, 117 end in a bare word. These rules flag two of them, and
# both are cut.
_SHORTEST_SENTENCE = 5
_INFLECTIONS = ("s", "es", "d", "ed", "ing", "ly", "al", "ally", "er", "ers", "ity", "ness", "ic", "ical")


def clean_title(text: str, *, tex: bool = False) -> str:
    """One line of plain text with `$…$` maths."""
    if not tex and not _MARKED_UP.search(text):
        return clean_line(text)
    text = normalise(text)
    converted = _convert(text, tex, title=True)
    if "](" in converted and "](" not in text:
        converted = _LINK.sub(r"\1", converted)
    if "*" in converted and not tex:
        converted = _STARRED.sub(lambda match: match[2] or match[0], converted)
    return " ".join(scrub_emails(emphasis.to_plain(converted)).split())


def clean_abstract(text: str, *, tex: bool = False) -> str:
    """Paragraphs in the form that `model.Work.abstract` describes."""
    if not tex and "\\n" in text:
        text = _ESCAPED_BREAK.sub(lambda match: "\n" * (len(match[1]) // 2) if match[1] else match[0], text)
    text = _convert(normalise(text).strip(), tex, title=False)
    if "_" in text and " _" in text:
        text = _UNDERSCORED.sub(lambda match: f"*{match[1]}*" if match[1] else match[0], text)
    if "/" in text and ": //" in text:
        text = _SPLIT_SCHEME.sub(r"\1//", text)
    if "]" in text:
        text = _LINK.sub(lambda match: match[2] if match[1] in ("", match[2]) else match[0], text)
    text = scrub_emails(emphasis.to_markdown(text))
    # Every kind of space but the plain one counts as unprintable.
    while "  " in text:
        text = text.replace("  ", " ")
    if "\n" in text or "\t" in text or not (text.isascii() or text.isprintable()):
        paragraphs = (" ".join(paragraph.split()) for paragraph in _PARAGRAPH_BREAK.split(text))
        text = "\n\n".join(filter(None, paragraphs))
    text = text.strip()
    if label := _LABEL.match(text):
        text = text[label.end() :]
    return "" if len(text) < _PLACEHOLDER_LENGTH and _PLACEHOLDER.fullmatch(text) else text


def _convert(text: str, tex: bool, title: bool) -> str:
    if "\\&" in text:
        text = _ENTITY_IN_TEX.sub(_entity_in_tex, text)
    text = strip_tags(text)
    if "&" in text:
        # An entity may spell an invisible character; the marks of emphasis must outlive its removal.
        text = re.sub(r"&[#\w;]++", lambda match: normalise(unescape(match[0])), text)
    if "`" in text:
        text = _TEX_QUOTES.sub(r"“\1”", text)
    if "'" in text and "''" in text:
        text = _TYPED_QUOTES.sub(r"“\1”", text)
    if tex or "\\" in text or (title and "{" in text):
        text = tex_to_text(text, strict=tex, title=title)
    elif not title and "---" in text:
        text = _TEX_DASH.sub("—", text)
    return unicodedata.normalize("NFC", text)


def _entity_in_tex(match: re.Match[str]) -> str:
    """A character that TeX would take for its own syntax stays escaped."""
    entity = "&" + re.sub(r"[\\{}]", "", match[1])
    character = unescape(entity)
    return match[0] if character == entity else f"\\{character}" if character in "&%#$_{}" else entity


def stops_mid_sentence(abstract: str) -> bool:
    """Whether the source cut the abstract short. A missing last full stop alone is no cut."""
    if not abstract or (abstract[-1] in ".?!" and not abstract.endswith("...")):
        return False
    sentences = _SENTENCE_END.split(abstract[-_ENDING:].rpartition("\n")[2])
    words = sentences[-1].split()
    if not words or "/" in words[-1] or "." in words[-1].rstrip("."):
        return False
    last = words[-1]
    if _DANGLING.search(abstract[-40:]) or (last.isalnum() and _OPEN_CLAUSE.search(sentences[-1])):
        return True
    if not (last.isalpha() and last.isascii()) or len(sentences) == 1 or ":" in sentences[-1]:
        return False
    if len(words) < _SHORTEST_SENTENCE:
        return True
    # The start of a word that the abstract has used whole, but never in this form.
    endings = re.findall(rf"\b{last}([a-z]*)", abstract[: -len(last)])
    return bool(endings) and all(len(ending) > 1 and ending not in _INFLECTIONS for ending in endings)
