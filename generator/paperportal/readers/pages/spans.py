"""The text of labelled phrases: a title with its own punctuation, or a byline as a list of people."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from paperportal.readers.pages.credits import without_credit
from paperportal.readers.pages.labeller.phrases import Phrase
from paperportal.readers.pages.line import Line
from paperportal.readers.pages.wrapping import joint
from paperportal.text.names.bylines import split_authors

_PAIRS = tuple(zip("([{“„‘«（「《", ")]}”“’»）」》", strict=True))
_OWN_END = re.compile(r"[+%#]*[?!]*")
_OWN_START = re.compile(r"(?:[#¿¡@\\]|^\.(?!\s))?$")
_OPENS_QUOTE = re.compile(r"""(?:^|[\s(])(["'])(?=\w)(?!.*\1)""")
_CLOSES_QUOTE = re.compile(r"""^[^"]*\S(")(?!\w)[^"]*$|^[^']*[^\ss](')(?!\w)[^']*$""")
_ABBREVIATED = re.compile(r"(?:[.,] ?-?[^\W\d_]|\b(?:al|Jr|Sr))$")
# In "Noor, I. Li, B." the commas between the authors were left out; in "Noor, I., B. Li" they were not.
_FAMILY_FIRST = re.compile(r"[\w-]{2,},? \w\.(?!.*\b\w\. [\w-]{2,}(?:,? et al)?$)")
_LOST_COMMA = re.compile(
    r"(?<=\b\w\.)(?= (?!and |et )[\w-]{2,},? (?:\w\.[ -]?)++(?:$|,|&|and |[\w-]{2,},? \w\.))"
)
_GOES_ON = re.compile(r"(?:[,&-]| and)$")


def span_text(lines: list[Line], phrases: Sequence[Phrase]) -> str:
    """From the first phrase to the last, with the brackets and quotation marks that they open or close."""
    text = ""
    for index, group in groupby(phrases, lambda phrase: phrase.line):
        own = list(group)
        start = own[0].start if own[0] is phrases[0] else 0
        end = own[-1].end if own[-1] is phrases[-1] else None
        text += joint(text) * bool(text) + lines[index].text[start:end]
    before, after = phrases[0].before, phrases[-1].after
    left, right = len(before), 0
    for opening, closing in _PAIRS:
        unclosed = max(text.count(opening) - text.count(closing), text.rfind(opening) > text.rfind(closing))
        right = max([right, *[at + 1 for at, sign in enumerate(after) if sign == closing][:unclosed]])
        unopened = re.search(rf"{re.escape(closing)}(?!(?<=’)\w)", text.partition(opening)[0])
        if unopened and opening in before and (closing != "’" or closing not in after):
            left = min(left, before.rfind(opening))
    if (quote := _CLOSES_QUOTE.match(text)) and (sign := quote[1] or quote[2]) in before and '"' not in after:
        left = min(left, before.rfind(sign))
    elif quote := _OPENS_QUOTE.search(text):
        right = max(right, after.find(quote[1]) + 1)
    start_sign, end_sign = _OWN_START.search(before[:left]), _OWN_END.match(after, right)
    return (
        before[start_sign.start() if start_sign else left :]
        + text
        + after[: end_sign.end() if end_sign else right]
    )


def byline(lines: list[Line], phrases: Sequence[Phrase], is_place: list[bool]) -> list[str]:
    """The authors, each with the affiliation that follows in brackets."""
    stretches: list[tuple[bool, list[Phrase]]] = []
    depth = 0
    for number, (phrase, place) in enumerate(zip(phrases, is_place, strict=True)):
        above = phrases[number - 1]
        between = "" if not number else phrase.before + above.after * (above.line != phrase.line)
        if above.line != phrase.line and lines[phrase.line].opens != ("newline",):
            depth, between = 0, phrase.before
        depth = max(0, depth + between.count("(") - between.count(")"))
        if (
            stretches
            and stretches[-1][0]
            and above.line == phrase.line
            and " " not in phrase.text
            and phrase.text[1:].islower()
        ):
            place = True  # a town, where whole names are printed
        if number and not place and is_place[number + 1 : number + 2] == [True]:
            place = _opens_place(above, phrase, phrases[number + 1])
        if stretches and depth:  # a bracket stays with the name before it
            place = stretches[-1][0]
        if stretches and stretches[-1][0] == place and (depth or not _stand_apart(lines, above, phrase)):
            stretches[-1][1].append(phrase)
        else:
            stretches.append((place, [phrase]))
    names: list[str] = []
    unplaced = 0  # the names since the last affiliation, to all of which the next belongs
    for place, own in stretches:
        if not place:
            found = split_authors(_names_text(lines, own).removeprefix("and ").removesuffix(" and"))
            names += found
            unplaced = len(found)
        elif unplaced:
            where = span_text(lines, own).replace("(", "").replace(")", "")
            names[-unplaced:] = [f"{name} ({where})" for name in names[-unplaced:]]
    return names


def _opens_place(above: Phrase, phrase: Phrase, place: Phrase) -> bool:
    """Whether the words between "Ida Noor," and an institution are the start of that institution's name.

    So it is in "Ada K. Lim School of Tides", and in "Lumen - The Museum of Lanterns".
    """
    if above.line != place.line or phrase.before != ", " or " " not in above.text:
        return False
    if phrase.after == ". ":
        return phrase.text[-2:-1] == " "
    return phrase.after in (" - ", " – ") and " " not in phrase.text and phrase.text[1:].islower()


def _names_text(lines: list[Line], phrases: Sequence[Phrase]) -> str:
    text, after = without_credit(span_text(lines, phrases)), phrases[-1].after
    text = re.sub(r"(?<=[A-Z])et al$", " et al", text)  # two elements that touch
    if _FAMILY_FIRST.match(text):
        text = _LOST_COMMA.sub(",", text + ".").removesuffix(".")
    if "…" in after or "..." in after:
        return f"{text}, …"
    return text + "." * bool(after.startswith(".") and _ABBREVIATED.search(text))


def _stand_apart(lines: list[Line], above: Phrase, phrase: Phrase) -> bool:
    """Whether only the layout parts two names: each has a line, or an element, of its own."""
    if above.line == phrase.line:
        whole = " " in above.text and " " in phrase.text and not phrase.text.startswith("and ")
        whole = whole or (above.before.startswith(".") and " " in phrase.text)  # "Ida M. Noor" is two phrases
        alike = above.mark.split()[-1:] == phrase.mark.split()[-1:]
        return (
            whole
            and alike
            and above.run != phrase.run
            and not phrase.before.strip()
            and not above.text.endswith(" and")
        )
    line = lines[above.line]
    if line.full or _GOES_ON.search(line.text) or phrase.text.startswith("and "):
        return False
    half = (" " not in above.text and above.start > 1) or (" " not in phrase.text and "," in phrase.after)
    return not (half and lines[phrase.line].opens == ("newline",) and "," in line.text)
