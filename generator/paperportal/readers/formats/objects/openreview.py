"""OpenReview notes, of version 1 and 2: submissions, and the reviews and decisions that reply to them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.entry import Entry
from paperportal.readers.formats.objects.dialects import add_decision, cited_venue
from paperportal.readers.values import items_of, text_of

_SITE = "https://openreview.net"
_NOT_ACCEPTED = re.compile(r"/((?:Desk_)?Rejected|Withdrawn|Retracted|Deleted)_?(?:Submission|Acceptance)?$")
_UNDER_REVIEW = re.compile(r"/(?:Blind_|Anonymous_)?Submission$|/Under_Review$|/Decision_Pending$")
_FORM = re.compile(
    r"[ ,(-]++(?:accept\w* )?\(?(?:oral|spotlight|poster|talk|(?:notable )?top \d|regular).*", re.IGNORECASE
)
_YEAR = re.compile(r"/((?:19|20)\d\d)(?:/|$)")
_FILES = ("pdf", "supplement", "slides", "poster", "video", "code")


def is_note(raw: Mapping[str, object]) -> bool:
    return "forum" in raw or "invitations" in raw or "invitation" in raw or "venueid" in raw


def decisions_by_forum(notes: Sequence[Mapping[str, object]]) -> dict[str, str]:
    """The decisions that stand in the file as notes of their own, or among a submission's replies."""
    decisions = {}
    for note in filter(is_note, notes):
        details = note.get("details")
        replies = [*_replies(details), *_replies(note)] if isinstance(details, dict) else _replies(note)
        for reply in [note, *replies] if _is_reply(note) else replies:
            content = reply.get("content", reply)
            if not isinstance(content, dict) or reply.get("ddate"):
                continue
            forum = text_of([reply.get("forum"), note.get("forum"), note.get("id")])
            if decision := text_of(content.get("decision")):
                decisions[forum] = decision
            elif re.search("Meta_Review|Decision", _invitations(reply)) and "recommendation" in content:
                decisions.setdefault(forum, text_of(content["recommendation"]))
    return decisions


def without_venue(notes: Sequence[Mapping[str, object]]) -> set[str]:
    """The ids of notes without a venue, where others sent to the same call have been given one."""
    placed = {_invitations(note) for note in notes if note.get("venueid") or note.get("venue")} - {""}
    if not placed:
        return set()
    bare = (note for note in notes if not any(map(note.get, ("venueid", "venue", "decision", "_bibtex"))))
    return {text_of(note.get("id")) for note in bare if _invitations(note) in placed}


def _replies(holder: Mapping[str, object]) -> list[dict[str, object]]:
    replies = [*items_of(holder.get("replies")), *items_of(holder.get("directReplies"))]
    return [reply for reply in replies if isinstance(reply, dict)]


def _invitations(note: Mapping[str, object]) -> str:
    return " ".join(map(text_of, items_of(note.get("invitations") or note.get("invitation"))))


def _is_reply(note: Mapping[str, object]) -> bool:
    forum, own = text_of(note.get("forum")), text_of(note.get("id"))
    elsewhere = (
        bool(forum and own)
        and "/" not in forum
        and forum != own
        and not note.keys() & {"authors", "author", "abstract"}
    )
    return bool(note.get("replyto")) or elsewhere


def adjust(entry: Entry, note: Mapping[str, object], decisions: Mapping[str, str]) -> None:
    fields = entry.fields
    if _is_reply(note):  # nothing of a review is kept, not even its title
        entry.fields = {"id": fields.get("id")}
        entry.left_out = Reason(Cause.NOT_A_PAPER, "a review, comment or decision")
        return
    forum = text_of([note.get("forum"), note.get("id")])
    fields.setdefault("openreview", forum)
    fields.pop("number", None)  # of the submission, not of an issue
    for name in _FILES:
        if (path := text_of(fields.get(name))).startswith(("/pdf", "/attachment")):
            fields[name] = _SITE + path
    venue, venue_id = text_of(fields.get("venue")), text_of(note.get("venueid"))
    if decision := _decision(note, venue, venue_id, decisions.get(forum, ""), bool(decisions)):
        add_decision(fields, decision)
    if form := _FORM.search(venue):
        fields["venue"], fields["presentation"] = venue[: form.start()], form[0]
    cited_venue(fields, text_of(note.get("_bibtex")))
    if year := _YEAR.search(venue_id or _invitations(note).partition("/-/")[0]):
        fields.setdefault("year", year[1])
    if "pdate" in note:
        fields.setdefault("date", note["pdate"])


def _decision(
    note: Mapping[str, object], venue: str, venue_id: str, decision: str, others_decided: bool
) -> str:
    if note.get("ddate"):
        return "deleted"
    for name in (venue_id, *_invitations(note).split()[:1]):
        if match := _NOT_ACCEPTED.search(name):
            return match[1].replace("_", " ")
    if re.search(r"withdrawn|rejected", venue, re.IGNORECASE):
        return venue
    if decision:
        return decision
    if re.search(r"\bsubmitted\b", venue, re.IGNORECASE):  # how a rejected paper is shown in public
        return "not accepted"
    if _UNDER_REVIEW.search(venue_id):
        return "undecided"
    if venue_id or venue:
        return "accepted"
    cited = text_of(note.get("_bibtex")).lstrip().lower()
    if cited.startswith("@misc"):  # version 1 cites only accepted papers as @inproceedings
        return "not accepted"
    under_review = others_decided or "under review" in cited or "anonymous" in cited[:40]
    return "undecided" if under_review and "decision" not in note else ""
