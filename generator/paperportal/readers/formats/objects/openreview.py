"""OpenReview notes, of version 1 and 2: submissions, and the reviews and decisions that reply to them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from paperportal.model.reasons import Cause, Reason
from paperportal.readers.columns.synonyms import key_of
from paperportal.readers.entry import Entry, add_decision
from paperportal.readers.formats.objects.dialects import cited_venue
from paperportal.readers.values import items_of, text_of

_SITE = "https://openreview.net"
# The stages that venues have by default, for notes that were saved without their venue's own id.
_USUAL_STAGE = re.compile(
    r"/(?:Conference/(?=[^/]++$)|(?=(?:\w+_)?Submission$|(?:Desk_)?Rejected|Withdrawn|Retracted|Deleted"
    r"|Submitted$|Under_Review$|Decision_Pending$|Assign(?:ed|ing)_AE$))"
)
_REFUSING_STAGE = re.compile(r"(?:Desk_)?Rejected|Withdrawn|Retracted|Deleted")
_IMPORTED = ("dblp.org/", "openreview.net/")  # the records of profiles, which were published elsewhere
# The decision's words, run together, follow the venue's short name: "MOSS 2026 BestPaper".
_AFTER_NAME = re.compile(r"(?P<name>.*(?:19|20)\d\d|\S+) (?P<words>[A-Za-z]+)")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])")
_AWARD = re.compile(r"\b(?:best|outstanding|award|honou?rable)\b", re.IGNORECASE)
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
    if venue and not venue_id.lower().startswith(_IMPORTED):
        fields.update(_venue_and_form(venue, venue_id))
    cited_venue(fields, text_of(note.get("_bibtex")))
    if year := _YEAR.search(venue_id or _invitations(note).partition("/-/")[0]):
        fields.setdefault("year", year[1])
    if "pdate" in note:
        fields.setdefault("date", note["pdate"])


def _venue_and_form(venue: str, venue_id: str) -> dict[str, str]:
    venue = venue.removeprefix("Accepted by ")  # as a journal words it
    if form := _FORM.search(venue):
        return {"venue": venue[: form.start()], "presentation": form[0]}
    parts, known = _AFTER_NAME.fullmatch(venue), key_of(venue_id)
    # In "ICML 2024 AI4Science" the last word is the venue's own, and so stands in its id.
    if not parts or not known or key_of(parts["words"]) in known:
        return {"venue": venue}
    if not (parts["name"][-4:].isdigit() or key_of(parts["name"]) in known):
        return {"venue": venue}
    words = _BETWEEN_WORDS.sub(" ", parts["words"])
    return {"venue": parts["name"], "award" if _AWARD.search(words) else "presentation": words}


def _stage(note: Mapping[str, object], venue_id: str) -> str:
    """An accepted paper's `venueid` is the venue's id. Any other's adds a name that the venue chose."""
    own_id = text_of(note.get("domain")) or _invitations(note).partition("/-/")[0]
    if venue_id == own_id or venue_id.lower().startswith(_IMPORTED):
        return ""
    if own_id and venue_id.startswith(f"{own_id}/"):
        return venue_id.removeprefix(f"{own_id}/")
    return venue_id[usual.end() :] if (usual := _USUAL_STAGE.search(venue_id)) else ""


def _decision(
    note: Mapping[str, object], venue: str, venue_id: str, decision: str, others_decided: bool
) -> str:
    if note.get("ddate"):
        return "deleted"
    stage = _stage(note, venue_id)
    # Version 1 moves a note to an invitation such as "…/-/Withdrawn_Submission".
    for name in (stage, _invitations(note).partition(" ")[0].rpartition("/")[2]):
        if match := _REFUSING_STAGE.match(name):
            return match[0].replace("_", " ")
    if re.search(r"withdrawn|rejected", venue, re.IGNORECASE):
        return venue
    if decision:
        return decision
    if re.search(r"\bsubmitted\b", venue, re.IGNORECASE):  # how a rejected paper is shown in public
        return "not accepted"
    if stage:
        return "undecided"
    if venue_id or venue:
        return "accepted"
    cited = text_of(note.get("_bibtex")).lstrip().lower()
    if cited.startswith("@misc"):  # version 1 cites only accepted papers as @inproceedings
        return "not accepted"
    under_review = others_decided or "under review" in cited or "anonymous" in cited[:40]
    return "undecided" if under_review and "decision" not in note else ""
