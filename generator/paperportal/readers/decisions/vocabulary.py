"""The judge's table, in folded words. A word that is missing here can only keep a paper out of the site."""

from __future__ import annotations

import re

from paperportal.model.reasons import Verdict
from paperportal.text.dates import WEEKDAYS
from paperportal.text.folding import words
from paperportal.text.lexicon import word_set

# Phrases that count as one word, so that their parts mean nothing alone.
_PHRASES = re.compile(
    r"\b(?:in press|to appear|a paraitre|sous presse|im druck|en prensa|ahead of print|online first|pre print"
    r"|camera ready|final version|non archival|late breaking|work in progress|poster session|best paper"
    r"|honou?rable mention|(?:under|in) (?:review|submission|revision|preparation)|wait(?:ing)? list(?:ed)?"
    r"|reserve list|liste d attente|lista de espera|no show|no decision|on hold|out of scope|turned down"
    r"|en attente|en cours|en revision|in begutachtung|as is|e mail"
    r"|(?:long|short) list|to be published|journal track|special issue)\b"
)
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


def spoken(text: str) -> list[str]:
    """The words of a value, a header or a key, as this table spells them."""
    plain = " ".join(words(_CAMEL_CASE.sub(" ", text)))
    return _PHRASES.sub(lambda phrase: phrase[0].replace(" ", ""), plain).split()


ACCEPTING = word_set(
    "accept accepted accepte acceptee acceptes acceptees accepter retenu retenue retenus retenues"
    " angenommen angenommene akzeptiert annehmen aceptado aceptada aceptados aceptar accettato accettata"
    " aceito aceita aprovado aprovada geaccepteerd"
)
# These accept a paper in a deciding field, but do not show that a field decides.
APPROVING = word_set(
    "acceptance acceptation annahme approved approve selected confirmed publish published publie publiee"
    " veroffentlicht erschienen publicado publicada aprobado aprobada inpress toappear aparaitre souspresse"
    " imdruck enprensa aheadofprint onlinefirst tobepublished forthcoming preprint prepublication"
    " cameraready finalversion presented favorable"
)
# The forms that a paper is accepted in, each under the form that it is a kind of.
FORMS = {
    word: form
    for form, names in {
        "oral": "oral orals orale talk talks expose vortrag ponencia plenary lightning",
        "spotlight": "spotlight spotlights highlight highlights notable top",
        "poster": "poster posters affiche postersession",
        "long": "long full regular",
        "short": "short court kurzbeitrag kurzvortrag lbr wip extended latebreaking workinprogress position",
        "other": "findings journaltrack demo demos demonstration main proceedings bestpaper award"
        " honorablemention honourablemention technical industry nonarchival archival",
    }.items()
    for word in names.split()
}
# Words that change nothing, whichever verdict they stand beside.
NEUTRAL = word_set(
    "a an the this as for with to in and is was has been be it paper papers submission submissions"
    " manuscript manuscripts article articles abstract abstracts contribution contributions presentation"
    " presentations publication conference track final finally list of un une le la l les de des du en pour"
    " comme est soumission soumissions communication als zur zum fur der die das beitrag beitrage el para"
    " como comunicacion articulo articulos trabajo trabajos"
)
NEGATING = word_set(
    "not no non never cannot can t don won unable without ne n pas sans nicht kein keine ohne nao sin niet"
)
# What a negation turns into a refusal, and what the header of a yes-or-no column may ask.
ADMITTING = ACCEPTING | word_set(
    "acceptance acceptable approved approve selected select selectionne selectionnee publish published"
    " publishable publication publier publie publiee public include included inclure keep show display"
    " visible veroffentlichen veroffentlicht publicar seleccionado admitido admis ausgewahlt successful"
)
AUXILIARY = word_set(
    "do does will could should must may we please yet ok recommended on website site web online"
)

# Refusals that mean the same wherever they stand alone: no subject or session is called so.
FIRM: dict[Verdict, frozenset[str]] = {
    "withdrawn": word_set(
        "withdrawn withdraw withdrew retracted cancelled canceled retire retiree retires retirees annule"
        " annulee zuruckgezogen zuruckgezogene abgesagt retirado retirada retirados cancelado cancelada"
        " ritirato noshow"
    ),
    "rejected": word_set(
        "reject rejects rejected deskreject deskrejected declined refused denied unaccepted unsuccessful"
        " turneddown rejete rejetee rejetes rejetees refuse refusee refuses refusees abgelehnt abgelehnte"
        " ablehnen rechazado rechazada rechazados rechazar denegado rifiutato respinto rejeitado afgewezen"
        " reprovado recusado"
    ),
    "undecided": word_set(
        "undecided nodecision underreview insubmission waitlist waitlisted waitinglist reservelist"
        " listedattente warteliste listadeespera inbegutachtung"
    ),
}
# And those that need a deciding field: a session may be on "Rejection", and its room "pending".
LOOSE: dict[Verdict, frozenset[str]] = {
    "withdrawn": word_set("withdrawal deleted removed desistement"),
    "rejected": word_set(
        "decline rejection rejections refusal refus rejet ablehnung absage rechazo outofscope defavorable"
    ),
    "undecided": word_set(
        "pending awaiting submitted soumis soumise eingereicht enviado draft reserve borderline maybe"
        " probably tbd tba onhold incomplete enattente encours enrevision inrevision underrevision"
        " inpreparation pendiente revise revision revisions resubmit active"
    ),
}
QUALIFYING = word_set("desk strong weak major minor decision")  # "Desk reject", "Awaiting decision"
# The header of a yes-or-no column in which a tick keeps the paper out.
BARRING = word_set(
    "hide hidden exclude excluded private confidential embargo embargoed optout drop dropped pulled remove"
    " removed omit omitted"
)
MONTHS = word_set("january february march april may june july august september october november december")

# A harmless remark on an acceptance is about one of these or a form, and its other words are routine.
REMARK_SUBJECTS = frozenset(WEEKDAYS) | word_set(
    "registration registered register inscription inscrit anmeldung registrierung registro inscripcion"
    " payment paid unpaid fee fees invoice invoiced paiement zahlung pago visa travel grant hotel attendance"
    " copyright licence license form forms agreement cameraready finalversion crc version copy fassung"
    " endfassung draft proof proofs pdf latex file files source sources slides video recording bio photo"
    " supplement supplementary appendix artifact artefact code doi orcid upload uploaded typo typos"
    " formatting format template title figure figures references pages page length session room slot board"
    " day morning afternoon min minutes remote"
    " remotely virtual virtually online onsite hybrid person presenter speaker notified notification email"
    " coauthor affiliation added hall zoom"
    " letter reminder confirmation revision revisions revised correction corrections changes edits comments"
    " modifications anderungen cambios correcciones shepherd shepherded shepherding rebuttal discussion"
    " round id award prize nominee nominated nomination candidate student asis unanimous unanimously"
    " excellent good great strong well written congratulations late specialissue distance distanciel"
)
ROUTINE = MONTHS | word_set(
    "pending awaiting awaited outstanding submitted received sent signed checked assigned scheduled updated"
    " fixed addressed verified due expected follow done ok complete completed missing late yet still now"
    " already new all both need needs needed required requested requests prefers preferred fix shorten"
    " shortened presenting present attend attending minor mineures kleinen menores small few some very moved"
    " changed swapped from upgraded downgraded converted instead also plus only author authors first second"
    " by at on after before via will invited contributed evaluated extended merged renamed"
    " enattente recue recu envoyee signee payee revisee finale corrigee"
    " avec ausstehend erhalten eingereicht bezahlt uberarbeitete mit con pendiente recibida revisada"
)
