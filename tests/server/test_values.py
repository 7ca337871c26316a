"""What a form may name. These are refused before any run starts."""

import pytest

from genderlens.chapter.chapters import list_chapters
from tests.server.serving import list_in_contents, write_chapter

NOVEL, FILM = "novels/who-acts", "films/a-better-test"
PLAY, FOLDER, OWN = "plays/rosauras-three-costumes", "beyond/your-own-corpus", "mine/notes"


@pytest.fixture(scope="module", autouse=True)
def _chapters(book):
    list_in_contents(book, NOVEL, FILM, PLAY, FOLDER)
    declared = 'word = "sea"\nwords = ["a"]\ntimes = 1\ntable = "marks.csv"\nmodel = "small"'
    write_chapter(book, OWN, "Notes", declared)
    for name in ("marks.csv", "answers.txt", "answers"):
        (book / name).write_text("name,gender\nAda,female\n")


def errors(visitor, chapter, files=None, **values):
    answer = visitor.post_form(chapter, files, **values)
    assert answer.status_code == 422, answer.text
    return answer.json()["errors"]


def test_each_bad_value_is_explained_under_its_own_name(server):
    found = errors(server.visitor(), NOVEL, alpha=2, min_mentions="x", novel="Jane Eire", seed=1)
    assert found.keys() == {"alpha", "min_mentions", "novel"}
    assert "above 0 and below 1" in found["alpha"]
    assert "Did you mean 'Jane Eyre'?" in found["novel"]


def test_values_that_will_not_do_together_are_refused(server):
    assert (
        "later than"
        in errors(server.visitor(), FILM, first_year=1990, last_year=1950)["first_year"]
    )


@pytest.mark.parametrize(
    ("chapter", "name"),
    [
        *((NOVEL, name) for name in ("novel", "characters", "roles_archive", "coref_archive")),
        *((FILM, name) for name in ("film", "cast", "film_list")),
        *((PLAY, name) for name in ("play", "model")),
        (FOLDER, "folder"),
        *((OWN, name) for name in ("word", "words", "table", "model")),
    ],
)
def test_no_parameter_names_a_file_of_the_servers_or_an_address(server, book, chapter, name):
    visitor = server.visitor()
    for value in (book / "answers.txt", book, "answers.txt", "answers", "../x", "~", server.url):
        assert name in errors(visitor, chapter, **{name: value})


@pytest.mark.parametrize(
    ("chapter", "name", "value"),
    [
        (NOVEL, "roles", "allennlp"),
        (NOVEL, "coref", "AllenNLP"),
        (PLAY, "classifier", "transformer"),
    ],
)
def test_no_choice_fetches_a_model(server, chapter, name, value):
    assert "from a browser" in errors(server.visitor(), chapter, **{name: value})[name]


def test_a_refusal_does_not_tell_whether_a_file_exists(server):
    there, absent = (
        errors(server.visitor(), NOVEL, novel=n) for n in ("answers.txt", "answerz.txt")
    )
    assert there["novel"].replace("answers", "answerz") == absent["novel"]


def test_a_novel_is_not_downloaded(server, monkeypatch):
    monkeypatch.setattr("genderlens.chapter.parts.novels.local_path", pytest.fail)
    assert "from the list" in errors(server.visitor(), NOVEL, novel="gutenberg:158")["novel"]


@pytest.mark.parametrize("value", ['"; print(1); "', "print(1)", "a\nb", "--help", "a" * 501])
def test_a_parameter_of_no_known_kind_takes_only_words(server, value):
    assert "word" in errors(server.visitor(), OWN, word=value)


def test_only_a_listed_chapter_and_its_own_parameters_can_be_asked_for(server, book):
    visitor = server.visitor()
    (book / "notebooks/draft.ipynb").write_bytes(list_chapters()[-1].path.read_bytes())
    assert visitor.post_form("draft").status_code == 404
    assert "no parameter 'print(1);x'" in errors(visitor, OWN, **{"print(1);x": 1})[""]


def test_a_faulty_upload_is_explained_by_its_own_name(server, book):
    sent = {"upload:characters": ("my cast.csv", "name,gender\nAda,blue\n")}
    message = errors(server.visitor(), NOVEL, sent)["characters"]
    assert message.startswith("my cast.csv")
    assert book.name not in message


@pytest.mark.parametrize(
    ("chapter", "name", "content", "words"),
    [
        (NOVEL, "novel", "", "is empty"),
        (NOVEL, "roles_archive", "weights", "takes no file"),
        (FOLDER, "folder", "Ada ran.", "not a zip"),
    ],
)
def test_uploads_that_will_not_do(server, chapter, name, content, words):
    sent = {f"upload:{name}": ("mine.txt", content)}
    assert words in errors(server.visitor(), chapter, sent)[name]
