import matplotlib
import pytest

from genderlens.figures.theme import new_figure, themed


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("women's share", "Women's share"),
        ("Macro-F1", "Macro-F1"),
        ("p-value", "p-value"),
        ("p_female of the scene", "p_female of the scene"),
    ],
)
def test_an_axis_label_starts_with_a_capital_unless_it_is_a_symbol(given, shown):
    @themed
    def plot():
        figure, axes = new_figure(1)
        axes.set(xlabel=given, ylabel=given)
        return figure

    (axes,) = plot().axes
    assert axes.get_xlabel() == axes.get_ylabel() == shown


def test_ticks_keep_the_style_when_they_are_drawn_outside_it():
    @themed
    def plot():
        figure, axes = new_figure(6)
        axes.barh(["$1 or $2", "$3 or $4"], [10, 950])
        return figure

    figure = plot()
    with matplotlib.rc_context({"xtick.labelsize": 30, "ytick.labelsize": 30}):
        figure.draw_without_rendering()
    (axes,) = figure.axes
    labels = [*axes.get_xticklabels(), *axes.get_yticklabels()]
    assert [label.get_size() for label in labels] == pytest.approx([11 * 0.85] * len(labels))
    assert not any(label.get_parse_math() for label in axes.get_yticklabels())
