"""Our measurements of the numbers in Kagan, Chesney and Fire (2020), by the calls of Part II."""

from dataclasses import replace

import pandas as pd

from genderlens.compare.replication.rule import Measurement, Measurements
from genderlens.films.study import bechdel, questions, validation
from genderlens.films.study.catalogue import by_genre, catalogue, choose_films
from genderlens.films.study.corpus import (
    Corpus,
    Networks,
    character_table,
    film_networks,
    load_corpus,
)
from genderlens.films.study.genres import genre_answers, genre_ranks, shares_by_genre
from genderlens.films.study.ratio import ratio_table, within_band
from genderlens.stats import Interval, auc, correlate, mean_interval, pooled_share


def measure_film_claims(method: str, alpha: float, seed: int) -> Measurements:
    corpus = load_corpus(choose_films(), method)
    networks = film_networks(corpus)
    triangles = questions.triangle_table(corpus, networks)
    return {
        **_casts(character_table(corpus, networks), alpha),
        **_triangles(triangles, alpha, seed),
        **_classifier(corpus, networks, triangles, alpha, seed),
        **_ratios(ratio_table(corpus, networks).ratio.dropna(), alpha),
        **_against_screenplays(alpha),
    }


def _casts(characters: pd.DataFrame, alpha: float) -> Measurements:
    women, men = (
        (characters.gender == g).groupby(characters.film).sum() for g in ("female", "male")
    )
    top = questions.women_at_top(questions.ranked(characters), 10)
    answers = genre_answers(questions.gender_gaps(characters, alpha=alpha), alpha)
    counted = ("the seven", "total_weight", "weighted_betweenness")  # the rest are said of most
    return {
        "women": Measurement(pooled_share(women, women + men, alpha), "films", 0.5),
        "rise": Measurement(correlate(top.year, top.share, "spearman", alpha), "films", 0),
        **{k: Measurement(v, "genres", None if k in counted else 0.5) for k, v in answers.items()},
    }


def _triangles(triangles: pd.DataFrame, alpha: float, seed: int) -> Measurements:
    """Each ``nothing`` is what a coin tossed for each corner's gender would give."""
    films = triangles.assign(mostly_men=triangles.no_women + triangles.one_woman)
    shares = {
        "three men": (films, "no_women", 1 / 8),
        "three women": (films, "three_women", 1 / 8),
        "mostly men": (films, "mostly_men", 1 / 2),
        "mostly men at war": (by_genre(films).query("genre == 'War'"), "mostly_men", 1 / 2),
    }
    found: Measurements = {
        claim: Measurement(
            pooled_share(table[kind], table.triangles, alpha), "films", nothing, sample=len(films)
        )
        for claim, (table, kind, nothing) in shares.items()
    }
    for genre, part in {
        "War": films.mostly_men,
        "Romance": films.triangles - films.mostly_men,
    }.items():
        found[genre] = _place(genre_ranks(films.genres, part, films.triangles, alpha, seed), genre)
    return found


def _classifier(
    corpus: Corpus, networks: Networks, triangles: pd.DataFrame, alpha: float, seed: int
) -> Measurements:
    features, passed = bechdel.paper_feature_table(networks), bechdel.ratings(corpus, networks)
    forest, films, found = bechdel.forest(seed=seed), corpus.films, {}
    large = passed[[len(networks[film]) > 5 for film in passed.index]]
    for claim, rated in {"auc": passed, "auc, as released": large}.items():
        newest = bechdel.predict_newest(forest, features, rated, films.year)
        found[claim] = Measurement(auc(rated[newest.index], newest, alpha), "newest rated films")
    chances = bechdel.cross_validate(forest, features, passed, seed)
    rise = correlate(films.year[chances.index], chances, "spearman", alpha)
    mostly_women = triangles.two_women + triangles.three_women
    together = shares_by_genre(films.genres, mostly_women, triangles.triangles)
    passing = shares_by_genre(films.genres, passed).reindex(together.index)
    failing = genre_ranks(films.genres, 1 - chances, alpha=alpha, seed=seed)
    return found | {
        "more pass": Measurement(rise, "films", 0),
        "War fails": _place(failing, "War"),
        "triangles and passes": Measurement(
            correlate(together, passing, "spearman", alpha), "genres", 0
        ),
    }


def _place(ranks: pd.DataFrame, genre: str) -> Measurement | None:
    if genre not in ranks.index:  # too few of its films were measured by the paper's method
        return None
    row = ranks.loc[genre]
    return Measurement(Interval(row["rank"], row.low, row.high, len(ranks)), "genres")


def _ratios(ratios: pd.Series, alpha: float) -> Measurements:
    return {
        "ratio": Measurement(mean_interval(ratios, alpha), "films", 1, spread=ratios.std()),
        "ratio passes": Measurement(mean_interval(within_band(ratios), alpha), "films"),
        "women level": Measurement(mean_interval(ratios >= 1, alpha), "films", 0.5),
        "men double": Measurement(mean_interval(ratios <= 0.5, alpha), "films"),
    }


def _against_screenplays(alpha: float) -> Measurements:
    """These claims are about the paper's own way of finding mentions, so that is what is used."""
    corpus = load_corpus(validation.gold_films(catalogue(), "moviegalaxies", "held-out"), "paper")
    folded = replace(corpus, mentions=corpus.mentions.assign(time=corpus.mentions.time % 3600))
    networks = film_networks(corpus)
    credits = validation.credit_agreement(corpus, networks, 10)
    edges = validation.edge_coverage(corpus, networks, "moviegalaxies")
    blurred = validation.edge_coverage(folded, film_networks(folded), "moviegalaxies")
    scores = {
        "top ten": credits.ours,
        "top ten of screenplays": credits.screenplay,
        "edges found": edges.found,
        "edges confirmed": edges.confirmed,
        "edges confirmed, as released": blurred.confirmed,
    }
    return {key: Measurement(mean_interval(v, alpha), "films") for key, v in scores.items()}
