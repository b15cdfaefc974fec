"""Packs the installed paperportal as a wheel.

It is not on PyPI, and may have been installed from a folder or a private repository that GitHub cannot reach.
A portal that carries its own copy builds anywhere, and with the version that its owner previewed.
"""

from __future__ import annotations

import base64
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from paperportal.publish.stamp import walk
from paperportal.site.portal import PACKAGE, TEMPLATES
from paperportal.version import __version__

WHEEL_NAME = f"paperportal-{__version__}-py3-none-any.whl"
_INFO = f"paperportal-{__version__}.dist-info"
_WHEEL = b"Wheel-Version: 1.0\nGenerator: paperportal\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> bytes:
    folders = {"paperportal": PACKAGE, "paperportal/site_templates": TEMPLATES}
    files = {
        f"{prefix}/{name}": Path(entry.path).read_bytes()
        for prefix, folder in folders.items()
        for name, entry in walk(folder)
        if "__pycache__" not in name
    }
    installed = distribution("paperportal")
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{_INFO}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{_INFO}/WHEEL"] = _WHEEL
    record = [f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in sorted(files.items())]
    files[f"{_INFO}/RECORD"] = "".join([*record, f"{_INFO}/RECORD,,\n"]).encode()

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as wheel:
        for name, content in sorted(files.items()):
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
