"""The work on titles and abstracts that needs no catalogue, and that another core does during the merge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING

from paperportal.diagnostics import Report
from paperportal.memory import Memory
from paperportal.model import Work
from paperportal.site.templating.richtext import abstract_markdown
from paperportal.text.markup.spans import has_marks, plain_text

if TYPE_CHECKING:
    from paperportal.search.acronyms import Meaning
    from paperportal.search.corpus import Corpus, Vocabulary
    from paperportal.search.languages import Languages

_Forms = dict[str, tuple[str, str]]  # of each abstract with markup or maths: as plain text, and as Markdown
_texts_of = attrgetter("title", "abstract", "keywords")


@dataclass(slots=True)
class Texts:
    """It only saves time: what it lacks, as a corrected abstract, is worked out when it is asked for."""

    forms: _Forms = field(default_factory=dict)
    works: Sequence[Work] = ()  # that the rest is true of
    corpus: Corpus | None = None
    neighbours: Sequence[tuple[int, ...]] = ()
    languages: dict[str, Languages] = field(default_factory=dict)  # by the portal's own

    def plain_text(self, abstract: str) -> str:
        return self.forms[abstract][0] if abstract in self.forms else plain_text(abstract)

    def markdown(self, abstract: str) -> str:
        return self.forms[abstract][1] if abstract in self.forms else abstract_markdown(abstract)

    def is_about(self, works: Sequence[Work]) -> bool:
        """A late step, such as a private rename, may have changed a text or their order."""
        return [*map(_texts_of, self.works)] == [*map(_texts_of, works)]


def study(records: Sequence[Work], papers: Sequence[Work], language: str, memory: Memory) -> Texts:
    """What the listings' abstracts say is remembered, so a correction costs only the text that it changes.

    The result is without `works`, which the process that asked has already.
    """
    from paperportal.analysis.related import related_papers
    from paperportal.search.acronyms import defined_in
    from paperportal.search.corpus import build_corpus
    from paperportal.search.languages import study_languages

    abstracts = [record.abstract for record in records]
    vocabulary, forms, meanings = memory.stage("texts").recall(
        "abstracts", abstracts, Report(), lambda: _read(records)
    )
    corpus = build_corpus(papers, vocabulary)
    languages = study_languages(
        papers, corpus, language, lambda text: meanings[text] if text in meanings else defined_in(text)
    )
    neighbours = related_papers(corpus, memory=memory.stage("related"))
    for stage in ("texts", "related"):
        memory.stage(stage).save()
    return Texts(forms, (), corpus, neighbours, {language: languages})


def _read(records: Sequence[Work]) -> tuple[Vocabulary, _Forms, dict[str, tuple[Meaning, ...]]]:
    from paperportal.search.acronyms import defined_in
    from paperportal.search.corpus import Vocabulary, texts_of

    vocabulary, abstracts = Vocabulary(), {record.abstract: None for record in records}
    vocabulary.learn(texts_of(records))  # titles that have changed since do no harm
    forms = {text: (plain_text(text), abstract_markdown(text)) for text in filter(has_marks, abstracts)}
    return vocabulary, forms, {text: defined_in(text) for text in abstracts}
