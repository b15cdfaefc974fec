"""A small invented series, kept as a chair would keep it: a spreadsheet a year, and its PDFs."""

import json

import pypdfium2

from tests.support import run_cli

URL = "https://example.org/moss/"
VOLUMES = """\
- title: Proceedings of the First Moss Workshop
  short_name: MOSS 2025
  year: 2025
  editors: [Ruth Okafor, Ida Noor]
  publisher: Moss Press
  isbn: 978-1-23456-789-7
  license: CC BY 4.0
  start: 2025-06-30
  end: 2025-07-02
  place: Bergen, Norway
  front_matter: front.pdf
  listings: 2025.csv
"""
NEXT_VOLUME = """\
- title: Proceedings of the Second Moss Workshop
  short_name: MOSS 2026
  year: 2026
  editors: Ruth Okafor
  publisher: Moss Press
  start: 2026-07-01
  place: Graz, Austria
  listings: 2026.csv
"""
PAPERS = """\
ID,Title,Authors,Abstract,Track,Decision
1,Counting Moss,Ida Noor; Kai Zhou,We count moss in forests.,Talks,Accept
2,Ferns under Shade,Omar Abara,Ferns like the shade of oaks.,Talks,Accept
3,Lichens on Walls,Petra Kestrel; Kai Zhou,Lichens grow slowly on walls.,Posters,Accept
4,Perpetual Liverworts,Sven Quill,They never stop.,Posters,Reject
"""
NEXT_PAPERS = """\
ID,Title,Authors,Abstract,Decision
1,Algae in Puddles,Talia Ueda,Puddles turn green in a week.,Accept
2,Bark as a Habitat,Petra Lindqvist,Bark is home to many.,Accept
"""


def write_pdf(path, pages):
    path.parent.mkdir(parents=True, exist_ok=True)
    document = pypdfium2.PdfDocument.new()
    for _ in range(pages):
        document.new_page(200, 200)
    document.save(path)
    with path.open("ab") as file:  # so that no two are equal
        file.write(f"\n% {path.parent.name}/{path.name}\n".encode())
    return path.read_bytes()


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def make_series(folder, files=None, **options):
    config = f"site_name: Moss\nsite_url: {URL}\ndocs_dir: content\ntheme: {{name: material}}\n"
    write_files(folder, {"mkdocs.yml": f"{config}plugins:\n  - paperportal: {json.dumps(options)}\n"})
    volumes = VOLUMES.replace("  front_matter: front.pdf\n", "")
    write_files(
        folder / "content", {"listings/volumes.yml": volumes, "listings/2025.csv": PAPERS, **(files or {})}
    )
    return folder


def exported(*listings, cwd):
    export = json.loads(run_cli("export", *listings, cwd=cwd).stdout)
    return {key: {item["id"]: item for item in export[key]} for key in ("papers", "people", "volumes")}
