"""Volumes from each kind of file that describes one."""

from collections import Counter

import pytest

from paperportal import load_catalog
from paperportal.diagnostics import PortalError
from paperportal.readers.records.volumes import volume_facts
from tests.support import DATA, run_cli
from tests.volumes.series import exported, make_series, write_files

ACL = """\
<collection id="{collection}"><volume id="{volume}" type="proceedings">
<meta><booktitle>Moss Days</booktitle><editor><first>Ruth</first><last>Okafor</last></editor>
<address>Bergen</address><month>July</month><year>2026</year><pdf hash="00000000"/></meta>
<frontmatter><pdf hash="00000000"/></frontmatter>
<paper id="7"><title>Tall <sc>Sedges</sc></title>
<author><first>Wen</first><last>Bo</last>
<variant script="hani"><first>博</first><last>文</last></variant></author>
<abstract>First.<par/>See <a href="https://example.org/a?b=1&amp;c=2">this</a> and <tt>sedge</tt>.</abstract>
<pdf hash="00000000"/><url type="dataset">https://example.org/sedges</url><video href="talk.mp4"/>
<video href="private.mp4" permission="false"/><award name="Best Paper">Since it is good.</award>
<revision id="1" hash="00000000"/><revision id="2" hash="00000000" date="2026-09-01">A typo.</revision>
<erratum id="1" hash="00000000" date="2026-08-01"/><retracted date="2026-10-01">Wrong.</retracted></paper>
<paper id="8"><title>Reeds</title><removed date="2026-10-01">Never meant to be here.</removed></paper>
</volume></collection>
"""
CROSSREF = """\
@inproceedings{b, title={Ferns under Shade}, author={Omar Abara}, pages={100--109}, crossref={m}}
@inproceedings{a, title={Counting Moss}, author={Ida Noor}, pages={20--29}, crossref={m}}
@inproceedings{p, title={A Word of Welcome}, author={Ruth Okafor}, pages={ix--x}, crossref={m}}
@article{c, title={Lichens on Walls}, author={Kai Zhou}, journal={Wall Letters}, year=2025}
@proceedings{m, title={Proceedings of the Meeting on Small Plants ({MOSS} 2025)},
  editor={Okafor, Ruth}, year=2025, publisher={Moss Press}, isbn={978-1-23456-789-7}, address={Troms{\\o}}}
"""


def real(*names):
    if not DATA.is_dir():
        pytest.skip("the real listings are not here")
    return load_catalog([DATA / name for name in names])


def in_page_order(catalog, volume):
    papers = {paper.id: paper for paper in catalog.papers}
    firsts = [int(papers[name].pages.split("-")[0].split("/")[0]) for name in volume.papers]
    return firsts == sorted(firsts)


@pytest.mark.parametrize(
    ("collection", "volume", "book", "paper", "front"),
    [
        ("2026.moss", "long", "2026.moss-long", "2026.moss-long.7", "2026.moss-long.0"),
        ("P11", "2", "P11-2", "P11-2007", "P11-2000"),
        ("W19", "3", "W19-03", "W19-0307", "W19-0300"),
        ("D19", "5", "D19-05", "D19-0507", "D19-0500"),
    ],
)
def test_the_anthologys_addresses_follow_from_the_nesting(tmp_path, collection, volume, book, paper, front):
    catalog = load_catalog(write_files(tmp_path, {"a.xml": ACL.format(collection=collection, volume=volume)}))
    [found], [own] = catalog.papers, catalog.volumes
    site = "https://aclanthology.org/"
    assert (own.pdf, own.front_matter) == (f"{site}{book}.pdf", f"{site}{front}.pdf")
    assert {link.kind: link.url for link in found.links} == {
        "pdf": f"{site}{paper}.pdf",
        "page": f"{site}{paper}/",
        "video": f"{site}talk.mp4",
        "data": "https://example.org/sedges",
    }
    assert [item.url for item in found.revisions] == [
        *(f"{site}{paper}{end}.pdf" for end in ("v1", "v2", "e1")),
        "",
    ]
    assert found.abstract == "First.\n\nSee [this](https://example.org/a?b=1&c=2) and `sedge`."
    assert (found.title, found.award, found.authors[0].name.native) == ("Tall Sedges", "Best Paper", "文博")
    assert (found.status, found.notice, [one.title for one in catalog.left_out]) == (
        "retracted",
        "Wrong.",
        ["Reeds"],
    )


def test_a_heading_that_every_issue_has_stays_in_each(tmp_path):
    issue = """<volume id="{0}" type="journal"><meta><booktitle>Moss Letters, Number {0}</booktitle>
    <year>1989</year><journal-volume>15</journal-volume><journal-issue>{0}</journal-issue></meta>
    <paper id="9"><title>Books Received</title><url>J89-{0}009</url></paper></volume>"""
    text = f'<collection id="J89">{issue.format(1)}{issue.format(2)}</collection>'
    assert [len(one.papers) for one in load_catalog(write_files(tmp_path, {"a.xml": text})).volumes] == [1, 1]


def test_a_last_initial_stays_last_among_names_with_the_given_name_first(tmp_path):
    rows = "Title,Authors\nOn Moss,Lakshmi R; Ida Noor; Kai Zhou\nTall Ferns,Quill S; Abara O; Ueda T\n"
    papers = load_catalog(write_files(tmp_path, {"a.csv": rows})).papers
    assert [paper.authors[0].name.full for paper in papers] == ["Lakshmi R", "S Quill"]


def test_bibtex_crossref_makes_a_volume_of_its_papers_only(tmp_path):
    [volume] = load_catalog(write_files(tmp_path, {"a.bib": CROSSREF})).volumes
    assert volume.papers == ("a-word-of-welcome", "counting-moss", "ferns-under-shade")
    assert (volume.id, volume.place, volume.isbn) == ("moss-2025", "Tromsø", "978-1-23456-789-7")
    assert [editor.person for editor in volume.editors] == ["ruth-okafor"]


def test_a_declaration_corrects_another_files_volume_and_takes_no_other_paper(tmp_path):
    files = {
        "a.bib": CROSSREF,
        "volumes.yml": "id: moss-2025\npublisher: Fern House\nlicense: cc-by-sa-4.0\n",
    }
    catalog = load_catalog(write_files(tmp_path, files))
    assert [len(volume.papers) for volume in catalog.volumes] == [3]
    assert Counter(paper.publisher for paper in catalog.papers) == {"Fern House": 3, "": 1}


def test_tracks_a_column_and_a_correction_divide_one_listing(tmp_path):
    volumes = "- {id: talks, title: Talks, track: Talks}\n- {id: posters, title: Posters, track: posters}\n"
    more = "Title,Authors,Volume ID\nAlgae in Puddles,Talia Ueda,Posters\n"
    corrections = "- paper: Ferns under Shade\n  in_volume: posters\n"
    files = {"listings/volumes.yml": volumes, "listings/more.csv": more, "corrections.yml": corrections}
    export = exported(cwd=make_series(tmp_path, files))
    assert {name: len(one["papers"]) for name, one in export["volumes"].items()} == {"talks": 1, "posters": 3}
    assert export["papers"]["ferns-under-shade"]["proceedings"] == "Posters"


def test_a_paper_that_fits_two_volumes_is_in_neither(tmp_path):
    make_series(tmp_path, {"listings/volumes.yml": "- title: Talks\n- title: Posters\n"})
    result = run_cli("export", cwd=tmp_path)
    assert "could be in 'posters' or 'talks'" in result.stderr and "in_volume" not in result.stdout


def test_a_chosen_id_moves_the_volume_and_the_old_address_redirects(tmp_path):
    run_cli("export", "--format", "dblp", cwd=make_series(tmp_path))  # which writes the ledger
    file = tmp_path / "content/listings/volumes.yml"
    file.write_text(file.read_text("utf-8") + "  id: v1\n", "utf-8")
    run_cli("generate", "--out", "out", cwd=tmp_path)
    assert "url=../../volumes/v1/" in (tmp_path / "out/docs/volumes/moss-2025/index.md").read_text("utf-8")
    assert (tmp_path / "out/docs/volumes/moss-2025/moss-2025.bib").exists()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("- title: Moss\n  editor: Ruth Okafor", 2, "Did you mean 'editors'"),
        ("title: Moss\nstart: 03/04/2025", 2, "2026-07-14"),
        ("title: Moss\nfront_matter: ../../secret.pdf", 2, "front.pdf"),
        ("- year: 2025", 1, "no title"),
        ("format: 2\nvolumes: []", 1, "upgrade"),
        ("title: Moss: the book", 1, "quotes"),
    ],
)
def test_a_fault_in_a_declaration_is_named_with_its_line(tmp_path, text, line, words):
    with pytest.raises(PortalError) as error:
        load_catalog(write_files(tmp_path, {"a.bib": CROSSREF, "volumes.yml": text}))
    assert f"volumes.yml:{line}:" in str(error.value) and words in str(error.value)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("November 5-9, 2023", ("2023-11-05", "2023-11-09")),
        ("30 June – 2 July 2021", ("2021-06-30", "2021-07-02")),
        ("5-9 November 2023", ("2023-11-05", "2023-11-09")),
        ("December 30, 2019 - January 2, 2020", ("2019-12-30", "2020-01-02")),
        ("July 2021", ("2021-07", "")),
        ("soon", ("", "")),
    ],
)
def test_a_conferences_days(text, days):
    facts = volume_facts({"dates": text})
    assert (facts.start, facts.end) == days


def test_side_files_describe_the_papers_beside_them(tmp_path):
    post = "---\ntitle: Counting Moss\nauthor: [Ida Noor]\ncontainer-title: Moss Days\nsection: talk\n---\n"
    files = {
        "v9/_config.yml": "booktitle: Moss Days\nvolume: '9'\nyear: 2024\npublisher: PMLR\nshortname: MD\n",
        "v9/_posts/2024-01-01-noor24a.md": post,
        "v9/Gemfile": "source 'x'\n",
        "w/conference_details.yml": "{book_title: Fern Days, anthology_venue_id: F, start_date: 2025-03-29}",
        "w/papers.yml": "- {id: 2, title: Ferns under Shade, authors: [Omar Abara], file: 2.pdf}\n",
        "w/papers/9.pdf": "%PDF-",
        "i/conferences.json": '{"2022": {"partof_title": "Algae 22"}, "2023": {"partof_title": "Algae 23"}}',
        "i/all/2023.json": '[{"title": "Algae in Puddles", "author": ["Talia Ueda"], "year": "2023"}]',
    }
    catalog = load_catalog(write_files(tmp_path, files))
    assert [(one.id, one.title, one.papers) for one in catalog.volumes] == [
        ("2025-f-1", "Fern Days", ("ferns-under-shade",)),
        ("md-2024", "Moss Days", ("counting-moss",)),
        ("algae-2023", "Algae 23", ("algae-in-puddles",)),
    ]


def test_the_real_anthology_files():
    catalog = real("proceedings/acl")
    assert sorted(len(volume.papers) for volume in catalog.volumes) == [6, 10, 22, 24, 24, 128, 164]
    assert all(in_page_order(catalog, volume) and volume.front_matter for volume in catalog.volumes)
    history = Counter(item.kind for paper in catalog.papers for item in paper.revisions)
    assert history == {"version": 6, "erratum": 2, "retraction": 2}
    assert sum("/attachments/" in link.url for paper in catalog.papers for link in paper.links) == 41


def test_the_real_ismir_files():
    catalog = real("proceedings/ismir")
    assert [len(volume.papers) for volume in catalog.volumes] == [99, 123, 103, 113, 104]
    assert all(in_page_order(catalog, volume) and volume.isbn for volume in catalog.volumes)


def test_a_book_that_came_out_after_its_year_holds_its_papers_and_an_empty_one_is_named(tmp_path):
    config = "booktitle: Proceedings on Moss Days {0}\nyear: {0}\npublished: 2025-02-01\nshortname: MD {1}\n"
    post = "---\ntitle: {}\nauthor: [Ida Noor]\ncontainer-title: Proceedings on Moss Days {}\nyear: {}\n---\n"
    files = {
        "v9/_config.yml": config.format(2024, 24),
        "v9/_posts/a.md": post.format("Counting Moss", 2024, 2025),
        "v8/_config.yml": config.format(2023, 23),
        "v8/_posts/b.md": post.format("Ferns under Shade", 2023, 2019),
    }
    catalog = load_catalog(write_files(tmp_path, files))
    assert [(one.id, one.papers) for one in catalog.volumes] == [("md-2024", ("counting-moss",))]
    said = run_cli("export", "v8", "v9", "--format", "dblp", cwd=tmp_path, status=1).stderr
    assert "v8/_config.yml:1: warning: the volume 'Proceedings on Moss Days 2023' holds no paper" in said
    assert "not in the deposit: 1 paper, such as papers/ferns-under-shade/" in said
