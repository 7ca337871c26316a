from colorsys import rgb_to_hsv

import pandas as pd
import pytest
from matplotlib.colors import to_rgb

from genderlens import compare
from genderlens.figures import films as figures
from genderlens.figures.compare import plot_presence
from genderlens.figures.films.parts import SERIES
from genderlens.films import gender_features
from genderlens.networks import build_network


def test_no_series_is_pink():
    for colour, _, _ in SERIES:
        hue, saturation, _ = rgb_to_hsv(*to_rgb(colour))
        assert saturation == 0 or 0.5 < hue < 0.7


def test_each_gender_feature_has_its_own_label_in_words():
    mentions = pd.DataFrame({"character": ["Ann", "Bob"], "time": [0, 1]})
    features = gender_features(build_network(mentions, min_weight=1))
    labels = {figures.feature_label(name) for name in features}
    assert len(labels) == len(features)
    assert not [label for label in labels if "_" in label]
    assert figures.feature_label("triangles_1_women") == "triangles with one woman"


@pytest.mark.parametrize(("chance", "expected"), [(0.4, ["40%", "70%"]), (0.68, ["70%"])])
def test_luck_is_numbered_only_where_there_is_room(chance, expected):
    scores = dict.fromkeys(["found", "confirmed"], (0.6, 0.8))
    table = pd.DataFrame(scores).assign(found_by_chance=chance, confirmed_by_chance=chance)
    for axes in figures.plot_against_chance({"ours": table}).axes:
        assert [text.get_text() for text in axes.texts] == expected


def test_no_name_in_middlemarch_hides_another_character():
    people = compare.survey_novels(years=(1801, 1900)).characters.query("work == 'middlemarch'")
    (axes,) = plot_presence(people, "times named").axes
    marks = axes.transData.transform(people[["presence", "centrality"]].to_numpy())
    assert {"Dorothea", "Lydgate"} <= {text.get_text() for text in axes.texts}
    for text in axes.texts:
        assert not text.get_window_extent().count_contains(marks), text.get_text()


def test_the_titles_of_small_rings_are_not_cut_off():
    mentions = pd.DataFrame({"character": ["Ann", "Bob"], "time": [0, 1]})
    titles = [f"A film whose title takes three whole lines, part {part}" for part in range(4)]
    figure = figures.plot_networks(dict.fromkeys(titles, build_network(mentions, min_weight=1)))
    figure.draw_without_rendering()
    assert max(axes.get_tightbbox().y1 for axes in figure.axes) <= figure.bbox.y1
