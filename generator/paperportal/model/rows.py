"""What a row of the table of fields can say. Each stage maps these words to its own functions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Concatenate, Literal, ParamSpec, TypeVar

# readers/records/cleaning.py. A "composed" field is made from several inputs, in readers/records/making.py.
Cleaning = Literal[
    "line",
    "number",
    "flag",
    "names",
    "keywords",
    "topic",
    "award",
    "session",
    "board",
    "revisions",
    "composed",
]
# catalog/merge/merging.py. "edition" is "best" among the published records, or else among the preprints.
Merge = Literal[
    "best", "edition", "union", "slot", "title", "abstract", "authors", "date", "pages", "doi", "links",
    "decision", "slots",
]  # fmt: skip
# catalog/corrections/values.py: what an owner may write for the field.
Correct = Literal[
    "line", "lines", "title", "paragraphs", "names", "kind", "year", "date", "time", "pages", "doi", "arxiv",
    "openreview", "links", "slots",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Row:
    """How every stage treats one field. The defaults suit a line of text.

    A source's names for the field are separated by spaces, the best first: "Paper Title" beats "Title".
    """

    headers: str = ""  # in tables, JSON, YAML and XML; lower case, without spaces, accents or punctuation
    bibtex: str = ""
    ris: str = ""
    endnote: str = ""
    medline: str = ""
    wos: str = ""  # Web of Science
    gathered: bool = False  # every column that means the field is read, not only the best
    clean: Cleaning = "line"
    merge: Merge = "best"
    correct: Correct | None = "line"  # None for a field that follows from another
    coded: bool = False  # an identifier or a date, in which a private rename looks for no name
    cited: bool = False  # citations print it as it stands, under its first `bibtex`, `ris` and `csl` name
    csl: str = ""
    csv: bool = False  # the CSV export has a column for it; the JSON export has every field


_Value = TypeVar("_Value")
_Columns = ParamSpec("_Columns")


def _as_attribute(make: Callable[_Columns, Row]) -> Callable[Concatenate[_Value, _Columns], _Value]:
    """`row(empty value, columns)` is a dataclass attribute whose type and columns mypy checks."""
    return lambda empty, /, *args, **kwargs: field(default=empty, metadata={"row": make(*args, **kwargs)})


row = _as_attribute(Row)
