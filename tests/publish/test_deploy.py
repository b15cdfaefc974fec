"""`paperportal deploy` and `mkdocs gh-deploy`, against a local repository and a real web server."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import time

import pytest
from playwright.sync_api import expect

from paperportal.publish.deploy import Branch
from tests.support import ROOT, invented_papers, make_portal, run_module

MERGE = "- same_papers: [tide-pruning-with-kernels, orchard-ranking-with-priors]\n"


def git(*args, cwd):
    return subprocess.check_output(["git", *map(str, args)], cwd=cwd, encoding="utf-8").strip()


@pytest.fixture
def portal(tmp_path):
    """A portal in a repository whose origin is the bare one beside it."""
    portal = make_portal(
        tmp_path / "portal", invented_papers(12), more="site_url: https://example.org/conf/2026/\n"
    )
    git("init", "--quiet", "--bare", "origin.git", cwd=tmp_path)
    for command in (
        "init --quiet --initial-branch main",
        "config user.name Chair",
        "config user.email chair@example.org",
        "remote add origin ../origin.git",
        "add --all",
        "commit --quiet --message Start",
    ):
        git(*command.split(), cwd=portal)
    return portal


def published(portal):
    return git("ls-tree", "-r", "--name-only", "gh-pages", cwd=portal.parent / "origin.git").splitlines()


@contextlib.contextmanager
def nginx(folder):
    """Serves folder/www on loopback with the lines that docs/publishing.md gives."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("nginx is not installed")
    manual = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/publishing.md").read_text("utf-8"), re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    scratch = "".join(
        f"{kind}_temp_path tmp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {scratch}
          types {{ text/html html; text/css css; text/javascript js; application/json json; }}
          server {{ listen 127.0.0.1:{port}; {manual.replace("/var/www", str(folder / "www"))} }} }}""",
        "utf-8",
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while server.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/conf/2026/"
        finally:
            server.terminate()


@pytest.mark.parametrize("command", [("paperportal", "deploy"), ("mkdocs", "gh-deploy")], ids=" ".join)
def test_the_pushed_branch_works_behind_nginx_under_a_sub_path(portal, tmp_path, page, command):
    run_module(*command, cwd=portal)
    (portal / "content/corrections.yml").write_text(MERGE, "utf-8")
    run_module(*command, cwd=portal)
    assert ".nojekyll" in published(portal)
    git("clone", "--quiet", "--branch", "gh-pages", "origin.git", "www/conf/2026", cwd=tmp_path)

    with nginx(tmp_path) as url:
        page.goto(url + "search/?q=glacier+tracing")
        page.locator("#results a").first.click()
        expect(page.locator("h1")).to_have_text("Glacier Tracing with Wavelets")
        page.get_by_role("link", name="Petra Moreau").first.click()
        expect(page.locator("h1")).to_have_text("Petra Moreau")
        page.get_by_role("link", name="Papers", exact=True).click()
        expect(page).to_have_url(url + "papers/")

        arrivals = set()
        for merged in ("tide-pruning-with-kernels", "orchard-ranking-with-priors"):
            page.goto(f"{url}papers/{merged}/")
            expect(page.locator("#cite")).to_be_visible()
            arrivals.add(page.url)
        assert len(arrivals) == 1

        assert page.goto(url + "papers/glacier-tracing/").status == 404
        expect(page.locator("article input")).to_have_value("glacier tracing")
        page.get_by_role("button", name="Search").click()
        expect(page.locator("#results a").first).to_contain_text("Glacier Tracing")


def test_a_dry_run_says_what_would_change_and_changes_nothing(cli, portal):
    assert re.search(
        r"origin/gh-pages would have \d+ files added", cli("deploy", "--dry-run", cwd=portal).stderr
    )
    assert git("ls-remote", "origin", cwd=portal) == ""
    assert git("status", "--porcelain", cwd=portal) == ""


def test_a_cname_on_the_branch_is_kept_and_an_unchanged_site_is_not_pushed(cli, portal):
    (portal / "content/CNAME").write_text("papers.example.org\n", "utf-8")
    cli("deploy", cwd=portal)
    (portal / "content/CNAME").unlink()
    assert "already has this site" in cli("deploy", cwd=portal).stderr
    assert "CNAME" in published(portal)
    assert git("status", "--porcelain", cwd=portal) == "?? content/ledger.jsonl"


def test_nothing_is_pushed_past_an_error_or_over_the_sources(cli, portal):
    assert "holds sources" in cli("deploy", "--branch", "main", cwd=portal, status=1).stderr
    assert "git remote -v" in cli("deploy", "--remote", "nowhere", cwd=portal, status=1).stderr
    (portal / "content/about.md").write_text('<a href="gone.pdf">Call</a>\n', "utf-8")
    assert "nothing was pushed" in cli("deploy", cwd=portal, status=1).stderr
    assert git("ls-remote", "origin", cwd=portal) == ""


@pytest.mark.parametrize(
    ("remote", "cname", "expected"),
    [
        ("git@github.com:Lantern/lcls-2026.git", "", "https://lantern.github.io/lcls-2026/"),
        ("https://github.com/lantern/lantern.github.io", "", "https://lantern.github.io/"),
        ("https://github.com/lantern/lcls", "papers.example.org", "https://papers.example.org/"),
        ("../origin.git", "", ""),
    ],
)
def test_the_address_on_github_pages_follows_from_the_remotes_name(portal, remote, cname, expected):
    git("remote", "set-url", "origin", remote, cwd=portal)  # only read back, never contacted
    assert Branch(portal, "origin", "gh-pages", "", cname).pages_url == expected


def test_the_owners_cname_gives_the_address_from_the_first_deploy(cli, portal):
    config = portal / "mkdocs.yml"
    config.write_text(re.sub("site_url.*", "", config.read_text("utf-8")), "utf-8")
    for host in ("old.example.org", "new.example.org"):
        (portal / "content/CNAME").write_text(host, "utf-8")
        cli("deploy", cwd=portal)
        assert f"<loc>https://{host}/" in git(
            "show", "gh-pages:sitemap.xml", cwd=portal.parent / "origin.git"
        )


def test_an_earlier_site_on_the_branch_is_replaced_only_when_confirmed(cli, portal, tmp_path):
    (tmp_path / "old/2025").mkdir(parents=True)
    (tmp_path / "old/2025/index.html").write_text("Last year", "utf-8")
    for command in (
        "init --quiet",
        "add --all",
        "-c user.name=Chair -c user.email=chair@example.org commit --quiet --message Old",
        "push --quiet ../origin.git HEAD:refs/heads/gh-pages",
    ):
        git(*command.split(), cwd=tmp_path / "old")
    assert "such as 2025" in cli("deploy", cwd=portal, status=1).stderr
    assert published(portal) == ["2025/index.html"]
    cli("deploy", "--allow-removals", cwd=portal)
    assert "index.html" in published(portal)
