"""An institute's public repository: its members, their photos, and fetched files beside private ones."""

import struct
import zlib

import pytest

from paperportal import Report, load_catalog, loading, pipeline
from paperportal.model import Record, Source
from paperportal.publish.repository import report_private_content
from paperportal.readers.public_copy import dump_records
from paperportal.site.files.photos import without_metadata
from paperportal.site.render.config import choose_portal
from tests.publish.test_sharing import export, git, pushed
from tests.support import contents_of, make_portal

SECRET = b"52.37N"


@pytest.mark.parametrize("listed", ["team.yml", "team/ida.yml"])
def test_a_checkout_has_the_same_members_and_fetched_papers(tmp_path, listed):
    settings = f"{{members: {listed.split('/')[0]}, listings: {{lab.jsonl: {{defaults: {{track: Lab}}}}}}}}"
    folder = make_portal(tmp_path / "portal", export(3), settings)
    fetched = [
        Record(source=Source("", 0, 0), title=title) for title in (export()[-1]["title"], "Moss on Walls")
    ]
    for name, data in {
        "content/listings/fetched/lab.jsonl": dump_records(fetched),
        listed: b"name: Ida Noor\nrole: Director\nemail: ida@example.org\nphoto: ida.gif\n",
        "ida.gif": b"GIF89a",
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    git(folder, "init", "-q")
    portal, report = choose_portal((), folder), Report()
    loaded = loading.load(portal, loading.Run())
    report_private_content(portal, loaded.listings, loaded.assembly, report)
    assert f"git would keep members' e-mail addresses, in {listed}" in [
        one.message for one in report.diagnostics
    ]

    git(folder, "add", listed)
    pipeline.share(portal, run := loading.Run())
    assert [one.message for one in run.report.warnings] == [f"git still tracks {listed}"]
    git(folder, "rm", "-qrf", "--cached", listed)
    clone = pushed(folder, tmp_path / "clone")
    assert not any(b"ida@example.org" in data for data in contents_of(clone).values())
    here, there = load_catalog(portal=folder), load_catalog(portal=clone)
    assert [paper.id for paper in there.papers] == [paper.id for paper in here.papers]
    assert [paper.title for paper in there.papers if paper.track == "Lab"] == ["Moss on Walls"]
    [member] = there.members
    assert (member.name.full, member.role, member.photo.name) == ("Ida Noor", "Director", "ida.gif")


def segment(marker, body):
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def test_a_jpeg_keeps_only_its_picture_and_which_way_is_up():
    up = struct.pack(">HHIHH", 0x112, 3, 1, 6, 0)
    exif = b"Exif\0\0II*\0\x08\0\0\0\x01\0" + struct.pack("<HHIHH", 0x112, 3, 1, 6, 0) + SECRET
    picture = segment(0xDB, b"tables") + segment(0xDA, b"scan") + b"\xff\0pixels\xff\xd9"
    clean = without_metadata(b"\xff\xd8" + segment(0xE1, exif) + segment(0xFE, SECRET) + picture + SECRET)
    assert clean == b"\xff\xd8" + segment(0xE1, b"Exif\0\0MM\0*\0\0\0\x08\0\x01" + up + bytes(4)) + picture


def test_png_and_webp_lose_their_metadata():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    def webp(flags, rest):
        body = b"WEBPVP8X\x0a\0\0\0" + bytes([flags]) + bytes(9) + b"VP8 \x03\0\0\0abc\0" + rest
        return b"RIFF" + struct.pack("<I", len(body)) + body

    start, end = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDRsize"), chunk(b"IDATpixels") + chunk(b"IEND")
    assert without_metadata(start + chunk(b"eXIf" + SECRET) + end) == start + end
    assert without_metadata(webp(0x18, b"EXIF\x06\0\0\0" + SECRET)) == webp(0x10, b"")
