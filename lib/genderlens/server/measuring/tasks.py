"""The jobs of "Measure my text". Each runs in a worker, which alone imports the pipelines."""

import gzip
import os
import re
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from genderlens.core.errors import GenderlensError, InputError
from genderlens.io.character_sheets import COLUMNS, require_one_work, write_characters
from genderlens.io.files import staging_in
from genderlens.io.tables import read_table
from genderlens.reports import report_page
from genderlens.server.jobs.worker import Worker
from genderlens.server.limits import MB, Limits
from genderlens.server.measuring.edits import Edit
from genderlens.server.measuring.shelf import (
    CORRECTIONS,
    REPORT,
    STAGING,
    Row,
    Source,
    Text,
    Upload,
)
from genderlens.server.measuring.wording import for_the_page
from genderlens.server.redaction import without_paths
from genderlens.server.visitors import bytes_in

_OUR_LINE = re.compile(rf"^{re.escape(CORRECTIONS)}, \w+ \d+: (.)")


class NoRoom(GenderlensError):
    """No fault of the work's, so it can be measured later."""


@dataclass(frozen=True)
class Room:
    """The limits on disk use, for a job that cannot know ahead how much it will write."""

    folder: Path  # the visitor's, which lies among everyone's
    limits: Limits

    @property
    def left(self) -> int:
        own = self.limits.visitor_mb * MB - bytes_in(self.folder)
        return int(min(own, self.limits.disk_mb * MB - bytes_in(self.folder.parent)))

    def check(self) -> None:
        if self.left < 0:
            raise NoRoom(
                f"There is no room for this. The limits are {self.limits.visitor_mb:g} MB for one "
                f"reader and {self.limits.disk_mb:g} MB for all. Delete some works or runs."
            )


def measure_upload(upload: Upload, room: Room, worker: Worker) -> None:
    """Find the works, and measure each that is still to do. One that fails keeps the reason."""
    if not upload.contents.is_sorted:
        worker.report("Looking at what you sent")
        _sort(upload, room)
    texts = [text for text in upload.texts if text.source.medium and not text.source.problem]
    for done, text in enumerate(texts):
        if not text.versions:
            worker.report(_note(text), done, len(texts) if texts[1:] else 0)
            _first_reading(text, text.source, room)


def read_again(text: Text, source: Source, room: Room, worker: Worker) -> None:
    """Start afresh with another medium, cast or encoding. If that fails, the old readings stay."""
    from genderlens.server.measuring.sorting import film_in

    worker.report(f"Reading {text.name}")
    if source.cast:
        files = text.upload.files
        source = replace(source, imdb_id=film_in(files / source.cast, files / source.file))
    _first_reading(text, source, room)


def correct(text: Text, edit: Edit, room: Room, worker: Worker) -> None:
    worker.report("Measuring again, with your corrections")
    try:
        _measure(text, text.source, edit, room)
    except InputError as error:  # the visitor has never seen the table's lines
        raise InputError(_OUR_LINE.sub(lambda line: line[1].upper(), str(error))) from None


def correct_from(text: Text, table: Path, room: Room, worker: Worker) -> None:
    """Take a table of the visitor's own in the place of her corrections so far."""
    columns = {**COLUMNS, "id": (), "work": ()}
    rows = read_table(table, columns, required=["name", "gender"])
    require_one_work(rows)
    cells = [{name: row[name] for name in columns if name in row.cells} for row in rows]
    correct(text, Edit(cells, f"The corrections are those of {table.name}."), room, worker)


def _sort(upload: Upload, room: Room) -> None:
    from genderlens.server.measuring.sorting import sort_files

    for archive in [path for path in upload.files.iterdir() if path.suffix.lower() == ".zip"]:
        if archive.is_file() and archive.name != upload.contents.cast:
            _unzip(upload, archive, room)
    contents = upload.contents
    cast = upload.files / contents.cast if contents.cast else None
    sources, skipped = sort_files(upload.files, cast)
    for number, source in enumerate(sources, 1):
        Text(upload.folder / str(number)).save(source)
    upload.save(replace(contents, skipped=[*contents.skipped, *skipped], is_sorted=True))


def _unzip(upload: Upload, archive: Path, room: Room) -> None:
    """A folder takes the zip's place; or, if it cannot be opened, a sentence that says why."""
    from genderlens.server.unpacking import unpack

    with staging_in(upload.folder, STAGING) as staging:
        most = room.left + archive.stat().st_size
        try:
            unpack(archive, staging / "zip", most).rename(upload.unused(archive.stem))
        except InputError as error:
            skipped = [*upload.contents.skipped, for_the_page(str(error), staging / "zip")]
            upload.save(replace(upload.contents, skipped=skipped))
    archive.unlink()


def _note(text: Text) -> str:
    is_slow = text.source.medium == "novel"
    return f"Reading {text.name}" + ". A whole novel takes a minute or two, once" * is_slow


def _first_reading(text: Text, source: Source, room: Room) -> None:
    try:
        _measure(text, source, None, room)
    except GenderlensError as error:
        if text.versions or isinstance(error, NoRoom):
            raise
        text.save(replace(source, problem=str(error)))


def _measure(text: Text, source: Source, edit: Edit | None, room: Room) -> None:
    """Keep one more reading, whole or not at all. Without an edit, it replaces all the others."""
    from genderlens.server.measuring.summary import summarise

    files, before = text.upload.files, text.reading
    tidy = partial(for_the_page, files=files)
    with staging_in(text.folder, STAGING) as staging:
        (made := staging / "reading").mkdir()
        try:
            table = _write_table(made / CORRECTIONS, edit.rows) if edit else None
            result = _run(source, files, table)
            page = report_page(result, flags=False).decode()
        except GenderlensError as error:
            raise InputError(tidy(str(error).replace(f"{made}{os.sep}", ""))) from None
        (made / REPORT).write_bytes(gzip.compress(without_paths(page, files).encode()))
        reading = summarise(result, source.medium, tidy)
        if edit and before:
            reading = replace(reading, rows=edit.rows, steps=[*before.steps, edit.said])
        else:
            _write_table(made / CORRECTIONS, reading.rows)
        reading.save(made)
        room.check()
        if not edit:
            text.go_back_to(0)
            text.save(source)
        made.rename(text.folder / str(len(text.versions)))


def _run(source: Source, files: Path, corrections: Path | None) -> Any:
    """As the medium's command does, given the same files."""
    pipeline = import_module(f"genderlens.{source.medium}s.pipeline")
    given: dict[str, object] = {"characters": corrections, "encoding": source.encoding}
    if source.medium == "film":
        others = {"cast": source.cast, "script": source.script}
        given |= {name: files / file for name, file in others.items() if file}
        given["imdb_id"] = source.imdb_id
    settings = pipeline.Settings.given({name: value for name, value in given.items() if value})
    return pipeline.run(files / source.file, settings)


def _write_table(path: Path, rows: list[Row]) -> Path:
    import pandas as pd

    columns = dict.fromkeys(("name", "gender", "aliases", *(name for row in rows for name in row)))
    return write_characters(path, pd.DataFrame(rows, columns=list(columns)))
