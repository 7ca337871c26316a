"""One run of a chapter, as a worker does it: in a private folder, with a kernel that is ready."""

import contextlib
import io
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import nbformat

from genderlens.chapter.chapters import Chapter
from genderlens.chapter.parts.own import with_declared_types
from genderlens.chapter.records import headlines
from genderlens.core.errors import GenderlensError
from genderlens.core.locations import original_root
from genderlens.publish.defaults import default_results
from genderlens.publish.execution import execute
from genderlens.publish.forms import fields, shown
from genderlens.publish.page import render_run
from genderlens.publish.website.edition import Setting
from genderlens.server.jobs.worker import Progress, Worker
from genderlens.server.redaction import redactor, without_paths
from genderlens.server.runs.store import Record, Run, keep_run
from genderlens.server.runs.values import Values
from genderlens.server.unpacking import unpack

_REMEDIES = {
    r"^--group(: .*)": r"group\1 To compare no groups, leave this field empty.",
    r"Measure it with `genderlens \w+`": "Give it to “Measure my text”",
    # The edition leaves Shakespeare out.
    r".*data fetch (?!shakespeare).*": (
        r"\g<0> Without a terminal, get them by the link at the top of the book’s front page."
    ),
}


@dataclass(frozen=True)
class Order:
    chapter: Chapter
    values: Values
    folder: Path  # where the run is to be kept
    out: Path  # the book's build folder
    book: Path
    room: int  # the most bytes that a zip may unpack to


def run_chapter(order: Order, worker: Worker) -> None:
    """Execute the chapter with papermill, and keep its notebook, its pages and its record."""
    chapter, values = order.chapter, order.values
    if order.book != original_root():
        _link_copy(order.book, chapter, values)
    own = _bring_uploads(order)
    given = with_declared_types(chapter, values.typed | {n: p.as_posix() for n, p in own.items()})
    redact = _redactor(own)
    try:
        notebook = _redacted(_execute(chapter, given, worker), redact)
    except GenderlensError as error:
        message = redact(str(error).removeprefix(f"{chapter.name}: "))
        raise GenderlensError(for_the_form(message)) from None
    changed = Setting.of(chapter, given).changed | {n: u.name for n, u in values.uploads.items()}
    worker.report("Making the page")
    default = default_results(chapter, order.out) if changed else headlines(notebook)
    record = Record(
        chapter=chapter.name,
        title=chapter.title,
        settings={f.name: shown(f, changed.get(f.name, f.default)) for f in fields(chapter)},
        changed=list(changed),
        headlines=headlines(notebook),
        is_private=bool(own),
    )
    links = Run(order.folder, record).links
    files = {
        "served": render_run(chapter, notebook, changed, default=default, site="/", links=links),
        "page": render_run(chapter, notebook, changed, default=default),
        "notebook": nbformat.writes(notebook),
        "parameters": Setting(chapter, changed).parameter_file,
    }
    keep_run(order.folder, record, files)


def for_the_form(message: str) -> str:
    """A chapter's error, with the remedies that a reader has in a browser."""
    for command, remedy in _REMEDIES.items():
        message = re.sub(command, remedy, message, count=1, flags=re.DOTALL)
    return message


def _link_copy(copy: Path, chapter: Chapter, values: Values) -> None:
    """Let a user's chapter find its files here too, but for one that has a listed work's name."""
    listed = {values.typed.get(one.name) for one in fields(chapter) if one.choices}
    for path in copy.iterdir():
        if path.name not in listed and not path.name.startswith((".", "_build")):
            try:
                Path(path.name).symlink_to(path)
            except OSError:  # Windows keeps links for administrators
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, path.name)


def _bring_uploads(order: Order) -> dict[str, Path]:
    """Each upload's path from here. Python would import one that lay in this folder itself."""
    own = {}
    for name, upload in order.values.uploads.items():
        if not upload.path.exists():
            raise GenderlensError(f"{upload.name} has been deleted. Upload it again.")
        own[name] = Path(f"uploaded-{name}", upload.name)
        own[name].parent.mkdir()
        if name in order.values.folders:
            own[name] = unpack(upload.path, own[name], order.room)
        else:
            shutil.copyfile(upload.path, own[name])
    return own


def _execute(chapter: Chapter, given: dict[str, object], worker: Worker) -> nbformat.NotebookNode:
    cells = [c for c in nbformat.read(chapter.path, as_version=4).cells if c.cell_type == "code"]
    report = _Report(worker, chapter.name, len(cells) + bool(given))
    with contextlib.redirect_stderr(report):
        return execute(chapter, given, km=worker.kernel, on_cell_start=report.cell_started)


class _Report(io.StringIO):
    """Tells the visitor of each cell, and of the estimates of time that a terminal would show."""

    def __init__(self, worker: Worker, chapter: str, cells: int) -> None:
        super().__init__()
        self._worker, self._opening = worker, f"{chapter}: "
        self._progress = Progress(done=-1, total=cells)

    def cell_started(self, cell: nbformat.NotebookNode, **_: object) -> None:
        if cell.cell_type == "code":
            done, total = self._progress.done + 1, self._progress.total
            self._progress = Progress(f"Running cell {done + 1} of {total}", done, total)
            self._worker.report(**vars(self._progress))

    def write(self, text: str) -> int:
        if text.startswith(self._opening):
            estimate = without_paths(text.removeprefix(self._opening)).rstrip(".")
            note = f"{self._progress.note}. {estimate}"
            self._worker.report(**vars(replace(self._progress, note=note)))
        return len(text)


def _redactor(own: dict[str, Path]) -> Callable[[str], str]:
    """Gives the visitor's files the names that she gave them, and hides the server's paths."""
    hide_paths = redactor()

    def redact(text: str) -> str:
        text = hide_paths(text)
        for path in own.values():
            text = text.replace(f"{path.parent.as_posix()}/", "")
        return text

    return redact


def _redacted(value: object, redact: Callable[[str], str]) -> Any:
    match value:
        case str():
            return redact(value)
        case list():
            return [_redacted(item, redact) for item in value]
        case dict():
            return nbformat.NotebookNode({k: _redacted(item, redact) for k, item in value.items()})
    return value
