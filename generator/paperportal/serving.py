"""The loop of `paperportal serve`: watch the inputs, load them again, and show the result or the error."""

from __future__ import annotations

import shutil
import signal
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from paperportal import loading, pipeline, terminal
from paperportal.diagnostics import PortalError, failure
from paperportal.memory import Cache, Memory
from paperportal.preview.pages import Preview
from paperportal.preview.server import Server
from paperportal.preview.watching import next_change, snapshot
from paperportal.publish.stamp import program_digest
from paperportal.site.portal import Portal


def serve_portal(open_portal: Callable[[str], Portal], host: str, port: int) -> None:
    """Serves until interrupted. `open_portal` is given the preview's address, anew after each edit."""
    try:
        server = Server(host, port)
    except OSError as error:
        message = f"cannot listen on {host}:{port}: {error.strerror}"
        raise failure("port", message, "Choose another with --port or --host.") from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the scratch folder is removed
    with server, tempfile.TemporaryDirectory(prefix="paperportal-") as scratch:
        portal = open_portal(server.url)
        seen = snapshot(portal.watched)
        memory = Cache(portal.cache, program_digest(), "preview") if portal.cache else Memory()
        _reload(server, portal, Path(scratch), memory, terminal.progress)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        terminal.say(f"Serving on {server.url} (Ctrl-C stops it)", "green")
        memory.save()
        while True:
            seen = next_change(portal.watched, seen)
            try:
                portal = open_portal(server.url)
                _reload(server, portal, Path(scratch), memory, lambda stage: None)
                terminal.say("Reloaded.", "green")
            except (PortalError, OSError) as error:
                faults = terminal.faults_of(error)
                terminal.show(faults)
                terminal.say("Still serving the last good site.")
                server.show(None, "\n".join(map(str, faults)))


def _reload(
    server: Server, portal: Portal, scratch: Path, memory: Memory, progress: Callable[[str], None]
) -> None:
    run = loading.Run(progress=progress, allow_removals=True, memory=memory)  # a preview publishes nothing
    folder = Path(tempfile.mkdtemp(dir=scratch))
    try:
        loaded, site = loading.prepare(portal, run)
        server.show(Preview(pipeline.render_theme(portal, site, folder, run), folder))
    finally:
        terminal.show(run.report.diagnostics)
        for old in scratch.iterdir():
            if server.preview is None or old.resolve() != server.preview.folder:
                shutil.rmtree(old, ignore_errors=True)
    terminal.say(terminal.summary(loaded.assembly, len(run.report.warnings)))
