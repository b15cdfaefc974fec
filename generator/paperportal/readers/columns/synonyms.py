"""What sources call our fields. A key or column that is not named here is never read, so never published."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from paperportal.model import FIELDS, LinkKind
from paperportal.model.rows import Row
from paperportal.text.cleaning import clean_line
from paperportal.text.folding import words

Synonyms = Mapping[str, tuple[str, int]]  # a source's name, as `key_of` gives it, to our field and a rank

_REMARK = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_NUMBER_SIGN = re.compile(r"#|№|\bn[°º]", re.IGNORECASE)


@functools.lru_cache(maxsize=4096)
def key_of(header: str) -> str:
    """ "Paper Title", "paper_title" and "paperTitle (final)" are one name."""
    header = _NUMBER_SIGN.sub(" no ", clean_line(header))
    return "".join(words(_REMARK.sub(" ", header)) or words(header))


def ranked(names: Mapping[str, str]) -> Synonyms:
    """From each field's names, separated by spaces, the best first."""
    return {key: (field, rank) for field, keys in names.items() for rank, key in enumerate(keys.split())}


# fmt: off
# Inputs that are no field of a work, but that one is composed from. Only the columns for reading count.
LINK_INPUTS: dict[LinkKind, Row] = {
    "pdf": Row("pdf pdfurl pdflink urlpdf paperpdf paperpdfurl lienpdf openaccesspdf", bibtex="pdf urlpdf",
        ris="l1"),
    "page": Row("url link virtualsiteurl paperurl paperlink site ee href lien landingpage htmlurl permalink"
        " proceedingsurl", bibtex="url ee html", ris="ur l2 lk", endnote="u", gathered=True),
    "code": Row("code codeurl codelink urlcode github githuburl software repository repo sourcecode",
        bibtex="code software github"),
    "data": Row("dataset dataurl dataseturl urldataset data donnees", bibtex="data dataset"),
    "video": Row("video videourl videolink urlvideo youtube recording fullpresentationvideo spotlightvideo",
        bibtex="video", gathered=True),
    "slides": Row("slides slidesurl slideslink urlslides diapositives", bibtex="slides"),
    "poster": Row("poster posterurl posterlink urlposter affiche", bibtex="poster"),
    "supplement": Row("supplement supplementary supplementarymaterial supp appendix",
        bibtex="supp supplementary"),
    "project": Row("project projectpage projecturl urlproject website demo",
        bibtex="website project projectpage projecturl"),
}
_OTHER_INPUTS = {
    "id": Row("paperid submissionid submissionno submissionnumber paperno papernumber id pid uid eventid"
        " abstractid articleid no nr num numero identifiant citationkey bibkey key pmid eid", ris="id",
        endnote="f", medline="pmid", wos="ut"),
    "type": Row("itemtype eventtype entrytype documenttype publicationtype type genre kind papertype"
        " submissiontype contributiontype contenttype typededocument", ris="ty", endnote="0", medline="pt",
        wos="dt", gathered=True),
    "affiliations": Row("affiliations affiliation authoraffiliations authoraffiliation aff",
        bibtex="affiliations"),
    "author_ids": Row("authorids orcids orcid authororcids"),
    "in_volume": Row("involume volumeid"),
    "file": Row("file filename pdffile pdffilename paperfile camerareadyfile fichier"),
    "former_address": Row("formeraddress formeraddresses formerurl oldurl oldaddress redirectfrom"
        " ancienneadresse", gathered=True),
    "month": Row("month mois", bibtex="month", wos="pd"),
    "first_page": Row("firstpage startpage pagestart", ris="sp", wos="bp"),
    "last_page": Row("lastpage endpage pageend", ris="ep", wos="ep"),
    # Words for a decision that also head a bibliography's "in press" and a chair's "paid".
    "stage": Row("status paperstatus submissionstatus outcome statut etat estado stato", gathered=True),
    "accepted": Row("accepted isaccepted accept accepte acceptee retenu", gathered=True),
    "withdrawn": Row("withdrawn iswithdrawn deleted isdeleted retire", gathered=True),
    "rejected": Row("rejected isrejected deskrejected deskreject refuse", gathered=True),
    "presentation": Row("presentationtype presentation presentationformat format oral spotlight"),
    "chairs": Row("sessionchair sessionchairs chair chairs moderator presidentdeseance"),
}
# One row may give a talk and a poster in columns of their own: "Oral session", "Poster time".
SLOT_FORMS = {"talk": "talk oral", "poster": "poster"}
_SLOT_PARTS = {
    "session": "session", "date": "date day", "start": "start starttime time", "end": "end endtime",
    "room": "room location",
}
SLOT_COLUMNS = {
    f"{form}_{part}": Row(" ".join(first + last for first in firsts.split() for last in lasts.split()))
    for form, firsts in SLOT_FORMS.items() for part, lasts in _SLOT_PARTS.items()
}
# fmt: on
# The inputs that say whether a paper was accepted.
DECIDING = ("decision", "stage", "accepted", "rejected", "withdrawn")
SET_COLUMNS = "To change that, set 'columns' for this listing in mkdocs.yml."  # the remedy for a guess

# All that a listing can give, and so all that the settings `columns` and `defaults` may name.
INPUTS: dict[str, Row] = {
    name: row
    for table in (FIELDS, LINK_INPUTS, _OTHER_INPUTS, SLOT_COLUMNS)
    for name, row in table.items()
    if row.headers
}
GENERAL = ranked({name: row.headers for name, row in INPUTS.items()})
FIELD_TAGS = ranked({name: row.wos for name, row in INPUTS.items()})  # Web of Science's two-letter headers

# Names with other meanings elsewhere. They count only where the field has no better name...
AMBIGUOUS_HEADERS = frozenset(
    {"name", "paper", "submission", "article", "nom", "summary", "description", "contributors", "key"}
    | {"speakers", "speaker", "presenters", "presenter", "categories", "subjects", "category", "desc"}
)
# ...or only beside one of these fields: the "Location" of a book is a city, its "Number" an issue.
ONLY_BESIDE = {
    "location": ("session", "start", "poster_session"),
    "chair": ("start",),
    "chairs": ("start",),
    "lieu": ("session", "start", "poster_session"),
    "number": ("volume", "venue", "proceedings"),
    "name": ("authors", "abstract"),
    "nom": ("authors", "abstract"),
    "paper": ("authors", "abstract"),
    "submission": ("authors", "abstract"),
    "article": ("authors", "abstract"),
    "summary": ("title",),
    "description": ("title",),
    "desc": ("start",),
}

# Columns for the authors after the first, and those that may then name the first, the best first.
CO_AUTHORS = frozenset({"coauthors", "coauthor", "coauteurs", "otherauthors", "additionalauthors"})
LEAD_AUTHORS = (
    "primaryauthor", "presentingauthor", "correspondingauthor", "submittingauthor", "contactauthor",
    "submitter", "submittedby", "yourname", "fullname", "name", "nom",
)  # fmt: skip

# These mean both "abstract" and "summary", so they are in doubt only after a column of reviews.
FOREIGN_SUMMARIES = frozenset({"resume", "zusammenfassung", "resumen", "resumo", "riassunto"})
# Beside a header that holds one of these, a "Summary" may be the reviewers'.
REVIEW_HEADER = re.compile(
    r"(?<!peer)(?<!p)review(?!ed)|referee|score|^rating|confidence|strengths|weaknesses|recommendation|gutacht"
    r"|relect|revisor|evaluat"
)

# The parts of one author, as an object's keys or as the columns "Author 2 Last Name".
PERSON = ranked(
    {
        "name": "name fullname displayname authorname literal text nomcomplet",
        "given": "given givenname givennames first firstname firstnames forename forenames prenom vorname",
        "middle": "middle middlename middleinitial",
        "particle": "droppingparticle nondroppingparticle prefix von",
        "family": "family familyname last lastname surname nom nomdefamille nachname",
        "suffix": "suffix",
        "affiliations": "affiliations affiliation institution institutions organization organisation aff"
        " company university etablissement",
        "ids": "orcid orcidid openreview openreviewid username profile dblp dblpid ids id",
    }
)
