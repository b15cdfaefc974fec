"""One small conference in Vienna, built once through the command line."""

import json
from types import SimpleNamespace

import pytest

from tests.explore.samples import texts
from tests.support import run_cli, static_server, write_jsonl

CONFIG = """
site_name: Tidewater 2026
docs_dir: content
theme: {name: material}
plugins:
  - paperportal: {timezone: Europe/Vienna, map: true}
"""
AWKWARD = "=SUM(1); commas, <b>tags</b> & 文字文字文字文字文字文字文字文字文字文字文字文字文字文字文字 at 50%"


def _records():
    for number, (subject, title, abstract) in enumerate(texts(30)):
        day = 14 + number % 3 // 2
        yield {
            "title": AWKWARD if number == 3 else title,
            "abstract": abstract,
            "authors": ["Émile Varga" if number < 3 else f"Ida Noor{'abcdefghij'[number % 10]}sen"],
            "topic": subject,
            "year": 2026,
            "institutions": ["The Harbour Institute", "Harbour Institute"],
            "session": subject,
            "room": "Hall A, level 2",
            "start": f"2026-07-{day}T{11 + number % 3 * 4}:00",
            "end": f"2026-07-{day}T{12 + number % 3 * 4}:30",
        }
    yield {"abstract": "We weigh glaciers from orbit, and find that they grow lighter in each decade."}


@pytest.fixture(scope="session")
def conference(tmp_path_factory):
    """Its address, its folder, and the ids of its papers in the listing's order. The last has no title."""
    portal = tmp_path_factory.mktemp("conference")
    (portal / "mkdocs.yml").write_text(CONFIG, encoding="utf-8")
    write_jsonl(portal / "content" / "listings" / "papers.jsonl", _records())
    run_cli("build", cwd=portal)
    papers = json.loads(run_cli("export", "--format", "json", cwd=portal).stdout)["papers"]
    papers.sort(key=lambda paper: paper["records"][0]["index"])
    with static_server(portal / "site") as url:
        yield SimpleNamespace(url=url, folder=portal / "site", papers=papers, ids=[p["id"] for p in papers])
