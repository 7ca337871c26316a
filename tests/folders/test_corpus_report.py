"""The reports, made by their notebooks through papermill."""

import re

import nbformat
import pytest
from lxml import html

from genderlens.chapter import display
from genderlens.core import GenderlensError
from genderlens.core.locations import book_root, data_path
from genderlens.publish import corpus_report

TITLE = "<script>alert(1)</script> {x} `y` $z$ [a](b)"


def read_report(results):
    page = html.parse(results.folder / "report.html").getroot()
    assert not page.xpath("//script | //a | //img[not(starts-with(@src, 'data:'))]")
    assert not page.xpath("//link[not(@rel='icon' and starts-with(@href, 'data:'))]")
    text = page.body.text_content()
    assert not re.search(r"\b(nan|None)\b", text)
    assert text.strip().endswith(results.methods[-40:])
    return text


@pytest.mark.slow
def test_a_report_on_a_series_keeps_names_as_text_and_lists_what_was_skipped(films, run):
    (films / "<b>*bad*.srt").write_text("no cue")
    (films / "one.csv").write_text("character,gender\nAda,f\nBen,m\nCarl <img src=x>,m\n")
    (films / "metadata.csv").write_text(
        f"file,title,series,season\none,{TITLE},{TITLE},1\ntwo,Two,{TITLE},2\n"
    )
    results = run("films", films, group="title", report=True)
    text = read_report(results)
    assert f"The network of {TITLE}, season 1" in text
    assert f"<b>*bad*.srt{results.skipped['<b>*bad*.srt']}" in text
    assert "The Bechdel model has only seen films" in text
    notebook = nbformat.read(results.folder / "report.ipynb", 4)
    assert notebook.metadata.papermill.parameters == {"results": "."}
    assert not any("alert" in cell.source for cell in notebook.cells)


@pytest.mark.slow
def test_a_report_on_one_play_says_what_one_play_cannot_give(run):
    text = read_report(run("plays", data_path("samples", "plays"), report=True))
    assert "The model is saved, but it could not be tested" in text
    assert "No groups were asked for" in text


def test_the_tables_survive_a_report_that_fails(films, run, monkeypatch, tmp_path):
    def fail(*arguments, **options):
        raise GenderlensError("The kernel died.")

    monkeypatch.setattr(corpus_report, "execute_notebook", fail)
    with pytest.raises(GenderlensError, match="the tables are here, but no report"):
        run("films", films, report=True)
    assert (tmp_path / "out" / "works.csv").exists()


def run_in_place(results, monkeypatch):
    """Run a report's cells in this process, which is quicker, and return what they show."""
    shown = []
    monkeypatch.setattr(display, "_display", lambda bundle: shown.append(bundle))
    monkeypatch.chdir(results.folder)
    name = f"report-on-{results.provenance['medium']}.ipynb"
    namespace = {}
    for cell in nbformat.read(book_root() / "notebooks" / "beyond" / name, 4).cells:
        exec(cell.source if cell.cell_type == "code" else "", namespace)
    sentences = " ".join(bundle["text/plain"] for bundle in shown if "text/markdown" in bundle)
    assert not re.search(r"\b(nan|None)\b", sentences)
    return sentences


@pytest.mark.parametrize(
    ("medium", "name", "content", "said"),
    [
        (
            "novels",
            "a.txt",
            "It rained all day, and the river rose.",
            "needs at least one female agent",
        ),
        (
            "films",
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\nHello.\n",
            "The network has no edges",
        ),
        (
            "plays",
            "a.xml",
            "<TEI><text><body><sp who='#a'><p>Hola</p></sp></body></text></TEI>",
            "No model was trained",
        ),
    ],
    ids=["novel", "film", "play"],
)
def test_a_report_on_one_work_with_nobody_in_it_gives_reasons(
    run, tmp_path, monkeypatch, medium, name, content, said
):
    (tmp_path / "works" / "sub").mkdir(parents=True)
    (tmp_path / "works" / "sub" / name).write_text(content)
    sentences = run_in_place(run(medium, tmp_path / "works", group="folder", audit=3), monkeypatch)
    assert said in sentences
    assert "fewer than two groups" in sentences


@pytest.mark.slow
def test_a_report_on_many_films_names_the_group_that_is_higher(
    run, write_film, tmp_path, monkeypatch
):
    for number in range(26):
        names = "Ada Dora Ben " if number % 2 else "Ada Ben Carl "
        write_film(
            tmp_path / "f" / ("odd" if number % 2 else "even") / f"{number}.srt",
            names * (3 + number),
        )
    sentences = run_in_place(run("films", tmp_path / "f", group="folder"), monkeypatch)
    assert "On gender degree ratio, “even” is lower than “odd” (p < 0.001" in sentences
