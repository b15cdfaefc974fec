import pytest

from paperportal.diagnostics import Report
from paperportal.readers.listing import read_listings


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("formats/pmlr_v188.bib", "formats/pmlr_v188_posts", 20),
        ("formats/easychair_cade26.html", "formats/text_cade26.txt", 31),
        ("formats/zotero.ris", "formats/zotero.csv", 10),
        ("listings/mila_publications.txt", "listings/pmlr_v267_posts", 7),
        # The eighth full record has no abstract to know it by.
        ("listings/icml2026_abstracts.txt", "listings/icml2026_full_records.json", 7),
    ],
)
def test_papers_keep_their_addresses_when_another_source_replaces_theirs(portal, data, first, second, kept):
    before, after = (
        set(portal.build(*read_listings([data / name], {}, None, Report())).papers)
        for name in (first, second)
    )
    assert len(before & after) == kept
