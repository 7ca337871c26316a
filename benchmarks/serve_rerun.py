"""A re-run from a chapter's form, against a cold `genderlens run` with the same parameters.

Both use stored results, in a built copy of the book, on two cores. Both are timed by the clock: the
command from start to end, and the form from its posting until the result's page has arrived. The
build has recorded the default's results, so neither runs the default too. They take turns, and each
round has values that no earlier round had. The server has done one run before the first. Each
figure is the median of three rounds. The form saves the time of starting, and none of the
computing, so the chapters include one of the slowest: with a new seed, the Bechdel chapter grows
two dozen forests.
"""

import subprocess
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.printing import against, table
from benchmarks.serving import GENDERLENS, Visitor, serving, signed_in, small_book
from genderlens.core.locations import cache_path

MOST = 0.5
CHANGES = {
    "novels/who-acts": ("novel", ["jane-eyre", "emma", "treasure-island"]),
    "novels/the-male-gaze": ("min_mentions", ["4", "5", "6"]),
    "films/from-subtitles-to-a-network": ("window", ["30", "45", "90"]),
    "films/who-stands-at-the-centre": ("first_year", ["1940", "1950", "1960"]),
    "films/the-bechdel-test": ("seed", ["1", "2", "3"]),
    "plays/can-you-hear-gender": ("alpha", ["0.01", "0.02", "0.1"]),
}


def cold(book: Path, chapter: str, name: str, value: str) -> float:
    start = perf_counter()
    command = [*GENDERLENS, "run", chapter, "-p", name, value]
    subprocess.run(command, cwd=book, check=True, capture_output=True)
    return perf_counter() - start


def from_form(visitor: Visitor, chapter: str, name: str, value: str) -> float:
    start = perf_counter()
    visitor.get(visitor.run(chapter, **{name: value})).raise_for_status()
    return perf_counter() - start


def row(chapter: str, name: str, form: float, command: float) -> tuple[str, ...]:
    aim = against(f"at most {MOST}×", form / command <= MOST)
    return chapter, name, f"{command:.1f} s", f"{form:.1f} s", f"{form / command:.2f}×", aim


def main() -> None:
    rows, medians = [], []
    with small_book([*CHANGES]) as book, serving(book) as entrance:
        visitor = signed_in(entrance)
        visitor.run(next(iter(CHANGES)))
        for chapter, (name, values) in CHANGES.items():
            # The form goes first, so that whatever a run leaves in the cache helps the baseline.
            rounds = [
                (from_form(visitor, chapter, name, value), cold(book, chapter, name, value))
                for value in values
            ]
            medians.append([median(times) for times in zip(*rounds, strict=True)])
            rows.append(row(f"`{chapter}`", f"`{name}`", *medians[-1]))
        if cache_path("runs", "defaults").exists():
            raise RuntimeError("A default was run too, so the times are not those of one run.")
    rows.append(row("All of these together", "", *map(sum, zip(*medians, strict=True))))
    table(["Chapter", "Changed", "`genderlens run`", "The form", "Ratio", "Aim"], rows)


if __name__ == "__main__":
    main()
