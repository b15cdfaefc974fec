"""A portal as its owner meets it: through the command line, with the built site as the only witness."""

import csv
import html
import json
import posixpath
import re

from tests.catalog.scenes import TIDES
from tests.support import write_jsonl


def paper(title, authors, **fields):
    return {"title": title, "authors": authors.split("; "), "year": 2025, "venue": "MOTH", **fields}


def first_listing():
    return {
        "sparse": paper("Sprase Nets for Small Devices", "Ida Noorvik; Tomas Brandvolt"),
        "glacier": paper("Counting Glaciers from Orbit", "Mirela Okonkwo; Ida Noorvik"),
        "birds": paper("Birdsong on One Milliwatt", "Pavel Drahos; Sunna Eklof"),
        "wrens": paper("Listening for Wrens with Tiny Computers", "Yara Quennell"),
        "ranking": paper("Fair Ranking with Missing Labels", "Kwame Adjei"),
        "tides": {"abstract": TIDES, "year": 2025},
    }


class Reader:
    """Remembers what each address ever published must lead to."""

    def __init__(self, site):
        self.site, self.expected = site, {}

    def page(self, address):
        return (self.site / address / "index.html").read_text(encoding="utf-8")

    def heading(self, address):
        if moved := re.search(r'http-equiv="refresh" content="0; url=([^"]+)"', self.page(address)):
            address = posixpath.normpath(address + moved[1])
            assert 'http-equiv="refresh"' not in self.page(address)
        return html.unescape(
            re.sub("<.*?>", "", re.search(r"(?s)<h1.*?>(.*?)</h1>", self.page(address))[1])
        ).strip()

    def check(self, now_called=None):
        self.expected = {address: (now_called or {}).get(old, old) for address, old in self.expected.items()}
        assert {address: self.heading(address) for address in self.expected} == self.expected
        for file in (*self.site.glob("papers/*/index.html"), *self.site.glob("authors/*/index.html")):
            address = file.parent.relative_to(self.site).as_posix() + "/"
            self.expected.setdefault(address, self.heading(address))


def test_every_address_ever_published_leads_to_the_right_page(cli, tmp_path):
    papers, portal = first_listing(), tmp_path / "portal"
    cli("init", portal, write_jsonl(tmp_path / "papers.jsonl", papers.values()))
    listing, ledger = portal / "content/listings/papers.jsonl", portal / "content/ledger.jsonl"
    reader = Reader(portal / "site")

    def build(corrections="", *options):
        (portal / "content/corrections.yml").write_text(corrections, encoding="utf-8")
        cli("build", "--site-url", "https://example.org/", *options, cwd=portal)

    def feed_ids_and_keys():
        return set(re.findall(r'"key":"\w+","feed":"[\w-]+"', ledger.read_text(encoding="utf-8")))

    build()
    reader.check()
    fixed = feed_ids_and_keys()
    [working_title] = [title for title in reader.expected.values() if "tidal" in title.lower()]

    # Two typos are fixed in the listing, the bare abstract gains its title, and an author is renamed.
    papers["sparse"] = paper("Sparse Nets for Small Devices", "Ida Noorvik; Tomas Brandvold")
    papers["tides"] = paper("Carbon Accounts for Estuaries", "Sunna Eklof", abstract=TIDES)
    write_jsonl(listing, reversed(papers.values()))
    rename = "- {person: mirela-okonkwo, name: Mirela Hale}\n"
    build(rename)
    reader.check({
        "Sprase Nets for Small Devices": papers["sparse"]["title"],
        working_title: papers["tides"]["title"],
        "Tomas Brandvolt": "Tomas Brandvold",
        "Mirela Okonkwo": "Mirela Hale",
    })  # fmt: skip

    # Two papers and two people are merged, and then split again.
    build(
        rename + "- same_papers: [birdsong-on-one-milliwatt, listening-for-wrens-with-tiny-computers]\n"
        "- {paper: birdsong-on-one-milliwatt, title: Birds,\n"
        "   authors: [Pavel Drahos, Sunna Eklof, Yara Quennell]}\n"
        "- same_people: [ida-noorvik, kwame-adjei]\n- {person: kwame-adjei, name: Ida Adjei}\n"
    )
    apart = reader.expected
    merged = {papers["birds"]["title"]: "Birds", papers["wrens"]["title"]: "Birds"}
    reader.check(merged | dict.fromkeys(["Ida Noorvik", "Kwame Adjei"], "Ida Adjei"))
    reader.expected = apart
    withdrawal = "- {paper: fair-ranking-with-missing-labels, status: withdrawn, notice: A proof failed.}\n"
    build(rename + withdrawal)
    reader.check()
    assert "A proof failed." in reader.page("papers/fair-ranking-with-missing-labels/")

    # The listing comes back as a spreadsheet, without the withdrawn paper and, by mistake, another.
    listing.unlink()
    with listing.with_name("export.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [
            (one["title"] + ".", "; ".join(one["authors"]), one.get("abstract", ""), 2025, "Moth Conference")
            for name, one in papers.items()
            if name not in ("ranking", "glacier")
        ]
        csv.writer(file).writerows([("Title", "Authors", "Abstract", "Year", "Venue"), *rows])
    published = ledger.read_bytes()
    assert "papers.jsonl lost 1 of its 6" in cli("build", cwd=portal, status=1).stderr
    assert ledger.read_bytes() == published
    build(rename + withdrawal, "--allow-removals")
    exported = json.loads(cli("export", "--format", "json", cwd=portal).stdout)["papers"]
    reader.check({one["title"].removesuffix("."): one["title"] for one in exported})
    assert "A proof failed." in reader.page("papers/fair-ranking-with-missing-labels/")
    assert len(exported) == 4
    # The bare abstract got its key with its title.
    assert len(fixed) == 5 and len(feed_ids_and_keys()) == 6 and feed_ids_and_keys() > fixed


def test_no_file_in_the_built_site_holds_the_old_name(cli, tmp_path):
    papers, portal = first_listing(), tmp_path / "portal"
    papers["again"] = paper(papers["glacier"]["title"], "Okonkwo, M.; Noorvik, I.", id="noorvik25")
    papers["birds"] |= {"editors": ["Ida Noorvik"], "abstract": "We build on the recordings of Ida Noorvik."}
    cli("init", portal, write_jsonl(tmp_path / "papers.jsonl", papers.values()))

    def holders():
        cli("build", "--site-url", "https://example.org/", cwd=portal)
        files = [file for file in (portal / "site").rglob("*") if file.is_file()]
        return [
            file
            for file in files
            if b"noorvik" in (bytes(file.relative_to(portal)) + file.read_bytes()).lower()
        ]

    assert holders()
    with (portal / "content/corrections.yml").open("a", encoding="utf-8") as file:
        file.write("- person: ida-noorvik\n  name: Alex Sandell\n  private: true\n")
    assert holders() == []
    assert "Counting Glaciers" in Reader(portal / "site").page("authors/alex-sandell/")
    assert "noorvik" not in cli("export", "--format", "json", cwd=portal).stdout.lower()
