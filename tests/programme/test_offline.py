"""With no network, and after a deploy. The server is really stopped, or really stalls."""

import contextlib
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.commands.test_serve import running
from tests.programme.meeting import FERNS, MOTHS, SECRET, SHEET, at, save, write_meeting
from tests.programme.test_attending import calendar_of
from tests.support import COMMAND, run_cli

WIDTHS = """(icons) => Promise.all(icons.map(async ({ src }) =>
  (await createImageBitmap(await (await fetch(`../${src}`)).blob())).width))"""
UPDATE = "await navigator.serviceWorker.getRegistration().then((one) => one?.update()).catch(() => {})"
KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys())
      kept[`${name} ${request.url}`] = await (await cache.match(request)).text();
  }
  return kept;
}"""


@contextlib.contextmanager
def hall(folder):
    """Serves a site over a network whose `state` is "up", "down" or "stalled"."""
    network, over = SimpleNamespace(state="up"), threading.Event()

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            del self.headers["If-Modified-Since"]
            if network.state == "stalled":
                over.wait()
            return super().send_head() if network.state == "up" else None

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")  # or the browser's own cache would pass for ours
            super().end_headers()

        def log_message(self, *args):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), lambda *args: Handler(*args, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        network.url = f"http://127.0.0.1:{server.server_port}/"
        try:
            yield network
        finally:
            over.set()
            server.shutdown()


def open_list(page, url):
    page.goto(f"{url}saved/")
    expect(page.locator(".pp-offline:not([aria-busy])")).to_contain_text("open without a network")


def until(page, condition):
    """Playwright's own waiting takes any promise for true. Chromium may keep a busy old worker for 30 s."""
    for _ in range(900):
        if page.evaluate(f"async () => {condition}"):
            return
        page.wait_for_timeout(100)
    raise AssertionError(condition)


def test_the_schedule_the_list_its_papers_and_the_search_open_with_no_network(new_page, meeting):
    page = at(new_page(service_workers="allow"), "2026-10-24T06:00")
    with hall(meeting.portal / "site") as network:
        page.goto(network.url)
        until(page, "navigator.serviceWorker.controller !== null")
        network.state = "down"
        page.goto(f"{network.url}schedule/")
        expect(page.locator('[data-part="next"]')).to_contain_text("Why Lamps Matter")
        page.goto(f"{network.url}papers/{meeting.moths}/")
        expect(page.get_by_text("not kept on your device")).to_be_visible()

        network.state = "up"
        save(page, network.url, meeting.moths)
        open_list(page, network.url)
        expect(page.get_by_text("Keep search too")).to_contain_text("kB)")
        page.get_by_label("Keep search too").check()
        expect(page.locator(".pp-offline:not([aria-busy])")).to_contain_text("open without a network")
        network.state = "down"
        page.goto(f"{network.url}search/?q=ferns")
        expect(page.locator("#results")).to_contain_text(FERNS)
        network.state = "stalled"
        page.goto(f"{network.url}saved/")
        page.get_by_role("link", name=MOTHS).first.click()
        expect(page.locator(".pp-when")).to_contain_text("Board B10")


def test_a_deploy_replaces_what_is_kept_and_points_out_what_changed(new_page, meeting, tmp_path):
    portal = shutil.copytree(meeting.portal, tmp_path / "portal")
    page = at(new_page(service_workers="allow"), "2026-10-24T06:00")
    with hall(portal / "site") as network:
        save(page, network.url, meeting.moths, meeting.secret)
        open_list(page, network.url)
        before = {event["UID"]: event for event in calendar_of(page)}
        old = {key.split()[0] for key in page.evaluate(KEPT) if not key.split()[0].endswith("wishes")}
        page.evaluate(
            "caches.open('paperportal:/2025/:another').then((cache) => cache.put('/2025/', new Response()))"
        )

        write_meeting(portal, sheet=SHEET.replace("1:30,2:00 PM", "3:00,3:30 PM"))
        (portal / "content/corrections.yml").write_text(f"- paper: {SECRET}\n  hide: true\n", "utf-8")
        run_cli("build", cwd=portal)
        at(page, "2026-10-24T07:00").goto(network.url)
        until(page, f"({UPDATE}, !(await caches.has({json.dumps(old.pop())})))")
        assert [key for key, text in page.evaluate(KEPT).items() if SECRET in text] == []

        network.state = "down"
        page.goto(f"{network.url}saved/")
        expect(page.locator(".pp-changes li")).to_contain_text(["Moved", "Cancelled"])
        expect(page.locator(".pp-changes li").first).to_contain_text("15:00–15:30")
        page.get_by_role("button", name="Got it").click()
        expect(page.locator(".pp-changes")).to_have_count(0)
        after = {event["UID"]: event for event in calendar_of(page)}
        assert after.keys() == before.keys()
        assert all(after[uid]["SEQUENCE"] > before[uid]["SEQUENCE"] for uid in after)
        changes = [
            (after[uid].start.hour - event.start.hour, after[uid].get("STATUS"))
            for uid, event in before.items()
        ]
        assert changes == [(2, None), (0, None), (0, "CANCELLED")]

        network.state = "up"
        write_meeting(portal, "timezone: Europe/Vienna, offline: false")
        run_cli("build", cwd=portal)
        page.goto(network.url)
        until(page, f"({UPDATE}, (await navigator.serviceWorker.getRegistrations()).length === 0)")
        assert page.evaluate("caches.keys()") == ["paperportal:/2025/:another"]
        expect(page.locator("link[rel=manifest]")).to_have_count(0)


def test_a_mounted_portal_keeps_to_its_path_and_can_be_installed(new_page, meeting, tmp_path):
    write_meeting(tmp_path, "timezone: Europe/Vienna, mount: meeting")
    (tmp_path / "content/index.md").write_text("# The host\n", "utf-8")
    run_cli("build", cwd=tmp_path)
    page = new_page(service_workers="allow")
    with hall(tmp_path / "site") as network:
        url = f"{network.url}meeting/"
        save(page, url, meeting.moths)
        open_list(page, url)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["parsed"]["scope"]) == ([], url)
        assert page.evaluate(WIDTHS, json.loads(manifest["data"])["icons"]) == [192, 512]
        assert all(name.startswith("paperportal:/meeting/:") for name in page.evaluate("caches.keys()"))
        page.goto(network.url)
        assert page.evaluate("navigator.serviceWorker.controller") is None
        expect(page.locator("link[rel=manifest]")).to_have_count(0)

        network.state = "down"
        failed = []
        page.on("requestfailed", lambda request: failed.append(request.url))
        page.goto(f"{url}papers/{meeting.moths}/")
        expect(page.get_by_role("button", name="Saved")).to_be_visible()
        assert [address for address in failed if address.endswith((".css", ".js"))] == []


def test_a_preview_starts_no_service_worker(new_page, tmp_path):
    page = new_page(service_workers="allow")
    with running([*COMMAND, "serve", "--port", "0"], write_meeting(tmp_path)) as wait_for:
        page.goto(wait_for(r"http://127\.0\.0\.1:\d+/") + "saved/")
        page.evaluate("fetch('../data/papers/index.json').then(() => {})")  # sw.js is made with it
        assert page.evaluate("import('../assets/portal/offline/keep.js').then((one) => one.keep())") is None
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
