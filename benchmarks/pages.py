"""How many papers are read right from real publication pages: the title, and all authors in order.

python -m benchmarks.pages                      # seven tenths of the sites
python -m benchmarks.pages --share aside        # the rest; `all` takes both
python -m benchmarks.pages --kind data --show   # one kind, with its mistakes
python -m benchmarks.pages --folder DIR --share all   # other pages, laid out as ../shared/data/pages

The shipped weights are trained on both shares. `python -m training --share development` keeps one aside.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from paperportal.api import load_catalog
from paperportal.diagnostics import PortalError, Report
from training.examples import PAGES, sources, squeezed, truth

TOLERATED = 0.1  # the share of a file's papers that may be wrong without a warning


@dataclass(frozen=True)
class Score:
    papers: int
    missed: list  # the papers not read right
    wrong: list  # the records that are no paper of the page, as they were read
    invented: int  # those of them that do not even resemble one of its titles
    warned: bool

    @property
    def silent(self):
        return not self.warned and len(self.missed) + self.invented > self.papers * TOLERATED


def _key(paper):
    return squeezed(paper["title"]), tuple(map(squeezed, paper["authors"]))


def _read(path, report):
    """A file's records before merging, and a folder's papers after."""
    try:
        papers = load_catalog(path, report=report).papers
    except PortalError as error:
        report.warn("refused", str(error), "")
        return []
    found = papers if path.is_dir() else [record for paper in papers for record in paper.records]
    return [{"title": one.title, "authors": [author.name.full for author in one.authors]} for one in found]


def _resembles(title, titles):
    """Whether a title is one of these, cut short or with other text run into it."""
    return any(
        title == other or (min(len(title), len(other)) > 15 and (title in other or other in title))
        for other in titles
    )


def score(folder, file):
    report = Report()
    wanted, optional = truth(folder, file)
    optional = [*map(squeezed, optional)]
    read = _read(folder / "files" / file, report)
    got, keys = Counter(map(_key, read)), {*map(_key, wanted)}
    missed = [paper for paper in wanted if not got[_key(paper)]]
    wrong = [one for one in read if _key(one) not in keys and not _resembles(_key(one)[0], optional)]
    invented = sum(not _resembles(_key(one)[0], [key[0] for key in keys]) for one in wrong)
    return Score(len(wanted), missed, wrong, invented, bool(report.warnings))


def _summary(name, scores):
    papers = sum(one.papers for one in scores)
    right = papers - sum(len(one.missed) for one in scores)
    invented = sum(one.invented for one in scores)
    whole = sum(not one.missed and not one.wrong for one in scores)
    return (
        f"{name:10} {right / papers:6.1%} of {papers:5} papers right, {invented / papers:5.1%} invented; "
        f"{whole} of {len(scores)} files whole, {sum(one.silent for one in scores)} wrong with no warning"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", help="only these")
    parser.add_argument("--folder", type=Path, default=PAGES)
    parser.add_argument("--share", choices=("development", "aside", "all"), default="development")
    parser.add_argument("--kind", nargs="+", choices=("lab", "programme", "data"))
    parser.add_argument(
        "--show", type=int, nargs="?", const=4, default=0, help="print so many mistakes a file"
    )
    options = parser.parse_args()
    if not options.folder.is_dir():
        print("skipped: the real pages are not in ../shared/data")
        return
    by_kind = {}
    for source in sources(options.folder, options.share):
        file, kind = source["file"], source["kind"]
        if file not in (options.files or [file]) or kind not in (options.kind or [kind]):
            continue
        one = score(options.folder, file)
        by_kind.setdefault(kind, []).append(one)
        if options.show and (one.missed or one.wrong):
            said = "warned" if one.warned else "no warning"
            print(f"{file}: {len(one.missed)} of {one.papers} missed, {one.invented} invented, {said}")
            for mark, papers in (("-", one.missed), ("+", one.wrong)):
                for paper in papers[: options.show]:
                    print(f"  {mark} {paper['title'][:130]} | {'; '.join(paper['authors'])[:200]}")
    for kind, scores in by_kind.items():
        print(_summary(kind, scores))
    print(_summary("all", [one for scores in by_kind.values() for one in scores]))


if __name__ == "__main__":
    main()
