"""What the tests of Material's features, mounting and languages share."""

from axe_playwright_python.sync_playwright import Axe

from tests.support import invented_papers, write_jsonl

PAPER = "papers/tide-pruning-with-kernels/"
PHONE = {"width": 375, "height": 720}
PALETTES = """
  palette:
    - {scheme: default, primary: green, toggle: {icon: material/weather-night, name: Go dark}}
    - {scheme: slate, primary: teal, toggle: {icon: material/weather-sunny, name: Go light}}
"""
GREEN, TEAL = "rgb(76, 174, 79)", "rgb(0, 148, 133)"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def add_papers(docs, count=3):
    write_jsonl(docs / "listings/papers.jsonl", invented_papers(count))


def watch(page, url):
    """The requests that fail or leave the site, as they happen. The latter are never sent."""
    faults = []
    page.route(
        lambda address: not address.startswith(url),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    return faults


def violations(page):
    return [(one["id"], one["nodes"][0]["html"]) for one in Axe().run(page).response["violations"]]
