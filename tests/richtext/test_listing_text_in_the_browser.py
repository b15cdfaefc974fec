import json
from xml.etree import ElementTree

import pytest

from tests.support import run_cli, static_server, write_jsonl

AS_TYPED = ["costs $5 and saves $10", "for c<d", "the <unk> token", "a_i * b_i * c"]
CODE_LIKE = ["{{ x }}", "{% raw %}", "<script>", "<script>window.ran=1</script>", "[a](javascript:x)", "---"]
WIDE = "$" + " + ".join(f"x_{{{number}}}" for number in range(30)) + "$"
RECORDS = [
    {"title": "Typed", "abstract": "\n\n".join(AS_TYPED)},
    {"title": "Code {{ x }} </script>", "abstract": "\n\n".join(["It has", *CODE_LIKE, "and ends."])},
    {"title": r"{FPGA-}Based {$k$}-Means at 50\% Cost", "abstract": r"It is $\frac{a}{b}$ or $\nope$."},
    {"title": f"Wide {WIDE}", "abstract": f"A {WIDE}, ${WIDE}$ and https://example.org/{'a' * 90}."},
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    write_jsonl(folder / "a.jsonl", [{**record, "authors": ["Ida Noor"], "year": 2025} for record in RECORDS])
    run_cli("build", "a.jsonl", "--site-dir", "site", "--site-url", "https://example.org/conf/", cwd=folder)
    return folder / "site"


@pytest.fixture
def visit(site, page):
    """Opens the paper whose id starts so."""
    with static_server(site) as url:

        def open_paper(start):
            [folder] = (site / "papers").glob(f"{start}*")
            page.goto(f"{url}papers/{folder.name}/")
            return page

        yield open_paper


def paragraphs(page):
    return [text.strip() for text in page.locator("main p").all_inner_texts()]


def test_prices_comparisons_and_asterisks_are_shown_as_typed(visit):
    page = visit("typed")
    assert set(AS_TYPED) <= set(paragraphs(page))
    assert page.locator("main p math").count() == 0


def test_what_looks_like_code_is_shown_and_does_not_run(visit):
    page = visit("code")
    assert set(CODE_LIKE) <= set(paragraphs(page))
    assert page.evaluate("window.ran") is None
    assert page.locator('a[href^="javascript"]').count() == 0
    data = json.loads(page.locator('script[type="application/ld+json"]').text_content())
    assert data["headline"] == page.locator("h1").inner_text() == RECORDS[1]["title"]


def test_maths_is_laid_out_and_the_rest_shows_its_source(visit):
    page = visit("fpga")
    assert page.locator("h1").text_content() == "FPGA-Based k-Means at 50% Cost"
    assert page.locator("h1 math").count() == 1
    above, below = (part.bounding_box() for part in page.locator("mfrac mi").all())
    assert above["y"] + above["height"] <= below["y"]
    assert page.locator(".pp-tex").inner_text() == r"$\nope$"


def test_a_wide_formula_scrolls_by_itself_on_a_phone(visit, page):
    page.set_viewport_size({"width": 375, "height": 700})
    visit("wide")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    scrolling = page.locator(".pp-math").evaluate_all(
        "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.tabIndex)"
    )
    assert scrolling == [0, 0, 0]


def test_the_built_feed_holds_the_same_text(site):
    titles = [title.text for title in ElementTree.parse(site / "feed.xml").iterfind("{*}entry/{*}title")]
    assert RECORDS[1]["title"] in titles
