"""Ways to record a decision in four languages, written without a look at the judge's table."""

import csv
import re

import pytest

from paperportal import load_listings

REFUSALS = """
Not this time| Regret| Unsuccessful| Turned down| Below the bar| Did not make the cut| Accept? No
Accepted: no| Not selected for presentation| Would accept if shortened
Accept -> Reject (after plagiarism check)| Accepted, then withdrawn by authors| Accepted elsewhere
Accepted in error| Acceptance revoked| Acceptance rescinded by chairs| Accept (overturned)
Accept - NOT| Accept / Reject| accept?| Un-accepted| Non-accept| Nearly accepted| Almost accept
Unacceptable| Poster (declined by authors)| Oral - cancelled| Poster - no show, remove from proceedings
Poster (do not publish)| Accepted but pulled| Accepted (embargoed, keep off the website)
Accept (authors opted out of the proceedings)| Accepted - dual submission, removed
Accept (was; now desk rejected)| Invite to resubmit next year| Revise and resubmit| Major revision
Out of scope| Over length| Duplicate of 41| Waitlist| Reserve list| Transferred to workshop
Redirect to journal| Borderline| Weak reject| Lean against| Pass| Nope| KO| ✗| ❌ Accept| -1| R&R| DQ
Spam| Test submission| Refusé| Non retenu| Pas accepté| Non accepté en l'état| Écarté par le comité
Avis défavorable| Hors sujet| Accepté puis retiré| Accepté (annulé)| Accepté - ne pas publier
Liste d'attente| À resoumettre| Irrecevable| Désistement| Poster refusé| Abgelehnt| Nicht angenommen
Leider nein| Zurückgezogen| Angenommen, aber zurückgezogen| Angenommen (storniert)
Angenommen - nicht veröffentlichen| Keine Annahme| Absage| Warteliste| Thema verfehlt| Vortrag entfällt
Poster abgesagt| Rechazado| No aceptado| Denegado| Desestimado| No apto| Aceptado y luego retirado
Aceptado (anulado)| Aceptado - no publicar| Fuera de alcance| Lista de espera| Póster descartado
No seleccionada| Aceptación revocada
"""
ACCEPTANCES = """
Accept| ACCEPTED| Accept (Oral)| Accept as poster| Accepted - camera-ready due 3 May
Accepted (visa letter sent)| Accepted with minor revisions| Accept: short paper| Oral| Spotlight
Poster| Accepted - awaiting copyright form| Accepté| Acceptée (communication orale)| Retenu| Angenommen
Angenommen (Vortrag)| Aceptado| Aceptada (póster)| Yes
"""


@pytest.mark.parametrize("header", ["Decision", "Status", "Result", "PC outcome"])
def test_only_the_acceptances_are_published(tmp_path, header):
    refusals, acceptances = (re.split(r"\| |\n", text.strip()) for text in (REFUSALS, ACCEPTANCES))
    wordings = {f"Counting Moss in Forest {n}": text for n, text in enumerate([*acceptances, *refusals])}
    with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ([title, "Ida Noor", text] for title, text in wordings.items())
        csv.writer(file).writerows([["Title", "Authors", header], *rows])
    [listing] = load_listings(tmp_path / "a.csv")
    assert [wordings[record.title] for record in listing.records] == acceptances
    assert len(listing.left_out) == len(refusals)
