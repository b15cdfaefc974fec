"""Plain helpers that tests and benchmarks share."""

import contextlib
import functools
import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
COMMAND = [sys.executable, "-m", "paperportal"]
SUB_PATH = "/conf/"


# Importing is most of a small command's time, so commands are forked from a process that has done it.
PRELOADED = ["tests.warm_up"]


def _command(args, cwd, outputs):
    from paperportal.cli import main

    os.chdir(cwd)
    for stream, path in zip((sys.stdout, sys.stderr), outputs, strict=True):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), stream.fileno())
    main(args, prog_name="paperportal")


@contextlib.contextmanager
def _started(args, cwd):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    with tempfile.TemporaryDirectory() as scratch:
        outputs = Path(scratch, "stdout"), Path(scratch, "stderr")
        process = context.Process(target=_command, args=(args, cwd, outputs))
        process.start()
        yield process, outputs


@contextlib.contextmanager
def serving(cwd):
    """Runs `paperportal serve` on a free port, and gives its address."""
    with _started(["serve", "--port", "0"], cwd) as (process, (_, messages)):
        try:
            messages.touch()
            while not (address := re.search(r"(http://127\.0\.0\.1:\d+/\S*)\s", messages.read_text("utf-8"))):
                assert process.is_alive(), messages.read_text("utf-8")
                process.join(0.02)
            yield address[1]
        finally:
            process.terminate()
            process.join()


def _forked(args, cwd):
    with _started(args, cwd) as (process, outputs):
        process.join()
        return subprocess.CompletedProcess(
            args, process.exitcode, *(path.read_text("utf-8") for path in outputs)
        )


def run_cli(*args, cwd, status=0, **options):
    """Runs `paperportal ARGS` in its own process: a wholly new one if given `subprocess.run`'s options."""
    args = list(map(str, args))
    if options or sys.platform != "linux":
        result = subprocess.run([*COMMAND, *args], cwd=cwd, capture_output=True, encoding="utf-8", **options)
    else:
        result = _forked(args, cwd)
    assert "Traceback" not in result.stderr, result.stderr
    assert result.returncode == status, result.stderr
    return result


def write_jsonl(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def copy_example(folder):
    shutil.copytree(ROOT / "content", folder / "content")
    shutil.copy(ROOT / "mkdocs.yml", folder)
    return folder


def invented_papers(count):
    """Records that differ enough to stay apart, with authors who recur."""
    subjects = [
        "Tide",
        "Orchard",
        "Glacier",
        "Harbour",
        "Lantern",
        "Meadow",
        "Quarry",
        "Beacon",
        "Canyon",
        "Delta",
    ]
    methods = [
        "Pruning",
        "Ranking",
        "Tracing",
        "Weaving",
        "Sorting",
        "Folding",
        "Mapping",
        "Timing",
        "Pooling",
        "Sifting",
    ]
    tools = [
        "Kernels",
        "Graphs",
        "Forests",
        "Priors",
        "Sketches",
        "Lattices",
        "Wavelets",
        "Bandits",
        "Flows",
        "Tensors",
    ]
    given = ["Ida", "Omar", "Petra", "Quentin", "Rosa", "Sven", "Talia"]
    family = [
        "Noor",
        "Abara",
        "Kestrel",
        "Lindqvist",
        "Moreau",
        "Okafor",
        "Petrov",
        "Quill",
        "Rahman",
        "Silva",
        "Ueda",
    ]
    records = []
    for n in range(count):
        words = subjects[n % 10], methods[(n // 10 + n) % 10], tools[(n // 100 + n * 3 + n // 10) % 10]
        records.append(
            {
                "title": "{} {} with {}".format(*words),
                "authors": [f"{given[(n + k) % 7]} {family[(n * 2 + k) % 11]}" for k in range(2)],
                "abstract": "We study {} {} by means of {}.".format(*words).capitalize(),
                "venue": "LCLS",
                "year": 2026,
            }
        )
    return records


def make_portal(folder, records, options="{}", more=""):
    """A portal of one JSON Lines listing. `options` are the plugin's, and `more` is added to mkdocs.yml."""
    write_jsonl(folder / "content" / "listings" / "papers.jsonl", records)
    theme = "" if "theme:" in more else "theme: {name: material}\n"
    config = f"site_name: Test\ndocs_dir: content\n{theme}plugins:\n  - paperportal: {options}\n{more}"
    (folder / "mkdocs.yml").write_text(config, encoding="utf-8")
    return folder


def contents_of(folder):
    """Every file below a folder, by relative name."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def run_module(*args, cwd, status=0):
    """Runs another program of this environment, such as mkdocs."""
    result = subprocess.run(
        [sys.executable, "-m", *map(str, args)], cwd=cwd, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path("/" + path.removeprefix(SUB_PATH) if inside else "/outside-the-site")

    def send_head(self):
        del self.headers["If-Modified-Since"]  # it counts in seconds, and a test may deploy twice in one
        return super().send_head()

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for a dozen modules at once


@contextlib.contextmanager
def static_server(folder):
    """Serves a built site on loopback under a sub-path, and gives its address."""
    with _Server(("127.0.0.1", 0), functools.partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
