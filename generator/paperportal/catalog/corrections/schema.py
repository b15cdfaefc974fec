"""What an entry of corrections.yml may say."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import Field, PositiveInt, create_model, model_validator

from paperportal.catalog.corrections import values
from paperportal.catalog.corrections.values import Line, Lines, Words
from paperportal.model import FIELDS, Status
from paperportal.validation import Strict


class PaperRef(Strict):
    """An id, a title or a DOI. The other keys tell apart records that share a title."""

    title: Words
    year: int | None = None
    venue: Words | None = None
    pages: Words | None = None
    author: Words | None = None
    listing: Words | None = None
    source_id: Words | None = None
    record: PositiveInt | None = None  # counted from 1 in its listing

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"title": value} if isinstance(value, str) else value

    @property
    def text(self) -> str:
        return self.title


class PersonRef(Strict):
    """An id, a name or an ORCID. With `paper`, the author of that name on that paper."""

    name: Words
    paper: PaperRef | None = None
    position: PositiveInt | None = None  # counted from 1 in the byline

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @property
    def text(self) -> str:
        return self.name

    @property
    def is_someone_else(self) -> bool:
        return self.name.lower() == "someone else"


Ref = TypeVar("Ref", PaperRef, PersonRef)


class Correction(Strict):
    @model_validator(mode="after")
    def _says_something(self) -> Self:
        for key, example in (("paper", "title"), ("person", "name"), ("institution", "name")):
            if self.model_fields_set == {key}:
                raise ValueError(
                    f"this entry changes nothing; write new values under it, as in '{example}: …'"
                )
        return self


if TYPE_CHECKING:

    class _FieldEdits(Correction):
        paper: PaperRef
        title: str | None
        year: str | None
        date: str | None

else:  # a key for each row of the table of fields that can be corrected
    _keys = {name: (values.FIELD_TYPES[row.correct], None) for name, row in FIELDS.items() if row.correct}
    _FieldEdits = create_model("_FieldEdits", __base__=Correction, paper=(PaperRef, ...), **_keys)


class NewFile(Strict):
    """A new version of a paper, or an erratum."""

    file: values.PdfFile = ""
    date: values.Day
    reason: Words


class PaperEdit(_FieldEdits):
    """Only the keys that are written count. An empty value clears its field."""

    id: values.Id = ""
    citation_key: values.CitationKey = ""
    hide: bool = False
    status: Status = ""
    notice: Line = ""
    revision: NewFile | None = None
    erratum: NewFile | None = None
    remove_versions: values.Numbers = Field(default_factory=list)
    in_volume: Line = ""
    files: dict[Words, values.PaperFile] = Field(default_factory=dict)
    former_addresses: Lines = Field(default_factory=list)

    @property
    def vital(self) -> bool:
        """Whether it keeps something off the site, so that a build must not go on without it."""
        return self.hide or bool(self.remove_versions)

    @property
    def outlasts_listing(self) -> bool:
        """Whether it still has work to do when no listing has its subject any more."""
        return self.hide or bool(self.status)

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.notice and not self.status:
            raise ValueError("a notice needs 'status: withdrawn' or 'status: retracted' beside it")
        if self.revision and not self.revision.file:
            raise ValueError("a revision needs its 'file': a name in pdfs/, or a web address")
        if self.date and "year" in self.model_fields_set and self.date[:4] != self.year:
            raise ValueError("the date is not in the year")
        return self


class PersonEdit(Correction):
    person: PersonRef
    name: values.PersonName = ""
    private: bool = False
    organisation: bool = False
    orcid: values.Orcid = ""
    homepage: values.Url = ""
    affiliations: Lines = Field(default_factory=list)
    uncertain: bool = False
    id: values.Id = ""
    hide: bool = False  # the notice that stays when all their papers are gone

    @property
    def vital(self) -> bool:
        return self.private or self.hide

    @property
    def outlasts_listing(self) -> bool:
        return self.hide or self.private

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.private and not self.name:
            raise ValueError("'private: true' needs the new 'name' beside it")
        return self


class Assignment(Correction):
    """One author of one paper is a certain person, or else not the one whose page has the paper."""

    author: Words
    of: PaperRef
    position: PositiveInt | None = None
    person: PersonRef = Field(alias="is")


class SamePapers(Correction):
    refs: Annotated[list[PaperRef], Field(alias="same_papers", min_length=2)]


class DifferentPapers(Correction):
    refs: Annotated[list[PaperRef], Field(alias="different_papers", min_length=1)]


class SamePeople(Correction):
    refs: Annotated[list[PersonRef], Field(alias="same_people", min_length=2)]


class DifferentPeople(Correction):
    refs: Annotated[list[PersonRef], Field(alias="different_people", min_length=1)]


class InstitutionEdit(Correction):
    institution: Words
    name: Line = ""
    hide: bool = False  # it is no institution, and gets no page


class SameInstitutions(Correction):
    refs: Annotated[list[Words], Field(alias="same_institutions", min_length=2)]


class DifferentInstitutions(Correction):
    refs: Annotated[list[Words], Field(alias="different_institutions", min_length=2)]


KINDS: dict[str, type[Correction]] = {
    "author": Assignment,
    "paper": PaperEdit,
    "person": PersonEdit,
    "same_papers": SamePapers,
    "different_papers": DifferentPapers,
    "same_people": SamePeople,
    "different_people": DifferentPeople,
    "institution": InstitutionEdit,
    "same_institutions": SameInstitutions,
    "different_institutions": DifferentInstitutions,
}

Kind = TypeVar("Kind", bound=Correction)
Edit = TypeVar("Edit", PaperEdit, PersonEdit)


@dataclass(frozen=True, slots=True)
class Corrections:
    """The file's entries, each with its line."""

    file: str = ""
    entries: tuple[tuple[int, Correction], ...] = ()

    def of(self, kind: type[Kind]) -> list[tuple[int, Kind]]:
        return [(line, entry) for line, entry in self.entries if isinstance(entry, kind)]
