"""One play for a chapter, and one of its speakers as a study's classifiers hear them."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genderlens.core.errors import InputError, MissingResource, Unmeasurable, suggestion
from genderlens.plays import pipeline
from genderlens.plays.attribution import Explanation
from genderlens.plays.attribution.tokens import named_tokens
from genderlens.plays.passages.preparation import KEY
from genderlens.plays.reading.play import Play, character_table, scene_words
from genderlens.plays.settings import Settings
from genderlens.plays.study.comedias import (
    SAMPLE,
    catalogue,
    comedia_names,
    read_corpus_play,
    sample_path,
    stored_table,
)
from genderlens.plays.study.corpus import STORED, Study, labelled_scenes
from genderlens.plays.study.costumes import with_costumes
from genderlens.plays.study.explanations import explain_quietly, scene_passages
from genderlens.store.manifests import manifest

_NO_WEIGHTS = "Set classifier to transformer to train one that can."


@dataclass(frozen=True, repr=False)
class Work:
    """One play for a chapter, as :func:`open_work` returns it.

    Args:
        name: Its name in the corpus, or that of its file.
        title: Its title.
        speakers: The columns of ``character_table``.
        scenes: The ``words`` of each ``id`` in each ``scene``, with the scene's ``label``.
        source: Where the counts came from, in words.
        play: The text, or None if only the stored counts were at hand.
        is_in_corpus: Whether it is a play of CalDraCor.
        is_users: Whether it is a reader's own file.
    """

    name: str
    title: str
    speakers: pd.DataFrame
    scenes: pd.DataFrame  # the words of each speaker in each scene
    source: str
    play: Play | None = None
    is_in_corpus: bool = False
    is_users: bool = False

    def find(self, character: str) -> pd.Series:
        """Return one speaker's row of ``speakers``.

        Args:
            character: An id, a name, or words of a name that no one else has. If empty, the
                woman who says most, if there is one.

        Raises:
            InputError: If there is not exactly one such speaker.
        """
        table, wanted = self.speakers, character.strip().casefold()
        if table.empty:
            raise InputError(f"{self.title} does not say who speaks. Give each <sp> a who.")
        if not wanted:
            return pd.concat([table[table["gender"] == "female"], table]).iloc[0]
        ids, names = table["id"].str.casefold(), table["name"].str.casefold()
        has_words = [set(wanted.split()) <= set(name.split()) for name in names]
        for matches in (ids == wanted, names == wanted, has_words):
            if len(found := table[matches]) == 1:
                return found.iloc[0]
        raise InputError(
            f"character cannot be {character!r} in {self.title}.{suggestion(wanted, table['id'])} "
            f"The choices are: {', '.join(table['id'])}."
        )


def open_work(play: str, scenes: str = Settings.scenes) -> Work:
    """Return one play: read live if its text is at hand, and else from the stored counts.

    Args:
        play: A name in the :func:`catalogue`, the sample's name, or the path of a TEI file.
        scenes: ``"auto"``, or ``"directions"`` to cut at entrances and exits.

    Raises:
        InputError: If the file cannot be read.
        MissingResource: If the stored counts cannot answer, and the text is not in the cache.
    """
    if play not in manifest("plays"):
        is_users = play != SAMPLE
        read = pipeline.read(Path(play) if is_users else sample_path(), Settings(scenes=scenes))
        return _live(read, "your file" if is_users else "the sample", is_users=is_users)
    if manifest("plays")[play].is_cached or scenes != "auto" or play not in comedia_names():
        return _live(read_corpus_play(play, scenes), "its text in CalDraCor", is_in_corpus=True)
    speakers = stored_table("speakers", play=play).drop(columns=["work", "left_out", "part"])
    title, words = catalogue().loc[play, "title"], stored_table("scenes", play=play)
    return Work(play, title, speakers, words, "our stored counts of CalDraCor", is_in_corpus=True)


def _live(play: Play, source: str, **origin: bool) -> Work:
    speakers = character_table(play)
    return Work(play.name, play.title, speakers, scene_words(play), source, play, **origin)


def scene_by_scene(study: Study, classifier: str, work: Work, who: str) -> pd.DataFrame:
    """Return one speaker's scenes with their scores: the study's if it has them, or else new ones.

    Args:
        study: The :class:`Study`.
        classifier: ``"linear"``, ``"stored-transformer"`` or ``"transformer"``.
        work: From :func:`open_work`.
        who: A speaker's id.

    Returns:
        ``scene``, ``label``, ``name``, ``gender``, ``words``, ``p_female``, ``dressed_as`` and
        ``disguised``, among others.

    Raises:
        Unmeasurable: If the classifier was trained on the speaker, or cannot score new text.
        MissingResource: If the text is needed, and is not in the cache.
    """
    if work.is_in_corpus:
        known = labelled_scenes(study, classifier).query("play == @work.name and id == @who")
        if len(known):
            return known.reset_index(drop=True)
        if (study.characters[KEY] == [work.name, who]).all(axis=1).any():
            raise Unmeasurable("It was trained on this character, so its scores would mean little.")
    if classifier == STORED:
        raise Unmeasurable(f"Its stored results do not cover this character. {_NO_WEIGHTS}")
    scenes = _texts(study, work, who).merge(work.scenes[[*KEY, "scene", "label"]])
    chances = study.fitted(classifier, "scene").p_female(scenes["masked"])
    return with_costumes(scenes.assign(p_female=chances, name=work.find(who)["name"]))


def in_own_costumes(scenes: pd.DataFrame, spans: str) -> pd.DataFrame:
    """Return one speaker's scenes with a reader's own spans of disguise.

    Args:
        scenes: From :func:`scene_by_scene`.
        spans: Such as ``"1.1-1.9, 3.2-3.2"``. If empty, the book's spans stay.

    Raises:
        InputError: If a span cannot be read, or the speaker is in none of them.
    """
    if not spans:
        return scenes
    costume = "woman" if scenes["gender"].iloc[0] == "male" else "man"
    dressed = with_costumes(scenes, scenes[KEY].head(1).assign(dressed_as=costume, scenes=spans))
    if not dressed["disguised"].any():
        labels = ", ".join(scenes["label"])
        raise InputError(f"disguise cannot be {spans!r}: this character speaks only in {labels}.")
    return dressed


def was_trained_on(study: Study, work: Work, who: str) -> bool:
    """Return whether a model that scores a speaker afresh may have seen the part, with its label.

    Args:
        study: The :class:`Study`.
        work: From :func:`open_work`.
        who: A speaker's id.
    """
    if work.play is None:
        return False
    if work.is_in_corpus and not study.is_stored:
        return not study.characters.query(
            "play == @work.name and id == @who and part == 'training'"
        ).empty
    return who in study.stored_model.has_read(work.play)


def explained_scene(
    study: Study,
    classifier: str,
    work: Work,
    who: str,
    *,
    scene: int = 0,
    unit: str = "words",
    toward: str = "female",
    explainer: str = "captum",
) -> tuple[str, pd.DataFrame, pd.Series]:
    """Return one of a speaker's scenes, with how much each of its tokens moved a classifier.

    Args:
        study: The :class:`Study`.
        classifier: ``"linear"``, ``"stored-transformer"`` or ``"transformer"``.
        work: From :func:`open_work`.
        who: A speaker's id.
        scene: Which of the speaker's scenes, from 1; 0 takes the longest.
        unit: ``"words"``, or a transformer's ``"pieces"`` of words.
        toward: ``"female"`` or ``"male"``: the gender that a score above zero speaks for.
        explainer: ``"captum"`` or ``"transformers-interpret"``, for a transformer.

    Returns:
        The masked text; its ``named_tokens``; and its ``p_female``, ``change`` and ``gap``.

    Raises:
        InputError: If there is no such scene, or the play is not in Spanish.
        Unmeasurable: If the stored transformer did not explain this passage.
        MissingResource: If the text is not in the cache.
    """
    scenes = _texts(study, work, who)
    if not scene <= len(scenes) > 0:
        raise InputError(f"scene cannot be {scene}: {who} speaks in {len(scenes)} scenes.")
    row = scenes.iloc[scene - 1 if scene else scenes["words"].argmax()]
    if classifier == STORED:
        found = stored_table("transformer_passages", play=work.name, id=who, scene=row["scene"])
        if found.empty or work.is_users:
            raise Unmeasurable(f"Its stored results do not cover this passage. {_NO_WEIGHTS}")
        pieces = stored_table("transformer_pieces", passage=found["passage"][0])
        explanation = Explanation(pieces.assign(passage=0), found, "female").turned(toward)
    else:
        fitted = study.fitted(classifier)
        explanation = explain_quietly(fitted, [row["masked"]], toward=toward, explainer=explainer)
    tokens = named_tokens(explanation.pieces, [row["masked"]], unit)
    return row["masked"], tokens, explanation.passages.iloc[0]


def _texts(study: Study, work: Work, who: str) -> pd.DataFrame:
    if work.play is None:
        raise MissingResource(
            f"This needs the text of {work.title}. Run `genderlens data fetch plays`, "
            "or `genderlens data import DIR`."
        )
    if work.play.language != "es":
        raise InputError(
            f"{work.title} is not marked as Spanish, and these models know no other language. "
            "Train one on plays like it with `genderlens corpus plays DIR --out OUT`."
        )
    table = scene_passages(work.play, study.hidden)
    return table[table["id"] == who].reset_index(drop=True)
