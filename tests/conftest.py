"""Fixtures for the command line, the real data and the browser."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.support import DATA, copy_example, run_cli, static_server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[*HealthCheck],
)
settings.load_profile("seeded")

BROWSER_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as a failure")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def data():
    """The folder of real listings."""
    if not DATA.is_dir():
        pytest.skip("the real listings are not in ../shared/data")
    return DATA


@pytest.fixture
def cli(tmp_path):
    """Runs `paperportal ARGS` in the test's own folder, and checks the exit status."""
    return lambda *args, cwd=tmp_path, **options: run_cli(*args, cwd=cwd, **options)


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """The repository's example portal, built from a copy."""
    portal = copy_example(tmp_path_factory.mktemp("example"))
    run_cli("build", "--site-url", "https://example.org/conf/", cwd=portal)
    return portal / "site"


@pytest.fixture(scope="session")
def example_url(example_site):
    """The example, served under a sub-path."""
    with static_server(example_site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, expect, sync_playwright

    expect.set_options(timeout=30_000)  # a busy machine is no failure
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("PAPERPORTAL_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        if path is None:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], capture_output=True)
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
        except Error:
            pytest.skip("NO BROWSER: install Chromium, or set PAPERPORTAL_CHROMIUM to its path")
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens tabs, each with Playwright's context options. A script error in one fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        # A service worker would answer requests that a test intercepts or counts.
        contexts.append(browser.new_context(**{"service_workers": "block", **options}))
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: errors.append(str(error)))
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
