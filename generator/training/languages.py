"""Papers in other languages: their real names and words, in no sensible order."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from random import Random

import yaml

LANGUAGES: dict[str, dict[str, list[str]]] = yaml.safe_load(Path(__file__).with_suffix(".yml").read_bytes())
# One that stands several times is drawn more often.
LOCALES = "ru_RU ru_RU ru_RU uk_UA de_DE de_DE fr_FR fr_FR es_ES it_IT pt_BR pl_PL nl_NL cs_CZ tr_TR".split()
LOCALES += ["ja_JP", "ja_JP", "ja_JP", "zh_CN", "ko_KR"]
_INVENTED = 700  # papers for each of the locales


def invented(locale: str) -> Iterator[tuple[str, list[tuple[str, str]], str]]:
    """Titles, each with its authors' given and family names, and its venue."""
    from faker import Faker

    fake, chinese, chance = Faker(locale), Faker("zh_TW"), Random(locale)
    fake.seed_instance(0)
    chinese.seed_instance(0)
    space = "" if locale in ("ja_JP", "zh_CN") else " "
    wording = LANGUAGES.get(locale, {})

    def word() -> str:
        said = chance.choice(fake.job().lower().split()) if chance.random() < 0.5 else fake.word()
        return str((said.title() if locale == "de_DE" and len(said) > 7 else said).strip(",()/;"))

    def phrase(least: int, most: int) -> str:
        said = [word()]
        for _ in range(chance.randint(least, most) - 1):
            said += [chance.choice(wording["glue"])] if wording and chance.random() < 0.35 else []
            said.append(word() if chance.random() < 0.96 else "".join(chance.sample("ACDILMNPRST", 3)))
        text = space.join(said)
        return text[:1].upper() + text[1:] or fake.word()

    def name() -> tuple[str, str]:
        # Some locales keep the names of both sexes in a set, whose order differs from run to run.
        given, family = chance.choice((fake.first_name_female, fake.first_name_male))(), fake.last_name()
        if locale in ("ru_RU", "uk_UA"):
            return f"{given} {fake.first_name()[0]}.", family
        if locale == "ja_JP" and chance.random() < 0.7:  # Faker knows few, so their characters are mixed
            return chinese.first_name()[0] + given[1:], fake.last_name()[0] + family[1:]
        return given, family

    for _ in range(_INVENTED):
        title = phrase(3, 10) + (f"{chance.choice(':.,')} {phrase(2, 7)}" if chance.random() < 0.25 else "")
        venue = chance.choice(wording.get("venues", ["#"])).format(n=chance.randint(2, 70))
        yield title, [name() for _ in range(chance.randint(1, 6))], venue.replace("#", phrase(1, 3))
