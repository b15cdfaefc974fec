"""Gives each entry of a listing its fate, from everything that the listing says about it.

A deciding field must accept a paper, or the paper stays out. Any other place can only refuse it.
"""

from __future__ import annotations

import functools
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from paperportal.diagnostics import Report
from paperportal.messages import first_few
from paperportal.model.reasons import Fate, Verdict
from paperportal.readers.columns.synonyms import SET_COLUMNS, key_of
from paperportal.readers.decisions import columns
from paperportal.readers.decisions.labels import label_verdict, name_verdict, venue_verdict
from paperportal.readers.decisions.marks import without_mark
from paperportal.readers.decisions.subjects import is_opinion, is_other_matter
from paperportal.readers.decisions.wording import REFUSALS, answer_of, is_refusal, says_accept, verdict_of
from paperportal.readers.entry import Entry
from paperportal.readers.values import flag_of, is_blank, items_of, text_of
from paperportal.settings import ListingSettings
from paperportal.text.cleaning import clean_line
from paperportal.text.emails import scrub_emails

_Said = tuple[Verdict, str]  # a verdict, and the words that gave it
_Cells = Mapping[str, str]

_GRAVEST_FIRST: tuple[Verdict, ...] = ("withdrawn", "rejected", "unknown", "undecided", "accepted")
_FORM_FIELDS = ("type", "presentation")
_PLACE_FIELDS = ("session", "track", "room", "topic", "award", "start", "date", "abstract", "authors")
_LABEL_FIELDS = (*_FORM_FIELDS, *_PLACE_FIELDS)
_SIGNS_OF_PUBLICATION = ("session", "start", "doi", "pages")
_LONGEST_LABEL = 90
_SHOWN_VALUES = 40
_NAME_THE_COLUMN = (
    "If it does not decide, name the column that does under columns: {decision: …} for this listing in"
    " mkdocs.yml, or [] for none."
)


def stated_decisions(fields: Mapping[str, object], stage: bool = True) -> list[str]:
    """What the fields that are known to decide say, ticks put into words."""
    names = ("decision", "accepted", "stage") if stage else ("decision", "accepted")
    said = [text for name in names if name in fields for text in _texts(fields[name])]
    for word in ("withdrawn", "rejected"):
        if word in fields and any(flag_of(text) is not False for text in _texts(fields[word])):
            said.append(word)
    return said


def _texts(value: object) -> Iterator[str]:
    for item in items_of(value):
        if isinstance(item, tuple):  # a presentation comes paired with its column's name
            yield from _texts(item[-1])
        elif isinstance(item, dict) and not text_of(item):
            cells = [text for _, text in columns.cells_of(item)]
            worded = [text for text in cells if verdict_of(text) != "unknown" and not text.isdigit()]
            yield from worded or cells[:1]
        elif isinstance(item, bool):
            yield "yes" if item else "no"
        elif not is_blank(item) and (text := text_of(item).strip()):
            yield text


def is_chosen(value: str, settings: ListingSettings) -> bool:
    """Whether the owner's `accept` names a value."""
    return _key(value) in map(_key, settings.accept)


def judge(
    entries: Sequence[Entry], names: Sequence[str], file: str, settings: ListingSettings, report: Report
) -> list[Fate]:
    """`names` are those of the file and its folders, where they may say something of every entry."""
    # An owner who names the deciding column has said that no other one decides.
    cells = [{} if "decision" in settings.columns else dict(columns.cells_of(e.unread)) for e in entries]
    listing = _Listing.of(entries, cells, names, settings)
    if listing.column:
        report.note("columns", f"decision from {listing.column}", SET_COLUMNS, file)
    fates = [listing.fate(entry, own) for entry, own in zip(entries, cells, strict=True)]
    for name, lines in listing.doubts.items():
        message = f"the column '{name}' is not read, but seems to turn papers down ({len(lines)})"
        remedy = f"If it does, set columns: {{decision: {name!r}}} for this listing. {_NAME_THE_COLUMN}"
        report.warn("unread-decisions", message, remedy, file, lines[0])
    for name, lines in listing.overruled.items():
        message = f"the column '{name}' turns down accepted papers ({len(lines)}), so they are left out"
        report.warn("decision-conflict", message, _NAME_THE_COLUMN, file, lines[0])
    _report_unknown(entries, fates, file, report)
    return fates


def _report_unknown(entries: Sequence[Entry], fates: Sequence[Fate], file: str, report: Report) -> None:
    pairs = zip(entries, fates, strict=True)
    unknown = [
        (entry.line, fate.words) for entry, fate in pairs if fate.verdict == "unknown" and not entry.left_out
    ]
    if not unknown:
        return
    counts = Counter(words for _, words in unknown)
    shown = counts.most_common(_SHOWN_VALUES)
    listed = first_few([f"'{words}' ({count:,})" for words, count in counts.most_common()], _SHOWN_VALUES)
    values = json.dumps([words for words, _ in shown], ensure_ascii=False)
    remedy = (
        "Keep those that mean accepted in this setting, and give it to the plugin in mkdocs.yml:"
        f" listings: {{{json.dumps(file.rpartition('/')[2], ensure_ascii=False)}: {{accept: {values}}}}}"
    )
    message = f"papers whose decision is not understood are left out: {listed}"
    report.warn("unknown-decision", message, remedy, file, unknown[0][0])


@dataclass(slots=True)
class _Listing:
    """What the entries of one listing show together, by which each is read."""

    accept: frozenset[str]
    column: str = ""  # the unread column that decides, where no field does
    deciding_fields: tuple[str, ...] = ()  # a type or a track that holds decisions
    questions: dict[str, columns.Question] = field(default_factory=dict)
    telling: frozenset[str] = frozenset()  # the unread columns in which some cell may refuse
    stage_decides: bool = True
    stage_holds_decisions: bool = False  # and not only the state of the paperwork
    blank_is_undecided: bool = False
    named: Sequence[_Said] = ()
    doubts: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    overruled: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def of(
        cls,
        entries: Sequence[Entry],
        cells: Sequence[_Cells],
        names: Sequence[str],
        settings: ListingSettings,
    ) -> _Listing:
        self = cls(frozenset(map(_key, settings.accept)))
        values: dict[str, Counter[str]] = defaultdict(Counter)
        for own in cells:
            for name, text in own.items():
                values[name][text] += 1
        stages, decided = (
            _values(entries, "stage"),
            _values(entries, "decision") + _values(entries, "accepted"),
        )
        cited = _is_bibliography(entries)
        # A bibliography's status is "read" or "open access" as often as "in press".
        self.stage_decides = not cited or any(verdict_of(v) == "rejected" and len(v) > 3 for v in stages)
        self.stage_holds_decisions = self.stage_decides and any(map(says_accept, stages))
        if not decided:
            eligible = {n: v for n, v in values.items() if not cited or any(map(_is_worded_refusal, v))}
            self.column = columns.deciding_column(eligible, len(entries))
            if not (self.column or stages or "decision" in settings.columns):
                self.deciding_fields = tuple(_deciding_fields(entries))
        for name, said in values.items():
            question = columns.question_of(name)
            # In a bibliography "selected" marks the few that a home page shows.
            answers = (flag_of(value) is not None or answer_of(value) for value in said)
            if question == "bars" or (question and not cited and any(answers)):
                self.questions[name] = question
        self.telling = frozenset(
            name
            for name, said in values.items()
            if name != self.column
            and name not in self.questions
            and any(_may_refuse(name, v, cited) for v in said)
        )
        stated = [*decided, *(stages if self.stage_decides else ()), *values.get(self.column, ())]
        stated += [value for name in self.deciding_fields for value in _values(entries, name)]
        verdicts = set(map(verdict_of, stated))
        self.blank_is_undecided = {"accepted", "rejected"} <= verdicts or any(
            says_accept(value) or flag_of(value) or _key(value) in self.accept for value in stated
        )
        self.named = [(name_verdict(name), name) for name in names if _key(name) not in self.accept]
        if any(entry.status for entry in entries):  # an index says itself which works were taken back
            self.named = [pair for pair in self.named if pair[0] != "withdrawn"]
        return self

    def fate(self, entry: Entry, cells: _Cells) -> Fate:
        fields = entry.fields
        stated = stated_decisions(fields, stage=False)
        stated += [cells[self.column]] if self.column in cells else []
        stated += [text for name in self.deciding_fields for text in _texts(fields.get(name))]
        stages = list(_texts(fields["stage"])) if "stage" in fields else []
        if self.stage_decides and not stated:  # beside a decision, a status is that of the paperwork
            stated, stages = stages, []
        said: list[_Said] = [(self._verdict(text), text) for text in stated]
        if self.stage_holds_decisions:
            said += [(verdict, text) for text in stages if (verdict := self._verdict(text)) != "undecided"]
        # The header "Published" gives a date, or else a yes or a no, as in a site generator's data.
        date = fields.get("date")
        if date is False or (
            self.stage_decides and isinstance(date, str) and date.isalpha() and flag_of(date) is False
        ):
            said.append(("rejected", "published: no"))
        said += self._answers(cells)
        accepted = bool(said) and all(verdict == "accepted" for verdict, _ in said)
        beside = [
            *_labels(fields, self.deciding_fields),
            *((refusal, text) for text in stages if (refusal := venue_verdict(text))),
            *self._remarks(entry, cells, accepted),
            *(pair for pair in self.named if pair[0] not in ("accepted", "unknown")),
        ]
        # "Under review" beside an acceptance is only out of date.
        said += [
            (verdict, text)
            for verdict, text in beside
            if (verdict in REFUSALS or not accepted) and _key(text) not in self.accept
        ]
        asked = self.column or self.deciding_fields or "decision" in fields or "accepted" in fields
        asked = asked or (self.stage_decides and "stage" in fields)
        if (
            not stated
            and asked
            and self.blank_is_undecided
            and not any(map(fields.get, _SIGNS_OF_PUBLICATION))
        ):
            said.append(("undecided", ""))
        if not said:
            return _UNSTATED
        verdict, words = min(said, key=lambda pair: _GRAVEST_FIRST.index(pair[0]))
        if verdict == "accepted":
            return _accepted(words, tuple(stated or stages))
        venue, year = scrub_emails(text_of(fields.get("venue"))), text_of(fields.get("year"))[:4]
        return Fate(
            verdict, scrub_emails(clean_line(words)), (), venue, int(year) if year.isdecimal() else None
        )

    def _verdict(self, text: str) -> Verdict:
        return "accepted" if self.accept and _key(text) in self.accept else verdict_of(text)

    def _answers(self, cells: _Cells) -> Iterator[_Said]:
        for name, question in self.questions.items():
            text = cells.get(name, "")
            if question == "bars":
                if text and flag_of(text) is not False:
                    yield "withdrawn" if label_verdict(name) == "withdrawn" else "rejected", f"{name}: {text}"
            elif text:
                verdict = answer_of(text) or self._verdict(text)
                yield verdict, text if verdict == "unknown" else f"{name}: {text}"
            else:
                yield "undecided", ""

    def _remarks(self, entry: Entry, cells: _Cells, accepted: bool) -> Iterator[_Said]:
        """The refusals in columns that decide nothing else. Those that may mean something else are doubts."""
        for name in sorted(self.telling.intersection(cells)):
            text = cells[name]
            verdict = label_verdict(text)
            if is_opinion(name) and verdict != "withdrawn" and (accepted or "[]" in name):
                continue
            if verdict and not is_other_matter(name):
                if accepted and verdict == "rejected":
                    self.overruled[name].append(entry.line)
                yield verdict, text
            elif verdict in (None, "rejected") and _may_refuse(name, text, False):
                self.doubts[name].append(entry.line)


_UNSTATED = Fate("accepted")


@functools.lru_cache(maxsize=1024)
def _accepted(words: str, stated: tuple[str, ...]) -> Fate:
    return Fate("accepted", scrub_emails(clean_line(words)), stated)


def _key(text: str) -> str:
    """Unlike a header's key, it keeps what stands in brackets: to accept one remark is not to accept all."""
    return key_of(clean_line(text).translate({ord(bracket): " " for bracket in "()[]"})) or text.strip()


def _values(entries: Sequence[Entry], name: str) -> Counter[str]:
    return Counter(text for entry in entries if name in entry.fields for text in _texts(entry.fields[name]))


def _is_bibliography(entries: Sequence[Entry]) -> bool:
    """Whether the entries cite works that appeared in various places, and are not those sent to one."""
    venues = [text_of([entry.fields.get("venue"), entry.fields.get("proceedings")]) for entry in entries]
    printed = sum(any(map(entry.fields.get, ("doi", "pages", "volume"))) for entry in entries)
    return 2 * printed > len(entries) or (
        2 * sum(map(bool, venues)) > len(entries) and len({*venues} - {""}) > 1
    )


def _deciding_fields(entries: Sequence[Entry]) -> Iterator[str]:
    for name in (*_FORM_FIELDS, "track", "session"):
        values = _values(entries, name)
        outright = sum(count for value, count in values.items() if says_accept(value))
        # Sessions have names of their own, so one called "Rejected" does not put the others in doubt.
        if (name in _FORM_FIELDS or 2 * outright > values.total()) and columns.decides(
            name, values, len(entries)
        ):
            yield name


def _is_worded_refusal(text: str) -> bool:
    return label_verdict(text) == "rejected"


def _may_refuse(name: str, text: str, cited: bool) -> bool:
    if flag_of(text) is False:
        return not cited and columns.may_ask_admission(name)
    if len(text) <= len("rej"):
        return not cited and is_refusal(text) and text.lower() != "w" and "." not in name
    return label_verdict(text) is not None


def _labels(fields: Mapping[str, object], skipped: Sequence[str]) -> Iterator[_Said]:
    if mark := without_mark(text_of(fields.get("title")))[1]:
        yield label_verdict(mark) or "rejected", mark
    for name in ("venue", "proceedings"):
        if name in fields and (verdict := venue_verdict(text := text_of(fields[name]))):
            yield verdict, text
    for name in _LABEL_FIELDS:
        value = fields.get(name)
        if not value or name in skipped:
            continue
        if isinstance(value, str):  # most are, and most recur
            if len(value) <= _LONGEST_LABEL:
                yield from _refusals_in(value, name in _FORM_FIELDS)
        elif name not in ("authors", "abstract"):
            for text in _texts(value):
                yield from _refusals_in(text, name in _FORM_FIELDS)


@functools.lru_cache(maxsize=4096)
def _refusals_in(label: str, is_form: bool) -> tuple[_Said, ...]:
    """Among types and forms, a word such as "Rejection" can be no subject."""
    found = []
    for text in _texts(label):
        if verdict := label_verdict(text):
            found.append((verdict, text))
        elif is_form and len(text) > 1 and flag_of(text) is None and is_refusal(text):
            found.append((verdict_of(text), text))
    return tuple(found)
