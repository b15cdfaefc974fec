"""A paper of Semantic Scholar's Graph API, which holds only the fields that were asked for."""

from __future__ import annotations

from paperportal.readers.entry import Entry, RawAuthor
from paperportal.readers.formats.titles import without_stamp
from paperportal.readers.nested import Json, given, objects_at, text_at
from paperportal.readers.values import items_of

# In this order, since a conference's paper is often typed as an article as well.
_KINDS = {"Conference": "conference", "JournalArticle": "article", "BookSection": "chapter", "Book": "book"}


def is_work(work: Json) -> bool:
    """Some conferences' own files have a `paperId` too, but it is no hash."""
    if "paperId" not in work or "title" not in work:
        return False
    return "externalIds" in work or work["paperId"] is None or len(text_at(work, "paperId")) == 40


def error(reply: Json) -> str:
    """Its gateway's refusals. Its own, `{"error": …}`, have OpenAlex's shape."""
    return text_at(reply, "message") if reply.keys() <= {"message", "code"} else ""


def read_work(work: Json, line: int) -> Entry:
    title, stamp = without_stamp(text_at(work, "title"))
    types, arxiv = items_of(work.get("publicationTypes")), text_at(work, "externalIds", "ArXiv")
    venue = text_at(work, "venue") or text_at(work, "publicationVenue") or text_at(work, "journal")
    volume = text_at(work, "journal", "volume")
    fields = given(
        id=text_at(work, "paperId"),
        title=title,
        authors=[_author(one) for one in objects_at(work, "authors")],
        abstract=text_at(work, "abstract"),
        kind=next((kind for name, kind in _KINDS.items() if name in types), ""),
        venue=venue,
        volume="" if volume.startswith("abs/") else volume,
        pages=text_at(work, "journal", "pages"),
        year=work.get("year"),
        # The date is often the preprint's, and the year the publication's.
        date=date if (date := text_at(work, "publicationDate")).startswith(text_at(work, "year")) else "",
        doi=text_at(work, "externalIds", "DOI"),
        arxiv=arxiv,
        pdf=text_at(work, "openAccessPdf", "url"),
        page=text_at(work, "url"),
    )
    return Entry(line, fields, status=stamp)


def _author(author: Json) -> RawAuthor:
    number = text_at(author, "authorId")
    return RawAuthor(name=text_at(author, "name"), ids=(number and f"semanticscholar:{number}",))
