"""Marks on invented text, and all that Part I says its methods do to its real passages."""

from collections import Counter

import pandas as pd
import pytest

from genderlens import dialogue, novels
from genderlens.core import InputError, MissingResource
from genderlens.figures.novels import counted_lines, least_sure_exchange
from genderlens.novels import study

RAIN = "It rained all day. " * 150
STORY = f"""CHAPTER I

Mr. Holt stared at Miss Orr. The curls were wet. Her pale face was calm, and he had a beard.

{RAIN}

CHAPTER II

"Come in\x97quickly, Mr. Holt," said Miss Orr.

{RAIN}

CHAPTER III

{RAIN}
"""


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    path = tmp_path_factory.mktemp("story") / "rain.txt"
    path.write_text(STORY, encoding="utf-8")
    return novels.open_work(path, min_mentions=1)


def marked(work, method):
    marks = study.work_marks(work, method)
    return [(work.novel.text[m.start : m.end], m.gender, m.label) for m in marks.itertuples()]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("names", ("Miss Orr", "female", "female")),
        ("references", ("he", "male", "Mr. Holt")),
        ("roles", ("Miss Orr", "female", "agent: say")),
        ("looks", ("Mr. Holt stared at Miss Orr", "male", "Mr. Holt → Miss Orr")),
        ("bodies", ("Her pale face was calm", "female", "face of Miss Orr")),
    ],
)
def test_each_method_marks_its_own_words(work, method, expected):
    assert expected in marked(work, method)


def test_a_quotation_takes_its_speakers_gender(work):
    ((_, gender, label),) = marked(work, "speakers")
    assert gender == "female" and label.startswith("Miss Orr to ")


def test_a_word_for_looks_goes_to_the_nearest_person_in_its_sentence_or_to_no_one(work):
    owners = {word: label for word, _, label in marked(work, "appearance")}
    assert owners == {"curls": "no one's", "pale": "hers", "face": "hers", "beard": "his"}


def test_any_stretch_has_a_place_and_a_dash_that_shows(work):
    start = work.novel.text.index("Come")
    passage = study.excerpt_at(work, start, start + 15)
    assert (passage.text, passage.place) == ("Come in—quickly", f"{work.title}, chapter 2")


def test_without_the_text_nothing_is_marked_or_quoted(empty_cache):
    passage, stored = study.excerpt("jane-resists"), novels.open_work("jane-eyre")
    assert passage.text is None and study.excerpt_marks(passage, "roles").empty
    assert study.quotable_text(stored) == {}
    with pytest.raises(MissingResource, match="needs the text"):
        study.work_marks(stored, "roles")
    with pytest.raises(MissingResource, match="may be quoted"):
        study.excerpt_at(stored, 0, 10)
    with pytest.raises(InputError, match="method"):
        study.excerpt_marks(passage, "rhymes")


def test_counted_lines_are_those_of_the_rows_and_not_every_use():
    rows = pd.DataFrame({"verb": ["run", "sit"], "start": [0, 9], "end": [3, 11]})
    lines = counted_lines({"A note": "She ran. He sat. It ran."}, rows, "verb", ["run"])
    assert lines[["word", "match", "uses"]].to_numpy().tolist() == [["run", "She", 1]]
    assert counted_lines({}, rows[["verb"]], "verb", ["run"]).empty


def test_the_least_sure_exchange_is_four_whole_paragraphs_of_one_chapter():
    text, starts = '"Aye."\n' * 9, pd.Series(range(1, 63, 7))
    turns = pd.DataFrame({"start": starts, "end": starts + 4, "chapter": [0] * 4 + [1] * 5})
    turns["confidence"] = [0, 0, 0, 0, 1, 1, 1, 1, 0.5]
    assert least_sure_exchange(text, turns) == (35, 62)
    assert least_sure_exchange(text, turns.head(7)) is None


def found(name, method, **how):
    """Each mark on one of the book's passages, as ``words: label``."""
    passage = study.excerpt(name)
    marks = study.excerpt_marks(passage, method, **how)
    return [
        f"{passage.text[m.start - passage.start : m.end - passage.start]}: {m.label}"
        for m in marks.itertuples()
    ]


def labels(name, method, **how):
    return Counter(study.excerpt_marks(study.excerpt(name), method, **how).label)


@pytest.mark.slow
def test_what_the_chapters_say_of_jane_eyre(with_corpus):
    with_corpus("novels")
    told, book = {"with_narrator": True}, novels.open_work("jane-eyre")
    pronouns = found("bertha-without-her-name", "references")
    assert {mark.split(": ")[1] for mark in pronouns if mark[:3] in ("she", "her")} == {
        "Grace Poole"
    }
    assert found("jane-resists", "roles", **told)[0] == "I: agent: resist"
    assert found("the-figure-in-the-attic", "roles", **told) == []
    between = found("bertha-without-her-name", "roles", **told)
    assert {"she: agent: part", "she: agent: gaze"} <= set(between)
    fight = found("bertha-is-bound", "roles", **told)
    assert {"Mr. Rochester: agent: grapple", "Mr. Rochester: agent: lay"} <= set(fight)
    assert {f"he: agent: {verb}" for verb in ("strike", "master", "pinion", "bind")} <= set(fight)
    assert next(mark for mark in fight if mark.startswith("she: agent")) == "she: agent: show"
    assert [mark for mark in fight if mark.startswith(("I:", "me:"))] == ["me: patient: fling"]
    assert "I: agent: marry" in found("jane-marries", "roles", **told)
    assert not [mark for mark in found("jane-marries", "roles") if not mark.startswith("h")]
    refusal = found("jane-answers-herself", "roles", **told)
    assert set(refusal) == {f"him: patient: {verb}" for verb in ("soothe", "save", "love")}
    assert {"face: his", "eyes: his", "mouth: his"} <= set(found("rochesters-face", "appearance"))
    assert set(labels("jane-at-her-glass", "appearance")) == {"no one's"}
    acts = book.arguments(**told).query("unit == 'character' and agent").verb
    assert set(acts.value_counts().index[:5]) == {"see", "say", "think", "feel", "hear"}


@pytest.mark.slow
def test_what_the_chapters_say_of_pride_and_prejudice(with_corpus):
    with_corpus("novels")
    assert found("miss-bennet-rebuked", "names") == ["Miss Bennet: Elizabeth, female"]
    assert "Miss Bennet: Jane, female" in found("miss-bennet-asked-to-dance", "names")
    his = {"agent: look", "agent: find", "agent: detect", "patient: force", "patient: catch"}
    assert {f"he: {role}" for role in his} <= set(found("darcy-studies-elizabeth", "roles"))
    assert labels("netherfield-is-let", "speakers") == {
        "Mrs. Bennet to Mr. Bennet": 5,
        "Mr. Bennet to Mrs. Bennet": 1,
    }
    assert [label.split()[0] for label in labels("darcys-letter", "speakers")] == ["Elizabeth"]
    book, talk = novels.open_work("pride-and-prejudice").result, study.excerpt("no-governess")
    turns = book.turns[book.turns.start.between(talk.start, talk.end)].reset_index(drop=True)
    assert dialogue.bechdel_steps(turns, book.people.persons).steps_passed == 3


@pytest.mark.slow
def test_what_the_chapters_say_of_lady_audleys_secret(with_corpus):
    with_corpus("novels")
    assert set(labels("lucys-curls", "appearance")) == {"hers"}
    assert {"eyes: his", "throat: his"} <= set(found("sir-michael-falls", "appearance"))
    assert labels("sir-michael-falls", "appearance").most_common(1)[0][0] == "his"
    assert set(labels("lady-audleys-portrait", "appearance")) == {"no one's"}
    assert labels("robert-at-the-piano", "looks") == {"Robert → Lady Audley": 1}
    looks = labels("robert-at-the-turret-door", "looks")
    assert list(looks) == ["Lady Audley → someone", "Robert → Alicia"]
    bodies = labels("lady-audley-accused", "bodies")
    assert list(bodies) == ["face of Lady Audley", "eyes of Lady Audley"]
    spouses = found("his-wife-and-her-husband", "roles")
    assert [mark.split()[-1] for mark in spouses] == ["stroll", "dawdle", "play"]


@pytest.mark.slow
def test_what_the_chapters_say_of_treasure_island(with_corpus):
    with_corpus("novels")
    mother = labels("mrs-hawkins-counts", "roles")
    assert {"agent: say", "agent: count", "agent: know"} <= set(mother)
    ship = study.excerpt_marks(study.excerpt("the-hispaniola-adrift"), "roles")
    assert set(ship.gender) == {"female"}
    assert ship.label.str.startswith("patient").mean() > 0.5


def test_the_stored_scores_that_the_readings_start_from(empty_cache):
    jane = novels.open_work("jane-eyre")
    without, with_her = (
        novels.agency_bias(jane.arguments(with_narrator=told)).score for told in (False, True)
    )
    assert without > 0 > with_her
    highest = novels.with_agency(novels.catalogue()).nlargest(3, "agency_bias")
    assert "treasure-island" in set(highest.slug)
