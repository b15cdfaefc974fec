"""Speed and memory beside stock MkDocs and Hugo: `python -m benchmarks.speed`, on an idle machine.

It works in the system's folder for temporary files: `TMPDIR=/dev/shm` measures in a memory disk.
"""

from __future__ import annotations

import argparse
import compileall
import gzip
import json
import os
import re
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import contenders, large_set
from benchmarks.large_set import records_of
from benchmarks.measuring import Measure, measure, median, warm_memory
from paperportal.publish.staging import scratch
from paperportal.publish.stamp import walk
from tests.support import COMMAND, DATA, ROOT, make_portal, write_jsonl

CONFERENCE = DATA / "scale/icml2026.jsonl.gz"
LARGE = DATA / "scale/ml_2022_2025.jsonl.gz"
SMALL = (DATA / "listings/mila_publications.txt", DATA / "listings/icml2026_abstracts.txt")
URL = ("--site-url", "https://example.org/conf/")


def ours(listings: tuple[Path, ...], site: Path) -> Measure:
    return measure([*COMMAND, "build", *listings, "--site-dir", site, *URL], site.parent)


def generate(listings: tuple[Path, ...], tree: Path) -> Path:
    measure([*COMMAND, "generate", *listings, "--out", tree, *URL], tree.parent)
    return tree


def in_turn(runs: int, contest: dict[str, Callable[[int], Measure]]) -> dict[str, Measure]:
    """Runs each contender once a round, so that a slow spell of the machine hits all alike.

    Each names a new folder by the round's number, as deleting one would slow the disk for the next.
    """
    results: dict[str, list[Measure]] = {name: [] for name in contest}
    for number in range(runs):
        for name, run in contest.items():
            if hasattr(os, "sync"):
                os.sync()
            warm_memory()
            results[name].append(run(number))
    medians = {name: median(measures) for name, measures in results.items()}
    for name, result in medians.items():
        memory = f"{result.megabytes:7,.0f} MB" if result.megabytes else ""
        print(f"  {name:44}{result.seconds:8.2f} s {memory}", flush=True)
    return medians


def show_stages(result: Measure) -> None:
    for stage, seconds in result.stages.items():
        print(f"    {stage:46}{seconds:6.2f} s")


def ratio(label: str, value: float, target: str) -> None:
    print(f"  => {label}: {value:.2f} (target: {target})", flush=True)


def conference(work: Path, runs: int) -> None:
    print("ICML 2026, cold")
    contenders.prepare_hugo(generate((CONFERENCE,), work / "tree"), work / "hugo")
    results = in_turn(
        runs,
        {
            "paperportal": lambda n: ours((CONFERENCE,), work / f"ours{n}"),
            "paperportal, nothing changed": lambda n: ours((CONFERENCE,), work / f"ours{n}"),
            "Hugo": lambda n: contenders.hugo(work / "hugo", work / f"hugo{n}"),
            "Pagefind": lambda n: contenders.pagefind(work / f"hugo{n}"),
            "only writing the files": lambda n: contenders.only_writing(
                work / f"ours{n}", work / f"floor{n}"
            ),
        },
    )
    cold, theirs = results["paperportal"], results["Hugo"].then(results["Pagefind"])
    show_stages(cold)
    ratio("ours / Hugo with Pagefind", cold.seconds / theirs.seconds, "at most 0.35")
    ratio(
        "nothing changed / cold",
        results["paperportal, nothing changed"].seconds / cold.seconds,
        "at most 0.1",
    )


def stock(work: Path, runs: int) -> None:
    print("ICML 2026 beside stock MkDocs")
    tree = generate((CONFERENCE,), work / "stock-tree")
    results = in_turn(
        runs,
        {
            "paperportal": lambda n: ours((CONFERENCE,), work / f"stock-ours{n}"),
            "stock MkDocs": lambda n: contenders.stock_mkdocs(tree, tree / f"site{n}"),
            "lunr.py": lambda n: contenders.lunr_index(tree),
        },
    )
    theirs = results["stock MkDocs"].then(results["lunr.py"])
    ratio("MkDocs with lunr.py / ours", theirs.seconds / results["paperportal"].seconds, "at least 10")


def rebuild(work: Path, runs: int) -> None:
    print("ICML 2026 as a portal, after one corrected title")
    records, changed = records_of(CONFERENCE), []
    title = records[0]["title"]

    def build(number: int) -> Measure:
        site = work / f"portal{number}" / "site"
        before = {entry.path: entry.inode() for _, entry in walk(site)} if site.exists() else {}
        result = measure([*COMMAND, "build", *URL], site.parent)
        after = {entry.path: entry.inode() for _, entry in walk(site)}
        changed.append(sum(before.get(path) != after.get(path) for path in before | after))
        return result

    def cold(number: int) -> Measure:
        make_portal(work / f"portal{number}", records)
        return build(number)

    def correct(word: str, number: int) -> Measure:
        entry = json.dumps([{"paper": title, "title": f"{title} {word}"}])
        (work / f"portal{number}/content/corrections.yml").write_text(entry, encoding="utf-8")
        return build(number)

    def in_listing(number: int) -> Measure:
        edited = records[1] | {"title": f"{records[1]['title']} Revisited"}
        make_portal(work / f"portal{number}", [records[0], edited, *records[2:]])
        return build(number)

    results = in_turn(
        runs,
        {
            "cold": cold,
            "the first correction": partial(correct, "Revisited"),
            "a later correction": partial(correct, "Reconsidered"),
            "a title in the listing": in_listing,
        },
    )
    show_stages(results["a later correction"])
    print(f"  files written or deleted, in that order: {changed[: len(results)]}")
    for name in list(results)[1:]:
        ratio(
            f"{name} / cold", results[name].seconds / results["cold"].seconds, "0.33 in memory, 0.5 on disk"
        )


def preview(work: Path, runs: int) -> None:
    print("ICML 2026 in the preview")
    corrected_title(work / "previewed", runs)


def corrected_title(portal: Path, runs: int) -> dict[str, Measure]:
    """The time from saving a file until `serve` gives the paper's page with its new title."""
    records = records_of(CONFERENCE)
    make_portal(portal, records)
    measure([*COMMAND, "build"], portal)
    first = json.loads((portal / "site/downloads/papers.json").read_bytes())["papers"][0]
    record = next(record for record in records if record["title"] == first["title"])
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"], cwd=portal, stderr=subprocess.PIPE, text=True
    ) as server:
        url = next(match[0] for line in server.stderr or () if (match := re.search(r"http://\S+", line)))

        def until_shown(title: str) -> Measure:
            start = time.perf_counter()
            while title not in opener.open(f"{url}papers/{first['id']}/").read().decode():
                if time.perf_counter() - start > 60:
                    raise SystemExit("serve did not show the edit")
                time.sleep(0.05)
            return Measure(time.perf_counter() - start)

        def in_listing(number: int) -> Measure:
            (portal / "content/corrections.yml").unlink(missing_ok=True)
            time.sleep(4)
            record["title"] = title = f"{first['title']} Revised{'ly' * number}"
            write_jsonl(portal / "content/listings/papers.jsonl", records)
            return until_shown(title.split()[-1])

        def in_corrections(number: int) -> Measure:
            time.sleep(4)
            text = f"- paper: {first['id']}\n  title: Corrected {number}\n"
            (portal / "content/corrections.yml").write_text(text, encoding="utf-8")
            return until_shown(f"Corrected {number}")

        try:
            return in_turn(
                runs,
                {"serve, title in the listing": in_listing, "serve, title in corrections": in_corrections},
            )
        finally:
            server.terminate()


def large(work: Path, runs: int) -> None:
    print("32,491 papers, and every tenth of them")
    tenth = work / "tenth.jsonl.gz"
    tenth.write_bytes(gzip.compress(b"\n".join(gzip.decompress(LARGE.read_bytes()).splitlines()[::10])))
    results = in_turn(
        runs,
        {
            "all": lambda n: ours((LARGE,), work / f"all{n}"),
            "tenth": lambda n: ours((tenth,), work / f"tenth{n}"),
        },
    )
    for result in results.values():
        show_stages(result)
    pages = {name: sum(1 for _ in (work / f"{name}0").rglob("*.html")) for name in results}
    sizes = [path.stat().st_size for path in (work / "all0").rglob("*") if path.is_file()]
    print(f"  {pages['all']:,} and {pages['tenth']:,} pages")
    print(f"  all: {len(sizes):,} files, {sum(sizes) / 1e6:,.0f} MB")
    a_page = {name: result.seconds / pages[name] for name, result in results.items()}
    ratio("time a page, all / tenth", a_page["all"] / a_page["tenth"], "at most 1.25")


def small(work: Path, runs: int) -> None:
    print("The 15-paper site")
    tree = generate(SMALL, work / "small-tree")
    results = in_turn(
        runs * 3,
        {
            "paperportal": lambda n: ours(SMALL, work / f"small{n}"),
            "stock MkDocs": lambda n: contenders.stock_mkdocs(tree, tree / f"site{n}"),
        },
    )
    ratio(
        "ours / stock MkDocs", results["paperportal"].seconds / results["stock MkDocs"].seconds, "at most 1.5"
    )


def anthology(work: Path, runs: int) -> None:
    print(f"{large_set.PAPERS:,} papers, once")
    listing, site = large_set.write(work / "anthology.jsonl"), work / "anthology"
    result = in_turn(1, {"paperportal": lambda n: ours((listing,), site)})["paperportal"]
    show_stages(result)
    sizes = [entry.stat().st_size for _, entry in walk(site)]
    ratio("GB of memory", result.megabytes / 1000, "at most 2.5")
    ratio(f"GB in {len(sizes):,} files", sum(sizes) / 1e9, "at most 1.7")


PARTS = {part.__name__: part for part in (small, conference, rebuild, preview, large, anthology, stock)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if not DATA.is_dir() or not shutil.which("hugo"):
        print("Skipped: this needs the real listings in ../shared/data, and hugo on PATH.")
        return
    compileall.compile_dir(ROOT / "generator", quiet=1)  # as pip has done for an installed copy
    for name in options.only:
        with scratch() as work:
            PARTS[name](work, options.runs)


if __name__ == "__main__":
    main()
