"""Lists of members, in the shapes that labs already have them."""
# ruff: noqa: E501

import pytest
from openpyxl import Workbook

from paperportal.diagnostics import PortalError, Report
from paperportal.readers.members.reading import read_members

ORCID = "0000-0002-1825-0097"
SHAPES = {
    "sheet": {"team.csv": f"Name,Other spellings,Role,Group,ORCID,Website,Years,E-mail\nIda Noor,I. K. Noor,Postdoc,Mosses,{ORCID},noor.example.org,2019-2023,ida@example.org\n"},
    "french sheet": {"team.csv": f"Membres du labo;;\nNom;Prénom;Alias;Fonction;Équipe;ORCID;Site web;Arrivée;Départ\nNOOR;Ida;I. K. Noor;Postdoc;Mosses;https://orcid.org/{ORCID};https://noor.example.org;01/09/2019;2023\n"},
    "yaml": {"team.yml": f"alumni:\n  - name: Dr. Ida Noor\n    aliases: ['Noor, I. K.']\n    title: Postdoc\n    group: Mosses\n    orcid: {ORCID}\n    url: https://noor.example.org\n"},
    "lab website template": {
        "team/ida.md": f"---\nname: Ida Noor\naliases:\n  - I. K. Noor\nrole: postdoc\ngroup: [alum, Mosses]\nlinks:\n  orcid: {ORCID}\n  home-page: https://noor.example.org\n  email: ida@example.org\n---\n",
        "team/unlisted.md": "---\nname: Kai Zhou\npublished: false\n---\n",
    },
    "hugo blox": {
        "team/_index.md": "---\ntitle: Our People\n---\n",
        "team/admin/_index.md": f"---\ntitle: Ida Noor\naliases: [I. K. Noor]\nrole: Postdoc\ngroup: Mosses\nuser_groups: [Alumni]\nsocial:\n- {{icon: envelope, link: 'mailto:ida@example.org'}}\n- {{icon: orcid, link: 'https://orcid.org/{ORCID}'}}\n- {{icon: globe, link: 'https://noor.example.org'}}\n---\n",
    },
    "a file of alumni": {"team/alumni.yml": f"- {{name: Ida Noor, aliases: [I. K. Noor], title: postdoc, group: Mosses, orcid: {ORCID}, website: noor.example.org}}\n"},
    "hugo blox data": {"team/me.yaml": f"name: {{display: Ida Noor, given: Ida, family: Noor, alternate: I. K. Noor}}\nrole: Postdoc\ngroup: Mosses\nuser_groups: [Alumni]\nlinks:\n- {{icon: academicons/orcid, url: 'https://orcid.org/{ORCID}'}}\n- {{icon: hero/home, url: 'https://noor.example.org'}}\n"},
}  # fmt: skip


def read(folder, files, report=None):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return read_members(folder / next(iter(files)).split("/")[0], folder, report or Report())


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_member(tmp_path, shape):
    [ida] = read(tmp_path, SHAPES[shape])
    assert (ida.name.full, [name.full for name in ida.aliases]) == ("Ida Noor", ["I. K. Noor"])
    assert (ida.role, ida.groups, ida.ids, ida.alumni) == ("Postdoc", ("Mosses",), (f"orcid:{ORCID}",), True)
    assert ida.homepage.rstrip("/") == "https://noor.example.org" and "@" not in repr(ida)
    assert ida.years == ("2019–2023" if "sheet" in shape else "")


def test_a_workbook_gives_the_members_of_every_visible_sheet(tmp_path):
    book = Workbook()
    for name, state in (("Ida Noor", "visible"), ("Kai Zhou", "visible"), ("Mia Stone", "hidden")):
        sheet = book.create_sheet(name)
        sheet.sheet_state = state
        sheet.append(["Name", "Since", "OpenAlex"])
        sheet.append([name, 2021, f"https://openalex.org/a500{len(book.worksheets)}"])
    book.save(tmp_path / "team.xlsx")
    members = read_members(tmp_path / "team.xlsx", tmp_path, Report())
    assert [(one.key, one.since, *one.ids) for one in members] == [
        ("ida-noor", 2021, "openalex:A5002"),
        ("kai-zhou", 2021, "openalex:A5003"),
    ]


def test_a_biography_loses_templates_and_addresses(tmp_path):
    body = "Ida studies _moss_ at [home](/about/). Write to ida@example.org.\n\n{% include list.html %}\n\n## Papers\n"
    [ida] = read(tmp_path, {"team/ida.md": f"---\nname: Ida Noor\n---\n{body}"})
    assert ida.about.startswith("Ida studies *moss* at home.")
    assert not any(word in ida.about for word in ("@", "include", "Papers"))


def test_a_photo_must_be_a_picture_inside_the_portal(tmp_path):
    photos = ["images/a.jpg", "/images/a.jpg", "../outside.jpg", "images/b.svg", "https://example.org/a.jpg"]
    rows = "".join(f"Ida Noor{'abcde'[n]},{photo}\n" for n, photo in enumerate(photos))
    files = {
        "team.csv": f"name,photo\n{rows}",
        "images/a.jpg": "a",
        "images/b.svg": "b",
        "../outside.jpg": "c",
    }
    members = read(tmp_path / "portal", files, report := Report())
    assert [bool(member.photo) for member in members] == [True, True, False, False, False]
    assert [item.line for item in report.diagnostics] == [4, 5, 6]


def test_an_orcid_that_was_copied_with_a_colleagues_profile_loses_nobody(tmp_path):
    members = read(
        tmp_path, {"team.csv": f"name,orcid\nIda Noor,{ORCID}\nKai Zhou,{ORCID}\n"}, report := Report()
    )
    assert [(member.name.full, member.ids) for member in members] == [("Ida Noor", ()), ("Kai Zhou", ())]
    assert [item.code for item in report.warnings] == ["member-id-shared"] * 2


def test_slips_are_named_with_their_lines(tmp_path):
    rows = "name,orcid,years\nIda Noor,12345,\n,,2020\nKai Zhou,,2023-2019\nIda Noor,,\n"
    assert len(read(tmp_path, {"team.csv": rows}, report := Report())) == 2
    assert [item.line for item in report.warnings] == [2, 3, 4, 5]
    with pytest.raises(PortalError, match="no column of names"):
        read(tmp_path, {"team.csv": "Ida Noor,Postdoc\n"})


def test_someone_who_came_back_is_one_present_member(tmp_path):
    files = {
        "team/alumni.yml": "- {name: Ida Noor, title: intern, period: {start: 2019-05-01, end: 2019-09-01}}\n- {name: Kai Zhou, period: {start: 2018, end: 2020}}\n",
        "team/people.yml": "- {name: Ida Noor, title: phd, picture: ida, period: {start: 2023-09-01}}\n",
        "team/ida.webp": "",
    }
    members = read(tmp_path, files, report := Report())
    assert [(one.role, one.since, one.until, one.alumni) for one in members] == [
        ("PhD", 2019, None, False),
        ("", 2018, 2020, True),
    ]
    assert (members[0].photo.name, report.diagnostics) == ("ida.webp", [])


def test_a_lists_name_or_a_sections_says_who_has_left(tmp_path):
    files = {
        "team/group.yml": "- {name: Postdocs, people: [Ida Noor]}\n- {name: Alumni, people: [Kai Zhou]}\n",
        "team/previous_group_members.yml": "- {name: Students, people: [Ida Noor, Mia Stone]}\n",
        "team/past_and_present.yml": "[Li Na, Omar Abara]",
        "team/jan-past.yml": "name: Jan Past\n",
    }
    report = Report()
    members = read(tmp_path, files, report)
    assert (len(members), [one.name.full for one in members if one.alumni]) == (6, ["Kai Zhou", "Mia Stone"])
    assert not report.warnings


def test_a_section_never_lends_its_name_to_a_member_without_one(tmp_path):
    files = {"team.yml": "- {name: Graduate Students, people: [Ida Noor, {role: Open position}]}\n"}
    assert [one.name.full for one in read(tmp_path, files)] == ["Ida Noor"]


def test_a_remark_after_years_leaves_them_as_they_are(tmp_path):
    rows = "name,years\nIda Noor,2016-2018 (18 months)\nKai Zhou,2019 (ongoing)\nBo Berg,2017- (part time)\n"
    years = {one.name.family: (one.years, one.alumni) for one in read(tmp_path, {"team.csv": rows})}
    assert years == {"Noor": ("2016–2018", True), "Zhou": ("2019–", False), "Berg": ("2017–", False)}
