"""The manual's links lead somewhere, and it knows the commands and settings that the code has."""

import re

import click
import pytest
import yaml

from paperportal.cli import main
from paperportal.settings import ListingSettings, ServiceSettings, Settings, SourceSettings
from tests.support import ROOT

PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}
each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)


def prose(text):
    return re.sub(r"(?ms)^ *(`{3,}).*?^ *\1$", "", text)


def links(path):
    return re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(PAGES[path])))


def leads_somewhere(folder, link, here=None):
    """Anchors are made as GitHub makes them."""
    name, _, anchor = link.partition("#")
    target = (folder / name).resolve() if name else here
    headings = re.findall(r"(?m)^#+ (.+)", prose(PAGES.get(target, "")))
    anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return target.exists() and (not anchor or anchor in anchors)


@each_page
def test_every_link_and_anchor_resolves(path):
    assert [link for link in links(path) if not leads_somewhere(path.parent, link, path)] == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert PAGES.keys() - linked == {ROOT / "README.md"}


def test_the_pages_that_code_and_starter_files_name_exist():
    files = (path for top in ("generator", "site_templates", "content") for path in (ROOT / top).rglob("*"))
    texts = (path.read_text("utf-8") for path in files if path.suffix in (".py", ".js", ".yml", ".j2", ".md"))
    named = {link for text in texts for link in re.findall(r"(?<![\w/])docs/[\w/]+\.md(?:#[\w-]+)?", text)}
    assert "docs/corrections.md" in named
    assert [link for link in named if not leads_somewhere(ROOT, link)] == []


def test_the_commands_page_has_every_command_and_option_and_no_other():
    text = PAGES[ROOT / "docs/commands.md"]
    assert [name for name in main.commands if f"`{name}" not in text] == []
    options = {
        max(option.opts, key=len)
        for command in (main, *main.commands.values())
        for option in command.params
        if isinstance(option, click.Option) and not option.hidden
    }
    assert set(re.findall(r"--[a-z-]+\b", text)) == options | {"--help"}


@pytest.mark.parametrize(
    ("settings", "page"),
    [
        (Settings, "settings"),
        (ListingSettings, "listings"),
        (SourceSettings, "fetching"),
        (ServiceSettings, "fetching"),
    ],
)
def test_every_setting_is_described(settings, page):
    text = PAGES[ROOT / "docs" / f"{page}.md"]
    assert [name for name in settings.model_fields if not re.search(rf"`{name}`|\b{name}:", text)] == []


def test_every_example_of_the_plugins_settings_is_valid():
    blocks = [block for text in PAGES.values() for block in re.findall(r"(?s)```yaml\n(.*?)```", text)]
    configs = [yaml.safe_load(block) for block in blocks if "paperportal:" in block]
    assert len(configs) > 10
    for config in configs:
        [options] = [
            one["paperportal"] for one in config["plugins"] if isinstance(one, dict) and "paperportal" in one
        ]
        Settings.model_validate(options)
