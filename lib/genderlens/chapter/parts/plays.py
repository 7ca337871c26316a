"""The parameters of the chapters on plays."""

from collections.abc import Mapping
from typing import Any

from genderlens.core import kinds
from genderlens.plays.attribution import EXPLAINERS, UNITS
from genderlens.plays.classifiers.interface import CLASSES
from genderlens.plays.classifiers.transformer import READINGS
from genderlens.plays.passages.aggregation import AGGREGATIONS
from genderlens.plays.passages.preparation import LEVELS
from genderlens.plays.settings import Settings
from genderlens.plays.study.comedias import SAMPLE, catalogue, require_enough_plays
from genderlens.plays.study.corpus import CLASSIFIERS, LIVE
from genderlens.plays.study.costumes import parse_spans

COLLECTIONS = ("plays",)


def _text(name: str, value: object) -> str:
    return "" if value is None else str(value)


def _titles() -> dict[str, str]:
    return {SAMPLE: "La barquera fingida (the practice play)", **catalogue()["title"]}


def _masks(name: str, value: object) -> str:
    return ", ".join(Settings.given({name: value}).masks)


def _spans(name: str, value: object) -> str:
    parse_spans(_text(name, value))
    return _text(name, value)


def check_together(values: Mapping[str, Any]) -> None:
    require_enough_plays(values.get("limit", 0))


KINDS: dict[str, kinds.Kind] = {
    **Settings.kinds(),
    "play": kinds.Source(kinds.name_or_file(_titles), _titles, is_work=True),
    "character": _text,
    "scene": kinds.whole_number(0, 10_000),
    "disguise": _spans,
    "level": kinds.one_of(*LEVELS),
    "aggregation": kinds.one_of(*AGGREGATIONS),
    "classifier": kinds.OneOf(CLASSIFIERS, locked=(LIVE,)),
    "model": kinds.Locked(_text),
    "epochs": kinds.whole_number(0, 100),
    "reading": kinds.one_of(*READINGS),
    "explainer": kinds.one_of(*EXPLAINERS),
    "passages": kinds.whole_number(2, 10_000),
    "tokens": kinds.one_of(*UNITS),
    "toward": kinds.one_of(*CLASSES),
    "min_count": kinds.whole_number(1, 10_000),
    "long_part": kinds.whole_number(0, 10_000),
    "masks": _masks,
    "limit": kinds.limit,
    "alpha": kinds.number_between(0, 1),
}
