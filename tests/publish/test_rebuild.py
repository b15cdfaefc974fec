"""A rebuild keeps what it can, and still equals a clean build byte for byte."""

import shutil

import pytest

import paperportal
from paperportal.catalog.merge import step
from paperportal.publish import patching
from paperportal.site.render.frames import Frames
from tests.publish.owner import Owner, built, clean_build, differing
from tests.support import contents_of, write_jsonl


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


def test_an_edited_record_amends_the_cache_and_a_removed_one_leaves_it(owner, tmp_path):
    cache = owner.folder / ".cache/paperportal"

    def kept():
        return {path.name: path.read_bytes() for path in cache.glob("listings*.cache")}

    whole = kept()["listings.cache"]
    for row in (0, 1):
        owner.papers[row]["title"] += " Amended"
        owner.save()
        assert differing(built(owner.folder), clean_build(owner.folder, tmp_path / "clean")) == []
    assert kept()["listings.cache"] == whole
    assert kept()["listings-amended.cache"].count(b" Amended") == 2

    stale, last = kept()["listings-amended.cache"], owner.papers.pop()
    owner.save()
    built(owner.folder)
    assert [last["title"].encode() in content for content in kept().values()] == [False]

    (cache / "listings-amended.cache").write_bytes(stale)  # as after a kill between the two files
    owner.papers[2]["title"] += " Too"
    owner.save()
    assert differing(built(owner.folder), clean_build(owner.folder, tmp_path / "clean")) == []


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
