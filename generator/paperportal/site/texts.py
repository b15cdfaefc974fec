"""The work on titles and abstracts that needs no catalogue, and that another core does during the merge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from paperportal.model import Record
from paperportal.text.markup.spans import plain_text

if TYPE_CHECKING:
    from paperportal.search.corpus import Vocabulary


@dataclass(slots=True)
class Texts:
    """It only saves time: a text that it lacks, as a corrected one, is worked out when it is asked for."""

    vocabulary: Vocabulary | None = None
    plain: dict[str, str] = field(default_factory=dict)  # of the abstracts with markup or maths

    def take_vocabulary(self) -> Vocabulary | None:
        """Once only, so that its memory is freed."""
        vocabulary, self.vocabulary = self.vocabulary, None
        return vocabulary

    def plain_text(self, abstract: str) -> str:
        plain = self.plain.pop(abstract, None)
        return plain_text(abstract) if plain is None else plain


def study(records: Sequence[Record]) -> Texts:
    from paperportal.search.corpus import Vocabulary, texts_of

    vocabulary = Vocabulary()
    vocabulary.learn(texts_of(records))
    pairs = ((record.abstract, plain_text(record.abstract)) for record in records)
    return Texts(vocabulary, {text: plain for text, plain in pairs if plain != text})
