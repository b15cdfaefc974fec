"""What a fetch has changed, as the Markdown of a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from paperportal.catalog.assembly import Assembly
from paperportal.catalog.review.fetched import held_cases, match_cases
from paperportal.diagnostics import Diagnostic
from paperportal.model import FIELDS, Paper
from paperportal.model.entities import PAPER

SHOWN = 40  # of each kind, which keeps the whole under GitHub's limit on a description
_LONGEST_TEXT = 160


def news_markdown(before: Assembly | None, after: Assembly | None, faults: Sequence[Diagnostic]) -> str:
    old, new = ({paper.id: paper for paper in one.catalog.papers} if one else {} for one in (before, after))
    # Before the first build an id follows its title, so a paper is also known by where its records stand.
    heirs = {name: _heir(paper, new, after) for name, paper in old.items()}
    changed = ((new[heir], _differences(old[name], new[heir])) for name, heir in heirs.items() if heir)
    asked = set(_questions(before))
    sections = {
        "Failed": [_quoted(f"{fault.file}: {fault.message}") + f" {fault.remedy}" for fault in faults],
        "New": [_cited(new[name]) for name in sorted(new.keys() - heirs.values())],
        "Changed": list(dict.fromkeys(f"{_cited(paper)}: {what}" for paper, what in changed if what)),
        "Gone": [_cited(old[name]) for name, heir in heirs.items() if not heir],
        "Doubtful": [question for question in _questions(after) if question not in asked],
    }
    blocks = [_section(title, items) for title, items in sections.items() if items]
    if waiting := len(asked.intersection(_questions(after))):
        blocks.append(f"Still waiting from before: {waiting:,}. `paperportal review` lists them.")
    return "\n\n".join(blocks if any(sections.values()) else ["Nothing is new.", *blocks])


def _heir(paper: Paper, new: dict[str, Paper], after: Assembly | None) -> str:
    if paper.id in new or not after:
        return paper.id if after else ""
    moved = PAPER.id_in(after.catalog.redirects.get(paper.address, ""))
    titles = {record.title for record in paper.records}
    same = (one.id for one in new.values() if any(record.title in titles for record in one.records))
    return moved if moved in new else next(same, "")


def _differences(old: Paper, new: Paper) -> str:
    def shown(paper: Paper, name: str) -> object:
        return [author.name.full for author in paper.authors] if name == "authors" else getattr(paper, name)

    names = [name for name in (*FIELDS, "status") if shown(old, name) != shown(new, name)]
    return ", ".join(name.replace("_", " ") for name in names if not name.endswith(("_cut", "_inferred")))


def _questions(assembly: Assembly | None) -> Iterator[str]:
    if assembly is None:
        return
    for case in (*held_cases(assembly), *match_cases(assembly)):
        other = f" may be {_quoted(case.right.heading)}" if case.right else ""
        lines = "\n".join(f"# {choice.caption}\n{choice.lines}" for choice in case.choices)
        block = re.sub(r"(?m)^", "  ", f"```yaml\n{lines}\n```")
        yield f"{_quoted(case.left.heading)}{other}: {_quoted('; '.join(case.evidence))}\n{block}"
    for match in assembly.papers.doubts:
        left, right = sorted(_quoted(assembly.records[one].title) for one in (match.left, match.right))
        yield f"{left} and {right} may be one paper: see `paperportal review`."


def _section(title: str, items: Sequence[str]) -> str:
    more = [f"and {len(items) - SHOWN:,} more"] if len(items) > SHOWN else []
    advice = "Paste your choice into corrections.yml.\n\n" if title == "Doubtful" else ""
    return f"## {title} ({len(items):,})\n\n{advice}" + "\n".join(
        f"- {item}" for item in (*items[:SHOWN], *more)
    )


def _cited(paper: Paper) -> str:
    where = paper.venue if str(paper.year or "") in paper.venue else f"{paper.venue} {paper.year}".strip()
    return _quoted(paper.title) + (f", {_quoted(where)}" if where else "")


def _quoted(text: str) -> str:
    """As code, in which GitHub makes no link, image or mention of a service's text."""
    text = " ".join(text.replace("`", "'").split())
    return f"`{text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + '…'}`"
