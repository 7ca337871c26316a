"""What Part III says in words of particular results and passages is still true of them."""

import pytest

from genderlens.core import InputError
from genderlens.plays import attribution
from genderlens.plays.study import (
    excerpt,
    explained_scene,
    labelled_scenes,
    mask_marks,
    masking_results,
    means_of,
    open_work,
    score_marks,
    surveyed,
    was_trained_on,
)
from genderlens.plays.study.corpus import Study


def test_eugenias_steady_stretch_is_five_scenes_of_one_word():
    scenes = labelled_scenes(Study(), "linear")
    hers = scenes.query("play == 'el-jose-de-las-mujeres' and id == 'eugenia'").set_index("label")
    stretch = hers.loc[["1.29", "1.30", "1.31", "1.32", "1.33"]]
    assert set(stretch["words"]) == {1}
    assert stretch["p_female"].nunique() == 1


def test_the_words_that_are_translated_from_the_rounds_of_masking_are_shown():
    rounds, _ = masking_results(Study())
    hers, his = (rounds[side].str.split(", ").str[:10].tolist() for side in ("female", "male"))
    assert {"dichosa", "confusa", "necia"} <= set(hers[1])
    assert {"triste", "suspiros"} <= set(hers[-1])
    assert {"capa", "hambre"} <= set(his[-1])


def test_the_everyday_words_are_of_the_family_and_the_camp():
    survey = surveyed(Study(), "linear", 300, "captum")
    common = attribution.polarised(means_of(survey, "words", "female"), 100, top=8)
    words = common.groupby("side")["token"].agg(set)
    assert {"señora", "hermano", "padre"} <= words["female"]
    assert {"amigo", "espada", "rey"} <= words["male"]


def strongest(name, most, **how):
    marks = score_marks(excerpt(name), most=most, **how)
    return dict(zip(marks.token, marks.gender, strict=True)), marks.p_female[0]


def hidden(name):
    passage = excerpt(name)
    marks = mask_marks(passage)
    return [
        passage.text[m.start - passage.start : m.end - passage.start] for m in marks.itertuples()
    ]


def test_rosauras_highest_and_lowest_long_scenes_are_those_that_are_read():
    scenes = labelled_scenes(Study(), "linear")
    hers = scenes.query("play == 'la-vida-es-sueno' and id == 'rosaura'").set_index("label")
    assert hers.words.idxmax() == hers.query("words > 200").p_female.idxmax() == "3.16"
    assert hers.p_female.idxmin() == "2.20"
    assert hers.loc["3.17":].words.sum() < 60


def test_the_masks_take_poland_and_the_star(with_corpus):
    with_corpus("plays")
    assert hidden("rosaura-on-the-mountain") == ["Polonia"]
    assert hidden("rosauras-two-stars").count("Estrella") == 3


def test_the_model_hears_in_each_passage_what_the_chapters_say(with_corpus):
    with_corpus("plays")
    words, p_female = strongest("the-infanta-recovers", 2)
    assert (words, p_female > 0.9) == ({"rendida": "female", "enamorada": "female"}, True)
    words, p_female = strongest("mosquito-watches-a-coach", 3)
    assert words == {"encerrada": "female", "vive": "male", "Dios": "male"}
    assert p_female < 0.5
    words, p_female = strongest("rosaura-on-the-mountain", 2)
    assert (words, p_female < 0.5) == ({"confuso": "male", "desesperada": "female"}, True)
    assert strongest("rosaura-on-the-mountain", 1)[0] == {"confuso": "male"}
    assert strongest("rosaura-counts-her-misfortunes", 1)[0] == {"cansado": "male"}
    assert "herida" not in strongest("rosaura-counts-her-misfortunes", 7)[0]
    words, queen = strongest("semiramis-answers-as-her-son", 1, speaker="semíramis")
    assert words == {"rendido": "male"}
    words, knight = strongest("claridiana-presides-at-a-duel", 6)
    assert {"morir", "matando", "duelo"} <= words.keys()
    assert knight < queen < 0.5


def test_the_model_has_not_read_the_parts_that_it_is_shown(with_corpus):
    with_corpus("plays")
    shown = {
        "amor-honor-y-poder": "infanta",
        "el-escondido-y-la-tapada": "mosquito",
        "la-vida-es-sueno": "rosaura",
    }
    study = Study()
    assert not any(was_trained_on(study, open_work(play), who) for play, who in shown.items())


def test_a_speaker_is_found_by_any_words_of_her_name_that_are_hers_alone():
    work = open_work("la-dama-duende")
    assert work.find("ángela")["id"] == work.find("Doña Ángela")["id"] == "doña-ángela"
    with pytest.raises(InputError, match="character cannot be 'Doña'"):
        work.find("Doña")


def test_rosauras_last_speech_is_heard_as_the_reading_says(with_corpus):
    with_corpus("plays")
    faint = score_marks(excerpt("rosaura-three-times"))
    assert abs(faint.p_female[0] - 0.5) < 0.05
    assert faint.score.abs().max() < 0.15
    words, p_female = strongest("rosaura-is-left", 6)
    assert {words[word] for word in ("ofendida", "burlada", "loca", "muerta")} == {"female"}
    assert p_female > 0.75
    words, p_female = strongest("rosaura-as-woman-and-as-man", 7)
    assert (words["corona"], words["acero"], p_female < 0.3) == ("male", "male", True)
    offer = excerpt("rosaura-as-woman-and-as-man").text.lower()
    assert offer.count("mujer") == offer.count("varón") == 5
    assert strongest("segismundo-will-not-look", 3, speaker="rosaura")[1] > 0.75
    _, scene, _ = explained_scene(Study(), "linear", open_work("la-vida-es-sueno"), "rosaura")
    assert scene.token[scene.score.idxmax()] == "esposo"
