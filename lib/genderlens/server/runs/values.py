"""What a visitor may put in a chapter's form.

A parameter's own check trusts its user: it opens any path, and downloads ``gutenberg:158``. So
nothing reaches that check but a listed value, the visitor's own upload, a number, or plain text.
"""

import os
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field

from werkzeug.datastructures import FileStorage

from genderlens.chapter.chapters import Chapter
from genderlens.core.errors import InputError, suggestion
from genderlens.core.locations import book_root
from genderlens.publish.forms import Field, as_typed, fields, problems
from genderlens.server.redaction import without_paths
from genderlens.server.uploads import Upload, find_upload, keep_upload

LONGEST_TEXT = 500
_UPLOAD = "upload:"
# Enough for names and lists of words, and not for a path, an address, an option or code.
_WORDS = re.compile(r"(?![- ])(?:[\w ,'’-]|(?<=\w)\.(?= |$)|(?<=\d)\.(?=\d))*")


@dataclass
class Values:
    """A posted form. Parameters that keep their defaults are left out."""

    typed: dict[str, str] = field(default_factory=dict)
    files: dict[str, Upload] = field(default_factory=dict)
    folders: dict[str, Upload] = field(default_factory=dict)  # each still a zip
    errors: dict[str, str] = field(default_factory=dict)  # by parameter; "" is the whole form

    @property
    def uploads(self) -> dict[str, Upload]:
        return self.files | self.folders


def read_form(chapter: Chapter, form: Mapping[str, str], sent: Mapping[str, FileStorage]) -> Values:
    """Check every value of a chapter's form, and keep its files among the visitor's uploads."""
    values = Values()
    files = {name.removeprefix(_UPLOAD): file for name, file in sent.items() if file.filename}
    if unknown := sorted({*form, *files} - chapter.defaults.keys()):
        values.errors[""] = f"This chapter has no parameter {unknown[0][:40]!r}. Reload the page."
    for one in fields(chapter):
        try:
            match _value(one, form.get(one.name), files.get(one.name)):
                case str() as text:
                    values.typed[one.name] = text
                case Upload() as upload if one.upload == "folder":
                    values.folders[one.name] = _zipped(upload)
                case Upload() as upload:
                    values.files[one.name] = upload
        except InputError as error:
            values.errors[one.name] = str(error)
    paths = {name: upload.path for name, upload in values.files.items()}
    for name, message in problems(chapter, {**values.typed, **paths}).items():
        values.errors.setdefault(name, without_paths(message, *(p.parent for p in paths.values())))
    return values


def _value(one: Field, text: str | None, file: FileStorage | None) -> str | Upload | None:
    if file:
        if not one.upload:
            raise InputError(f"{one.name} takes no file.")
        return keep_upload(file)
    if text is None or (text := text.strip()) == as_typed(one.default):
        return None
    if one.control == "locked":
        raise InputError(
            f"{one.name} names a path, an address or a model, and so cannot be set from a browser. "
            "Set it with `genderlens run`."
        )
    if text.casefold() in one.locked:
        raise InputError(
            f"{one.name} cannot be {text!r} from a browser, since that fetches a large model and "
            "is slow. Choose another, or set it with `genderlens run`."
        )
    if len(text) > LONGEST_TEXT or re.search(r"[\x00-\x1f\x7f]", text):
        raise InputError(f"{one.name} takes one line of up to {LONGEST_TEXT} characters.")
    if one.control not in ("text", "number"):
        return _listed_or_own(one, text)
    if one.control == "text" and not one.is_checked:
        _require_words(one.name, text)
    return text


def _listed_or_own(one: Field, text: str) -> str | Upload:
    if text in one.choices or (not text and one.control == "file"):
        return text
    if one.upload and (upload := find_upload(text)):
        return upload
    named = [value for value, title in one.choices.items() if title.casefold() == text.casefold()]
    if len(named) == 1:
        return named[0]
    ways = ["choose one from the list"] * bool(one.choices) + ["upload a file"] * bool(one.upload)
    raise InputError(
        f"{one.name} cannot be {text!r}.{suggestion(text, one.choices.values())} "
        f"{', or '.join(ways).capitalize()}."
    )


def _require_words(name: str, text: str) -> None:
    """Nobody has said what this parameter means, so the chapter may open it, or worse."""
    items = [item.strip() for item in (text, *text.split(",")) if item.strip()]
    is_plain = all(_WORDS.fullmatch(item) or re.fullmatch(r"-[\d., -]+", item) for item in items)
    if not is_plain or any(os.path.lexists(book_root() / item) for item in items):
        raise InputError(
            f"{name} cannot be {text!r}. From a browser it takes only words, numbers and commas, "
            "and not the name of a file."
        )


def _zipped(upload: Upload) -> Upload:
    if not (upload.name.lower().endswith(".zip") and zipfile.is_zipfile(upload.path)):
        raise InputError(f"{upload.name} is not a zip. Zip your folder, and choose that file.")
    return upload
