"""The corpus as networks, rebuilt from stored mention times for any window and least weight."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from genderlens.core.errors import Unmeasurable
from genderlens.films.settings import Settings
from genderlens.films.study.catalogue import catalogue
from genderlens.films.study.stored import stored, stored_mentions
from genderlens.networks import Network
from genderlens.networks.centrality import measures_of_each
from genderlens.networks.network import link
from genderlens.store.limits import limited
from genderlens.store.manifests import manifest

FEWEST_FILMS = 30
Networks = dict[str, Network]


@dataclass(frozen=True)
class Corpus:
    """Some of the book's films, with their named roles and mentions.

    Attributes:
        films: Their rows of the catalogue.
        roles: ``film``, ``character``, ``gender``, ``gender_source``, ``billing`` and ``age``.
        mentions: ``film``, ``cue``, ``time``, ``character`` and ``kind``.
        method: How the mentions were found.
        source: A sentence that says which films these are.
        measured_features: The Bechdel features of any films that were measured anew.
    """

    films: pd.DataFrame
    roles: pd.DataFrame
    mentions: pd.DataFrame
    method: str
    source: str
    measured_features: pd.DataFrame | None = None

    def bechdel_features(self) -> pd.DataFrame:
        """The rows of the stored table for this method, with those of any films measured anew."""
        rows = [stored("bechdel_features", method=self.method), self.measured_features]
        return pd.concat(rows).set_index("film").drop(columns="method")


def load_corpus(
    films: pd.DataFrame,
    method: str = Settings.method,
    fewest: int = FEWEST_FILMS,
    *,
    limit: int = 0,
) -> Corpus:
    """The stored roles and mentions of some films.

    The paper's method is stored for fewer films, so it may narrow the choice; ``source`` says so.
    If that would leave too few, it is run on those whose subtitles are in the cache.

    Args:
        films: Rows of the catalogue, as from ``choose_films``.
        method: ``"cast"`` or ``"paper"``.
        fewest: The number of films that the study needs.
        limit: Use only this many, the same ones each time; 0 takes all.

    Returns:
        A :class:`Corpus`.

    Raises:
        Unmeasurable: If there are too few films.
    """
    method = Settings(method=method).method
    wanted = films.join(stored("films").set_index("film"), how="inner")
    usable = wanted[_answerable(wanted, fewest)] if method == "paper" else wanted
    if len(usable) < fewest:
        raise Unmeasurable(
            f"Only {len(usable)} films fit these settings, and a study needs {fewest}. "
            "Widen the years or the genres, lower min_votes, or use the method cast."
        )
    chosen = usable.loc[limited(usable.index, limit, everything=sorted(catalogue().index))]
    roles, mentions = (t[t.film.isin(chosen.index)] for t in roles_and_mentions(method))
    features, note = None, ""
    if method == "paper" and (new := list(chosen.index[~chosen.has_paper])):
        from genderlens.films.study.reproduction import by_papers_method

        measured = by_papers_method(new)
        mentions = pd.concat([mentions, measured["mentions"]], ignore_index=True)
        features = measured["features"]
        note = f" For {len(new):,} of them, it was run just now on the subtitles."
    if len(usable) < len(wanted):
        note += (
            f" You chose {len(wanted):,}, but the paper's slow method was run only on these; "
            "“genderlens reproduce films --paper-on-all” runs it on the rest."
        )
    if len(chosen) < len(usable):
        note += f" The limit keeps {len(chosen):,} of {len(usable):,}, the same ones each time."
    whose = "the paper's" if method == "paper" else "our"
    source = (
        f"This page uses our stored results for {len(chosen):,} films of {chosen.year.min()} to "
        f"{chosen.year.max()}, in whose subtitles {whose} method found {len(mentions):,} mentions."
    )
    return Corpus(chosen, roles, mentions, method, source + note, features)


@cache
def roles_and_mentions(method: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Those of every stored film. They are slow to unpack, and a chapter asks more than once."""
    return stored("roles"), stored_mentions(method)


def _answerable(films: pd.DataFrame, fewest: int) -> pd.Series:
    """Those that the paper's method is stored for, and if they are too few, those at hand too."""
    if films.has_paper.sum() >= fewest:
        return films.has_paper
    return films.has_paper | films.index.isin(
        [film for film in films.index if manifest("films")[film].is_cached]
    )


def film_networks(
    corpus: Corpus, window: float = Settings.window, min_weight: int = Settings.min_weight
) -> Networks:
    """Each film's network, by its id.

    Args:
        corpus: Some films, from ``load_corpus``.
        window: Mentions less than this far apart are linked.
        min_weight: Lighter edges are dropped.

    Returns:
        A dictionary. A film with no edge is left out: see :func:`without_network`.

    Raises:
        Unmeasurable: If no film has an edge.
    """
    genders: dict[str, dict[str, str]] = {film: {} for film in corpus.films.index}
    roles = (corpus.roles[column].tolist() for column in ("film", "character", "gender"))
    for film, name, gender in zip(*roles, strict=True):
        genders[film][name] = gender
    characters, times = corpus.mentions.character.to_numpy(), corpus.mentions.time.to_numpy()
    networks = {
        film: network
        for film, rows in corpus.mentions.groupby("film").indices.items()
        if len(network := link(characters[rows], times[rows], genders[film], window, min_weight))
    }
    if not networks:
        raise Unmeasurable("No film has an edge. Widen window, or lower min_weight.")
    return networks


def without_network(corpus: Corpus, networks: Networks) -> pd.DataFrame:
    """A table of the films that yield no network.

    Args:
        corpus: Some films, from ``load_corpus``.
        networks: Each film's network, from ``film_networks``.

    Returns:
        ``title``, ``year`` and ``reason``, indexed by id.
    """
    missing = corpus.films[~corpus.films.index.isin(list(networks))]
    named = corpus.roles.film.value_counts()
    mentions = corpus.mentions[corpus.mentions.film.isin(missing.index)].groupby("film").character
    people, total = mentions.nunique(), mentions.size()

    def reason(film: str) -> str:
        if named.get(film, 0) < 2:
            return "fewer than two named roles in the cast"
        if people.get(film, 0) < 2:
            return "fewer than two characters are mentioned"
        return f"{total[film]} mentions of {people[film]} characters, too seldom close together"

    return missing[["title", "year"]].assign(reason=[reason(film) for film in missing.index])


def character_table(corpus: Corpus, networks: Networks) -> pd.DataFrame:
    """A table with one row for each character in each network.

    Args:
        corpus: Some films, from ``load_corpus``.
        networks: Each film's network, from ``film_networks``.

    Returns:
        ``film``, the columns of ``vertex_features``, ``gender_source``, ``billing``, the actor's
        ``age``, and the film's ``title``, ``year``, ``decade`` and ``genres``.
    """
    vertex = measures_of_each(list(networks.values()))
    table = pd.DataFrame(
        {
            "film": np.repeat(list(networks), [len(network) for network in networks.values()]),
            "character": [name for network in networks.values() for name in network.names],
            "mentions": np.concatenate([network.mentions for network in networks.values()]),
            **{name: np.concatenate([film[name] for film in vertex]) for name in vertex[0]},
        }
    )
    facts = corpus.films[["title", "year", "decade", "genres"]]
    return table.merge(corpus.roles.astype({"age": float})).join(facts, on="film")
