"""How many other people a name is likely to fit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from paperportal.text.lexicon import word_set

# Family names that millions bear. A small listing cannot show that they are common.
COMMON_FAMILIES = word_set(
    "wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song "
    "tang han feng deng cao peng zeng xiao tian dong yuan pan yu jiang cai du ye cheng wei su lu ding ren "
    "shen yao cui zhong tan fan jin shi liao jia xia fu fang bai zou meng xiong qin qiu yin xue yan duan lei "
    "hou long tao gu mao hao gong shao wan qian dai mo kong xiang chang chan wong cheung lau ng ho hsu tsai "
    "kim lee park choi jung jeong chung kang cho yoon jang lim oh seo shin kwon hwang ahn hong "
    "nguyen tran le pham hoang vu singh kumar sharma gupta patel khan ali ahmed smith"
)
# A common family name counts as borne by at least this many people of a listing.
_COMMON_FLOOR = 25
# Added to each count, since a name that nobody else in the listing has is still somebody's.
_UNSEEN = 0.3
# The share of a listing's people who have any one initial, before the listing says more.
_INITIAL_SHARE = 1 / 15
_SMALLEST_CROWD = 300


class Rarity:
    """Counts the distinct names of a catalogue by given and by family name."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        distinct = set(names)
        full = [name for name in distinct if len(name[0]) > 1]
        if len(full) < len(distinct):
            # "K. Orr" beside "Kim Orr" is no sign of a second person.
            distinct -= {(given[0], family) for given, family in full}
        self._families = Counter(family for _, family in distinct)
        self._givens = Counter(given for given, _ in full)
        self._crowd = len(full) + _SMALLEST_CROWD

    def bearers(self, family: str) -> float:
        """How many other people have this family name."""
        others = max(self._families.get(family, 0) - 1, 0) + _UNSEEN
        return max(others, _COMMON_FLOOR) if family in COMMON_FAMILIES else others

    def is_given(self, word: str) -> bool:
        """Whether several people have this given name, which is then no slip for another."""
        return self._givens.get(word, 0) > 1

    def namesakes(self, given: str, family: str) -> float:
        """How many other people are expected to have both this given name, or initial, and this family name."""
        if len(given) == 1:
            return self.bearers(family) * _INITIAL_SHARE
        return self.bearers(family) * (max(self._givens.get(given, 0) - 1, 0) + _UNSEEN) / self._crowd
