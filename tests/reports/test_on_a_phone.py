"""Every kind of report in Chromium, with names and labels as long as real works give them."""

from itertools import combinations

import pandas as pd
import pytest

from genderlens import measure_film, measure_novel, measure_play, write_report
from genderlens.core.locations import data_path
from genderlens.figures.folders import plot_scores
from genderlens.publish.corpus import measure_corpus
from tests import checkers
from tests.layout import layout_faults

playwright = pytest.importorskip("playwright.sync_api")
SAMPLES = data_path("samples")


@pytest.fixture(scope="module")
def page():
    chromium = checkers.chromium()
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium).new_page()


def crowded_screenplay(folder):
    """Eleven speakers with wide names, each of whom answers the next."""
    names = [f"WILHELMINA WOMB{letter}W" for letter in "ABCDEFGHIJK"]
    scenes = [
        "INT. HALL - DAY\n\n" + f"{one}\nIs it you?\n\n{other}\nIt is.\n\n" * 4
        for one, other in zip(names, names[1:] + names[:1], strict=True)
    ]
    (folder / "crowd.fountain").write_text("".join(scenes))
    result = measure_film(folder / "crowd.fountain")
    assert len(result.network) == len(names)
    return result


WORKS = {
    "novel": lambda _: measure_novel(SAMPLES / "novels/the-lighthouse-ledger.txt"),
    "film": lambda _: measure_film(
        SAMPLES / "films/the-dark-light.srt", SAMPLES / "films/the-dark-light-cast.csv"
    ),
    "screenplay": crowded_screenplay,
    "play": lambda _: measure_play(SAMPLES / "plays/la-barquera-fingida.xml"),
}


def check(page, report):
    page.goto(report.as_uri())
    page.evaluate("document.querySelectorAll('main > details').forEach(one => one.open = true)")
    for width in (320, 375, 414, 1000):
        page.set_viewport_size({"width": width, "height": 700})
        assert layout_faults(page) == [], width


@pytest.mark.parametrize("kind", WORKS)
def test_no_label_runs_into_another_or_off_the_screen(page, tmp_path, kind):
    check(page, write_report(WORKS[kind](tmp_path), tmp_path / "report.html"))


@pytest.mark.slow
def test_nor_in_a_folders_report(page, tmp_path):
    measure_corpus("films", SAMPLES / "films", tmp_path, quiet=True)
    check(page, tmp_path / "report.html")


def test_nor_in_a_folders_figure():
    works = pd.DataFrame({name: [-0.125, 0.375] for name in "abc"})
    measures = dict.fromkeys("abc", ("chance of passing the Bechdel test", 0))
    figure = plot_scores([("A title that goes on " * 3, works)], measures)
    figure.draw_without_rendering()
    boxes = [axes.xaxis.label.get_window_extent() for axes in figure.axes]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_the_check_sees_labels_that_collide(page):
    page.set_content('<svg><text y="20">one label</text><text x="9" y="22">another</text></svg>')
    assert layout_faults(page) == ["one label runs into another"]
