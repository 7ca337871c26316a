"""Kinds of setting and of parameter. Each takes a value, typed or as text, and checks it.

A kind that is one of these classes also tells a chapter's form what to offer.
"""

import codecs
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from genderlens.core.errors import InputError, require_choice, suggestion

Kind = Callable[[str, object], object]


@dataclass(frozen=True)
class OneOf:
    choices: tuple[str, ...]
    locked: tuple[str, ...] = ()  # those that fetch a model, which a server's visitors may not do

    def __call__(self, name: str, value: object) -> str:
        text = str(value).strip().casefold()
        chosen = next((choice for choice in self.choices if choice.casefold() == text), value)
        require_choice(name, chosen, self.choices)
        return str(chosen)


@dataclass(frozen=True)
class Number:
    least: float
    most: float = math.inf
    is_whole: bool = False
    is_open: bool = False  # the two ends themselves are left out
    keeps_whole: bool = False  # so that a chapter says 60 seconds and not 60.0

    def __call__(self, name: str, value: object) -> float:
        found = _number(value)
        is_within = math.isfinite(found) and self.least <= found <= self.most
        is_left_out = self.is_open and found in (self.least, self.most)
        if not is_within or is_left_out or (self.is_whole and not found.is_integer()):
            raise InputError(f"{name} cannot be {value!r}. Give {self.wanted}.")
        return int(found) if (self.is_whole or self.keeps_whole) and found.is_integer() else found

    @property
    def wanted(self) -> str:
        """
        >>> Number(1, 20_000, is_whole=True).wanted, Number(0, 1, is_open=True).wanted
        ('a whole number from 1 to 20,000', 'a number above 0 and below 1')
        """
        noun = "a whole number" if self.is_whole else "a number"
        if self.least == -math.inf:
            return noun
        # A year has no comma.
        least, most = (f"{n:{',' * (n > 9999)}.12g}" for n in (self.least, self.most))
        if self.is_open:
            return f"{noun} above {least}" + f" and below {most}" * (self.most < math.inf)
        return f"{noun} from {least} " + (f"to {most}" if self.most < math.inf else "up")


@dataclass(frozen=True)
class _Described:
    check: Kind

    def __call__(self, name: str, value: object) -> object:
        return self.check(name, value)


@dataclass(frozen=True)
class Source(_Described):
    """Something to read: one of those listed, or else the reader's ``own``."""

    titles: Callable[[], Mapping[str, str]] = dict  # under the value that names each
    own: Literal["", "file", "folder"] = "file"
    is_work: bool = False  # it decides what the chapter is about


@dataclass(frozen=True)
class Several(_Described):
    """Some of these words, with commas between."""

    words: Callable[[], Iterable[str]]


class Locked(_Described):
    """Names a path, an address, a model or code, which a server's visitors may not choose."""


def one_of(*choices: str) -> Kind:
    """One of some words, in any case."""
    return OneOf(choices)


def whole_number(least: int, most: int | None = None) -> Kind:
    return Number(least, math.inf if most is None else most, is_whole=True)


def optional(kind: Kind) -> Kind:
    """That kind, or else None for a value that was left empty."""
    return lambda name, value: None if value is None or value == "" else kind(name, value)


# Use only this many works, the same ones each time; 0 takes all.
limit = whole_number(0, 1_000_000)


def number(least: float, most: float = math.inf) -> Kind:
    return Number(least, most)


def number_between(above: float, below: float) -> Kind:
    return Number(above, below, is_open=True)


def name_or_file(names: Callable[[], Iterable[str]]) -> Kind:
    """One of some names, or else the path of an existing file."""

    def check(name: str, value: object) -> str:
        text, choices = str(value), list(names())
        if text not in choices and not is_file(text):
            raise InputError(
                f"{name} cannot be {value!r}: there is no such file.{suggestion(text, choices)} "
                f"Give the path of a file, or one of: {', '.join(choices)}."
            )
        return text

    return Source(check, lambda: {name: name for name in names()})


def optional_file(name: str, value: object) -> str:
    text = "" if value is None else str(value)
    if text and not is_file(text):
        raise InputError(
            f"{name} cannot be {value!r}: there is no such file. Give a path, or leave it empty."
        )
    return text


def encoding(name: str, value: object) -> str | None:
    """The usual name of a text encoding, or None for a value that was left empty."""
    if value is None or value == "":
        return None
    try:
        "a".encode(str(value).strip())
    except (LookupError, ValueError):
        raise InputError(
            f"{name} cannot be {value!r}. Name a text encoding, such as utf-8, cp1250 (Central "
            "European), cp1251 (Cyrillic), cp1252 (Western) or mac-roman."
        ) from None
    return codecs.lookup(str(value).strip()).name


def is_file(text: str) -> bool:
    try:
        path = Path(text).expanduser()
        return path.is_file() or (path.suffix.lower() == ".epub" and path.is_dir())
    except (OSError, RuntimeError):  # too long for a file name, or an unknown ~user
        return False


def _number(value: object) -> float:
    try:
        return float(str(value))
    except ValueError:
        return math.nan
