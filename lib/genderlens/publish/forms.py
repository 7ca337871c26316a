"""What a chapter's form offers for each parameter, read from the parameter's kind."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from pathlib import PurePath
from typing import Literal

from genderlens.chapter.chapters import Chapter, Parameter
from genderlens.chapter.parameters import checked
from genderlens.chapter.parts.own import with_declared_types
from genderlens.core.errors import GenderlensError
from genderlens.core.kinds import Kind, Locked, Number, OneOf, Several, Source, is_file

Control = Literal["choice", "number", "switch", "text", "search", "file", "locked"]

_LONGEST_MENU = 40
_ADDRESS_OR_PATH = re.compile(r"\w+://|[~.]{0,2}[/\\]|\w:\\")


@dataclass(frozen=True)
class Field:
    """One parameter, as a form shows it.

    Attributes:
        name: The parameter's name.
        meaning: The comment beside it in the notebook.
        default: Its value in the book.
        control: A "search" is a choice among too many for a menu. A "file" is empty or the
            reader's own. A "locked" one names a path, an address, a model or code.
        choices: Each listed value with its title. For a "text", words that it may hold.
        upload: Whether the reader's own "file" or "folder" may stand in for a listed value.
        number: The range of a "number", if it has one.
        is_work: Whether it decides which work the chapter is about.
        is_checked: False for a user's own parameter that has no kind, and so may mean anything.
        locked: The choices that only a terminal may make.
    """

    name: str
    meaning: str
    default: object
    control: Control = "text"
    choices: Mapping[str, str] = field(default_factory=dict)
    upload: Literal["", "file", "folder"] = ""
    number: Number | None = None
    is_work: bool = False
    is_checked: bool = True
    locked: tuple[str, ...] = ()


def fields(chapter: Chapter) -> list[Field]:
    """Return a field for each of a chapter's parameters, in their order.

    Args:
        chapter: One of the book's chapters, or a user's own.
    """
    kinds = _kinds(chapter.part)
    return [_field(p, kinds.get(p.name) or _guessed_kind(p)) for p in chapter.parameters]


def problems(chapter: Chapter, given: Mapping[str, object]) -> dict[str, str]:
    """Return what is wrong with each value, or under ``""`` with the values together.

    Args:
        chapter: The chapter to run.
        given: Its parameters, typed or as text. A path among them is looked for on the disk.
    """
    kinds, found = _kinds(chapter.part), {}
    for name in (name for name in chapter.defaults if name in given):
        try:
            value = with_declared_types(chapter, {name: given[name]})[name]
            if name in kinds:
                kinds[name](name, value)
        except GenderlensError as error:
            found[name] = str(error)
    if not found:
        try:
            checked(chapter, with_declared_types(chapter, given))
        except GenderlensError as error:
            opening = str(error).split()[0]
            found[opening if opening in chapter.defaults else ""] = str(error)
    return found


def shown(field: Field, value: object) -> str:
    """Return a value as a reader would name it: a work by its title, and a file by its name.

    Args:
        field: One of a chapter's :func:`fields`.
        value: A value of that parameter.
    """
    text = as_typed(value)
    if text in field.choices:
        return field.choices[text]
    return (PurePath(text).name if field.upload else "") or text or "(empty)"


def as_typed(value: object) -> str:
    """Return a value as it is written after ``-p NAME``.

    Args:
        value: A value of any parameter.

    Examples:
        >>> as_typed(False), as_typed([1, 2]), as_typed(0.5), as_typed(None)
        ('false', '1,2', '0.5', '')
    """
    if isinstance(value, list | tuple):
        return ",".join(map(as_typed, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _field(parameter: Parameter, kind: Kind | None) -> Field:
    plain = Field(parameter.name, parameter.help, parameter.default, is_checked=kind is not None)
    match kind, parameter.default:
        case Locked(), _:
            return replace(plain, control="locked")
        case _, bool():
            return replace(plain, control="switch", choices={"false": "no", "true": "yes"})
        case OneOf(choices, locked), _:
            return replace(plain, control="choice", choices={c: c for c in choices}, locked=locked)
        case Number() as number, _:
            return replace(plain, control="number", number=number)
        case Several(words=words), _:
            return replace(plain, choices={word: word for word in words()})
        case Source() as source, _:
            titles = _titles(source.titles)
            is_search = len(titles) > _LONGEST_MENU or source.own == "folder"
            control: Control = "search" if is_search else "choice" if titles else "file"
            return replace(
                plain, control=control, choices=titles, upload=source.own, is_work=source.is_work
            )
        case _, int() | float() as default:
            any_number = Number(-math.inf, is_whole=isinstance(default, int))
            return replace(plain, control="number", number=any_number)
    return plain


def _guessed_kind(parameter: Parameter) -> Kind | None:
    """For a user's own parameter: the book's kind, if it borrows a name for something to read."""
    name, default = parameter.name, parameter.default
    if not isinstance(default, str):
        return None
    borrowed = _kinds("beyond").get(name)
    if isinstance(borrowed, Locked):
        return borrowed
    if isinstance(borrowed, Source) and default in ("", *_titles(borrowed.titles)):
        return borrowed
    if is_file(default):
        return Source(lambda _, value: value, lambda: {default: PurePath(default).name})
    return Locked(lambda _, value: value) if _ADDRESS_OR_PATH.match(default) else None


def _kinds(part: str) -> Mapping[str, Kind]:
    return import_module(f"genderlens.chapter.parts.{part}").KINDS


@lru_cache(maxsize=32)
def _titles(listed: Callable[[], Mapping[str, str]]) -> Mapping[str, str]:
    """Two works that share a title are told apart by their names."""
    titles = listed()
    uses = Counter(titles.values())
    return {name: t if uses[t] == 1 else f"{t} ({name})" for name, t in titles.items()}
