"""An owner who edits a portal at random, and the clean build that each rebuild must equal."""

import random
import shutil

import yaml

import paperportal
from tests.support import contents_of, invented_papers, make_portal

PLACES = ["Fjord University", "Kestrel Bay Institute", "Moss College", "Tide Labs"]
TOPICS = ["Theory > Graphs", "Theory > Bounds", "Systems", "Vision"]
NAMES = ["Wei Wang", "Ida Noor", "Sven Ueda", "Rosa Quill", "Yara Thorne", "Lev Amari", "Bo Sandoval"]
WORDS = ["Tide", "Glacier", "Kernels", "Zebra", "Anchor", "Sorting", "Priors", "$x^2$"]
TIMES = ["2026-07-01 09:00", "2026-07-01 14:00", "2026-07-02 09:00"]


class Owner:
    """Keeps a portal with every kind of page, and edits it at random."""

    def __init__(self, folder, seed):
        self.folder, self.random = folder, random.Random(seed)
        self.unlisted = [self.furnished(number, paper) for number, paper in enumerate(invented_papers(48))]
        self.papers = [self.unlisted.pop() for _ in range(36)]
        self.corrections, self.files, self.pick = [], {}, self.random.choice
        self.settings = {"page_size": 5, "timezone": "Europe/Vienna", "members": "members.csv"}
        self.volume = {"title": "Proceedings of LCLS", "year": 2026, "editors": ["Omar Okafor"]}
        self.members = ["Yara Thorne"]
        self.more = "site_url: https://example.org/conf/\n"

    def furnished(self, number, paper):
        pick = self.random.choice
        # The namesakes differ in their profiles.
        namesake = {"name": "Wei Wang", "orcid": pick(["0000-0002-1825-0097", "0000-0001-5109-3700"])}
        return paper | {
            "id": str(number),
            "authors": [*paper["authors"], pick([namesake, namesake, *NAMES[4:]])],
            "institutions": self.random.sample(PLACES, 2),
            "topic": pick(TOPICS),
            "session": pick(["Talks A", "Posters B"]),
            "start": pick(TIMES),
            "year": pick([2025, 2026]),
        }

    def save(self):
        make_portal(
            self.folder, self.papers, yaml.safe_dump(self.settings, default_flow_style=True), self.more
        )
        texts = {
            "content/corrections.yml": yaml.safe_dump(self.corrections),
            "content/listings/volumes.yml": yaml.safe_dump([self.volume]),
            "members.csv": "\n".join(["name", *self.members]),
        }
        for name, text in (texts | self.files).items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                (self.folder / name).unlink(missing_ok=True)
            elif not (self.folder / name).exists() or (self.folder / name).read_text("utf-8") != text:
                (self.folder / name).write_text(text, "utf-8")

    def edits(self, catalog):
        """One of each kind, by name."""
        pick, sample = self.pick, self.random.sample
        record, (paper, other) = pick(self.papers), (one.id for one in sample(catalog.papers, 2))
        person, second = (one.id for one in sample(catalog.people, 2))
        busiest = max(catalog.people, key=lambda one: len(one.papers)).id
        words, correct = " ".join(sample(WORDS, 3)), self.corrections.append
        fields = {
            "title": words,
            "abstract": f"All about {words}.",
            "topic": pick(TOPICS),
            "institutions": sample(PLACES, 1),
            "authors": sample(NAMES, 2),
            "year": pick([2024, 2025]),
            "start": pick(TIMES),
            "session": "Talks C",
            "venue": "Moss Workshop",
            "award": "Best Paper",
            "doi": f"10.1234/{paper}",
        }
        changes = fields | {"status": "retracted", "hide": True, "id": f"{paper}-b", "citation_key": other}
        return {
            **{f"listed {k}": lambda k=k, v=v: record.update({k: v}) for k, v in fields.items()},
            **{f"set {k}": lambda k=k, v=v: correct({"paper": paper, k: v}) for k, v in changes.items()},
            "add": lambda: self.papers.insert(3, self.unlisted.pop()),
            "copy": lambda: self.papers.append(record | {"id": "copy", "pages": "1-9"}),
            "remove": lambda: self.papers.remove(record),
            "undo": lambda: self.corrections and self.corrections.pop(0),
            "same papers": lambda: correct({"same_papers": [paper, other]}),
            "same people": lambda: correct({"same_people": [person, second]}),
            "rename": lambda: correct({"person": busiest, "name": "Nia Varga"}),
            "namesake": lambda: correct({"person": person, "name": "Wei Wang"}),
            "affiliation": lambda: correct({"person": "wei-wang", "affiliations": ["Moss College"]}),
            "institution": lambda: correct({"institution": PLACES[0], "name": "University of the Fjords"}),
            "same institutions": lambda: correct({"same_institutions": PLACES[2:]}),
            "member": lambda: self.members.append(pick(NAMES[5:])),
            "volume": lambda: self.volume.update(title="LCLS Papers", place="Graz", editors=["Lev Amari"]),
            "pdf": lambda: self.files.update({f"content/pdfs/{paper}.pdf": f"%PDF-1.4 {words}"}),
            "page": lambda: self.files.update({"content/About.md": f"# About\n\n{words}"}),
            "files gone": lambda: self.files.update(dict.fromkeys(self.files)),
            "pageless": lambda: self.settings.update(author_page_min_papers=2),
            "alias": lambda: self.settings.update(venues={"LCLS": "LC"}),
            "words": self.override_words,
            "compact": lambda: self.settings.update(compact=True),
        }

    def override_words(self):
        self.more += "theme: {name: material, custom_dir: own}\n"
        self.files["own/paperportal/translations/en.yml"] = "paper: {abstract: Gist, retracted: Gone}"


def clean_build(portal, folder):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(portal, folder, ignore=shutil.ignore_patterns("site", ".cache"))
    return built(folder)


def built(portal):
    """The site, but for its stamp, which knows a PDF by its inode."""
    files = contents_of(paperportal.build(portal=portal, allow_removals=True))
    return {name: content for name, content in files.items() if name != ".paperportal.json"}


def differing(one, other):
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))
