import pandas as pd
import pytest

from genderlens.films.study.genres import genre_answers, genre_ranks, shares_by_genre


def test_genres_are_counted_by_plain_p_values_and_without_clustering():
    rows = [
        ("War", "closeness", -0.1, 0.5),
        ("War", "clustering", 0.1, 0.01),
        ("Horror", "closeness", 0.1, 0.04),
        ("Horror", "clustering", 0.1, 0.5),
        ("Crime", "closeness", -0.1, 0.04),
        ("Crime", "clustering", 0.1, 0.5),
    ]
    answers = genre_answers(pd.DataFrame(rows, columns=["genre", "feature", "effect", "p"]))
    expected = {"the seven": 1 / 2, "the others": 1, "closeness": 2 / 3, "clustering": 1 / 3}
    expected |= {"men lead in closeness": 2 / 3, "men lead in clustering": 0}
    assert {name: share.value for name, share in answers.items()} == pytest.approx(expected)


def test_a_place_that_one_film_has_won_is_not_a_sure_one():
    genres = pd.Series(["Sport"] * 20 + ["Romance|Drama"] * 5 + ["Romance"] * 15 + ["War"] * 20)
    parts = pd.Series([900] + [2] * 19 + [4] * 20 + [1] * 20)
    wholes = pd.Series([1000] + [10] * 59)
    ranks = genre_ranks(genres, parts, wholes)
    assert ranks.share.to_dict() == pytest.approx({"Sport": 938 / 1190, "Romance": 0.4, "War": 0.1})
    assert ranks.films.tolist() == [20, 20, 20]
    assert shares_by_genre(genres, parts, wholes).to_dict() == ranks.share.to_dict()
    assert ranks[["rank", "low", "high"]].to_numpy().tolist() == [[1, 1, 2], [2, 1, 2], [3, 3, 3]]


def test_with_too_few_films_there_is_no_genre_to_rank():
    assert genre_ranks(pd.Series(["War"] * 3), pd.Series([1, 0, 1])).empty
