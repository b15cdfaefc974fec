"""Small listings, and what the catalogue makes of a folder of them."""

from dataclasses import astuple

from paperportal.catalog.assembly import assemble
from paperportal.catalog.corrections.loading import load_corrections
from paperportal.catalog.ledger.file import load_ledger
from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings
from paperportal.settings import ListingSettings
from paperportal.site.exports.json_export import catalog_json
from tests.programme.meeting import FERNS, MOTHS, SECRET

PAPERS = f"""ID,Title,Authors,Decision
1,{MOTHS},Ida Noor; Kai Zhou,Accept
2,{FERNS},Lucia Prieto,Accept
3,{SECRET},Femke Berg,Reject
"""
TALK = ("Oral 1", "2026-07-07T13:30:00", "2026-07-07T14:00:00", "Great Hall", "")
POSTER = ("Posters", "2026-07-07T16:00:00", "2026-07-07T18:00:00", "Hall A", "101")
TWO_ROWS = f"""Title,Authors,Session,Date,Start time,End time,Room,Poster Board
{MOTHS},Ida Noor; Kai Zhou,Oral 1,2026-07-07,1:30,2:00 PM,Great Hall,
{MOTHS},Ida Noor; Kai Zhou,Posters,2026-07-07,4:00 PM,6:00 PM,Hall A,101
"""
BYLINES = f"""Title,Authors,Abstract
{MOTHS},Ida Noor; Kai Zhou; Inés Díaz,We count moths.
{FERNS},Lucia Prieto; Li Na,We shade ferns.
"""


class Reading:
    def __init__(self, folder, corrections="", **settings):
        report, file = Report(), folder.parent / f"{folder.name}.yml"
        file.write_text(corrections, "utf-8")
        listings = read_listings([folder], {"*": ListingSettings(**settings)}, None, report)
        edits, ledger = (
            load_corrections(file if corrections else None, "c.yml", report),
            load_ledger(None, ""),
        )
        self.catalog = assemble(listings, edits, ledger, report).catalog
        self.slots = {p.title: [astuple(slot) for slot in p.all_slots] for p in self.catalog.papers}
        self.events = [(e.kind, e.title, e.start[11:16], *e.speakers) for e in self.catalog.events]
        self.warnings = [(warning.code, warning.line) for warning in report.warnings]
        self.public = catalog_json(self.catalog, private=False)
