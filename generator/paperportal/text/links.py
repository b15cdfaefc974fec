"""Web addresses, and the identifiers of papers and people that stand in them."""

from __future__ import annotations

import functools
import re
from urllib.parse import quote, unquote

from paperportal.model import Link, LinkKind
from paperportal.text.cleaning import clean_line, unescape
from paperportal.text.emails import has_email
from paperportal.text.folding import words

LABELS: dict[LinkKind, str] = {
    "pdf": "PDF", "doi": "DOI", "arxiv": "arXiv", "openreview": "OpenReview", "code": "Code", "data": "Data",
    "video": "Video", "slides": "Slides", "poster": "Poster", "supplement": "Supplement",
    "project": "Project",
}  # fmt: skip
IDENTIFIER_URLS: dict[LinkKind, str] = {
    "doi": "https://doi.org/",
    "arxiv": "https://arxiv.org/abs/",
    "openreview": "https://openreview.net/forum?id=",
}
_LABEL_WORDS: dict[LinkKind, str] = {
    "supplement": "supplement supplementary supplemental appendix attachment annexe",
    "slides": "slides presentation diapositives",
    "poster": "poster affiche",
    "video": "video recording talk",
    "code": "code software github repository logiciel",
    "data": "data dataset donnees",
    "project": "project website demo projet",
    "pdf": "pdf",
}
_HOSTS: dict[str, LinkKind] = {
    **dict.fromkeys(["github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "gitee.com"], "code"),
    **dict.fromkeys(["youtube.com", "youtu.be", "vimeo.com", "slideslive.com"], "video"),
    "anonymous.4open.science": "code",
}
_PLAIN_URL = re.compile(r"https?://[\w-]++(?:\.[\w-]++)++(?:/[\w./?=~+#-]*+)?", re.ASCII)
_URL = re.compile(r"(https?)://([\w-]++(?:\.[\w-]++)*+(?::\d+)?)([/?#].*)?", re.IGNORECASE)
_BARE_HOST = re.compile(rf"(?:www\.|(?:{'|'.join(map(re.escape, _HOSTS))}|arxiv\.org|(?:dx\.)?doi\.org)/)")
_URL_IN_TEXT = re.compile(
    r"(?:https?://|(?<![\w./])(?:www\.)?(?=(?:github|gitlab)\.com/))[^\s<>\"“”{}\[\]|*`$\\]++", re.IGNORECASE
)
_URL_START = re.compile(r"http|www\.|git")  # a fast way past the prose before the first address
_DOI = re.compile(r"(?<![\w.])10\.\d{4,9}/\S+")
_ARXIV_ID = r"(\d\d[01]\d\.\d{4,5}|[a-z-]{2,12}(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ARXIV_BARE = re.compile(_ARXIV_ID)
_ARXIV_NAMED = re.compile(rf"(?:arxiv(?:\.org/(?:abs|pdf|html)/|[:. ] ?)|^abs/){_ARXIV_ID}", re.IGNORECASE)
_OPENREVIEW = re.compile(r"openreview\.net/(?:forum|pdf)\?id=([\w-]+)")
_ORCID = re.compile(r"(?<![\d-])(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dXx])(?![\w-])")
_PROFILE = re.compile(r"(?:^|openreview:|profile\?id=)(~[^\s@&]+\d)$")
_DBLP = re.compile(r"(?:^dblp:|dblp[\w.-]+/pid/)(\w+/[\w-]+|\w+_0\d{3}$)")  # a pid, or a numbered name
_NUMBERED_PROFILES = {
    "openalex": re.compile(r"(?:^|[/:])([Aa]\d{4,})/?$"),
    "semanticscholar": re.compile(r"(?:^|[/:])(\d+)/?(?:\?.*)?$"),
}
_SCHEME = re.compile(r"(?!https?:|mailto:|orcid:|openreview:|dblp:)[a-z][a-z0-9_]*:[^\s@]+")

# In 38,353 abstracts of ICML, ICLR and NeurIPS nearly every repository is the authors' own, so one is taken
# for it unless its sentence says neither "we" nor "code", or names it as something that they used.
_OWN_CODE = re.compile(
    r"\b(?:we|our|nous|notre|code(?:s|base)?|implementations?|software|repo(?:sitory)?|available|access\w+"
    r"|release[ds]?|open[- ]?sourced?|found|project|website|page|disponibles?)\b",
    re.IGNORECASE,
)
_OTHERS_CODE = re.compile(
    r"\b(?:(?:buil[dt]s?|building|based|rel(?:y|ies)) (?:up)?on|(?:adapted|taken) from|fork of|thanks to"
    r"|(?:compared?|comparisons?) (?:to|with)|against|unlike|their|we (?:use|extend)d?|prior work)\b"
    r"(?!.*\b(?:our|and (?:is |are )?available)\b).{0,60}$",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.?!]\s+(?=[A-Z])")
_LOOK_BACK = 200


def web_url(text: str) -> str:
    """The http(s) address that `text` is, safe to put in a page; empty for anything else."""
    if _PLAIN_URL.fullmatch(text):
        return text
    text = unescape(text).strip().strip("<>")
    if has_email(unquote(text)):
        return ""
    text = clean_line(text)
    match = _URL.fullmatch(f"https://{text}" if _BARE_HOST.match(text) else text)
    if not match:
        return ""
    return f"{match[1].lower()}://{match[2]}" + quote(match[3] or "", safe="/?#&=%+~:@!$,;*'()")


def urls_in(text: str) -> list[str]:
    """The addresses in a cell that may hold several."""
    if _PLAIN_URL.fullmatch(text):
        return [text]
    parts = re.split(r"(?<![\s;,|])[\s;,|]++(?=https?://|www\.)", text.strip())
    found = [web_url(part.rstrip(";, ")) for part in parts]
    return [url for url in found if url]


def host_of(url: str) -> str:
    return url.split("/", 3)[2].partition("?")[0].partition("#")[0].lower().removeprefix("www.")


def find_doi(text: str) -> str:
    """The DOI in a field or an address, bare and in lower case."""
    match = _DOI.search(unquote(text) if "%" in text else text)
    return match[0].rstrip(".,;").lower() if match else ""


def find_arxiv(text: str, *, bare: bool = False) -> str:
    """The arXiv number that `text` names as one; with `bare`, `text` may also be only the number."""
    match = _ARXIV_NAMED.search(text) or (_ARXIV_BARE.match(text) if bare else None)
    return match[1] if match else ""


def find_openreview(text: str, *, bare: bool = False) -> str:
    if match := _OPENREVIEW.search(text):
        return match[1]
    return text if bare and re.fullmatch(r"[\w-]{6,20}", text, re.ASCII) else ""


def identifier_url(kind: LinkKind, identifier: str) -> str:
    """Where a DOI, an arXiv number or an OpenReview id leads."""
    return IDENTIFIER_URLS[kind] + quote(identifier, safe="/:()")


def person_id(text: str) -> str:
    """ "scheme:value" for an ORCID, an OpenReview or DBLP profile, or what is so written; else empty."""
    text = unquote(text.strip())
    if match := _PROFILE.search(text):
        return f"openreview:{match[1]}"
    if match := _DBLP.search(text):
        return f"dblp:{match[1]}"
    if _SCHEME.fullmatch(text):
        return text
    if "@" not in text and (match := _ORCID.search(text)) and match[1].startswith("000"):
        return "" if not match[0].strip("0-") else "orcid:" + "-".join(match.groups()).upper()
    return ""


def service_id(service: str, text: str) -> str:
    """As `person_id`, for what stands under a service's name: a bare id, or the address of a profile."""
    if service in _NUMBERED_PROFILES:
        match = _NUMBERED_PROFILES[service].search(text.strip())
        return f"{service}:{match[1].upper()}" if match else ""
    found = person_id(text) or person_id(f"{service}:{text.strip()}")
    return found if found.startswith(f"{service}:") else ""


def make_link(url: str, kind: LinkKind = "page", label: str = "") -> Link:
    """A link to a checked address. Its kind is the one given, unless address or label know better."""
    host = host_of(url)
    if kind in ("page", "source"):
        kind = _kind_of_address(url, host) or kind_of_label(label) or _HOSTS.get(host, "page")
    elif kind == "pdf" and _kind_of_address(url, host) not in (None, "pdf"):
        return make_link(url)
    return Link(kind, LABELS.get(kind) or label or host, url)


def _kind_of_address(url: str, host: str) -> LinkKind | None:
    if host in ("doi.org", "dx.doi.org"):
        return "doi"
    if host in ("arxiv.org", "openreview.net"):
        if "/pdf" in url:
            return "pdf"
        if "/abs/" in url or "/forum" in url:
            return "arxiv" if host == "arxiv.org" else "openreview"
    return None


@functools.lru_cache(maxsize=256)
def kind_of_label(label: str) -> LinkKind | None:
    said = set(words(label))
    return next((kind for kind, names in _LABEL_WORDS.items() if not said.isdisjoint(names.split())), None)


def own_code(abstract: str) -> list[str]:
    """The repositories that an abstract offers as its own, and not those that it only cites."""
    if "/" not in abstract or not ("://" in abstract or ".com/" in abstract):
        return []
    found = []
    first = _URL_START.search(abstract)
    for match in _URL_IN_TEXT.finditer(abstract, first.start()) if first else ():
        url = web_url(_trimmed(match[0]))
        if not url or _HOSTS.get(host_of(url)) != "code" or url.rstrip("/").count("/") < 3:
            continue
        lead_in = _SENTENCE_END.split(abstract[max(0, match.start() - _LOOK_BACK) : match.start()])[-1]
        closes = len(abstract) - match.end() < 3 or not lead_in.strip()
        if (closes or _OWN_CODE.search(lead_in)) and not _OTHERS_CODE.search(lead_in):
            found.append(url)
    return found


def _trimmed(url: str) -> str:
    """Without the punctuation of the sentence round it."""
    if "(" not in url:
        url = url.partition(")")[0]
    return url.rstrip(".,;:!?'’。")
