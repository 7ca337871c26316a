"""Change every parameter of every chapter, and see that the page changes with it.

The ``test_chapters_*`` files share these tests out, so that two workers can run them.
"""

import contextlib
import re
import warnings
from importlib.util import find_spec
from unittest import mock

import pytest

from genderlens.chapter.chapters import list_chapters
from genderlens.chapter.parameters import checked
from genderlens.core import GenderlensError
from genderlens.novels.appearance.gap import AppearanceGap
from genderlens.plays.study import corpus
from genderlens.publish.forms import fields
from genderlens.stats import Estimate, Interval
from tests.rerunning import evidence
from tests.rerunning.changes import CHEAP, FOR_VERDICTS, ON_CONTROLS, TOGETHER, change_for
from tests.rerunning.running import Run, code_cells

_ENOUGH = 2  # changed numbers: one could be worked out from the value alone
_UNCHANGED = {}  # the runs to compare with, for one chapter at a time


def chapter_tests(is_taken):
    """A class of tests for those chapters that ``is_taken`` accepts."""
    chapters = [chapter for chapter in list_chapters() if is_taken(chapter)]
    parameters = {f"{c.name}-{name}": (c, name) for c in chapters for name in c.defaults}
    works = {f"{c.name}-{f.name}": (c, f.name) for c in chapters for f in fields(c) if f.is_work}
    limitable = [chapter for chapter in chapters if "limit" in chapter.defaults]
    each_chapter = pytest.mark.parametrize("chapter", chapters, ids=[c.name for c in chapters])

    class Tests:
        @each_chapter
        def test_every_parameter_has_a_changed_value(self, chapter):
            missing = [name for name in chapter.defaults if change_for(chapter, name) is None]
            assert not missing, f"Add {missing} to CHANGES in tests/rerunning/changes.py."

        @pytest.mark.slow
        @pytest.mark.parametrize(("chapter", "name"), parameters.values(), ids=list(parameters))
        def test_a_parameter_changes_the_results(self, chapter, name, settings_for):
            check_parameter(chapter, name, settings_for)

        @pytest.mark.slow
        @pytest.mark.parametrize(("chapter", "name"), works.values(), ids=list(works))
        def test_another_work_changes_the_headline_results(self, chapter, name, settings_for):
            check_headline(chapter, name, settings_for)

        @pytest.mark.slow
        @each_chapter
        def test_a_chapter_runs_to_its_end_with_many_changes(self, chapter, settings_for):
            check_many_changes(chapter, settings_for)

        @pytest.mark.slow
        @each_chapter
        def test_verdicts_flip_with_their_tests(self, chapter, settings_for):
            check_verdicts(chapter, settings_for)

        @pytest.mark.slow
        @pytest.mark.parametrize("limit", [1, 4])
        @pytest.mark.parametrize("chapter", limitable, ids=[c.name for c in limitable])
        def test_a_tiny_limit_gives_a_page_or_a_clear_refusal(self, chapter, limit, settings_for):
            with contextlib.suppress(GenderlensError):
                cells = list(Run(chapter, settings_for({"limit": limit}, False)))
                assert any(re.search(rf"\b{limit}\b", c.records.get("data", "")) for c in cells)

    return Tests


def check_parameter(chapter, name, settings_for):
    change = change_for(chapter, name)
    assert change, f"Add {name} to CHANGES in tests/rerunning/changes.py."
    before, after = _before_and_after(chapter, name, change, settings_for)
    if change.refusal:
        return _check_refusal(chapter, after, change.refusal)
    if change.needs and not find_spec(change.needs):
        return _check_refusal(chapter, after, "pip install")
    old, new = (checked(chapter, given)[name] for given in (before, after))
    assert old != new, f"{name} is {old!r} already."

    unchanged, control = _unchanged_runs(chapter, before, change.texts)
    found, ignored = 0, evidence.echoes(old, new)
    tally = evidence.words if change.in_words else evidence.numbers
    for number, shown in enumerate(Run(chapter, after)):
        if count := evidence.replaced(unchanged[number].texts, shown.texts, ignored, tally):
            noise = evidence.replaced(unchanged[number].texts, control[number].texts, set(), tally)
            assert not noise, f"This differs from run to run: {unchanged[number].texts}"
            found += count
        if found >= _ENOUGH:
            return
    pytest.fail(f"{chapter.name} shows the same results with {name}={old!r} and {new!r}.")


def check_headline(chapter, name, settings_for):
    change = change_for(chapter, name)
    before, after = _before_and_after(chapter, name, change, settings_for)
    old, new = (
        [cell.records["headline"] for cell in Run(chapter, given) if "headline" in cell.records]
        for given in (before, after)
    )
    assert old != new


def _before_and_after(chapter, name, change, settings_for):
    before = settings_for(CHEAP.get(chapter.name, {}) | change.beside, change.texts)
    return before, before | settings_for({name: change.value}, change.texts)


def _unchanged_runs(chapter, given, texts):
    """Two runs with the same settings, so that noise is not taken for a change."""
    if chapter.name not in _UNCHANGED:
        _UNCHANGED.clear()
    runs = _UNCHANGED.setdefault(chapter.name, {})
    return runs.setdefault((repr(given), texts), (Run(chapter, given), Run(chapter, given)))


def _check_refusal(chapter, given, words):
    with pytest.raises(GenderlensError, match=words):
        list(Run(chapter, given))


def check_many_changes(chapter, settings_for):
    """Every change that needs no other setting beside it, and those of ``TOGETHER``."""
    changes = {name: change_for(chapter, name) for name in chapter.defaults}
    plain = {n: c.value for n, c in changes.items() if not (c.beside or c.texts or c.refusal)}
    chosen = CHEAP.get(chapter.name, {}) | plain | TOGETHER.get(chapter.name, {})
    texts = chosen.pop("texts", False)
    given = settings_for({n: value for n, value in chosen.items() if value is not None}, texts)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        cells = list(Run(chapter, given, draws=True))
    unseen = (DeprecationWarning, PendingDeprecationWarning, ResourceWarning, ImportWarning)
    on_page = [f"{w.filename}: {w.message}" for w in caught if not issubclass(w.category, unseen)]
    assert not on_page, f"With {given}, the page would show these warnings: {on_page}"
    broken = [t for cell in cells for t in cell.texts if re.search(r"\b(?:nan|inf)\b", t)]
    assert not broken, f"With {given}, the page shows: {broken}"
    for kind in ("headline", "data"):
        assert any(kind in cell.records for cell in cells), f"It records no {kind}."


def check_verdicts(chapter, settings_for):
    """Every test is made to fail, and then to pass. The verdicts must doubt, and then affirm."""
    sources = [cell.source for cell in code_cells(chapter)]
    tested = {n: lines for n, s in enumerate(sources) if (lines := evidence.tested_verdicts(s))}
    if not tested:
        pytest.skip("no verdict of this chapter rests on a test")
    given = settings_for(CHEAP.get(chapter.name, {}) | FOR_VERDICTS.get(chapter.name, {}), False)
    failing, passing = (_verdicts(chapter, given, max(tested), passes) for passes in (False, True))
    faults = []
    for number, lines in tested.items():
        both = failing[number], passing[number]
        for line in lines:
            first, second = ([evidence.wording(t) for at, t in run if at == line] for run in both)
            if first and first == second:
                faults.append(f"It does not flip: {first}")
        doubting, affirming = ([text for _, text in run] for run in both)
        if any(words in sources[number] for words in ON_CONTROLS):
            doubting, affirming = affirming, doubting
        if evidence.doubts(doubting) <= evidence.doubts(affirming):
            faults.append(f"Failed tests give {doubting}, and passed ones {affirming}.")
    assert not faults, "\n".join(faults)


def _verdicts(chapter, given, last_cell, passes):
    alpha = {"alpha": 0.999 if passes else 1e-9} if "alpha" in chapter.defaults else {}
    with _tests_that(passes):
        run = Run(chapter, given | alpha)
        return [run[number].verdicts for number in range(last_cell + 1)]


@contextlib.contextmanager
def _tests_that(passes):
    """No alpha can undo a p-value of 1e-40 or widen a bootstrap past its draws, so set them here.

    Every p-value is one in a million, which only the chapter's own alpha can make a failure.
    """
    margin = 0 if passes else 1e6
    make_estimate, make_gap, make_interval, read_table = (
        Estimate.__init__,
        AppearanceGap.__init__,
        Interval.__new__,
        corpus.stored_table,
    )

    def estimate(self, value, low, high, statistic, p, n):
        make_estimate(self, value, value - margin, value + margin, statistic, 1e-6, n)

    def gap(self, female_rate, male_rate, low, high):
        value = female_rate - male_rate
        make_gap(self, female_rate, male_rate, value - margin, value + margin)

    def interval(cls, value, low, high, n):
        return make_interval(cls, value, value - margin, value + margin, n)

    def table(name, **equal_to):
        rows = read_table(name, **equal_to)
        return rows.assign(low=rows.f1 - margin, high=rows.f1 + margin) if "low" in rows else rows

    with (
        mock.patch.object(Estimate, "__init__", estimate),
        mock.patch.object(AppearanceGap, "__init__", gap),
        mock.patch.object(Interval, "__new__", interval),
        mock.patch.object(corpus, "stored_table", table),
    ):
        yield
