"""What Kagan, Chesney and Fire (2020) say about genres, asked of our films."""

import numpy as np
import pandas as pd

from genderlens.stats import Interval, mean_interval

__all__ = ["GENRES_WITHOUT_A_GAP", "genre_answers", "genre_ranks", "shares_by_genre"]

#: The seven in which the paper finds women and men alike on every feature but clustering.
GENRES_WITHOUT_A_GAP = ("Film-Noir", "History", "Horror", "Music", "Musical", "Mystery", "War")
_RESAMPLES = 2000


def genre_answers(gaps: pd.DataFrame, alpha: float = 0.05) -> dict[str, Interval]:
    """Shares of genres in which women and men differ, by the paper's uncorrected tests.

    Args:
        gaps: The table of ``questions.gender_gaps``.
        alpha: The level of the tests, and how often an interval may miss.

    Returns:
        For each feature, the share of genres that differ in it; and under ``"men lead in
        closeness"`` and the like, the share where men are higher, significantly or not. Under
        ``"the seven"``, the share of the paper's gapless genres that differ in nothing but
        clustering and age, and under ``"the others"`` the share of the rest that do differ.
    """
    differs = gaps["p"] < alpha
    answers = {}
    for feature, tests in gaps.groupby("feature"):
        answers[feature] = mean_interval(differs[tests.index], alpha)
        answers[f"men lead in {feature}"] = mean_interval(tests["effect"] < 0, alpha)
    has_gap = (differs & ~gaps["feature"].isin(["clustering", "age"])).groupby(gaps["genre"]).any()
    is_named = has_gap.index.isin(GENRES_WITHOUT_A_GAP)
    return answers | {
        "the seven": mean_interval(~has_gap[is_named], alpha),
        "the others": mean_interval(has_gap[~is_named], alpha),
    }


def shares_by_genre(
    genres: pd.Series, parts: pd.Series, wholes: pd.Series | None = None
) -> pd.Series:
    """The ``share`` of :func:`genre_ranks` alone, without the wait for its bootstrap.

    Args:
        genres: Each film's genres, with ``|`` between them.
        parts: What is counted in each film.
        wholes: What that is a part of. By default each film counts as one.

    Returns:
        A share for each genre that has ten films, indexed by genre.
    """
    part, whole = _under_genres(genres, parts, wholes)
    return part.sum() / whole.sum()


def genre_ranks(
    genres: pd.Series,
    parts: pd.Series,
    wholes: pd.Series | None = None,
    alpha: float = 0.05,
    seed: int = 0,
) -> pd.DataFrame:
    """The genres in order of a share, with a bootstrap interval for the place of each.

    Args:
        genres: Each film's genres, with ``|`` between them.
        parts: What is counted in each film, such as its triangles of three men.
        wholes: What that is a part of. By default each film counts as one.
        alpha: How often an interval may miss.
        seed: Fixes the bootstrap, which draws whole films.

    Returns:
        A row for each genre that has ten films, indexed by genre, highest ``share`` first: its
        ``rank`` from 1, the interval of that from ``low`` to ``high``, and its ``films``.
    """
    part, whole = _under_genres(genres, parts, wholes)
    chances = np.full(len(part), 1 / max(len(part), 1))
    draws = np.random.default_rng(seed).multinomial(len(part), chances, _RESAMPLES).astype(float)
    drawn = ((draws @ part) / (draws @ whole)).rank(axis=1, ascending=False, method="min")
    share = part.sum() / whole.sum()
    columns = {
        "share": share,
        "rank": share.rank(ascending=False, method="min"),
        "low": drawn.quantile(alpha / 2, interpolation="lower"),
        "high": drawn.quantile(1 - alpha / 2, interpolation="higher"),
        "films": (whole > 0).sum(),
    }
    return pd.DataFrame(columns).sort_values("rank", kind="stable")


def _under_genres(
    genres: pd.Series, parts: pd.Series, wholes: pd.Series | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each film's part and whole, in the column of each of its genres, and 0 in the others."""
    wholes = pd.Series(1, parts.index) if wholes is None else wholes[wholes > 0]
    listed = genres[wholes.index].str.get_dummies("|")
    listed = listed.loc[:, listed.sum() >= 10].astype(float)
    part, whole = (listed.mul(each[wholes.index].astype(float), axis=0) for each in (parts, wholes))
    return part, whole
