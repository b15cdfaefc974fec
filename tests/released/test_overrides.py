"""Overrides that were written against the release still take effect."""

import re

import pytest
import yaml

from tests.released.record import FOLDER, missing_addresses, recorded
from tests.support import ROOT, invented_papers, make_portal

OVERRIDES = FOLDER / "overrides"
TEMPLATES = sorted(p.relative_to(OVERRIDES).as_posix() for p in OVERRIDES.rglob("*") if p.is_file())
MACROS = "paperportal/pages/macros.md.j2"
# What other templates import, extend or include. An owner may have copied these alone, or only the others.
SHARED = [MACROS, "portal.html", "partials/portal-header.html", "partials/portal-footer.html"]
BLOCKS = "extrahead site_meta htmltitle styles header container content footer scripts".split()


def override(portal, files):
    config = portal / "mkdocs.yml"
    config.write_text(config.read_text("utf-8").replace("theme:", "theme:\n  custom_dir: overrides"), "utf-8")
    for name, text in files.items():
        (portal / "overrides" / name).parent.mkdir(parents=True, exist_ok=True)
        (portal / "overrides" / name).write_text(text, "utf-8")


def pages(portal):
    return "".join(path.read_text("utf-8") for path in (portal / "site").rglob("*.html"))


def marked(name):
    """The released template, with a sign that shows in the site when it is used."""
    text, sign = (OVERRIDES / name).read_text("utf-8"), f'<i data-from="{name}"></i>'
    if name == MACROS:
        return text.replace('<nav class="pp-pager"', f'<nav data-from="{name}" class="pp-pager"')
    if "{% extends" in text:
        hook = "{% block footer %}"
        return (
            text.replace(hook, hook + sign)
            if hook in text
            else text + hook + sign + "{{ super() }}{% endblock %}"
        )
    return f"{text}\n{sign}\n"


def test_every_file_that_could_be_overridden_keeps_its_path():
    paths = recorded("overrides.yml")["paths"]
    assert [path for path in paths if not (ROOT / "site_templates" / path).is_file()] == []


@pytest.mark.parametrize(
    "names",
    [TEMPLATES, SHARED, [name for name in TEMPLATES if name not in SHARED]],
    ids=["all", "only the shared ones", "all but the shared ones"],
)
def test_copies_of_the_released_templates_still_render(cli, portal, names):
    override(portal, {name: marked(name) for name in names})
    cli("build", "--strict")
    assert missing_addresses(portal / "site") == []
    assert set(re.findall(r'data-from="([^"]+)"', pages(portal))) == set(names)
    # A misspelt variable is an error in a page's template, but in the theme it is only blank.
    home = (portal / "site/index.html").read_text("utf-8")
    for sign in ("downloads/papers.bib", "feed.xml", 'href="schedule/"', 'href="travel/"', "Skip to"):
        assert sign in home
    paper = (portal / "site/papers/currents-under-piers/index.html").read_text("utf-8")
    for sign in ("citation_title", "Tern Press", "Net Loft", "Closing Talks", "Suggest a correction"):
        assert sign in paper


def test_the_released_templates_render_long_lists_and_a_long_schedule(cli, tmp_path):
    papers = [
        {**paper, "start": f"2026-09-{1 + number % 28:02}T{9 + number // 28:02}:00"}
        for number, paper in enumerate(invented_papers(210))
    ]
    make_portal(tmp_path, papers, "{page_size: 5}", f"theme: {{name: material, custom_dir: '{OVERRIDES}'}}")
    cli("build")
    assert "<details><summary>" in (tmp_path / "site/browse/papers/10/index.html").read_text("utf-8")
    assert 'rel="prev" href="../../schedule/"' in (tmp_path / "site/schedule/2/index.html").read_text("utf-8")


def test_blocks_styles_scripts_and_words_can_be_overridden(cli, portal):
    blocks = "".join(f"{{% block {b} %}}{{{{ super() }}}}<!--own {b}-->{{% endblock %}}" for b in BLOCKS)
    words = {
        key: " ".join(["own", *(f"{{{n}}}" for n in names)]) for key, names in recorded("phrases.yml").items()
    }
    override(
        portal,
        {
            "main.html": '{% extends "portal.html" %}' + blocks,
            "paperportal/styles/62-map.css": ".own-map { color: red }",
            "paperportal/styles/90-mine.css": ".own-last { color: red }",
            "paperportal/assets/cite.js": "export const own = 1;",
            "paperportal/translations/en.yml": yaml.safe_dump({**words, "paper.abstract": "In brief"}),
        },
    )
    cli("build")
    paper = (portal / "site/papers/tide-tables/index.html").read_text("utf-8")
    assert [block for block in BLOCKS if f"<!--own {block}-->" not in paper] == []
    assert "In brief" in paper
    assert re.findall(r"own[ \w,]*(?:\{|&#123;)\w+", pages(portal)) == [], "a placeholder is left unfilled"
    assets = portal / "site/assets/portal"
    assert re.findall(r"\.own-\w+", (assets / "portal.css").read_text("utf-8")) == [".own-map", ".own-last"]
    assert (assets / "cite.js").read_text("utf-8") == "export const own = 1;"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_translation_key_stays(language):
    tree = yaml.safe_load((ROOT / f"site_templates/translations/{language}.yml").read_bytes())

    def has(key):
        level = tree
        return all(level := isinstance(level, dict) and level.get(part) for part in key.split("."))

    assert [key for key in recorded("phrases.yml") if not has(key)] == []


def test_every_css_variable_is_still_set_and_used(released_site):
    css = (released_site / "assets/portal/portal.css").read_text("utf-8")
    variables = set(recorded("overrides.yml")["variables"])
    assert variables <= set(re.findall(r"(--pp-[\w-]+)\s*:", css))
    assert {*variables, "--pp-share"} <= set(re.findall(r"var\((--pp-[\w-]+)", css))
