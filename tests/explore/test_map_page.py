import json
import re

import pytest
from playwright.sync_api import expect

CARD = '[data-part="card"]'


def open_map(page, conference, query=""):
    page.goto(f"{conference.url}map/{query}")
    expect(page.locator(".pp-map__side button").first).to_be_visible()
    return page.locator("canvas")


def picture(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate("document.querySelector('canvas').toDataURL()")


@pytest.fixture
def points(conference):
    return json.loads((conference.folder / "map" / "points.json").read_bytes())


def place(canvas, points, row):
    """Where a paper is on the page while the whole map shows."""
    canvas.scroll_into_view_if_needed()
    return canvas.evaluate(
        """async (canvas, [points, row]) => {
            const { View } = await import("../assets/portal/map/view.js");
            const view = new View(points);
            [view.width, view.height] = [canvas.clientWidth, canvas.clientHeight];
            const box = canvas.getBoundingClientRect();
            return [box.x + view.screenX(points.x[row]), box.y + view.screenY(points.y[row])];
        }""",
        [points, row],
    )


def middle_row(points):
    return min(
        range(len(points["x"])), key=lambda row: abs(points["x"][row] - 5000) + abs(points["y"][row] - 5000)
    )


def test_the_wheel_zooms_on_the_paper_under_the_mouse_and_a_drag_carries_it_along(page, conference, points):
    row = middle_row(points)
    x, y = place(open_map(page, conference), points, row)
    page.mouse.move(x, y)
    expect(page.locator(".pp-map__tip")).to_have_text(points["titles"][row])
    whole = picture(page)
    page.mouse.wheel(0, -400)
    page.mouse.down()
    page.mouse.move(x + 40, y - 20)
    page.mouse.up()
    assert picture(page) != whole
    expect(page.locator(CARD)).to_be_empty()
    page.mouse.click(x + 40, y - 20)
    expect(page.locator(f"{CARD} a")).to_have_attribute(
        "href", f"{conference.url}papers/{points['ids'][row]}/"
    )


def test_two_fingers_zoom_and_a_tap_chooses(new_page, conference, points):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 375, "height": 740})
    row = middle_row(points)
    x, y = place(open_map(page, conference), points, row)
    whole = picture(page)
    screen = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 15), ("touchMove", 30), ("touchMove", 45), ("touchEnd", 0)]:
        fingers = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1) if reach]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert picture(page) != whole
    expect(page.locator(CARD)).to_be_empty()
    page.touchscreen.tap(x, y)
    expect(page.locator(f"{CARD} a")).to_have_text(points["titles"][row])


def test_the_keyboard_zooms_and_opens_a_highlighted_paper(page, conference):
    canvas = open_map(page, conference)
    whole = picture(page)
    canvas.press("+")
    assert picture(page) != whole
    canvas.press("0")
    assert picture(page) == whole
    page.get_by_label("Highlight papers").fill("baroque")
    expect(page.locator('[data-part="status"]')).to_have_text("10 papers highlighted")
    assert picture(page) != whole
    canvas.press("n")
    expect(page.locator(CARD)).to_contain_text("Baroque music")
    canvas.press("Enter")
    expect(page).to_have_url(re.compile("/papers/baroque-music"))


def test_a_link_to_the_map_keeps_its_highlights(page, conference):
    open_map(page, conference, "?q=glaciers")
    expect(page.locator('[data-part="status"]')).to_have_text("1 paper highlighted")


def test_a_map_that_fails_to_load_says_so_and_can_be_tried_again(page, conference):
    page.route("**/points.json", lambda route: route.abort(), times=1)
    page.goto(f"{conference.url}map/")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("canvas")).to_be_visible()


def test_one_thumb_zooms_by_a_double_tap_and_by_a_slide(new_page, conference):
    page = new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    canvas = open_map(page, conference)
    canvas.scroll_into_view_if_needed()
    box, touch = canvas.bounding_box(), page.context.new_cdp_session(page)
    x, y, whole = box["x"] + 6, box["y"] + 6, picture(page)
    page.evaluate(
        """async () => {
            const { View } = await import("../assets/portal/map/view.js");
            const { moveTo } = View.prototype;
            View.prototype.moveTo = function (...to) { moveTo.apply(this, to); window.zoom = this.zoom; };
        }"""
    )

    def tap_then(slide, second):
        steps = [("touchStart", y), ("touchEnd", None), ("touchStart", y), *slide, ("touchEnd", None)]
        for number, (kind, at) in enumerate(steps):
            points = [{"x": x, "y": at}] if at else []
            moment = 1e9 + second + number / 20  # the browser's clock for these, however busy it is
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": moment})

    tap_then([], 0)
    page.wait_for_function("window.zoom === 2")
    tap_then([("touchMove", y + 45), ("touchMove", y + 90)], 5)
    page.wait_for_function("Math.abs(window.zoom - 4) < 0.1")
    assert page.get_by_role("button", name="Whole map").bounding_box()["y"] > box["y"] + box["height"]
    page.get_by_role("button", name="Whole map").tap()
    assert picture(page) == whole


def test_the_map_shows_a_session_or_the_saved_papers(page, conference):
    page.goto(f"{conference.url}papers/{conference.ids[0]}/")
    page.get_by_role("button", name="Save").first.click()
    open_map(page, conference, "?show=saved")
    expect(page.locator(".pp-map__side button")).to_have_text([conference.papers[0]["title"]])
    page.get_by_label("Papers to show").select_option(label="Steam engines")
    expect(page.locator(".pp-map__side button")).to_have_count(10)
    expect(page).to_have_url(re.compile("show=session%3Asteam-engines$"))
    page.get_by_label("Highlight").fill("reefs")
    expect(page.locator('[data-part="status"]')).to_have_text("No paper matches")
