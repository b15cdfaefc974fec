"""Search in Chromium beside Pagefind on the same paper pages: quality, bytes and time to first hits.

python -m benchmarks.search [--only quality|bytes|large|question|time] [--keep FOLDER]
"""

import argparse
import contextlib
import functools
import gzip
import importlib.util
import json
import mimetypes
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.search_queries import QUESTIONS, make_queries, two_word_queries
from tests.support import DATA, run_cli

ICML, LARGE = DATA / "scale" / "icml2026.jsonl.gz", DATA / "scale" / "ml_2022_2025.jsonl.gz"
PAGES = {"paperportal": "search/", "Pagefind": "search/pagefind.html"}
PAGEFIND_EXCLUDED = ".pp-related, .pp-cite, .pp-actions, .pp-facts, h2"
PARTS = ["quality", "bytes", "large", "question", "time"]
FIRST_QUERIES = 30
TIMED_QUERIES = 9

# Lighthouse's mid-range phone. The server does the delaying, so that it holds for Pagefind's worker too.
LATENCY_SECONDS, BYTES_A_SECOND, CPU_SLOWDOWN = 0.15, 1.6e6 / 8, 4

# The least that shows ten hits: Pagefind's API without its UI bundle, in the same frame as our page.
PAGEFIND_SCRIPT = """<link rel="modulepreload" href="../pagefind/pagefind.js"><script type="module">
import * as pagefind from "../pagefind/pagefind.js";
const list = document.querySelector("#results");
async function show() {
  list.ariaBusy = "true";
  const { results } = await pagefind.search(new URLSearchParams(location.search).get("q"));
  const hits = await Promise.all(results.slice(0, 10).map((result) => result.data()));
  list.innerHTML = hits.map((hit) => `<a href="${hit.url}">${hit.meta.title}</a><p>${hit.excerpt}`).join("");
  list.ariaBusy = "false";
}
list.closest("[hidden]").hidden = false;
addEventListener("popstate", show);
show();
</script>"""
SETTLED = """() => new Promise((resolve) => {
  const check = () => document.querySelector("#results[aria-busy=false]") && resolve(performance.now());
  new MutationObserver(check).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
})"""
ASK = f"""async (query) => {{
  history.replaceState(null, "", "?q=" + encodeURIComponent(query));
  dispatchEvent(new PopStateEvent("popstate"));
  await ({SETTLED})();
  return [...document.querySelectorAll("#results a")].map((link) => link.pathname.slice(1));
}}"""
TIMED_ASK = f"""async (query) => {{
  await new Promise((resolve) => setTimeout(resolve, 1000));  // the reader is typing
  const start = performance.now();
  await ({ASK})(query);
  return performance.now() - start;
}}"""


def build(listing, site):
    if not (site / "search" / "manifest.json").exists():
        run_cli("build", listing, "--site-dir", site, cwd=site.parent)
    return site


def launch(playwright):
    chromium = os.environ.get("PAPERPORTAL_CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


def exported(listing, path):
    if not path.exists():
        path.write_text(run_cli("export", listing, "--format", "json", cwd=path.parent).stdout, "utf-8")
    return json.loads(path.read_text("utf-8"))


def add_pagefind(site):
    if not (site / "pagefind").exists():
        pagefind = [sys.executable, "-m", "pagefind", "--site", site, "--glob", "papers/*/index.html"]
        # Title, authors and abstract, without the frame, citations and other papers' titles.
        pagefind += ["--root-selector", "article", "--exclude-selectors", PAGEFIND_EXCLUDED]
        subprocess.run(pagefind, check=True, capture_output=True)
    html = (site / "search" / "index.html").read_text("utf-8")
    html = re.sub(r'<(link|script)[^>]*search/\w+\.js">(</script>)?| data-module="search/page"', "", html)
    (site / PAGES["Pagefind"]).write_text(html.replace("</head>", PAGEFIND_SCRIPT + "</head>"), "utf-8")


@functools.cache
def compressed(path):
    content = path.read_bytes()
    # Pagefind compresses its own data files.
    return (content, False) if content[:2] == b"\x1f\x8b" else (gzip.compress(content, 6), True)


class Host(BaseHTTPRequestHandler):
    """A static host that gzips, notes what it sends, and can be as slow as a phone's connection."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        name = unquote(urlsplit(self.path).path)[1:]
        path = self.server.site / (name + "index.html" if name.endswith("/") else name)
        if not path.is_file():
            return self.send_error(404)
        content, encoded = compressed(path)
        self.server.sent[name] = len(content)
        if self.server.slow:
            time.sleep(LATENCY_SECONDS)
            with self.server.wire:
                time.sleep(len(content) / BYTES_A_SECOND)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        if encoded:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(content)
        return None

    def log_message(self, *args):
        pass


@contextlib.contextmanager
def visit(browser, site, address, slow=False, slow_network=True):
    """A first visit with an empty cache. Gives the tab, bytes by file, and milliseconds to the hits."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        server.site, server.sent, server.wire = site, {}, threading.Lock()
        server.slow = slow and slow_network
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        context = browser.new_context(viewport={"width": 375, "height": 700})
        try:
            tab = context.new_page()
            tab.add_init_script(f"window.settled = ({SETTLED})()")
            if slow:
                context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
            tab.goto(f"http://127.0.0.1:{server.server_port}/{address}", wait_until="commit")
            yield tab, server.sent, tab.evaluate("window.settled")
        finally:
            context.close()
            server.shutdown()


def quality(browser, site, catalog, engine):
    with visit(browser, site, PAGES[engine] + "?q=start") as (tab, _, _):
        for kind, (top, queries) in make_queries(catalog).items():
            missed = [q.text for q in queries if not set(tab.evaluate(ASK, q.text)[:top]) & set(q.answers)]
            print(f"{engine} missed {missed[:5]}", file=sys.stderr)
            yield kind, f"{1 - len(missed) / len(queries):.1%}"


def first_query_bytes(browser, site, catalog, engine):
    """Ours are all scripts and data of the page, the site's own included; Pagefind's only its folder."""
    counted = r"pagefind/.*" if engine == "Pagefind" else r".*\.(js|json)"
    sizes = []
    for query in two_word_queries(catalog, FIRST_QUERIES):
        with visit(browser, site, f"{PAGES[engine]}?q={quote(query)}") as (tab, sent, _):
            tab.wait_for_timeout(150)  # for what follows the hits
            sizes.append(sum(size for name, size in list(sent.items()) if re.fullmatch(counted, name)) / 1000)
    label = "Gzipped KB of a first two-word query: median (most)"
    yield label, f"{statistics.median(sizes):.0f} ({max(sizes):.0f})"


def first_query_time(browser, site, catalog, engine):
    times = []
    for query in two_word_queries(catalog, TIMED_QUERIES):
        with visit(browser, site, f"{PAGES[engine]}?q={quote(query)}", slow=True) as (_, _, milliseconds):
            times.append(milliseconds / 1000)
    yield "Seconds to first hits on a mid-range phone: median", f"{statistics.median(times):.2f}"


def question_time(browser, site):
    """From a twenty-word question to its hits, on a results page that has just opened without a query."""
    for network in (True, False):
        times = []
        for question in QUESTIONS:
            with visit(browser, site, "search/", slow=True, slow_network=network) as (tab, _, _):
                times.append(tab.evaluate(TIMED_ASK, question) / 1000)
        label = "with its network" if network else "its processor alone"
        yield (
            f"Seconds for a twenty-word question, {label}",
            f"{statistics.median(times):.2f} ({max(times):.2f})",
        )


def report(measure, *args):
    ours, theirs = (dict(measure(*args, engine)) for engine in PAGES)
    for label in ours:
        print(f"| {label} | {ours[label]} | {theirs[label]} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--keep", type=Path, help="build the sites here, or use those already here")
    options = parser.parse_args()
    parts = options.only or PARTS
    if not ICML.exists() or not importlib.util.find_spec("pagefind"):
        print("Skipped: this needs the real listings in ../shared/data and `pip install .[bench]`.")
        return

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        site, catalog = build(ICML, folder / "icml"), exported(ICML, folder / "icml.json")
        add_pagefind(site)
        browser = launch(playwright)
        print("| Measure | paperportal | Pagefind |\n| --- | --- | --- |")
        if "quality" in parts:
            report(quality, browser, site, catalog)
        if "bytes" in parts:
            report(first_query_bytes, browser, site, catalog)
        if "large" in parts:
            [(_, size)] = first_query_bytes(browser, build(LARGE, folder / "large"), catalog, "paperportal")
            print(f"| The same queries at 32,491 papers | {size} | |")
        if "question" in parts:
            for label, seconds in question_time(browser, build(LARGE, folder / "large")):
                print(f"| {label}, at 32,491 papers: median (most) | {seconds} | |")
        if "time" in parts:
            report(first_query_time, browser, site, catalog)


if __name__ == "__main__":
    main()
