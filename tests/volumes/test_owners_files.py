"""Which of the owner's files are published, where, and which never are."""

import html

import pytest

from paperportal import build
from paperportal.site.exports import downloads
from paperportal.site.pages import volumes
from tests.support import contents_of, run_cli
from tests.volumes.series import NEXT_VOLUME, URL, VOLUMES, exported, make_series, write_files

COLUMNS = """\
ID,Title,Authors,Decision,PDF,Slides,Old URL
1,Counting Moss,Ida Noor,Accept,final/moss.pdf,https://example.org/moss.pptx,/moss/v1/noor25a.html
2,Ferns under Shade,Omar Abara,Accept,,ferns talk.pptx,https://old.example.org/view.php?id=2
3,Lichens on Walls,Kai Zhou,Accept,../../secret.pdf,,about/
4,Perpetual Liverworts,Sven Quill,Reject,final/liverworts.pdf,talks/never.pdf,
5,Awns in the Wind,Rosa Moreau,Accept,,,papers/counting-moss/
6,Bark as a Habitat,Talia Ueda,Accept,,,
"""


def generated(folder):
    result = run_cli("generate", "--out", "out", "--verbose", cwd=folder)
    return contents_of(folder / "out/docs"), result.stderr


def with_files(*names):
    """Each holds its own name."""
    return {name: f"%PDF {name}" for name in names}


def published(site):
    return {name: text[5:].decode() for name, text in site.items() if text.startswith(b"%PDF ")}


@pytest.fixture(scope="module")
def by_column(tmp_path_factory):
    files = with_files(
        *("listings/final/moss.pdf", "listings/final/liverworts.pdf", "../secret.pdf", "talks/never.pdf"),
        *("pdfs/ferns talk.pptx", "pdfs/02 - Ferns Under Shade.PDF", "pdfs/extra/1.zip", "pdfs/stray.pdf"),
        *("camera/4.pdf", "camera/bark-as-a-habitat.pdf", "pdfs/6.pdf", "call.pdf"),
    )
    files |= {
        "listings/2025.csv": COLUMNS,
        "about.md": "# About\n",
        "corrections.csv": "Paper,Hide\n6,TRUE\n",
    }
    listings = {
        "2025.csv": {"files": {"Field notes": "extra/{id}.zip", "video": "https://example.org/{id}.mp4"}}
    }
    folder = make_series(tmp_path_factory.mktemp("files"), files, listings=listings)
    return (folder, *generated(folder))


def test_files_are_matched_by_column_pattern_or_title_and_refused_ones_never_copied(by_column):
    _, site, _ = by_column
    assert published(site) == {
        "call.pdf": "call.pdf",
        "papers/counting-moss/counting-moss.pdf": "listings/final/moss.pdf",
        "papers/counting-moss/counting-moss-supplement.zip": "pdfs/extra/1.zip",
        "papers/ferns-under-shade/ferns-under-shade.pdf": "pdfs/02 - Ferns Under Shade.PDF",
        "papers/ferns-under-shade/ferns-under-shade-slides.pptx": "pdfs/ferns talk.pptx",
    }
    page = site["papers/counting-moss/index.md"].decode()
    assert '.zip">Field notes<' in page and 'example.org/1.mp4">Video<' in page
    assert "corrections.csv" not in site


def test_check_lists_papers_without_a_pdf_and_files_without_a_paper(by_column):
    said = run_cli("check", cwd=by_column[0]).stdout
    assert "papers/lichens-on-walls/ has no PDF" in said and "papers/counting-moss/ has no PDF" not in said
    assert "content/pdfs/stray.pdf: warning" in said


def test_a_former_address_takes_over_no_page(by_column):
    _, site, said = by_column
    assert f'<link rel="canonical" href="{URL}papers/counting-moss/">' in site["v1/noor25a.html"].decode()
    assert "about/index.html" not in site and "papers/counting-moss/index.html" not in site
    assert "about/ is already that of another" in said and "view.php?id=2 has a query" in said
    rule = f'location = "/moss/v1/noor25a.html" {{ return 301 "{URL}papers/counting-moss/"; }}\n'
    assert site["redirects/nginx.conf"].decode() == rule


def test_a_number_that_another_year_refused_is_in_doubt_unless_a_folder_says_whose(tmp_path):
    files = {
        "listings/volumes.yml": NEXT_VOLUME + VOLUMES.replace("  front_matter: front.pdf\n", ""),
        "listings/2026.csv": "ID,Title,Authors,Decision\n4,Algae,Talia Ueda,Accept\n1,No,Al Ek,Reject\n",
        **with_files("pdfs/1.pdf", "pdfs/2025/4.pdf", "pdfs/2026/4.pdf", "pdfs/2026/2.pdf"),
    }
    site, said = generated(make_series(tmp_path, files))
    assert list(published(site).values()) == ["pdfs/2026/4.pdf"]
    assert "pdfs/1.pdf: warning: this file could also be that of a refused" in said


def test_a_number_and_a_cut_title_must_agree_and_each_idle_pattern_is_named(tmp_path):
    names = ("1_Counting_Mo.pdf", "2_Lichens_on_Wa.pdf", "4_Perpetual_Liv.pdf", "paper3.pdf")
    listings = {"2025.csv": {"files": {"pdf": "paper{id}.pdf", "slides": "{id}_*.pptx"}}}
    site, said = generated(
        make_series(tmp_path, with_files(*(f"pdfs/{n}" for n in names)), listings=listings)
    )
    assert sorted(published(site).values()) == ["pdfs/1_Counting_Mo.pdf", "pdfs/paper3.pdf"]
    assert said.count("no file fits") == 1 and "* is no wildcard" in said


def test_an_aclpub2_folder_gives_its_papers_and_attachments(tmp_path):
    papers = "- {title: Ferns, authors: [Omar Abara], file: 2.pdf, attachments: [{type: note, file: 2.pdf}]}"
    files = {"papers.yml": papers, "conference_details.yml": "book_title: Fern Days\n"}
    write_files(tmp_path / "w", files | with_files("papers/2.pdf", "papers/3.pdf", "attachments/2.pdf"))
    run_cli("generate", "w", "--out", "out", cwd=tmp_path)
    assert published(contents_of(tmp_path / "out/docs/papers")) == {
        "ferns/ferns.pdf": "papers/2.pdf",
        "ferns/ferns-supplement.pdf": "attachments/2.pdf",
    }


def test_a_removed_version_is_gone_and_a_missing_one_stops_the_build(tmp_path):
    sheet = (
        "paper;Revision file;Revision date;Revision reason;Remove versions\n"
        "counting-moss;b.pdf;2025-09-01;A name.;1\ncounting-moss;c.pdf;2025-10-01;A table.;\n"
    )
    make_series(tmp_path, {"corrections.csv": sheet, **with_files("pdfs/1.pdf", "pdfs/b.pdf")})
    assert "'c.pdf', version 3" in run_cli("generate", "--out", "out", cwd=tmp_path, status=1).stderr
    write_files(tmp_path / "content", with_files("pdfs/c.pdf"))
    site, _ = generated(tmp_path)
    assert {name.rpartition("moss")[2]: file for name, file in published(site).items()} == {
        ".pdf": "pdfs/c.pdf",
        "-v2.pdf": "pdfs/b.pdf",
        "-v3.pdf": "pdfs/c.pdf",
    }
    assert b"no longer available" in site["papers/counting-moss/index.md"]


def test_the_series_own_ids_and_keys_are_kept_until_a_private_rename(tmp_path):
    bib = (
        "@inproceedings{quill25a, title={Tall Sedges}, author={Sven Quill}, booktitle={Sedges}, year=2025}\n"
    )
    own = {"keep_ids": True, "keep_citation_keys": True, "former_addresses": "v9/{id}.html"}
    declared = "title: Sedges\neditors: Sven Quill\nlistings: a.bib\n"
    make_series(tmp_path, {"listings/a.bib": bib, "listings/volumes.yml": declared}, listings={"a.bib": own})
    (tmp_path / "content/listings/2025.csv").unlink()
    assert "v9/quill25a.html" in generated(tmp_path)[0]
    assert exported(cwd=tmp_path)["papers"]["quill25a"]["citation_key"] == "quill25a"
    write_files(
        tmp_path, {"content/corrections.yml": "- {person: Sven Quill, name: Sven Aldous, private: true}\n"}
    )
    site, _ = generated(tmp_path)
    assert [name for name, text in site.items() if b"quill" in name.encode() + text.lower()] == []


def test_long_contents_and_bibtex_too_large_for_overleaf_come_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(volumes, "PAPERS_A_PAGE", 2)
    monkeypatch.setattr(downloads, "MOST_BIBTEX_BYTES", 1000)
    monkeypatch.chdir(make_series(tmp_path, download_abstracts=True))
    build()
    parts = [path.read_bytes() for path in sorted(tmp_path.glob("site/downloads/papers-*.bib"))]
    assert len(parts) > 1 and max(map(len, parts)) <= 1000
    assert b"".join(parts) == (tmp_path / "site/downloads/papers.bib").read_bytes()
    assert b"abstract = {We count moss" in parts[0]
    assert "downloads/papers-2.bib" in (tmp_path / "site/index.html").read_text("utf-8")
    first, second = (
        (tmp_path / "site" / name / "index.html").read_text("utf-8")
        for name in ("volumes/moss-2025", "browse/volumes/moss-2025/2")
    )
    assert 'rel="next" href="../../browse/volumes/moss-2025/2/"' in html.unescape(first)
    assert "Lichens on Walls" in second and "Lichens on Walls" not in first


def test_a_mounted_portal_in_two_languages_has_each_file_once(tmp_path):
    files = {"index.md": "# Host\n", **with_files("pdfs/1.pdf")}
    config = make_series(tmp_path, files, mount="pubs") / "mkdocs.yml"
    languages = "[{locale: en, name: English, default: true}, {locale: fr, name: Français}]"
    config.write_text(f"{config.read_text('utf-8')}  - i18n: {{languages: {languages}}}\n", "utf-8")
    run_cli("build", cwd=tmp_path)
    site, pdf = contents_of(tmp_path / "site"), "pubs/papers/counting-moss/counting-moss.pdf"
    assert list(published(site)) == [pdf]
    assert f'href="../../../../{pdf}"' in site["fr/pubs/papers/counting-moss/index.html"].decode()
    assert f'content="{URL}{pdf}"' in site["fr/pubs/papers/counting-moss/index.html"].decode()


def test_a_pmlr_repository_brings_its_files_and_is_corrected_by_its_public_names(tmp_path):
    def post(name, title):
        address = f"https://old.example.org/v9/{name}/{name}"
        return (
            f"---\ntitle: {title}\nid: {name}\nauthor: [{{given: Ida, family: Noor}}]\npdf: {address}.pdf\n"
            f"extras:\n- {{label: Supplementary ZIP, link: '{address}-supp.zip'}}\n---\n"
        )

    files = with_files(
        *("listings/v9/a24/a24.pdf", "listings/v9/a24/a24-supp.zip", "listings/v9/forms/a24.pdf"),
        *("listings/v9/b24/b24.pdf", "pdfs/ferns.pdf"),
    ) | {
        "listings/v9/_config.yml": "booktitle: Moss Days\nvolume: '9'\nyear: 2024\nshortname: MD\n"
        "location: Graz\nconference: {location: }\n",
        "listings/v9/md.bib": "@inproceedings{c24, title={Algae}}",
        "listings/v9/_posts/a.md": post("a24", "Moss"),
        "listings/v9/_posts/b.md": post("b24", "Ferns"),
        "listings/v9/README.md": "# Volume 9\n",
        "listings/v9/index.html": "---\n---\n",
    }
    listings = {"v9": {"former_addresses": ["/v9/{id}.html", "v9/d’{id}.html"]}}
    folder = make_series(tmp_path, files, listings=listings, doi_pattern="10.5555/{id}")
    assert "v9/md.bib: note: not read" in run_cli("build", "--strict", cwd=folder).stderr
    assert "papers/moss/" in (folder / "site/v9/d’a24.html").read_text("utf-8")
    assert "Graz" in (folder / "site/volumes/md-2024/index.html").read_text("utf-8")
    assert published(contents_of(folder / "site")) == {
        "papers/moss/moss.pdf": "listings/v9/a24/a24.pdf",
        "papers/moss/moss-supplement.zip": "listings/v9/a24/a24-supp.zip",
        "papers/ferns/ferns.pdf": "pdfs/ferns.pdf",
    }
    assert 'href="https://old.' not in (folder / "site/papers/moss/index.html").read_text("utf-8")
    (folder / "content/corrections.yml").write_text(
        "- {paper: 'https://old.example.org/v9/a24.html', award: Best}\n"
        "- {paper: 10.5555/ferns, award: Next}\n"
    )
    said = run_cli("check", cwd=folder).stdout
    assert "2 changed" in said and "does not use (1), such as content/listings/v9/forms/a24.pdf" in said
