"""`paperportal init`."""

from tests.support import contents_of, invented_papers, write_jsonl


def test_a_new_portal_has_copies_of_its_listings_and_builds(cli, tmp_path):
    records = invented_papers(4)
    write_jsonl(tmp_path / "a/papers.jsonl", records[:2])
    write_jsonl(tmp_path / "b/papers.jsonl", records[2:])
    cli("init", "portal", "a/papers.jsonl", "b/papers.jsonl", "--name", 'Été: "2026"', "--language", "fr")
    assert "4 papers" in cli("build", "--strict", cwd=tmp_path / "portal").stderr
    home = (tmp_path / "portal/site/index.html").read_text("utf-8")
    assert '<html lang="fr"' in home
    assert "<title>Été: &#34;2026&#34;</title>" in home
    assert "Chercher un article" in home
    assert ".github/wheels/paperportal-*.whl" in (tmp_path / "portal/.github/workflows/pages.yml").read_text(
        "utf-8"
    )


def test_it_replaces_nothing(cli, tmp_path):
    cli("init", "portal")
    before = contents_of(tmp_path / "portal")
    assert "already there" in cli("init", "portal", "--name", "Other", status=1).stderr
    assert contents_of(tmp_path / "portal") == before
    assert "content/listings" in cli("build", cwd=tmp_path / "portal").stderr


def test_an_unreadable_listing_leaves_no_half_portal(cli, tmp_path):
    cli("init", "portal", "missing.bib", status=1)
    assert not (tmp_path / "portal").exists()
