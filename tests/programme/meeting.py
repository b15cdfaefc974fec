"""An invented meeting in Vienna, during which the clocks go back: on Sunday, 25 October 2026."""

import datetime

from tests.support import invented_papers, make_portal

MOTHS, FERNS, SECRET = (
    "Counting Moths with Sparse Kernels",
    "Ferns under Shade",
    "Weighing Clouds by Their Shadows",
)
MEDIA = {
    "video": "https://youtu.be/abcdefghijk",
    "slides": "https://docs.google.com/presentation/d/abc/edit",
    "poster": "https://media.example.org/moths.svg",
}
_SLOTS_NOTED = """(id) => Object.entries(localStorage).some(
  ([key, text]) => key.endsWith(":programme") && id in JSON.parse(text).seen)"""
POSTERS = 14
SHEET = f"""Date,Start,End,Paper ID,Title,Type,Speaker,Session,Room,Board,Chair
2026-10-24,9:00,10:00,,Why Lamps Matter,Keynote,Rosa Quill,,Great Hall,,Sven Ueda
,10:00,10:30,,Coffee break,,,,,,
,1:30,2:00 PM,m,,,,Oral 1,Great Hall,,Talia Silva
,1:45 PM,2:15 PM,,{FERNS},,,Oral 2,Small Hall,,
,4:00 PM,6:00 PM,m,,,,Posters,Hall A,B10,
2026-10-25,9:00,9:30,s,,,,Oral 3,Great Hall,,
,8:00 PM,11:00 PM,,Farewell dinner,,,,Garden,,
""" + "".join(
    f"2026-10-24,4:00 PM,6:00 PM,{n},,,,Posters,Hall A,B{n + (n > 9)},\n" for n in range(1, POSTERS + 1)
)


def write_meeting(folder, options="timezone: Europe/Vienna", sheet=SHEET):
    papers = [
        {"id": "m", "title": MOTHS, "authors": ["Ida Noor", "Kai Zhou"], **MEDIA},
        {"id": "f", "title": FERNS, "authors": ["Lucia Prieto"]},
        {"id": "s", "title": SECRET, "authors": ["Femke Berg"]},
        *(
            {**p, "id": n, "topic": "Odd" if n % 2 else "Even"}
            for n, p in enumerate(invented_papers(POSTERS), 1)
        ),
    ]
    make_portal(
        folder,
        [{"abstract": f"On {p['title']}.", "venue": "LCLS", "year": 2026, **p} for p in papers],
        f"{{{options}, page_size: 5}}",
    )
    (folder / "content/listings/programme.csv").write_text(sheet, "utf-8")
    return folder


def at(page, utc):
    """Fixes the browser's clock."""
    page.clock.set_fixed_time(datetime.datetime.fromisoformat(f"{utc}Z"))
    return page


def save(page, url, *ids):
    for key in ids:
        page.goto(f"{url}papers/{key}/")
        page.locator('.pp-actions [aria-pressed="false"]').click()
        page.wait_for_function(_SLOTS_NOTED, arg=key)
