"""Trains the labeller and writes its weights into the package: python -m training"""

from __future__ import annotations

import argparse
import gc
import pickle
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from paperportal.readers.pages.labeller.features import Described, describe
from paperportal.readers.pages.labeller.labelling import WEIGHTS_FILE, WORD_STEP
from paperportal.readers.pages.labeller.words import Floats
from training.examples import PAGES, Example, furniture, practice_example, real_example, sources
from training.fitting import Encoded, feature_matrix, fit_network, fit_words
from training.material import load_material
from training.practice_pages import practice_page

_T = TypeVar("_T")
_Page = tuple[Described, NDArray[np.bool_]]
_COMMON = 12  # pages on which a feature must occur: rarer words would only let it learn pages by heart
_MOST_WORDS = 1500  # of each kind of feature that names a word
_NETWORKS = 2
_REAL_PHRASES = 3000  # a real page is shown as often as makes about so many, within the limit below
_MOST_REPEATS = 6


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=9000, help="how many practice pages are printed")
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--share", choices=("development", "all"), default="all", help="of the real pages")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the material and the word models")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    gc.disable()  # it would spend most of the time on the features, none of which is garbage
    files = [row["file"] for row in sources(PAGES, options.share) if row["kind"] != "data"]
    real = [example for file in files if (example := real_example(PAGES, file))]
    material = _cached(options.cache, "material", lambda: load_material([]))
    material.furniture = [line for example in real for line in furniture(example)]
    unacquainted, words = _cached(
        options.cache, "words", lambda: (fit_words(material.half(0)), fit_words(material))
    )
    printable = material.half(1)
    practice = (practice_example(practice_page(printable, seed)) for seed in range(options.pages))
    pages = [_described(example, unacquainted) for example in practice if example.phrases]
    repeats = [1] * len(pages) + [min(_MOST_REPEATS, 1 + _REAL_PHRASES // len(one.phrases)) for one in real]
    pages += [_described(example, unacquainted) for example in real]
    names = _vocabulary([page for page, _ in pages])
    vocabulary = {name: row for row, name in enumerate(names)}
    encoded = [
        Encoded(feature_matrix(page.names, vocabulary), page.measures, page.groups, right)
        for page, right in pages
    ]
    print(
        f"{len(real)} real pages, {sum(len(page.right) for page in encoded)} phrases, {len(names)} features",
        flush=True,
    )
    shown = [page for page, count in zip(encoded, repeats, strict=True) for _ in range(count)]
    networks = [fit_network(shown, options.epochs, seed) for seed in range(_NETWORKS)]
    stored: dict[str, NDArray[Any]] = {
        name: np.array([network[name] for network in networks], np.float16) for name in networks[0]
    }
    stored["words"] = np.clip(np.round(words / WORD_STEP), -127, 127).astype(np.int8)
    stored["vocabulary"] = np.frombuffer("\n".join(names).encode(), np.uint8)
    np.savez_compressed(options.out, allow_pickle=False, **stored)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
