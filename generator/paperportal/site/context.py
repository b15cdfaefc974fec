"""What every page module is given: the catalogue, its look-ups, and a way to make a page."""

from __future__ import annotations

import html
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from jinja2 import Environment, Template, TemplateError

from paperportal.diagnostics import Report, failure
from paperportal.memory import NO_MEMORY, Cache, Memory
from paperportal.model import Catalog, Paper, Person
from paperportal.model.members import Member
from paperportal.model.volumes import Volume
from paperportal.settings import Identity, Settings
from paperportal.site.exports.formats import FORMATS, ExportFormat
from paperportal.site.exports.head import page_head
from paperportal.site.facets import PLAIN_DECISIONS, Facet, FacetValue, build_facets
from paperportal.site.files.former import FormerAddresses
from paperportal.site.files.published import PublishedFiles
from paperportal.site.fingerprints import Fingerprints
from paperportal.site.page import OwnPage, Page, root_of
from paperportal.site.templating.items import ListItems
from paperportal.site.templating.templates import Escaped, folders, markdown_environment
from paperportal.site.templating.translations import Translations
from paperportal.site.texts import Texts
from paperportal.site.times import span_html, time_span_html
from paperportal.site.timetable import Timetable, make_timetable
from paperportal.text.folding import words
from paperportal.text.venues import venue_labels

if TYPE_CHECKING:
    from paperportal.analysis.related import NeighbourIndex
    from paperportal.search.corpus import Corpus

Result = TypeVar("Result")

MOST_PAPERS_IN_FULL = 50_000  # about 1.5 GB


@dataclass(frozen=True)
class Site:
    """Everything that the pages are made from."""

    catalog: Catalog
    settings: Settings
    identity: Identity
    overrides: Path | None = None  # the theme's custom_dir
    files: PublishedFiles = field(default_factory=PublishedFiles)
    withheld: frozenset[str] = frozenset()  # files in content/ that must not be published
    cache: Path | None = None
    memory: Memory = NO_MEMORY
    former: FormerAddresses = field(default_factory=FormerAddresses)
    # Each paper's neighbours, as rows of `catalog.papers`, where a build has worked them out in bulk.
    neighbours: dict[str, tuple[int, ...]] = field(default_factory=dict)
    own_pages: list[OwnPage] = field(default_factory=list)  # filled as MkDocs converts them
    language_folder: str = ""  # "fr/" in a site's further language
    texts: Callable[[], Texts] = Texts  # may wait for another process: see `take_study`

    def __reduce__(self) -> tuple[type[Site], tuple[object, ...]]:
        """A worker process is sent the fields alone, and derives the rest."""
        return Site, tuple(getattr(self, item.name) for item in fields(self) if item.name != "texts")

    @property
    def mounted(self) -> bool:
        return bool(self.settings.mount)

    @cached_property
    def compact(self) -> bool:
        """Whether the site is to take as little room as it can. docs/publishing.md says how."""
        if self.settings.compact is not None:
            return self.settings.compact
        # An owner's templates may count on what a compact site leaves out.
        return len(self.catalog.papers) > MOST_PAPERS_IN_FULL and not self.has_own_templates

    @property
    def base(self) -> str:
        """The portal's path in the site, as "fr/publications/". Every other address here starts there."""
        return self.language_folder + self.settings.mount

    @cached_property
    def url(self) -> str:
        """The portal's whole address in this language. `identity.url` is the default language's, to cite."""
        return self.identity.url and self.identity.url.removesuffix(self.settings.mount) + self.base

    @cached_property
    def title(self) -> str:
        """The site's name, or a mounted portal's folder as MkDocs would name it."""
        folder = self.settings.mount.rstrip("/").rpartition("/")[2].replace("-", " ").replace("_", " ")
        return (folder.capitalize() if folder.islower() else folder) or self.identity.name

    @cached_property
    def papers(self) -> dict[str, Paper]:
        return {paper.id: paper for paper in self.catalog.papers}

    @cached_property
    def people(self) -> dict[str, Person]:
        return {person.id: person for person in self.catalog.people}

    @cached_property
    def volumes(self) -> dict[str, Volume]:
        return {volume.id: volume for volume in self.catalog.volumes}

    @cached_property
    def edited(self) -> dict[str, list[Volume]]:
        """The volumes of each person who has edited any."""
        found: dict[str, list[Volume]] = {}
        for volume in self.catalog.volumes:
            for person in {editor.person for editor in volume.editors}:
                found.setdefault(person, []).append(volume)
        return found

    @cached_property
    def listed(self) -> list[Paper]:
        """The papers in the order of every list: newest year first, then by title."""
        return sorted(self.catalog.papers, key=lambda p: (-(p.year or 0), p.title_inferred, words(p.title)))

    @cached_property
    def venues(self) -> dict[str, str]:
        """The short label of each venue as the listings spell it."""
        return venue_labels(
            (paper.venue for paper in self.catalog.papers if paper.venue), self.settings.venues
        )

    @cached_property
    def facets(self) -> dict[str, Facet]:
        return build_facets(self.catalog, self.listed, self.t("facets.has_code"))

    @cached_property
    def timetable(self) -> Timetable:
        sessions = self.facets["session"].of_paper if "session" in self.facets else {}
        return make_timetable(self.catalog, self.listed, sessions, self.settings.timezone)

    @cached_property
    def words(self) -> Translations:
        return Translations(self.identity.language, self.overrides)

    @cached_property
    def t(self) -> Callable[..., str]:
        return self.words.text

    @cached_property
    def corpus(self) -> Corpus:
        # NumPy loads only where it is needed.
        from paperportal.search.corpus import Vocabulary, build_corpus

        return self.studied.corpus or build_corpus(
            self.catalog.papers, self.memory.recall(Vocabulary, None, Report(), Vocabulary)
        )

    @cached_property
    def studied(self) -> Texts:
        return texts if (texts := self.texts()).is_about(self.catalog.papers) else Texts()

    @cached_property
    def _similarity(self) -> NeighbourIndex:
        from paperportal.analysis.related import NeighbourIndex

        return NeighbourIndex(self.corpus)

    def take_study(self) -> None:
        """Waits for what another process has worked out, so that workers started later have it too."""
        if self.studied.neighbours:
            self.relate_all()

    def relate_all(self) -> None:
        """Fills `neighbours` in one pass, which is far quicker than paper by paper."""
        from paperportal.analysis.related import related_papers

        if self.papers and not self.neighbours:
            rows = self.studied.neighbours or related_papers(self.corpus)
            self.neighbours.update(zip(self.papers, rows, strict=True))

    def related(self, paper: Paper) -> list[Paper]:
        rows = self.neighbours.get(paper.id)
        if rows is None:
            rows = self._similarity.neighbours(list(self.papers).index(paper.id))
        return [other for row in rows if not (other := self.catalog.papers[row]).status]

    @cached_property
    def with_page(self) -> frozenset[str]:
        """The ids of the people who have a page."""
        least = self.settings.author_page_min_papers
        others = self.catalog.people if self.settings.author_pages == "everyone" else ()
        return frozenset(person.id for person in others if len(person.papers) >= least).union(self.members)

    @cached_property
    def members(self) -> dict[str, Member]:
        """The institute's members who have papers, by their person's id."""
        return {member.person: member for member in self.catalog.members if member.person}

    @cached_property
    def namesakes(self) -> dict[str, list[Person]]:
        """Those people by name. Among names as among their bearers, the most published come first."""
        found: dict[str, list[Person]] = {}
        for person in sorted(self.catalog.people, key=lambda person: -len(person.papers)):
            if person.id in self.with_page:
                found.setdefault(person.name.full, []).append(person)
        return found

    @cached_property
    def bearers(self) -> Counter[str]:
        """How many of them have each name."""
        return Counter({name: len(people) for name, people in self.namesakes.items()})

    def is_paper(self, address: str) -> bool:
        return address.startswith("papers/") and address[len("papers/") : -1] in self.papers

    def has_page(self, person_id: str) -> bool:
        return person_id in self.with_page

    def groups(self, key: str, paper: Paper) -> tuple[FacetValue, ...]:
        """The groups of one facet that a paper is in."""
        facet = self.facets.get(key)
        return facet.of_paper.get(paper.id, ()) if facet else ()

    def where(self, paper: Paper) -> str:
        """A paper's venue and year in short, as "ICML 2026"."""
        return f"{self.venues.get(paper.venue, '')} {paper.year or ''}".strip()

    @cached_property
    def formats(self) -> dict[str, ExportFormat]:
        """A citation stands on its page, in the store and in a download. A compact site cannot hold all."""
        return {name: one if self.compact else one.memoized() for name, one in FORMATS.items()}

    @cached_property
    def fingerprints(self) -> Fingerprints:
        return Fingerprints(self)

    def remembered(
        self,
        series: str,
        slot: Hashable,
        papers: Sequence[Paper],
        make: Callable[[], Result],
        more: object = None,
    ) -> Result:
        """What `make` gives, which may depend only on these papers, the settings, the words and `more`."""
        if not isinstance(self.memory, Cache):
            return make()
        prints = b"".join([self.fingerprints.papers[paper.id] for paper in papers])
        inputs = self._settled, prints, self.fingerprints.of(more)
        return self.memory.piece(f"{series}-{self.identity.language}", slot, inputs, make)

    @cached_property
    def _settled(self) -> bytes:
        return self.fingerprints.of(repr((self.identity, self.settings, self.compact, self.words.phrases)))

    @cached_property
    def has_own_templates(self) -> bool:
        return len(folders("pages", self.overrides)) > 1

    @cached_property
    def _items(self) -> ListItems:
        macros: Callable[[], Any] = cache(lambda: self._template("macros.md.j2").module)
        return ListItems(lambda macro, key, root: str(getattr(macros(), macro)(self.papers[key], root)))

    @cached_property
    def _environment(self) -> Environment:
        environment = markdown_environment(self.overrides, self.memory)
        timezone, language = self.settings.timezone, self.identity.language
        # The owner's templates may make anything of an item, so they get the item itself.
        item = self._items.markdown if self.has_own_templates else self._items.mark
        environment.globals.update(
            site=self,
            t=self.t,
            paper_item=partial(item, "list_item"),
            related_item=partial(item, "short_item"),
            time_span=cache(lambda start, end: Escaped(time_span_html(start, end, timezone, language))),
            span_time=lambda span: Escaped(span_html(span, language)),
            plain_decisions=PLAIN_DECISIONS,
        )
        environment.filters["abstract_markdown"] = lambda abstract: Escaped(self.texts().markdown(abstract))
        return environment

    @cached_property
    def _template(self) -> Callable[[str], Template]:
        return cache(self._environment.get_template)

    def fragment(self, template: str, root: str, /, **values: object) -> str:
        """Renders a template for a page from which `root` leads to the portal's home page."""
        return self._items.into_markdown(self._render(template, root, values), root)

    def _render(self, template: str, root: str, values: dict[str, object]) -> str:
        try:
            return self._template(template).render(values, root=Escaped(root))
        except TemplateError as error:
            raise failure(
                "template",
                f"the template cannot be rendered: {error}",
                "Correct the override, or remove it to use the built-in template.",
                getattr(error, "filename", None) or template,
                getattr(error, "lineno", None),
            ) from None

    def page(
        self,
        template: str,
        address: str,
        /,
        title: str,
        head: str = "",
        description: str = "",
        canonical: str | None = None,
        described: bool = False,
        **values: object,
    ) -> Page:
        """Renders a template. `described` says that `head` already has the page's Open Graph tags."""
        root = root_of(address)
        marked = self._render(template, root, {"title": title, **values})
        description = description or self.identity.description
        tags = [head]
        if not described:
            identity = replace(self.identity, url=self.url)
            tags.insert(0, page_head(title, description, address, identity, self.compact and bool(address)))
        if description:
            tags.append(f'<meta name="description" content="{html.escape(description)}">')
        if self.identity.url:
            target = address if canonical is None else canonical
            # A paper has one address in all languages, so that Google Scholar counts it once.
            url = (self.identity.url if self.is_paper(target) else self.url) + target
            tags.append(f'<link rel="canonical" href="{html.escape(url)}">')
        tags.append(self.manifest_link(root))
        return Page(address, title, "\n".join([tag.strip() for tag in tags if tag]), marked, self._items)

    def manifest_link(self, root: str) -> str:
        """The last tag of a page's own head, if the portal is to work offline."""
        if not (self.settings.offline and self.catalog.papers):
            return ""
        # Without a programme, nothing is kept until the reader saves something.
        when = "always" if self.timetable.sittings else "saving"
        return f'<link rel="manifest" href="{root}manifest.webmanifest" data-offline="{when}">'
