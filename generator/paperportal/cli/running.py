"""What every command does round its work: it opens the portal, shows what was reported, and sums up."""

from __future__ import annotations

import atexit
import contextlib
import gc
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paperportal import terminal
from paperportal.cli.options import Listings
from paperportal.diagnostics import PortalError, Report

if TYPE_CHECKING:
    from paperportal.loading import Loaded, Run
    from paperportal.site.portal import Portal

INTERRUPTED = 130


def chosen_portal(listings: Listings, **overrides: Any) -> Portal:
    from paperportal.site.portal import is_portal
    from paperportal.site.render.config import choose_portal

    portal = choose_portal(listings, Path())
    if portal.config_file is None and is_portal(Path()):
        terminal.say(
            "Listings were named, so this folder's settings, corrections and ledger are not used.", "yellow"
        )
    return portal.with_options(**overrides)


def print_summary(loaded: Loaded, run: Run, outcome: str = "") -> None:
    terminal.say(terminal.summary(loaded.assembly, len(run.report.warnings)))
    if outcome:
        terminal.say(outcome, "green")


@contextlib.contextmanager
def running(verbose: bool = False, **options: Any) -> Iterator[Run]:
    """Shows what the stages report, and ends with status 1 and no traceback where they fail."""
    from paperportal.loading import Run

    # A build makes millions of objects and next to no cycles: collecting would take a fifth of its time.
    gc.disable()
    atexit.register(gc.freeze)  # nor is a last collection, as the process ends, worth its time
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only spin beside our processes
    sys.setswitchinterval(0.0005)  # or workers wait for the thread that hands out their jobs
    report = Report()
    try:
        yield Run(report, terminal.progress, parallel=True, **options)
    except BrokenPipeError:
        raise  # click ends quietly when the reader of a pipe has left
    except (PortalError, OSError) as error:
        terminal.show([*report.diagnostics, *terminal.faults_of(error)], verbose)
        sys.exit(1)
    except KeyboardInterrupt:
        terminal.say("Interrupted.")
        sys.exit(INTERRUPTED)
    terminal.show(report.diagnostics, verbose)
