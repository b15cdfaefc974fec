"""How soon a built site's schedule is usable on a slow phone, and whether axe finds fault with it.

python -m benchmarks.schedule SITE_DIR
"""

from __future__ import annotations

import functools
import gzip
import mimetypes
import shutil
import statistics
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, sync_playwright

RUNS = 5
CPU_SLOWDOWN = 4
SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 94_000,
}  # Lighthouse's
WATCH = """new MutationObserver(() => {
  if (document.querySelector(".pp-day-tab[aria-current]")) self.usable ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
TIMES = "[performance.getEntriesByName('first-contentful-paint')[0].startTime, self.usable]"


@functools.cache
def _gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes())


class _Handler(BaseHTTPRequestHandler):
    """Compresses, as a host does."""

    def do_GET(self) -> None:
        path = Path(sys.argv[1], self.path.lstrip("/"))
        path = path / "index.html" if path.is_dir() else path
        self.send_response(200 if path.is_file() else 404)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(_gzipped(path) if path.is_file() else b"")

    def log_message(self, *args: object) -> None:
        pass


def _visit(browser: Browser, url: str, scheme: str) -> tuple[float, float, int]:
    with browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True) as context:
        page = context.new_page()
        page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
        page.add_init_script(WATCH)
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_4G)
        session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(url)
        page.wait_for_function("self.usable && performance.getEntriesByName('first-contentful-paint').length")
        painted, usable = page.evaluate(TIMES)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return painted, max(painted, usable), len(Axe().run(page).response["violations"])


def main() -> None:
    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        url = f"http://127.0.0.1:{server.server_port}/schedule/"
        painted, usable, faults = zip(
            *(_visit(browser, url, ("light", "dark")[run % 2]) for run in range(RUNS)), strict=True
        )
        server.shutdown()
    print(f"First visit, median of {RUNS}: readable after {statistics.median(painted):.0f} ms,", end=" ")
    print(f"tabs after {statistics.median(usable):.0f} ms (best {min(usable):.0f}); {max(faults)} axe faults")


if __name__ == "__main__":
    main()
