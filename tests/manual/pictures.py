"""Renews the manual's pictures, by following its guides: `python -m tests.manual.pictures [NAME...]`."""

import base64
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.conftest import BROWSER_FLAGS
from tests.manual.following import Reader
from tests.support import ROOT, copy_example, run_cli, static_server

# Each picture's place in docs/, its page on a desktop, and its page on a phone in the dark scheme.
PICTURES = {
    "example": ("", "", "papers/last-iterate-convergence-of-clipped-sgd-at-rate-o-1-sqrt-t/"),
    "series": ("guides", "volumes/lcls-2026/", "papers/bandits-with-rewards-that-arrive-late-or-never/"),
    "lab": ("guides", "fr/", "publications/authors/soren-kjeldgaard/"),
    "workshop": ("guides", "schedule/", "papers/recognizing-birdsong-on-one-milliwatt/"),
}
HEIGHT, DESKTOP, PHONE, GAP = 820, 1240, 375, 20


def site_of(name, folder):
    if name != "example":
        return Reader(name, folder).follow().live
    run_cli("build", cwd=copy_example(folder))
    return folder / "site"


def photograph(browser, url, width, scheme):
    viewport = {"width": width, "height": HEIGHT}
    with browser.new_context(viewport=viewport, color_scheme=scheme, service_workers="block") as context:
        page = context.new_page()
        assert page.goto(url, wait_until="networkidle").ok, url
        return base64.b64encode(page.screenshot()).decode()


def side_by_side(browser, shots):
    page = browser.new_page(viewport={"width": DESKTOP + PHONE + 3 * GAP, "height": HEIGHT + 2 * GAP})
    images = "".join(f'<img src="data:image/png;base64,{shot}" style="border-radius:8px">' for shot in shots)
    page.set_content(f'<body style="display:flex;gap:{GAP}px;margin:{GAP}px;background:#d8dbe0">{images}')
    shot = page.context.new_cdp_session(page).send(
        "Page.captureScreenshot", {"format": "webp", "quality": 80}
    )
    return base64.b64decode(shot["data"])


def main(names):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=BROWSER_FLAGS)
        for name in names:
            place, desktop, phone = PICTURES[name]
            with tempfile.TemporaryDirectory() as folder, static_server(site_of(name, Path(folder))) as url:
                shots = [
                    photograph(browser, url + desktop, DESKTOP, "light"),
                    photograph(browser, url + phone, PHONE, "dark"),
                ]
            (ROOT / "docs" / place / f"{name}.webp").write_bytes(side_by_side(browser, shots))


if __name__ == "__main__":
    main(sys.argv[1:] or PICTURES)
