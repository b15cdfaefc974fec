"""A rebuild keeps what it can, and still equals a clean build byte for byte."""

import random
import shutil
import subprocess
import sys
import textwrap

import pytest
import yaml

import paperportal
from paperportal.catalog.merge import step
from paperportal.processes import FEWEST_PAPERS
from paperportal.publish import patching
from paperportal.site.render.frames import Frames
from tests.support import contents_of, invented_papers, make_portal, write_jsonl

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


@pytest.fixture
def owner(tmp_path, monkeypatch):
    monkeypatch.setattr(patching, "FEWEST_TO_SPARE", 0)
    owner = Owner(tmp_path / "portal", 0)
    owner.save()
    built(owner.folder)
    return owner


@pytest.fixture
def rendered(monkeypatch):
    addresses, fill = [], Frames.fill
    monkeypatch.setattr(Frames, "fill", lambda self, page: addresses.append(page.address) or fill(self, page))
    return addresses


@pytest.mark.parametrize("seed", [0, 1])
def test_after_each_random_edit_a_rebuild_equals_a_clean_build(tmp_path, monkeypatch, seed):
    """The seeds share the kinds of edit between them, and one keeps a spare copy as a large portal does."""
    monkeypatch.setattr(patching, "FEWEST_TO_SPARE", seed % 2 * 1000)
    owner = Owner(tmp_path / "portal", seed)
    owner.save()
    before = built(owner.folder)
    kinds = list(owner.edits(paperportal.load_catalog(portal=owner.folder)))[seed % 2 :: 2]
    for kind in owner.random.sample(kinds, len(kinds)):
        owner.edits(paperportal.load_catalog(portal=owner.folder))[kind]()
        owner.save()
        now = built(owner.folder)
        assert differing(now, clean_build(owner.folder, tmp_path / "clean")) == [], kind
        assert not [path for path in (owner.folder / "site").rglob("*/") if not any(path.iterdir())]
        spare = contents_of(owner.folder / ".cache/paperportal" / patching.SPARE)
        assert spare.items() <= now.items() or now == before, "the spare holds what the site no longer says"
        before = now


def test_a_corrected_title_renders_and_writes_only_what_shows_it(owner, rendered):
    site = owner.folder / "site"
    before, inodes = contents_of(site), {path: path.stat().st_ino for path in site.rglob("*.*")}
    owner.corrections.append({"paper": owner.papers[0]["title"], "title": owner.papers[0]["title"] + "!"})
    owner.save()
    built(owner.folder)
    changed = differing(before, contents_of(site))
    rewritten = [path for path in inodes if not path.exists() or path.stat().st_ino != inodes[path]]
    assert {path.relative_to(site).as_posix() for path in rewritten} <= set(changed)
    authors = [name for name in before if name.startswith("authors/")]
    assert 3 <= len([one for one in rendered if one.startswith("authors/")]) < len(authors) / 4
    assert 1 <= len([one for one in rendered if one.startswith("papers/")]) < len(owner.papers) / 2


def test_only_duplicates_whose_records_changed_are_merged_again(owner, tmp_path, monkeypatch):
    copies = [one | {"id": f"copy-{one['id']}", "pages": "1-9"} for one in owner.papers[:4]]
    write_jsonl(owner.folder / "content/listings/copies.jsonl", copies)
    built(owner.folder)
    sizes, merge = [], step.merge_records
    monkeypatch.setattr(
        step, "merge_records", lambda own, report: sizes.append(len(own)) or merge(own, report)
    )
    copies[2]["pages"] = "10-19"
    write_jsonl(owner.folder / "content/listings/copies.jsonl", copies)
    now = built(owner.folder)
    assert sizes.count(2) == 1
    assert b"10-19" in now["downloads/papers.json"]
    assert differing(now, clean_build(owner.folder, tmp_path / "clean")) == []


def test_the_cache_drops_what_it_kept_of_a_hidden_papers_files(owner):
    def pieces():
        cache = owner.folder / ".cache/paperportal"
        return b"".join(path.read_bytes() for path in cache.glob("*-en.*.cache"))

    first = paperportal.load_catalog(portal=owner.folder).papers[0]
    assert first.title.encode() in pieces()
    owner.corrections.append({"paper": first.id, "hide": True})
    owner.save()
    built(owner.folder)
    assert first.title.encode() not in pieces()


def test_a_word_that_abstracts_come_to_use_no_longer_names_an_institution(owner, tmp_path):
    for paper in owner.papers[:3]:
        paper["abstract"] = "We watch a kestrel over the bay."
    owner.save()
    assert differing(built(owner.folder), clean_build(owner.folder, tmp_path / "clean")) == []


def test_a_damaged_cache_or_site_is_only_slower(owner, tmp_path):
    cache, site = owner.folder / ".cache/paperportal", owner.folder / "site"
    spare, outside = cache / patching.SPARE, tmp_path / "outside"
    outside.mkdir()
    (outside / "index.html").write_text("mine")

    def flip_bytes(paths):
        for path in paths:
            content = path.read_bytes()
            path.write_bytes(content[:100] + content[100:].swapcase())

    def put_strays():
        shutil.rmtree(spare / "authors")
        (spare / "authors").write_text("no folder")
        (spare / "papers/stray").mkdir()
        (site / "empty/inner").mkdir(parents=True)
        (site / "papers/notes.txt").write_text("mine")

    def put_links():
        for folder in (spare, site):
            shutil.rmtree(folder / "topics")
            (folder / "topics").symlink_to(outside)
        (site / "papers/index.html").unlink()
        (site / "papers/index.html").mkdir()

    damages = [
        lambda: flip_bytes([*cache.glob("*.cache")]),
        lambda: [path.write_bytes(path.read_bytes()[:200]) for path in cache.glob("*.cache")],
        lambda: flip_bytes([*spare.glob("authors/*/index.html"), *site.glob("papers/*/index.html")]),
        put_strays,
        put_links,
        lambda: shutil.rmtree(site),
        lambda: shutil.rmtree(cache),
    ]
    for number, damage in enumerate(damages):
        assert len([*cache.glob("*.cache")]) >= 2
        damage()
        owner.papers[0]["abstract"] = f"Version {number}."
        owner.save()
        assert differing(built(owner.folder), clean_build(owner.folder, tmp_path / "clean")) == [], number
        assert not (site / "empty").exists()
    assert contents_of(outside) == {"index.html": b"mine"}


def test_new_words_reach_the_browsers_data(owner, tmp_path):
    owner.settings["compact"] = True
    owner.corrections += [{"paper": one["title"], "status": "retracted"} for one in owner.papers]
    owner.save()
    before = built(owner.folder)
    owner.override_words()
    owner.save()
    now = built(owner.folder)
    assert {"data/papers", "data/sessions"} <= {name.rpartition("/")[0] for name in differing(before, now)}
    assert differing(now, clean_build(owner.folder, tmp_path / "clean")) == []


def test_a_failed_rebuild_leaves_the_site_whole_and_the_next_one_right(owner, tmp_path, monkeypatch):
    before = contents_of(owner.folder / "site")
    title = owner.papers[0]["title"]
    write_jsonl(
        owner.folder / "content/listings/papers.jsonl", [{"title": f"{title} Twice"}, *owner.papers[1:]]
    )
    with monkeypatch.context() as broken, pytest.raises(KeyboardInterrupt):
        broken.setattr(patching.Patch, "swap", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        built(owner.folder)
    assert contents_of(owner.folder / "site") == before
    owner.papers[1]["abstract"] = "Another edit, and the first undone."
    owner.save()
    assert differing(built(owner.folder), clean_build(owner.folder, tmp_path / "clean")) == []


def test_the_owners_page_templates_may_read_anything(owner, tmp_path):
    owner.more += "theme: {name: material, custom_dir: own}\n"
    owner.files["own/paperportal/pages/author.md.j2"] = "One of {{ site.papers | length }}"
    for _ in range(2):
        owner.papers.pop()
        owner.save()
        assert b"One of %d" % len(owner.papers) in built(owner.folder)["authors/wei-wang/index.html"]


def test_a_rebuild_on_several_cores_equals_a_clean_build_on_one(cli, tmp_path):
    """Only a large portal reads, studies its texts and makes its digests in other processes."""
    owner = Owner(tmp_path / "portal", 2)
    owner.settings["page_size"] = 200
    owner.papers = [
        owner.furnished(number, paper | {"abstract": f"{paper['abstract']} It takes $n^{{{number}}}$ steps."})
        for number, paper in enumerate(invented_papers(FEWEST_PAPERS + 120))
    ]
    owner.save()
    cli("build", cwd=owner.folder)
    edits = owner.edits(paperportal.load_catalog(portal=owner.folder))
    for kinds in (["set title", "set abstract"], ["listed title", "rename", "institution"]):
        for kind in kinds:
            edits[kind]()
        owner.save()
        cli("build", cwd=owner.folder)
        now = contents_of(owner.folder / "site")
        assert differing(now, clean_build(owner.folder, tmp_path / "clean")) == [".paperportal.json"], kinds
        shared, alone = (
            {path.name for path in (portal / ".cache/paperportal").glob("*.*.cache")}
            for portal in (owner.folder, tmp_path / "clean")
        )
        assert shared == alone != set(), "a worker's pieces of the cache were dropped"


def test_an_edited_listing_that_is_read_ahead_gives_the_same_site_and_messages(cli, tmp_path):
    portal, papers = tmp_path / "portal", invented_papers(30)
    ahead = "read ahead\n" if sys.platform == "linux" else ""
    script = """
        from paperportal import memory, processes
        from paperportal.cli import main
        processes.FEWEST_PAPERS, processes.core_count = 5, lambda: 2
        take = memory.Stage.take
        memory.Stage.take = lambda *args: print("read ahead") or take(*args)
        main(["build"])
    """

    def rebuild():
        command = [sys.executable, "-c", textwrap.dedent(script)]
        result = subprocess.run(command, cwd=portal, capture_output=True, encoding="utf-8", check=False)
        assert "Traceback" not in result.stderr
        return result

    make_portal(portal, papers)
    cli("build", cwd=portal)
    papers[3]["title"] += " Again"
    make_portal(portal, [*papers[:20], {"year": 2026}, *papers[20:]])
    result = rebuild()
    assert result.stdout == ahead
    assert "papers.jsonl:21: warning: a record without a title" in result.stderr
    good = contents_of(portal / "site")
    assert differing(good, clean_build(portal, tmp_path / "clean")) == [".paperportal.json"]

    (portal / "content/corrections.yml").write_text("[]")
    result = rebuild()
    assert (result.stdout, result.returncode) == ("", 0), "the other process did not save what it read"
    assert "papers.jsonl:21: warning" in result.stderr

    good = contents_of(portal / "site")
    (portal / "content/listings/papers.jsonl").write_text("")
    result = rebuild()
    assert (result.stdout, result.returncode) == (ahead, 1)
    assert "papers.jsonl: error: the listing is empty" in result.stderr
    assert contents_of(portal / "site") == good


def test_a_rebuild_does_not_wait_for_a_copy_that_gets_no_time(cli, tmp_path):
    make_portal(tmp_path / "portal", papers := invented_papers(5))
    cli("build", cwd=tmp_path / "portal")
    make_portal(tmp_path / "portal", [*papers, {"title": "A Late Paper"}])
    script = """
        import os, threading
        from paperportal import processes
        from paperportal.cli import main
        from paperportal.publish import patching
        patching.FEWEST_TO_SPARE, processes.core_count = 0, lambda: 2
        mirror, pid = patching.mirror, os.getpid()
        patching.mirror = lambda *args: mirror(*args) if os.getpid() == pid else threading.Event().wait()
        main(["build"])
    """
    subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)], cwd=tmp_path / "portal", check=True, timeout=120
    )
    now = contents_of(tmp_path / "portal/site")
    assert differing(now, clean_build(tmp_path / "portal", tmp_path / "clean")) == [".paperportal.json"]
