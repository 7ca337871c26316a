"""Every figure in the README's prose, worked out from the stored results."""

import re
from pathlib import Path

import pytest

from genderlens import novels, stats
from genderlens.compare.replication.ledger import published_claims
from genderlens.films import study as films
from genderlens.films.study.catalogue import catalogue, choose_films
from genderlens.plays import score, study as plays
from genderlens.plays.passages.splits import is_among
from genderlens.plays.study import disguises, score_tables
from genderlens.plays.study.costumes import cross_dressers

README = Path(__file__).parents[1] / "README.md"
PRINTED = published_claims().query("key != ''").set_index(["paper", "key"]).printed
# Code, addresses, and digits that are part of a name or a date.
NOT_FIGURES = re.compile(
    r"```.*?```|`[^`]*`|\]\([^)]*\)|[( ]20\d\d\)|F1|Python 3\.\d+|BY-SA 4\.0",
    re.DOTALL,
)


def unknown_figures(text, phrases):
    """The numbers in some prose that are in none of the phrases."""
    prose = " ".join(text.replace("−", "-").split())
    for phrase in phrases:
        prose = prose.replace(phrase, "")
    return re.findall(r"\d[\d,.]*", NOT_FIGURES.sub("", prose))


def part_one():
    scored = novels.with_agency(novels.catalogue())
    agency = stats.mean_against_zero(scored.agency_bias)
    looks = novels.with_gap(scored, novels.appearance_words("empath"))
    gap = stats.clustered_mean(looks.appearance_gap, clusters=looks.author)
    third = scored[scored.narrator == "3p"].agency_bias
    return [
        f"in {len(scored)} novels",
        f"{agency.value:+.3f} (95% interval {agency.low:+.3f} to {agency.high:+.3f})",
        f"published +{PRINTED['novels', 'agency_bias: all novels']}",
        f"In the {len(third)} third-person novels it is {third.mean():z.3f}",
        f"{looks.female_rate.mean():.1f} of each thousand near women",
        f"and {looks.male_rate.mean():.1f} near men",
        f"a gap of {gap.value:+.1f} ({gap.low:+.1f} to {gap.high:+.1f})",
    ]


def part_two():
    corpus = films.load_corpus(choose_films())
    networks = films.film_networks(corpus)
    genders = [gender for network in networks.values() for gender in network.genders]
    women, men = genders.count("female"), genders.count("male")
    bechdel = films.bechdel
    papers, own = bechdel.paper_feature_table(networks), bechdel.our_feature_table(corpus, networks)
    passed = bechdel.ratings(corpus, networks)

    def on_newest(features):
        newest = bechdel.predict_newest(bechdel.forest(), features, passed, corpus.films.year)
        return stats.auc(passed[newest.index], newest).value

    return [
        f"Women are {women / (women + men):.1%} of the characters in {len(catalogue()):,} films",
        f"the published {PRINTED['films', 'women']}",
        f"an AUC of {on_newest(papers):.3f} (published: {PRINTED['films', 'auc']})",
        f"the cast list scores {on_newest(own.filter(like='cast_')):.3f}",
    ]


def part_three():
    study = plays.Study()
    linear = score(study.tested("linear", "character"))["f1"].value
    large = score_tables.lesson_table().set_index("lesson")
    wholes = score_tables.by_character(study.unseen("linear", "character"))
    scenes = plays.labelled_scenes(study, "linear")
    tests = disguises.all_tests(wholes, scenes)
    five = scenes[is_among(scenes, cross_dressers(in_paper=True))]
    longer = disguises.scene_test(five.query("words >= 50"))
    gap, costume = tests[tests.in_paper].itertuples()
    holds = gap.high < 0 and costume.low > 0.5 and max(gap.p, costume.p) < 0.05
    return [
        f"Calderón's {study.characters.play.nunique()} comedias",
        f"a macro-F1 of {linear:.2f} on plays",
        "transformer scores {f1:.2f} ({low:.2f} to {high:.2f})".format(**large.loc["whole parts"]),
        f"as in the paper, it scores {large.f1['openings']:.2f}",
        f"with BETO: {PRINTED['plays', 'character']}",
        f"{'Both' if holds else 'Not both'} of the paper's hypotheses on disguise hold",
        f"scenes is {'clear' if longer.p < 0.05 else 'unclear'} once short scenes are left out",
    ]


@pytest.fixture(scope="module")
def phrases():
    return [*part_one(), *part_two(), *part_three()]


def test_the_readme_says_what_was_measured(phrases):
    text = " ".join(README.read_text(encoding="utf-8").replace("−", "-").split())
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_the_readme_has_no_figure_that_is_not_checked(phrases):
    assert unknown_figures(README.read_text(encoding="utf-8"), phrases) == []


def test_a_new_figure_would_be_noticed():
    text = "Luo (2024) has an F1 of\n0.87 in `run 2`, and 12 [more](page-3.md)."
    assert unknown_figures(text, ["an F1 of 0.87"]) == ["12"]
