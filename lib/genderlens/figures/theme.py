"""The book's one figure style. The colours are from Okabe and Ito's colour-blind-safe palette."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
import seaborn as sns
from matplotlib.figure import Figure

__all__ = ["GENDER_COLOURS", "GENDER_MARKERS", "GREY", "new_figure"]

P = ParamSpec("P")

ORANGE, GREEN, BLUE, INK = "#D55E00", "#009E73", "#0072B2", "#262626"
GREY = "#999999"  #: The colour of guide lines.
#: Each gender's colour.
GENDER_COLOURS = {"female": ORANGE, "male": GREEN, "other": BLUE, "unknown": GREY}
#: Each gender's mark, so that colour is never the only sign.
GENDER_MARKERS = {"female": "o", "male": "s", "other": "D", "unknown": "X"}
WIDTH = 7.4  # inches

_FIRST_WORD = re.compile(r"^[a-z]{2,}\b")  # not a symbol, as in "p-value" or "p_female"
_STYLE = {
    **sns.axes_style("ticks"),
    **sns.plotting_context("notebook", font_scale=0.85),
    "font.family": "DejaVu Sans",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.linewidth": 0.8,
    "legend.frameon": False,
    "text.parse_math": False,  # a dollar sign in a title or a name is only text
}


def themed(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    """Draw in the book's style without changing the reader's own Matplotlib settings."""

    @wraps(draw)
    def styled(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with matplotlib.rc_context(_STYLE):
            figure = draw(*args, **kwargs)
            _capitalise_axis_labels(figure)
            _make_ticks(figure)
            if any(axes.get_aspect() != "auto" for axes in figure.axes):
                figure.draw_without_rendering()  # panels of a fixed shape take two layouts to fit
            return figure

    return styled


def _make_ticks(figure: Figure) -> None:
    """Matplotlib would make them when the figure is shown, and the style is gone by then."""
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            axis.get_major_ticks()
            axis.get_minor_ticks()


def _capitalise_axis_labels(figure: Figure) -> None:
    """Many labels are made from a column's name, or given by a chapter."""
    for axes in figure.axes:
        for label in (axes.xaxis.label, axes.yaxis.label):
            label.set_text(_FIRST_WORD.sub(lambda word: word[0].capitalize(), label.get_text()))


def new_figure(height: float, rows: int = 1, columns: int = 1, **layout: Any) -> tuple[Figure, Any]:
    """Return an empty figure of the page's width, and its axes.

    Args:
        height: In inches.
        rows: How many rows of panels.
        columns: How many columns of panels.
        **layout: As for Matplotlib's ``subplots``, such as ``sharey=True``.
    """
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, **layout)
