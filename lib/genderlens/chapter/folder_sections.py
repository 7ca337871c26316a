"""The passages that the three reports on a folder have in common."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from genderlens.chapter.display import say, show_figure, show_table, verdict
from genderlens.core.wording import listing
from genderlens.figures.folders import MOST_ROWS, plot_scores
from genderlens.folders.media.groups import ALL
from genderlens.folders.planning.listing import some_of
from genderlens.folders.results import CorpusResults
from genderlens.folders.writing.methods import counted
from genderlens.networks import Network
from genderlens.stats import format_p

__all__ = [
    "compared",
    "network_of",
    "show_audit",
    "show_comparisons",
    "show_contents",
    "show_each_work",
    "show_means",
    "show_measures",
    "show_reasons",
    "show_scores",
    "show_some",
    "show_tests",
    "show_unknown",
    "show_warnings",
    "show_works",
]

_LISTED, _TESTS_LISTED, _UNKNOWN_LISTED = 100, 60, 10
_FEW = 10  # works in a group
_PANELS = 3  # in a figure
Measures = Mapping[str, tuple[str, float | None]]


def show_contents(run: CorpusResults) -> None:
    """Say what was measured, what was skipped or left out, and every note and warning.

    Args:
        run: The folder's results.
    """
    facts = run.provenance
    say(
        f"This report is on {counted(facts['works'], facts['medium'])} from the folder "
        f"“{facts['corpus']}”."
    )
    if run.skipped:
        verdict(
            f"{counted(len(run.skipped), 'files')} could not be measured, and no figure here "
            f"counts {'them' if len(run.skipped) > 1 else 'it'}."
        )
        skipped = run.table("skipped").rename(columns={"work": "file"})
        show_some(skipped, "Files that were skipped", "skipped.csv")
    else:
        say("No work had to be skipped.")
    if "left_out" in (works := _titled(run)):
        if len(cut := works[works.share_kept < 1].sort_values("share_kept", kind="stable")):
            caption = "What was left out of the files, the largest share first"
            show_some(cut[["title", "left_out"]], caption, "works.csv", most=15)
        else:
            say("Nothing was left out of the files that were read.")
    for note in run.notes:
        say(note)
    show_warnings(run)


def show_warnings(run: CorpusResults) -> None:
    """Show each warning once, with the files that it is about.

    Args:
        run: The folder's results.
    """
    warned = defaultdict(list)
    for work, warnings in run.works[["work", "warnings"]].dropna().to_numpy():
        for warning in warnings.split("\n"):
            warned[warning.removeprefix(f"{work}: ")].append(work)
    if warned:
        rows = sorted(warned.items(), key=lambda row: -len(row[1]))
        table = pd.DataFrame(
            [(text, some_of(works, 3)) for text, works in rows], columns=["warning", "files"]
        )
        show_some(table, "Measured, but with a warning", "works.csv", most=15)


def show_some(
    table: pd.DataFrame,
    caption: str,
    file: str,
    formats: Mapping[str, str] | None = None,
    most: int = _LISTED,
) -> None:
    """Show the first rows of a table, and say where the rest are.

    Args:
        table: The rows.
        caption: Its caption.
        file: The name of the file that has them all.
        formats: For any column, a format such as ``".0%"``.
        most: The number of rows to show.
    """
    rest = (
        f" (the first {most} of {len(table):,}; {file} has them all)" if len(table) > most else ""
    )
    show_table(table.head(most), caption + rest, formats)


def compared(run: CorpusResults, parities: Mapping[str, float]) -> Measures:
    """The measures on which the run compared its works, in the form that the figures take.

    Args:
        run: The folder's results.
        parities: For any of their columns, the value at which women and men are level.

    Returns:
        Each column's title, and its parity or None.
    """
    measures = _declared(run).query("compared")
    return {column: (title, parities.get(column)) for column, title in measures.title.items()}


def show_each_work(run: CorpusResults, columns: Mapping[str, str], caption: str) -> None:
    """Show a table of the works with every compared measure, and say why any value is missing.

    Args:
        run: The folder's results.
        columns: Other columns to show first, each with its format.
        caption: The table's caption.
    """
    measures = _declared(run).query("compared")
    show_works(run, {**columns, **measures.form}, caption)
    for column, titles in measures.groupby("reason_column", sort=False).title:
        if column in run.works:
            show_reasons(run, column, listing(titles))


def show_measures(run: CorpusResults) -> None:
    """Show a table of every measure in ``works.csv``, with its meaning and its median.

    Args:
        run: The folder's results.
    """
    works = run.works
    rows = [
        (row.Index, row.meaning, len(values), format(values.median(), row.form))
        for row in _declared(run).itertuples()
        if len(values := works[row.Index].dropna().astype(float))
    ]
    table = pd.DataFrame(rows, columns=["measure", "meaning", "n", "median"])
    show_table(table, "The measures in works.csv. For yes and no, 1 means yes")


def show_works(run: CorpusResults, columns: Mapping[str, str], caption: str) -> None:
    """Show a table with a row for each work.

    Args:
        run: The folder's results.
        columns: Each column to show, with its format. One without a value is left out.
        caption: The table's caption.
    """
    works, group = _titled(run), run.provenance["group"]
    shown = [
        column
        for column in dict.fromkeys(("title", group or "title", *columns))
        if column in works and works[column].notna().any()
    ]
    show_some(works[shown], caption, "works.csv", columns)


def show_reasons(run: CorpusResults, column: str, subject: str) -> None:
    """Say why some works lack a value, each reason once.

    Args:
        run: The folder's results.
        column: The column of reasons, such as ``"agency_reason"``.
        subject: What the sentences call the missing value.
    """
    works = _titled(run)
    kinds = works[column].dropna().astype(str).str.replace(r"\d[\d,]*", "", regex=True)
    reasons = kinds.value_counts().index
    for kind in reasons[:5]:
        alike = works.loc[kinds.index[kinds == kind]]
        reason = alike[column].iloc[0]
        titles = alike.title[alike[column] == reason].tolist()
        which = "every work" if len(titles) == len(works) > 1 else some_of(titles, 3)
        others = len(alike) - len(titles)
        say(f"{subject}, for {which}: {reason}" + f" Likewise for {others:,} more." * bool(others))
    if len(reasons) > 5:
        say(f"The column {column} of works.csv has the other reasons.")


def show_scores(run: CorpusResults, measures: Measures, *, by_group: bool = False) -> None:
    """Show a dot for each work: by its title if they are few, and otherwise in a cloud.

    Args:
        run: The folder's results.
        measures: Each column's label, and its value at parity or None.
        by_group: Whether to give each group a row, with its mean.
    """
    works, group = _titled(run), run.provenance["group"]
    measures = {name: axis for name, axis in measures.items() if works[name].notna().any()}
    if not measures or (by_group and not group):
        return
    overall, *of_groups = _means_by_group(run.table("means"))
    if by_group:
        sizes = works[group].value_counts()[: MOST_ROWS // 2]
        means = [table for table in of_groups if table.group.iloc[0] in sizes]
        names = (table.group.iloc[0] for table in means)
        rows = [(f"{name} ({sizes[name]:,})", works[works[group] == name]) for name in names]
    elif len(works) <= MOST_ROWS:
        rows, means = [(title, works[at : at + 1]) for at, title in enumerate(works.title)], []
    else:
        rows, means = [(f"{len(works):,} works", works)], [overall]
    panels = np.array_split(list(measures), -(-len(measures) // _PANELS)) if rows else []
    for shown in ({name: measures[name] for name in names} for names in panels):
        has_bars = any(len(some) > 2 for _, some in rows)
        has_line = any(parity is not None for _, parity in shown.values())
        show_figure(
            plot_scores(rows, shown, means),
            caption="Each dot is one work."
            + " A grey line marks parity." * has_line
            + " A diamond is a mean, and its bar is the mean's interval." * has_bars,
            alt=f"A dot plot of {listing(label for label, _ in shown.values())}, for "
            f"{some_of([label for label, _ in rows])}. The tables give the values.",
        )


def _means_by_group(means: pd.DataFrame) -> list[pd.DataFrame]:
    step = means.measure.nunique()
    return [means[start : start + step] for start in range(0, len(means), step)]


def show_tests(run: CorpusResults, name: str, columns: Sequence[str], caption: str) -> pd.DataFrame:
    """Show the tests of a table that could be made, and say why any could not.

    Args:
        run: The folder's results.
        name: The table, such as ``"correlations"``.
        columns: Those of its columns to show.
        caption: Its caption.

    Returns:
        The rows of the tests that were made, with all their columns.
    """
    table = run.table(name)
    if "measure" in table:
        table = table[table.measure.map(run.works.count()) > 0]
    elif table.n.any():
        table = table[table.n > 0]  # the report has said already why a measure is missing
    made = table[table.reason.isna()]
    if len(made):
        readable = (
            made.reindex(columns=columns)
            .dropna(axis=1, how="all")
            .rename(columns={"n_against": "against n", "p_holm": "p_corrected"})
        )
        for column in {"measure", "term"} & set(readable):
            readable[column] = readable[column].str.replace("_", " ")
        show_some(readable, caption, f"{name}.csv", {"g": ".2f"}, _TESTS_LISTED)
    if len(made) < len(table):
        share = f"{len(table) - len(made):,} of its {len(table):,} rows" if len(made) else "any row"
        say(f"In {name}.csv, there are too few works for {share}. {table.reason.dropna().iloc[0]}")
    return made


def show_means(run: CorpusResults, readings: Mapping[str, tuple[str, str]]) -> None:
    """Show each measure's mean, and say whether those with a sign can be told from zero.

    Args:
        run: The folder's results.
        readings: For any column, what it says of the works to be above zero, and to be below.
    """
    columns = ["group", "measure", "n", "mean", "low", "high", "median", "p", "p_holm"]
    made = show_tests(run, "means", columns, "Each measure's mean. The tests are against zero")
    overall = made[made.group == ALL].reindex(columns=[*columns, "detectable"])
    for test in overall.dropna(subset="p").drop_duplicates("measure").itertuples():
        measure = _declared(run).loc[test.measure]
        sides = readings.get(test.measure, ("it is above zero", "it is below zero"))
        mean, low, high = (format(v, measure.form) for v in (test.mean, test.low, test.high))
        is_clear = test.p_holm < run.provenance["parameters"]["alpha"]
        verdict(
            f"{measure.title} has a mean of {mean} (interval {low} to {high}; "
            f"{format_p(test.p_holm)}, corrected). "
            + (
                f"By this measure, {sides[test.mean < 0]}."
                if is_clear
                else "That cannot be told from zero."
            )
        )
        if pd.notna(test.detectable):
            say(
                f"A folder like this would find a true mean of about ±{test.detectable:.2g} four "
                "times in five, and would often miss a smaller one."
            )


def show_comparisons(run: CorpusResults, size: str, columns: Sequence[str], caption: str) -> None:
    """Show the comparisons of the groups, their verdicts, and what they could have found.

    Args:
        run: The folder's results.
        size: The column whose sign tells which group is higher.
        columns: The columns to show between the groups' sizes and the p-values.
        caption: The table's caption.
    """
    if not run.provenance["group"]:
        say(
            "No groups were asked for. To compare some, put a metadata.csv in the folder, with a "
            "column “file” and a column for the groups, and name that column with the option "
            "--group."
        )
        return
    if "comparisons" not in run.tables:
        say("There are fewer than two groups, so there is nothing to compare.")
        return
    sides = ("group", "against", "measure", "n", "n_against")
    made = show_tests(run, "comparisons", (*sides, *columns, "p", "p_holm"), caption)
    clear = made[made.p_holm < run.provenance["parameters"]["alpha"]]
    for row in clear.head(8).itertuples():
        verdict(
            f"On {row.measure.replace('_', ' ')}, “{row.group}” is "
            f"{'higher' if getattr(row, size) > 0 else 'lower'} than “{row.against}” "
            f"({format_p(row.p_holm)}, corrected)."
        )
    if len(made) and clear.empty:
        verdict(
            "After correction, no difference between the groups is significant. That is not proof "
            "that they are alike: see how wide the intervals are."
        )
    if len(made) and "detectable" in made:
        say(_could_find(made, size))
    if len(made) and made[["n", "n_against"]].min().min() < _FEW:
        say(
            f"Some groups have fewer than {_FEW} works. One unusual work can then decide the "
            "result, so look at the dots as well."
        )


def _could_find(tests: pd.DataFrame, size: str) -> str:
    least = tests.groupby("measure", sort=False).detectable.min().dropna()
    if least.empty:
        return (
            "These groups are so small that no difference could have been significant, even if "
            "they did not overlap at all. More works, by more hands, would be needed."
        )
    sizes = listing(f"{value:.2g} in {name.replace('_', ' ')}" for name, value in least.items())
    return (
        f"What could this folder have found? Four times in five, a true {size} of about {sizes}. "
        "It would often miss a smaller one."
        + " That is for the groups that are easiest to compare; comparisons.csv has the others."
        * (not tests.measure.is_unique)
    )


def show_unknown(run: CorpusResults, weight: str) -> None:
    """Show the largest parts that have no gender, since they are best corrected first.

    Args:
        run: The folder's results.
        weight: The column of the characters' table that measures a part's size.
    """
    unknown = run.table("characters", gender="unknown").query(f"{weight} > 0")
    if corrected := run.provenance["corrected"]:
        say(f"Your corrections were applied to {some_of(corrected)}.")
    if unknown.empty:
        say(
            "Every character who was found has a gender. It is still worth checking the leading "
            "ones."
        )
        return
    say(
        f"The gender of {counted(len(unknown), 'characters')} is unknown. Begin with the largest "
        "parts."
    )
    show_table(
        unknown.nlargest(_UNKNOWN_LISTED, weight)[["work", "name", weight]],
        "Characters of unknown gender",
    )


def show_audit(run: CorpusResults) -> None:
    """Show the score of the user's audit, or say how to make one.

    Args:
        run: The folder's results.
    """
    if "audit_scores" in run.tables:
        scores = run.table("audit_scores")
        show_table(
            scores,
            "Your audit: the share of decisions that you marked right",
            dict.fromkeys(("accuracy", "low", "high"), ".0%"),
        )
        if run.provenance["audit_is_of_another_run"]:
            say("You marked this sheet for a run with other files, settings or corrections.")
        say(
            "An audit tells how many of the decisions made are right. It cannot tell how many were "
            "missed."
        )
    elif sheet := run.provenance["sheets"].get("audit"):
        again = "repeat the command" + (f" with --marked {sheet}" if sheet != "audit.csv" else "")
        say(
            f"A random sample of the method's decisions is in {sheet}. Read each claim beside its "
            f"passage, write yes or no in the first column, and {again}. Your score will appear "
            "here."
        )
    else:
        say(
            "No one has checked the method on these texts. Add --audit 100 to the command for a "
            "sample of its decisions to mark."
        )


def network_of(run: CorpusResults, prefix: str = "", **which: object) -> Network:
    """A work's network, or a season's, from the run's tables.

    Args:
        run: The folder's results.
        prefix: ``"season_"`` for a season's.
        **which: The columns that pick it out, such as ``work="emma.txt"``.

    Returns:
        The network.
    """
    nodes, edges = (run.table(f"{prefix}{name}", **which) for name in ("nodes", "edges"))
    place = {name: at for at, name in enumerate(nodes.character)}
    weights = np.zeros((len(nodes), len(nodes)), dtype=np.int64)
    for edge in edges.itertuples():
        weights[place[edge.source], place[edge.target]] = edge.weight
    return Network(
        tuple(place), tuple(nodes.gender), nodes.mentions.to_numpy(), weights + weights.T
    )


def _declared(run: CorpusResults) -> pd.DataFrame:
    """A row for each measure. The first release kept only the names of those that it compared."""
    described = run.provenance.get("measures") or {
        column: {"title": column.replace("_", " ").capitalize(), "meaning": "", "form": ".3f"}
        | {"compared": True, "reason_column": f"{column.removesuffix('_bias')}_reason"}
        for column in run.table("means").measure
    }
    return pd.DataFrame.from_dict(described, orient="index")


def _titled(run: CorpusResults) -> pd.DataFrame:
    """The works, with the file's name in the place of any title that two of them share."""
    works = run.works
    if run.provenance["group"] == "title":
        return works
    return works.assign(title=works.title.mask(works.title.duplicated(keep=False), works.work))
