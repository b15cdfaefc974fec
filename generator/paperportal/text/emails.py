"""Finds e-mail addresses in text, however they are disguised, and takes them out."""

from __future__ import annotations

import re

_EMAIL = re.compile(
    r"(?:\{[\w.,;| +-]{1,200}\} ?|[(\[<][\w.+-]++(?: ?[,;|/] ?[\w.+-]++){0,30}[)\]>] ?"
    r"|(?<![\w.+%*'-])(?:mailto:)?(?:(?:[a-z][a-z.-]*+\|){1,30})?(?P<local>[\w.+%*'-]++))"
    r"(?:(?P<before>\s++)?(?:\\?@|＠)(?P<after>\s++)?|\s*+[\[(]at[\])]\s*+)"
    r"(?P<domain>(?:[\w-]++(?:\.| ?[\[(]dot[\])] ?))+)(?P<top>[A-Za-z]{2,24})(?![A-Za-z])"
)
# "pass@k.We" and "mAP@0.5.The" are metrics before a missing space; "logo@2x.png" is a file.
_METRIC_OR_SCALE = re.compile(r"(?:[kKnN]|[\d.]+x?)\.")
# A new sentence, as in "ZIF-8@PDA.It works". An address is seldom capitalised in its last part alone.
_NEXT_SENTENCE = re.compile(r"[A-Z][a-z]+")
# A core in its shell, and then a metal or a new sentence that looks like a country: "Au@Pt.Co", "Fe@C.It is".
# Symbols that are also common names, such as Li, Ni and Mo, may only be the shell.
_METAL = "Ag|Au|Cd|Ce|Co|Cr|Cu|Fe|Ga|Ir|Mg|Mn|Pb|Pd|Pt|Rh|Ru|Sn|Ti|Zn|Zr"
_CORE_AND_SHELL = re.compile(rf"(?:{_METAL})@(?:{_METAL}|Al|C|Mo|Ni|Si)\.(?:{_METAL}|A[nst]|By|I[nt]|On|To)")
_IN_A_LINK = re.compile(r"https?://[^\s/]++/[^\s?#=]*\Z")
_LONGEST_LINK = 300
# In small letters only before these endings, since one may look "at quantum dot in a cavity".
_SPELT_OUT = re.compile(
    r"(?<![\w.+-])[\w.+-]++(?: (?:DOT|dot) [\w-]++){0,3}"
    r"(?: AT (?:[\w-]++ DOT ){1,4}[A-Za-z]{2,6}| at (?:[\w-]++ dot ){1,4}(?:edu|org|gov|ac dot [a-z]{2}))\b"
)
_COMMON_ENDINGS = frozenset({"com", "org", "net", "edu", "gov"})
_GAP = "\x00"  # stands where an address was, until its label and brackets are gone too
_LABELLED_GAPS = re.compile(
    rf"(?:\b(?:e-?mails?|courriel|electronic address) ?:? ?)?{_GAP}(?:[,;]? ?{_GAP})*+", re.IGNORECASE
)
_EMPTIED_BRACKETS = re.compile(rf" ?[<(\[] ?{_GAP} ?[>)\]]| {_GAP}(?=[.,;])|{_GAP}")


def has_email(text: str) -> bool:
    return may_hold_email(text) and bool(
        _SPELT_OUT.search(text) or any(map(_is_address, _EMAIL.finditer(text)))
    )


def scrub_emails(text: str) -> str:
    """The text without its e-mail addresses, nor the brackets and labels that held only them."""
    if not may_hold_email(text):
        return text
    marked = _EMAIL.sub(lambda match: _GAP if _is_address(match) else match[0], _SPELT_OUT.sub(_GAP, text))
    if _GAP not in marked:
        return text
    return _EMPTIED_BRACKETS.sub("", _LABELLED_GAPS.sub(_GAP, marked))


def may_hold_email(text: str) -> bool:
    """A quick test that spares most text the regular expression."""
    if " DOT " in text or " dot " in text:
        return True
    return "@" in text or "＠" in text or ("[" in text and "[at]" in text) or ("(" in text and "(at)" in text)


def _is_notation(match: re.Match[str]) -> bool:
    """Whether "@" joins a metric to its threshold, a core to its shell, or a path to its version."""
    domain, top = match["domain"], match["top"]
    if _METRIC_OR_SCALE.fullmatch(domain) or _CORE_AND_SHELL.fullmatch(match[0]):
        return True
    if _IN_A_LINK.search(match.string[max(0, match.start() - _LONGEST_LINK) : match.start()]):
        return len(top) > 2 or any(map(str.isdigit, domain))
    host = re.sub(r"\d\.\d", "0", domain.removesuffix("."))
    is_word = host.isalpha() and len(host) > 2 and host[1:].islower()  # "Fjord", but not "IoU" or "Au"
    is_symbol = "." not in host and not is_word
    local = match["local"] or "."
    could_be_country = len(top) == 2 and top != "We"
    is_name = "." in local or (
        could_be_country and local.isalpha() and local[1:].islower() and host.isalpha()
    )
    return is_symbol and not is_name and bool(_NEXT_SENTENCE.fullmatch(top))


def _is_address(match: re.Match[str]) -> bool:
    top = match["top"]
    if top.lower() not in _COMMON_ENDINGS and _is_notation(match):
        return False
    if match["local"] == "git" and match.string.startswith(":", match.end()):
        return False  # where to clone a repository from
    if not match["local"] or not (match["before"] or match["after"]):
        return True
    # With a space, "@" may be the word "at" before a site or a place, or open a handle.
    if match["domain"].startswith("www.") or match.string.startswith("/", match.end()):
        return False
    if not match["before"]:
        return top.islower() or top.lower() in _COMMON_ENDINGS or match[0].isupper()
    ends_like_one = top.lower() in _COMMON_ENDINGS or (len(top) == 2 and top.islower())
    return ends_like_one and (not match["local"][0].isupper() or "." in match["local"].rstrip("."))
