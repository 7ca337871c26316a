"""The paper's questions about centrality, triangles and leading roles, asked of many films."""

from collections.abc import Sequence
from math import comb

import numpy as np
import pandas as pd

from genderlens.core.errors import Unmeasurable, require_choice
from genderlens.films.measures.features import TRIANGLES
from genderlens.films.study.catalogue import by_genre
from genderlens.films.study.corpus import Corpus, Networks
from genderlens.networks import Network, count_triangles
from genderlens.networks.centrality import MEASURES
from genderlens.stats import holm, mann_whitney, means_by, pooled_share

__all__ = [
    "gaps_within_films",
    "gender_gaps",
    "ranked",
    "triangle_shares",
    "triangle_shares_by",
    "triangle_table",
    "women_at_top",
    "women_by_rank",
]

#: ``degree_centrality`` stands for ``degree``, since it allows for the size of the cast.
COMPARED = (*(measure for measure in MEASURES if measure != "degree"), "age")


def gender_gaps(
    characters: pd.DataFrame,
    features: Sequence[str] = COMPARED,
    alpha: float = 0.05,
    fewest_films: int = 10,
) -> pd.DataFrame:
    """A table of Mann–Whitney tests of women against men, for each genre and feature.

    Like the paper's, these tests treat the characters of one film as independent: see
    :func:`gaps_within_films`.

    Args:
        characters: The table from ``character_table``.
        features: The columns to compare.
        alpha: The level of significance; 0.05 gives 95% intervals.
        fewest_films: A genre with fewer films is left out.

    Returns:
        ``genre``, ``feature``, ``n``, ``effect`` (the rank-biserial correlation, below 0 where
        women's values tend to be lower), ``low``, ``high``, ``p``, ``p_holm`` (corrected for the
        whole table) and ``differs``.

    Raises:
        Unmeasurable: If no genre has films enough.
    """
    rows, needed = [], characters[list(dict.fromkeys(["film", "gender", "genres", *features]))]
    for genre, group in by_genre(needed).groupby("genre"):
        women, men = (group[group.gender == gender] for gender in ("female", "male"))
        for feature in features if group.film.nunique() >= fewest_films else ():
            if min(women[feature].count(), men[feature].count()) >= 2:
                test = mann_whitney(women[feature], men[feature], alpha)
                rows.append((genre, feature, test.n, test.value, test.low, test.high, test.p))
    if not rows:
        raise Unmeasurable(f"No genre has {fewest_films} films with women and men. Choose more.")
    table = pd.DataFrame(rows, columns=["genre", "feature", "n", "effect", "low", "high", "p"])
    corrected = holm(table.p)
    return table.assign(p_holm=corrected, differs=corrected < alpha)


def gaps_within_films(characters: pd.DataFrame, feature: str) -> pd.Series:
    """Each film's rank-biserial correlation of its women against its men.

    Args:
        characters: The table from ``character_table``.
        feature: The column to compare.

    Returns:
        A number from -1 to 1 for each film that has both, above 0 where women tend to be higher.
    """
    known = characters[characters.gender.isin(["female", "male"])].dropna(subset=feature)
    is_woman = known.gender == "female"
    ranks = known.groupby("film")[feature].rank()
    women, men, total = (
        v.groupby(known.film).sum() for v in (is_woman, ~is_woman, ranks * is_woman)
    )
    wins = total - women * (women + 1) / 2
    return (2 * wins / (women * men) - 1)[(women > 0) & (men > 0)]


def triangle_table(corpus: Corpus, networks: Networks) -> pd.DataFrame:
    """A table of each film's triangles by their number of women, and what chance would give.

    Args:
        corpus: Some films, from ``load_corpus``.
        networks: Each film's network, from ``film_networks``.

    Returns:
        ``triangles``; ``no_women``, ``one_woman``, ``two_women`` and ``three_women``; the same with
        ``expected_``, which is the mean count if the film's genders were dealt out at random among
        its characters; and ``title``, ``year``, ``decade`` and ``genres``.
    """
    rows = {film: _triangles(network) for film, network in networks.items()}
    columns = ["triangles", *TRIANGLES, *(f"expected_{kind}" for kind in TRIANGLES)]
    table = pd.DataFrame.from_dict(rows, orient="index", columns=columns)
    return table.join(corpus.films[["title", "year", "decade", "genres"]])


def triangle_shares(triangles: pd.DataFrame, alpha: float = 0.05) -> pd.DataFrame:
    """A table of the share of all triangles that are of each kind.

    Args:
        triangles: The table from ``triangle_table``.
        alpha: The level of significance; 0.05 gives 95% intervals.

    Returns:
        ``triangle``, ``share``, ``low``, ``high``, ``films`` and ``by_chance``.
    """
    total = triangles.triangles
    rows = [
        (
            kind,
            *pooled_share(triangles[kind], total, alpha),
            pooled_share(triangles[f"expected_{kind}"], total).value,
        )
        for kind in TRIANGLES
    ]
    return pd.DataFrame(rows, columns=["triangle", "share", "low", "high", "films", "by_chance"])


def triangle_shares_by(triangles: pd.DataFrame, *keys: str, fewest_films: int = 10) -> pd.DataFrame:
    """A table of the shares of each kind of triangle, by genre or decade.

    Args:
        triangles: The table from ``triangle_table``.
        *keys: ``"genre"``, ``"decade"`` or both.
        fewest_films: A group with fewer films is left out.

    Returns:
        The keys, ``no_women``, ``one_woman``, ``two_women``, ``three_women`` and ``films``.
    """
    table = triangles[triangles.triangles > 0]
    groups = (by_genre(table) if "genre" in keys else table).groupby(list(keys))
    counts = groups[list(TRIANGLES)].sum()
    shares = counts.div(counts.sum(axis=1), axis=0).assign(films=groups.size())
    return shares[shares.films >= fewest_films].reset_index()


def ranked(characters: pd.DataFrame, centrality: str = "pagerank") -> pd.DataFrame:
    """The table of characters, with each one's rank in their film.

    Args:
        characters: The table from ``character_table``.
        centrality: The vertex feature to rank by.

    Returns:
        Its columns, and ``rank``, from 1. Ties go as in ``networks.ranking``.

    Raises:
        InputError: If there is no such measure.
    """
    require_choice("centrality", centrality, MEASURES)
    keys = list(dict.fromkeys(["film", centrality, "mentions", "total_weight", "character"]))
    table = characters.sort_values(keys, ascending=[key in ("film", "character") for key in keys])
    return table.assign(rank=table.groupby("film").cumcount() + 1)


def women_at_top(ranks: pd.DataFrame, top: int) -> pd.DataFrame:
    """A table of the women and men among each film's most central characters.

    Args:
        ranks: The table from ``ranked``.
        top: How many ranks to count.

    Returns:
        ``title``, ``year``, ``decade``, ``genres``, ``characters``, ``women``, ``men`` and women's
        ``share``.
    """
    leading = ranks[ranks["rank"] <= top]
    counted = leading.assign(women=leading.gender == "female", men=leading.gender == "male")
    films = counted.groupby("film").agg(
        **{fact: (fact, "first") for fact in ("title", "year", "decade", "genres")},
        characters=("rank", "size"),
        women=("women", "sum"),
        men=("men", "sum"),
    )
    return films.assign(share=films.women / (films.women + films.men).replace(0, np.nan))


def women_by_rank(ranks: pd.DataFrame, top: int = 10, alpha: float = 0.05) -> pd.DataFrame:
    """A table of women's share at each rank, among those known to be women or men.

    Args:
        ranks: The table from ``ranked``.
        top: How many ranks to give.
        alpha: The level of significance; 0.05 gives 95% intervals.

    Returns:
        ``rank``, ``mean``, ``low``, ``high`` and ``n``.
    """
    known = ranks[(ranks["rank"] <= top) & ranks.gender.isin(["female", "male"])]
    return means_by(known.assign(woman=known.gender == "female"), "woman", "rank", alpha)


def _triangles(network: Network) -> list[float]:
    counts = count_triangles(network)
    women, men = network.genders.count("female"), network.genders.count("male")
    ways = [comb(women, n) * comb(men, 3 - n) for n in range(4)]
    return [sum(counts), *counts, *(sum(counts) * way / max(sum(ways), 1) for way in ways)]
