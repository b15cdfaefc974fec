"""The table of fields: each attribute of `Work` is one row, which every stage reads.

A structured field is a tuple of frozen values, defined here as `Link` is. Its row names a cleaning, a merge
rule and a correction of its own; the JSON export and private renames find its parts by themselves.
"""
# ruff: noqa: RUF009

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self

from paperportal.model.rows import Row, row
from paperportal.model.slots import Slot

LinkKind = Literal[
    "pdf", "page", "doi", "arxiv", "openreview", "code", "data", "video", "slides", "poster", "supplement",
    "project", "source",
]  # fmt: skip
RevisionKind = Literal["version", "erratum", "retraction"]
WorkKind = Literal["", "conference", "article", "preprint", "book", "chapter", "thesis", "report", "other"]


@dataclass(frozen=True, slots=True)
class Name:
    """One spelling of a name. An organisation, or a person with one name, has only `family`."""

    given: str
    family: str  # with its particles: "van der Berg"
    suffix: str = ""  # "Jr.", "III"
    native: str = ""  # the same name in another script: "文博"
    explicit: bool = False  # the source said where the family name starts
    organisation: bool = False

    @property
    def full(self) -> str:
        """The name as it is shown, given name first."""
        text = f"{self.given} {self.family}" if self.given else self.family
        return f"{text} {self.suffix}" if self.suffix else text


@dataclass(frozen=True, slots=True)
class Author:
    """A name in its place on one work."""

    name: Name
    affiliations: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()  # "scheme:value", as "orcid:0000-…" or "openreview:~Ida_Noor1"; never an e-mail
    person: str = ""  # a Person's id; empty until the catalogue is built


@dataclass(frozen=True, slots=True)
class Link:
    """A place to go from a paper. Without `url` it only names a source, as pasted text does."""

    kind: LinkKind
    label: str
    url: str | None = None  # http(s) only


@dataclass(frozen=True, slots=True)
class Revision:
    """One event in a published paper's history. Version 1 is the paper as it first appeared."""

    kind: RevisionKind
    number: int  # among those of its kind, from 1
    date: str = ""
    reason: str = ""
    url: str = ""
    file: str = ""  # the name of one of the owner's files, in place of `url`
    removed: bool = False  # the owner has taken its file down


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """The public facts about a paper. Text is NFC Unicode; what is unknown is empty.

    Rows may be added anywhere but never reordered: the ledger's digests depend on their order.
    """

    # fmt: off
    title: str = row(  # plain, with $…$ maths
        "", "papertitle submissiontitle articletitle documenttitle itemtitle titleofpaper titleofthepaper"
        " fulltitle finaltitle camerareadytitle contributiontitle presentationtitle talktitle postertitle"
        " abstracttitle manuscripttitle papername titredelarticle titredupapier titredelacommunication"
        " titredelapublication title titles titre intitule titel titulo titolo tytul 标题 题目 タイトル name"
        " paper submission article nom", bibtex="title", ris="ti t1 ct", endnote="t", medline="ti bti",
        wos="ti", clean="composed", merge="title", correct="title", csv=True)
    title_inferred: bool = row(  # a working title drawn from the abstract
        False, "titleinferred", clean="flag", merge="title", correct=None, csv=True)
    authors: tuple[Author, ...] = row(
        (), "authorfullnames authornames authors author authorlist authorsnames authorname allauthors"
        " paperauthors listofauthors authorships authordetails authorsandaffiliations authorsaffiliations"
        " authorsandaffil authorstring speakersauthors auteurs auteur auteures auteurices autrices"
        " nomsdesauteurs listedesauteurs autoren autor autores autori autorzy 作者 著者 creators creator"
        " byline by writers contributors speakers speaker presenters presenter intervenants orateur",
        bibtex="author authors", ris="au a1", endnote="a", medline="fau au cn", wos="af au ca",
        clean="composed", merge="authors", correct="names", csv=True)
    authors_cut: bool = row(False, "authorscut", clean="flag", merge="authors", correct=None)  # by "et al."
    # Blank lines between paragraphs, $…$ and $$…$$ maths, *emphasis*, **strong**, `code` and [label](url).
    # Everything else is literal: there are no escapes, entities or tags.
    abstract: str = row(
        "", "finalabstract camerareadyabstract abstract abstractnote paperabstract abstracttext abstracts"
        " shortabstract englishabstract resume zusammenfassung kurzfassung resumen resumo riassunto 摘要"
        " summary description desc", bibtex="abstract", ris="ab n2", endnote="x", medline="ab", wos="ab",
        clean="composed", merge="abstract", correct="paragraphs", csv=True)
    abstract_cut: bool = row(False, "abstractcut", clean="flag", merge="abstract", correct=None)
    kind: WorkKind = row("", clean="composed", merge="edition", correct="kind", coded=True)
    thesis_type: str = row(  # "Master's thesis"; a thesis without one is cited as a doctorate
        "", "thesistype", merge="edition")
    year: int | None = row(
        None, "year publicationyear pubyear yearpublished conferenceyear annee anneedepublication jahr ano"
        " anno", bibtex="year", ris="py y1", endnote="d", wos="py", clean="composed", merge="date",
        correct="year", csv=True)
    date: str = row(  # "2025-10-06" or "2025-10"; empty when only the year is known
        "", "date publicationdate pubdate datepublished publisheddate publishdate publishedat issued"
        " published datedepublication datum fecha sessiondate presentationdate day jour", bibtex="date",
        ris="da", endnote="8", medline="dp", clean="composed", merge="date", correct="date", coded=True,
        csv=True)
    venue: str = row(  # as the source names it
        "", "venue eventtitle event conference conferencename conferencetitle conf meetingname journal"
        " journalname journaltitle journalbook revue colloque konferenz publicationvenue",
        bibtex="eventtitle journaltitle journal", medline="jt ta", wos="ct", merge="edition", csv=True)
    proceedings: str = row(  # the book's title, where the source gives it beside the venue
        "", "proceedings booktitle containertitle publicationtitle sourcetitle proceedingstitle publication"
        " publishedin actes", bibtex="booktitle", ris="t2 jf bt jo ja j2", endnote="j b", wos="so",
        merge="edition")
    series: str = row(
        "", "series collectiontitle seriestitle bookseriestitle", bibtex="series", ris="t3", endnote="s",
        wos="se", merge="edition", cited=True, csl="collection-title")
    publisher: str = row(
        "", "publisher editeur verlag", bibtex="publisher school institution organization", ris="pb",
        endnote="i", wos="pu", merge="edition", cited=True, csl="publisher")
    volume: str = row(
        "", "volume vol journalvolume", bibtex="volume", ris="vl", endnote="v", medline="vi", wos="vl",
        clean="number", merge="edition", cited=True, csl="volume", csv=True)
    number: str = row(
        "", "issue issuenumber journalissue number", bibtex="number issue", ris="is", endnote="n",
        medline="ip", wos="is", clean="number", merge="edition", cited=True, csl="issue", csv=True)
    pages: str = row(  # "12-34"
        "", "pages page pagerange pagenumbers seiten", bibtex="pages", endnote="p", medline="pg",
        clean="composed", merge="pages", correct="pages", cited=True, csl="page", csv=True)
    editors: tuple[Name, ...] = row(
        (), "editors editor", bibtex="editor", ris="ed a2", endnote="e", medline="fed", wos="be",
        clean="names", merge="edition", correct="names")
    license: str = row(  # as the source names it: "CC BY 4.0", or an address
        "", "license licence licenseurl licenceurl", bibtex="license licence", merge="edition")
    revisions: tuple[Revision, ...] = row((), "revisions", clean="revisions", correct=None)
    doi: str = row(  # bare and lower case
        "", "doi itemdoi doilink doiurl", bibtex="doi", ris="do di", endnote="r", wos="di", clean="composed",
        merge="doi", correct="doi", coded=True, cited=True, csl="DOI", csv=True)
    arxiv: str = row(  # bare, without version
        "", "arxiv arxivid arxivurl arxivlink", bibtex="arxiv arxivid", clean="composed", correct="arxiv",
        coded=True, csv=True)
    openreview: str = row(
        "", "openreview openreviewid openreviewurl openreviewlink forum forumid", bibtex="openreview",
        clean="composed", correct="openreview", coded=True)
    links: tuple[Link, ...] = row(
        (), "links urls extras eventmedia attachments liens", gathered=True, clean="composed", merge="links",
        correct="links", csv=True)
    keywords: tuple[str, ...] = row(
        (), "keywords keyword authorkeywords keyphrases tags manualtags motscles motcles motsclefs"
        " schlagworter palabrasclave 关键词 indexkeywords automatictags subjects categories",
        bibtex="keywords keyword", ris="kw", endnote="k", medline="ot mh", wos="de", clean="keywords",
        merge="union", correct="lines", csv=True)
    topic: str = row(  # levels joined by " > "
        "", "topic primarysubjectarea primaryarea subjectarea researcharea area submittedarea topics"
        " primarysubject subject category theme thematique sujet domaine", bibtex="topic", clean="topic",
        csv=True)
    track: str = row("", "track trackname volet", bibtex="track section", csv=True)
    decision: str = row(  # "Oral", "Spotlight", "Poster"; empty for a plain acceptance
        "", "decision finaldecision acceptancestatus acceptstatus decisionstatus acceptance acceptreject"
        " verdict decisionfinale entscheidung",
        bibtex="decision", gathered=True, clean="composed", merge="decision", csv=True)
    award: str = row("", "award awards prize prix distinction", bibtex="award", clean="award", csv=True)
    session: str = row(
        "", "session sessionname sessiontitle sessions seance sitzung sessionid",
        bibtex="session", clean="session", merge="slot", csv=True)
    start: str = row(  # ISO 8601 date and time; without an offset it is the venue's local time
        "", "start starttime startdatetime startsat begin time timeslot heure heurededebut horaire debut",
        clean="composed", merge="slot", correct="time", coded=True, csv=True)
    end: str = row(
        "", "end endtime enddatetime endsat heuredefin fin", clean="composed", merge="slot", correct="time",
        coded=True, csv=True)
    room: str = row("", "room roomname hall salle raum location lieu", bibtex="room", merge="slot", csv=True)
    board: str = row(
        "", "posterboard board boardnumber boardno posterboardnumber posterboardno posterposition"
        " posternumber posterno panneau", clean="board", merge="slot")
    slots: tuple[Slot, ...] = row(  # in time order; empty if the five fields above say all: see `all_slots`
        (), "slots", clean="composed", merge="slots", correct="slots")
    institutions: tuple[str, ...] = row(  # of the paper as a whole, where the source ties them to no author
        (), "institutions institution organizations organisations organization organisation etablissements"
        " etablissement", ris="ad", clean="composed", merge="union", correct="lines")
    research_groups: tuple[str, ...] = row(  # of the institute; by default those of the members who wrote it
        (), "researchgroups researchgroup", clean="keywords", merge="union", correct="lines")
    # fmt: on

    @property
    def own_slot(self) -> Slot:
        return Slot(self.session, self.start, self.end, self.room, self.board)

    @property
    def all_slots(self) -> tuple[Slot, ...]:
        if self.slots or not (self.session or self.start or self.room or self.board):
            return self.slots
        return (self.own_slot,)

    @property
    def sessions(self) -> tuple[str, ...]:
        return tuple(slot.session for slot in self.slots if slot.session) if self.slots else (self.session,)

    def with_slots(self, slots: tuple[Slot, ...], own: Slot) -> Self:
        """`own` gives the fields from `session` to `board`."""
        changes: dict[str, Any] = {**own.parts, "slots": () if slots == (own,) else slots}
        return replace(self, **changes)


FIELDS: dict[str, Row] = {field.name: field.metadata["row"] for field in fields(Work)}
