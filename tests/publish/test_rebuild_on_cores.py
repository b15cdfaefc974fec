"""What a rebuild leaves to other processes changes neither the site nor the messages."""

import json
import subprocess
import sys
import textwrap

import paperportal
from paperportal.processes import FEWEST_PAPERS
from tests.publish.owner import Owner, clean_build, differing
from tests.support import contents_of, invented_papers, make_portal, run_module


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

    def rebuild(status=0):
        (portal / "watched.py").write_text(textwrap.dedent(script), "utf-8")
        result = run_module("watched", cwd=portal, status=status)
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
    result = rebuild(status=1)
    assert (result.stdout, result.returncode) == (ahead, 1)
    assert "papers.jsonl: error: the listing is empty" in result.stderr
    assert contents_of(portal / "site") == good


def test_going_ahead_with_the_last_duplicates_leaves_no_trace_where_an_edit_changes_them(tmp_path):
    portal, papers = tmp_path / "portal", invented_papers(30)
    twin = papers[0] | {"title": "Moths at Dusk", "abstract": "", "pages": "7-9"}
    script = """
        from paperportal import processes
        from paperportal.catalog.duplicates import step
        from paperportal.cli import main
        processes.FEWEST_PAPERS, processes.core_count = 5, lambda: 2
        pages = step._pages
        step._pages = lambda *args: print(end="+") or pages(*args)
        main(["build"])
    """

    def rebuild(title, *corrections):
        make_portal(portal, [*papers, twin | {"title": title}])
        (portal / "content/corrections.yml").write_text(json.dumps(corrections))
        (portal / "watched.py").write_text(textwrap.dedent(script), "utf-8")
        result = run_module("watched", cwd=portal, status=0)
        assert result.returncode == 0, result.stderr
        assert differing(contents_of(portal / "site"), clean_build(portal, tmp_path / "clean")) == [
            ".paperportal.json"
        ]
        return result

    rebuild("Moths at Dusk")
    result = rebuild("Moths at Dawn", {"paper": "No Such Paper", "year": 2020})
    assert (result.stdout, result.stderr.count("correction-unmatched")) == ("+", 1)
    # While the two are still apart, this names both, which stops a `hide`.
    result = rebuild(papers[0]["title"], {"paper": papers[0]["title"], "hide": True})
    assert result.stdout.startswith("++")
    assert "29 papers" in result.stderr
    assert "correction-" not in result.stderr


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
