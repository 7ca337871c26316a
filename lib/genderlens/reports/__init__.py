"""One self-contained page for one work, in which every count opens onto its evidence."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from genderlens.core.errors import InputError
from genderlens.io.destinations import check_destination
from genderlens.io.files import replacing

if TYPE_CHECKING:
    from genderlens.core.result import Result

__all__ = ["check_report_path", "write_report"]

# By name, so that a film's report does not import what a novel's needs.
_MEDIA = {
    "ScreenplayResult": "film",
    "NovelResult": "novel",
    "FilmResult": "film",
    "PlayResult": "play",
}


def check_report_path(path: str | Path, inputs: Iterable[str | Path] = ()) -> Path:
    """Return the path of a report, once it is known that one can be written there.

    Args:
        path: A name that ends in ``.html``.
        inputs: Files that the report must not replace.

    Raises:
        InputError: If the path is unfit, or is one of the inputs.
    """
    return check_destination(path, "the report", (".html", ".htm"), inputs)


def write_report(result: "Result", path: str | Path, *, quotes: bool = True) -> Path:
    """Write one HTML page about a measured work, whole or not at all, and return its path.

    Args:
        result: What ``measure_novel``, ``measure_film`` or ``measure_play`` returned.
        path: A name that ends in ``.html``. An older page is replaced.
        quotes: If False, the page gives the place of each passage, but not its words.

    Raises:
        InputError: If the page cannot be written there, or would replace an input.
    """
    if type(result).__name__ not in _MEDIA:
        raise InputError(
            f"A report cannot be made of a {type(result).__name__}. Give the result of "
            "measure_novel, measure_film or measure_play first, and then the report's path."
        )
    path = check_report_path(path, result.inputs)
    with replacing(path) as scratch:
        scratch.write_bytes(report_page(result, quotes=quotes))
    return path


def report_page(result: "Result", *, quotes: bool = True, flags: bool = True) -> bytes:
    """Without ``flags``, its advice is for a reader who has a browser and no terminal."""
    from genderlens.reports.rendering import render

    medium = _MEDIA[type(result).__name__]
    content = import_module(f"{__name__}.{medium}").content(result)
    content = {**content, "result": result, "every_setting": _in_words(result)}
    # A file's name may hold bytes that are no text.
    return render(medium, content, quotes=quotes, flags=flags).encode(errors="replace")


def _in_words(result: "Result") -> list[str]:
    """Each setting that has a value. A file's folder is the user's own affair."""
    said = []
    for name, value in result.settings.record().items():
        if values := [v for v in (value if isinstance(value, list) else [value]) if v is not None]:
            said.append(f"{name} {', '.join(Path(str(v)).name for v in values)}")
    return said
