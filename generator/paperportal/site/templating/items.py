"""A paper stands in a dozen lists and is related to five others, so its item is rendered only once."""

from __future__ import annotations

import re
from collections.abc import Callable

from paperportal.site.templating.conversion import to_html_bytes
from paperportal.site.templating.templates import Escaped

# No escaped text holds these characters.
_ANY_ROOT = "\0"
_MARK = re.compile("\x01([a-z]+_item) ([a-z0-9-]+)\x01")
_MARK_IN_HTML = re.compile(_MARK.pattern.encode())
_USUAL_ROOT = "../../"


class ListItems:
    """`render` takes a macro's name, a paper's id and the root, and gives a line that starts with a dash."""

    def __init__(self, render: Callable[[str, str, Escaped], str]) -> None:
        self._render = render
        self._markdown: dict[tuple[str, str], str] = {}
        self._html: dict[bytes, bytes] = {}

    @staticmethod
    def mark(macro: str, paper_id: str, root: str) -> Escaped:
        """Keeps an item's place in a page until that is wanted as Markdown or as HTML."""
        return Escaped(f"- \x01{macro} {paper_id}\x01")

    def markdown(self, macro: str, paper_id: str, root: str) -> Escaped:
        if (macro, paper_id) not in self._markdown:
            self._markdown[macro, paper_id] = self._render(macro, paper_id, Escaped(_ANY_ROOT))
        return Escaped(self._markdown[macro, paper_id].replace(_ANY_ROOT, root))

    def into_markdown(self, marked: str, root: str) -> str:
        return _MARK.sub(lambda mark: self.markdown(mark[1], mark[2], root).removeprefix("- "), marked)

    def into_html(self, marked: str, root: str) -> bytes:
        html = to_html_bytes(marked)
        if root == _USUAL_ROOT:
            return _MARK_IN_HTML.sub(self._converted, html)
        old, new = f'href="{_USUAL_ROOT}'.encode(), f'href="{root}'.encode()
        return _MARK_IN_HTML.sub(lambda mark: self._converted(mark).replace(old, new), html)

    def _converted(self, mark: re.Match[bytes]) -> bytes:
        if (html := self._html.get(mark[0])) is None:
            whole = to_html_bytes(self._render(mark[1].decode(), mark[2].decode(), Escaped(_USUAL_ROOT)))
            html = self._html[mark[0]] = whole.removeprefix(b"<ul>\n<li>").removesuffix(b"</li>\n</ul>\n")
        return html
