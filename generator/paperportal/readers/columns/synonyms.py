"""What sources call our fields. A key or column that is not named here is never read, so never published."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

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
    """From each field's names, the best first: "Paper Title" says more than "Title"."""
    return {key: (field, rank) for field, keys in names.items() for rank, key in enumerate(keys.split())}


GENERAL = ranked(
    {
        "id": "paperid submissionid submissionno submissionnumber paperno papernumber id pid uid eventid"
        " abstractid articleid no nr num numero identifiant citationkey bibkey key pmid eid",
        "title": "papertitle submissiontitle articletitle documenttitle itemtitle titleofpaper"
        " titleofthepaper fulltitle finaltitle camerareadytitle contributiontitle presentationtitle talktitle"
        " postertitle abstracttitle manuscripttitle papername titredelarticle titredupapier"
        " titredelacommunication titredelapublication title titles titre intitule"
        " titel titulo titolo tytul 标题 题目 タイトル"
        " name paper submission article nom",
        "title_inferred": "titleinferred",
        "authors": "authorfullnames authornames authors author authorlist authorsnames authorname allauthors"
        " paperauthors listofauthors authorships authordetails authorsandaffiliations authorsaffiliations"
        " authorsandaffil"
        " authorstring speakersauthors auteurs auteur auteures auteurices autrices nomsdesauteurs"
        " listedesauteurs autoren autor autores autori autorzy 作者 著者 creators creator byline by writers"
        " contributors speakers speaker presenters presenter intervenants orateur",
        "authors_cut": "authorscut",
        "affiliations": "affiliations affiliation authoraffiliations authoraffiliation aff",
        "institutions": "institutions institution organizations organisations organization organisation"
        " etablissements etablissement",
        "author_ids": "authorids orcids orcid authororcids",
        "editors": "editors editor",
        "abstract": "finalabstract camerareadyabstract abstract abstractnote paperabstract abstracttext"
        " abstracts shortabstract englishabstract resume zusammenfassung"
        " kurzfassung resumen resumo riassunto 摘要 summary description",
        "abstract_cut": "abstractcut",
        "type": "itemtype eventtype entrytype documenttype publicationtype type genre kind papertype"
        " submissiontype contributiontype contenttype typededocument",
        "year": "year publicationyear pubyear yearpublished conferenceyear annee anneedepublication jahr ano"
        " anno",
        "month": "month mois",
        "date": "date publicationdate pubdate datepublished publisheddate publishdate publishedat issued"
        " published datedepublication datum fecha sessiondate presentationdate day jour",
        "venue": "venue eventtitle event conference conferencename conferencetitle conf meetingname journal"
        " journalname journaltitle journalbook revue colloque konferenz publicationvenue",
        "proceedings": "proceedings booktitle containertitle publicationtitle sourcetitle proceedingstitle"
        " publication publishedin actes",
        "series": "series collectiontitle seriestitle bookseriestitle",
        "publisher": "publisher editeur verlag",
        "volume": "volume vol journalvolume",
        "number": "issue issuenumber journalissue number",
        "pages": "pages page pagerange pagenumbers seiten",
        "first_page": "firstpage startpage pagestart",
        "last_page": "lastpage endpage pageend",
        "doi": "doi itemdoi doilink doiurl",
        "arxiv": "arxiv arxivid arxivurl arxivlink",
        "openreview": "openreview openreviewid openreviewurl openreviewlink forum forumid",
        "page": "url link virtualsiteurl paperurl paperlink site ee href lien landingpage htmlurl permalink"
        " proceedingsurl",
        "pdf": "pdf pdfurl pdflink urlpdf paperpdf paperpdfurl lienpdf openaccesspdf",
        "code": "code codeurl codelink urlcode github githuburl software repository repo sourcecode",
        "data": "dataset dataurl dataseturl urldataset data donnees",
        "video": "video videourl videolink urlvideo youtube recording fullpresentationvideo spotlightvideo",
        "slides": "slides slidesurl slideslink urlslides diapositives",
        "poster": "poster posterurl posterlink urlposter affiche",
        "supplement": "supplement supplementary supplementarymaterial supp appendix",
        "project": "project projectpage projecturl urlproject website demo",
        "links": "links urls extras eventmedia attachments liens",
        "keywords": "keywords keyword authorkeywords keyphrases tags manualtags motscles motcles motsclefs"
        " schlagworter palabrasclave 关键词 indexkeywords automatictags subjects categories",
        "topic": "topic primarysubjectarea primaryarea subjectarea researcharea area submittedarea topics"
        " primarysubject subject category theme thematique sujet domaine",
        "track": "track trackname volet",
        "decision": "decision finaldecision status paperstatus submissionstatus acceptancestatus acceptstatus"
        " decisionstatus acceptance acceptreject outcome verdict statut etat "
        " decisionfinale entscheidung",
        "accepted": "accepted isaccepted accept accepte acceptee retenu",
        "withdrawn": "withdrawn iswithdrawn deleted isdeleted retire",
        "rejected": "rejected isrejected deskrejected deskreject refuse",
        "presentation": "presentationtype presentation presentationformat format oral spotlight",
        "award": "award awards prize prix distinction",
        "session": "session sessionname sessiontitle sessions postersession seance sitzung sessionid",
        "start": "start starttime startdatetime startsat begin time timeslot heure heurededebut horaire"
        " debut",
        "end": "end endtime enddatetime endsat heuredefin fin",
        "room": "room roomname hall salle raum location lieu",
    }
)

# Names with other meanings elsewhere. They count only where the field has no better name...
LAST_RESORTS = frozenset(
    {"name", "paper", "submission", "article", "nom", "summary", "description", "contributors", "key"}
    | {"speakers", "speaker", "presenters", "presenter", "categories", "subjects", "category"}
)
# ...or only beside one of these fields: the "Location" of a book is a city, its "Number" an issue.
NEEDS_COMPANY = {
    "location": ("session", "start"),
    "lieu": ("session", "start"),
    "number": ("volume", "venue", "proceedings"),
    "name": ("authors", "abstract"),
    "nom": ("authors", "abstract"),
    "paper": ("authors", "abstract"),
    "submission": ("authors", "abstract"),
    "article": ("authors", "abstract"),
    "summary": ("title",),
    "description": ("title",),
}

# Columns for the authors after the first, and those that may then name the first, the best first.
CO_AUTHORS = frozenset({"coauthors", "coauthor", "coauteurs", "otherauthors", "additionalauthors"})
LEAD_AUTHORS = (
    "primaryauthor", "presentingauthor", "correspondingauthor", "submittingauthor", "contactauthor",
    "submitter", "submittedby", "yourname", "fullname", "name", "nom",
)  # fmt: skip

# Beside these, a "Summary" is a reviewer's.
SIGNS_OF_A_REVIEW = frozenset({"reviewer", "review", "score", "rating", "confidence", "strengths"})

# The two-letter headers of Web of Science.
FIELD_TAGS = ranked(
    {
        "id": "ut", "title": "ti", "authors": "af au ca", "editors": "be", "abstract": "ab", "type": "dt",
        "year": "py", "month": "pd", "venue": "ct", "proceedings": "so", "series": "se", "publisher": "pu",
        "volume": "vl", "number": "is", "first_page": "bp", "last_page": "ep", "doi": "di", "keywords": "de",
    }
)  # fmt: skip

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

FIELDS = tuple(dict.fromkeys(field for field, _ in GENERAL.values()))
