import json
import math
from dataclasses import replace

import pytest

from paperportal.analysis import atlas
from paperportal.analysis.labels import Phrases
from paperportal.analysis.layout import FEWEST_FOR_TSNE
from paperportal.search.corpus import build_corpus
from paperportal.site.pages import map as map_page
from tests.explore.samples import SUBJECTS, paper, papers, site


def draw(sample, cache=None):
    return atlas.atlas_json(sample, build_corpus(sample), cache)


@pytest.mark.parametrize("count", [30, FEWEST_FOR_TSNE + 10])
def test_each_paper_lies_beside_its_own_subject_in_a_region_named_after_it(count):
    sample = papers(count)
    drawn = json.loads(draw(sample))
    points = list(zip(drawn["x"], drawn["y"], strict=True))
    for row, own in enumerate(sample):
        closest = min(set(range(count)) - {row}, key=lambda other: math.dist(points[row], points[other]))
        assert sample[closest].topic == own.topic
        name = drawn["regions"][drawn["region"][row]]["name"]
        assert name.split()[0].strip(",").lower() in f"{own.topic.lower()} {SUBJECTS[own.topic]}"


def test_subjects_lie_apart_among_so_many_papers_that_a_mesh_lays_them_out():
    sample = papers(420)
    drawn = json.loads(draw(sample))
    assert len(set(zip(drawn["region"], (one.topic for one in sample), strict=True))) == len(drawn["regions"])


@pytest.mark.parametrize("count", [2, 3, FEWEST_FOR_TSNE, 420])
@pytest.mark.parametrize("title", ["Same words", "?", "Alone{}"])
def test_papers_that_are_all_alike_or_all_unlike_still_get_places_of_their_own(count, title):
    drawn = json.loads(draw([paper("p", title.format(number)) for number in range(count)]))
    assert len(set(zip(drawn["x"], drawn["y"], strict=True))) == count
    assert all(0 <= value <= atlas.SIDE for value in drawn["x"] + drawn["y"])
    assert sum(region["size"] for region in drawn["regions"]) == count


def test_a_cached_map_equals_a_cold_one_and_outlives_a_change_of_room(tmp_path, monkeypatch):
    sample = papers(FEWEST_FOR_TSNE + 10)
    cold = draw(sample)
    assert draw(sample, tmp_path) == cold
    monkeypatch.setattr(atlas, "lay_out", lambda *_: pytest.fail("the map was laid out again"))
    assert draw([replace(one, room="Hall B") for one in sample], tmp_path) == cold


def test_a_changed_abstract_draws_the_map_anew(tmp_path):
    before = papers(12)
    after = [replace(before[0], abstract=before[1].abstract), *before[1:]]
    assert draw(before, tmp_path) != draw(after, tmp_path) == draw(after)


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b'"x":[', b'"x":[1')]
)
def test_a_damaged_cache_is_ignored(tmp_path, damage):
    good, file = draw(papers(12), tmp_path), tmp_path / atlas.CACHE_FILE
    file.write_bytes(damage(file.read_bytes()))
    assert draw(papers(12), tmp_path) == good


def test_a_cache_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert draw(papers(12), tmp_path / "file" / "cache") == draw(papers(12))


def test_a_name_is_a_whole_phrase_and_not_also_its_acronym():
    titles = ["Mixture-of-Experts for all", "On Mixture-of-Experts (MoE)", "MoE, or Mixture-of-Experts"]
    titles += ["Neural operators for tides", "Neural operators in lagoons"]
    phrases = Phrases([paper("p", title) for title in titles])
    assert phrases.name([0, 1, 2]) == "Mixture-of-Experts"
    assert phrases.name([3, 4]) == "Neural Operators"
    assert phrases.name([0, 3]) == ""


@pytest.mark.parametrize(("count", "setting"), [(30, False), (1, True)])
def test_there_is_no_map_unless_it_is_asked_for_and_has_two_papers(count, setting):
    portal = site(papers(count), map=setting)
    assert [*map_page.routes(portal), *map_page.files(portal, portal.corpus, None)] == []
