"""Trains the labeller and writes its weights into the package: python -m training"""

from __future__ import annotations

import argparse
import gc
import pickle
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from paperportal.readers.pages.labeller.features import Described, describe
from paperportal.readers.pages.labeller.labelling import WEIGHTS_FILE, WORD_STEP, trained
from paperportal.readers.pages.labeller.words import Floats
from training.examples import PAGES, Example, furniture, practice_example, real_example, sources
from training.fitting import Encoded, feature_matrix, fit_network, fit_words
from training.material import Material, load_material
from training.practice_pages import practice_page

_T = TypeVar("_T")
_Page = tuple[Described, NDArray[np.bool_]]
_COMMON = 12  # pages on which a feature must occur: rarer words would only let it learn pages by heart
_MOST_WORDS = 1500  # of each kind of feature that names a word
_WORKERS = 2
_REAL_PHRASES = (
    1500  # a real page is shown as often as makes it about so many phrases, within the limit below
)
_MOST_REPEATS = 4


def _cached(folder: Path | None, name: str, make: Callable[[], _T]) -> _T:
    if folder and (folder / name).exists():
        kept: _T = pickle.loads((folder / name).read_bytes())
        return kept
    made = make()
    if folder:
        (folder / name).write_bytes(pickle.dumps(made))
    return made


def _vocabulary(pages: list[Described]) -> list[str]:
    counts = Counter(
        name for page in pages for name in sorted({name for each in page.names for name in each})
    )
    kinds: Counter[str] = Counter()
    kept = []
    for name, count in counts.most_common():
        kinds[kind := name.partition(" ")[0]] += 1
        if count >= _COMMON and kinds[kind] <= _MOST_WORDS // (1 if kind == "word" else 3):
            kept.append(name)
    return kept


def _described(example: Example, words: Floats) -> _Page:
    return describe(example.lines, example.phrases, words), example.right


def _practice(material: Material, words: Floats, seeds: range) -> list[_Page]:
    gc.disable()  # it would spend most of the time on the features, none of which is garbage
    examples = (practice_example(practice_page(material, seed)) for seed in seeds)
    return [_described(example, words) for example in examples if example.phrases]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=7000, help="how many practice pages are printed")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument(
        "--share", choices=("development", "all"), default="development", help="of the real pages"
    )
    parser.add_argument("--cache", type=Path, help="a folder that keeps the material and the word models")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    parser.add_argument(
        "--resume",
        type=int,
        default=0,
        metavar="SEED",
        help="go on from the present weights, with pages from this seed",
    )
    options = parser.parse_args()
    gc.disable()
    files = [row["file"] for row in sources(PAGES, options.share) if row["kind"] != "data"]
    real = [example for file in files if (example := real_example(PAGES, file))]
    material = _cached(options.cache, "material", lambda: load_material([]))
    material.furniture = [line for example in real for line in furniture(example)]
    unacquainted, words = _cached(
        options.cache, "words", lambda: (fit_words(material.half(0)), fit_words(material))
    )
    with ProcessPoolExecutor(_WORKERS) as pool:
        shares = [
            range(options.resume + first, options.resume + options.pages, _WORKERS)
            for first in range(_WORKERS)
        ]
        pages = [
            page
            for each in pool.map(partial(_practice, material.half(1), unacquainted), shares)
            for page in each
        ]
    repeats = [1] * len(pages) + [min(_MOST_REPEATS, 1 + _REAL_PHRASES // len(one.phrases)) for one in real]
    pages += [_described(example, unacquainted) for example in real]
    start, known = trained() if options.resume else ({}, {})
    names = list(known) or _vocabulary([page for page, _ in pages])
    vocabulary = {name: row for row, name in enumerate(names)}
    encoded = [
        Encoded(feature_matrix(page.names, vocabulary), page.measures, page.groups, right)
        for page, right in pages
    ]
    print(
        f"{len(real)} real pages, {sum(len(page.right) for page in encoded)} phrases, {len(names)} features",
        flush=True,
    )
    weights = fit_network(
        [page for page, count in zip(encoded, repeats, strict=True) for _ in range(count)],
        options.epochs,
        start,
    )
    stored: dict[str, NDArray[Any]] = {name: value.astype(np.float16) for name, value in weights.items()}
    stored["words"] = np.clip(np.round(words / WORD_STEP), -127, 127).astype(np.int8)
    stored["vocabulary"] = np.frombuffer("\n".join(names).encode(), np.uint8)
    np.savez_compressed(options.out, allow_pickle=False, **stored)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
