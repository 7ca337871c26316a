"""The page of a run: what it says, where its links lead, and what becomes of earlier runs."""

import base64
import copy
import re
import shutil

import lxml.html
import nbformat
import pytest
from nbformat.v4 import new_output
from typer.testing import CliRunner

from genderlens.chapter.chapters import find_chapter, list_chapters
from genderlens.cli import app
from genderlens.core import GenderlensError
from genderlens.io.files import write_text
from genderlens.publish import defaults
from genderlens.publish.page import render_run
from genderlens.publish.runs import nearby
from genderlens.publish.site import executed_path, inputs_in_build
from genderlens.publish.website.edition import Edition, Setting
from genderlens.publish.website.essay import page_cells

AWKWARD = """<script>x()</script> "it's" </style> {{ a }}"""


def executed(chapter, **results):
    notebook = nbformat.read(chapter.path, as_version=4)
    record = {"genderlens": {"headline": results}}
    last = [cell for cell in notebook.cells if cell.cell_type == "code"][-1]
    last.outputs = [new_output("display_data", {"text/html": "<!-- -->"}, metadata=record)]
    return notebook


def page_of(changed, name="mine", **options):
    chapter = find_chapter(name)
    return lxml.html.fromstring(
        render_run(chapter, executed(chapter, Letters=18), changed, **options)
    )


def words(element):
    return " ".join(element.text_content().split())


def results_in(page):
    return [[cell.text for cell in row] for row in page.find_class("variant-note")[0].iter("tr")]


def dead_links(page):
    anchors = {f"#{anchor}" for anchor in page.xpath("//@id")}
    addresses = page.xpath("//@href | //@src")
    return [a for a in addresses if a not in anchors and not re.match("data:|https?://", a)]


def run(*arguments):
    result = CliRunner().invoke(app, ["run", "mine", *arguments], catch_exceptions=False)
    return result.stdout.splitlines()


def test_the_top_says_which_work_what_was_changed_and_what_the_default_gave(book):
    page = page_of({"novel": "jane-eyre", "who": AWKWARD}, default={"Letters": 8, "Gone": 0.25})
    top = words(page.find_class("variant-note")[0])
    assert top.startswith("This is a re-run. It is about Jane Eyre, in place of Emma")
    assert f"who = {AWKWARD!r} (default: 'Jo')" in top
    assert results_in(page) == [
        ["Result", "This run", "Default"],
        ["Letters", "18", "8"],
        ["Gone", "–", "0.250"],
    ]
    assert page.findtext(".//title") == "Mine (a re-run on Jane Eyre)"
    assert not any("x()" in script.text for script in page.iter("script"))


def test_a_default_that_is_not_known_is_said_to_be_so(book):
    page = page_of({"times": 3})
    assert results_in(page) == [["Result", "This run"], ["Letters", "18"]]
    assert "have no results here" in words(page.find_class("variant-note")[0])


def test_on_another_work_examples_are_labelled_and_the_close_reading_is_left_out(book):
    other, same = (
        words(page_of(c).find(".//article")) for c in ({"novel": "a/b.txt"}, {"times": 3})
    )
    assert re.search(r"A fixed example\..*choice of b\.txt\. Emma is a.*End of the fixed", other)
    assert "Box Hill" not in other
    assert "Box Hill" in same
    assert "A fixed example." not in same and "left out" not in same
    assert "whatever it says of a particular work is a fixed example" in same


def test_a_variant_edition_does_the_same(book):
    setting = Setting.of(chapter := find_chapter("mine"), {"novel": "dracula"})
    cells = page_cells(executed(chapter), setting, Edition([setting]))
    _, top, label, opening, end, *others = (cell.source for cell in cells)
    assert "Variant edition. It is about Dracula" in words(lxml.html.fromstring(top))
    assert "A fixed example" in label and "matchmaker" in opening and "End of the" in end
    assert "Box Hill" not in "".join(others)


def test_a_page_alone_holds_its_terms_sources_pictures_and_notebook(book):
    page = page_of({"times": 3})
    assert dead_links(page) == []
    [term], [cited] = page.find_class("std-term"), page.find_class("cited-work")
    notes = [words(page.get_element_by_id(e.getparent().get("href")[1:])) for e in (term, cited)]
    assert notes == ["agentThe one who acts. Compare patient.", "Laura Mulvey. On Looking. 1975."]
    assert [words(a) for a in page.xpath("//a[@href='#elsewhere']")] == ["the notes", "Glossary"]
    assert "Some notes" in words(page.get_element_by_id("elsewhere"))
    assert page.xpath("//article//a[@href='#the-end']") and page.xpath("//msup")
    download = base64.b64decode(page.xpath("//a[@download]/@href")[0].partition(",")[2])
    assert "times = 3" in [c.source[-9:] for c in nbformat.reads(download.decode(), 4).cells]
    [solution] = page.find_class("solution")
    assert (solution.tag, solution.get("open"), words(solution)) == (
        "details",
        None,
        "Solution A secret.",
    )


def test_only_the_books_own_pictures_are_taken_into_a_page(book):
    (book.parent / "private.png").write_bytes(b"private")
    notebook = executed(chapter := find_chapter("mine"))
    addresses = ["../_config.yml", "../../private.png"]
    notebook.cells[0].source += "".join(f"\n\n![a]({address})" for address in addresses)
    page = lxml.html.fromstring(render_run(chapter, notebook, {}))
    assert [address[:18] for address in page.xpath("//img/@src")] == [
        *addresses,
        "data:image/svg+xml",
    ]


def test_a_served_page_links_into_the_site_and_leaves_the_notebook_as_it_was(book):
    notebook = executed(chapter := find_chapter("mine"))
    before = copy.deepcopy(notebook)
    html = render_run(chapter, notebook, {}, site="/", links={"Compare": "/runs/?a=1&b=2"})
    pages = ("book/index", "book/notes", "book/glossary", "notebooks/mine", "search")
    expected = {"/runs/?a=1&b=2", *(f"/{name}.html" for name in pages)}
    assert set(dead_links(lxml.html.fromstring(html))) == expected
    assert notebook == before


@pytest.mark.parametrize("chapter", list_chapters(), ids=lambda chapter: chapter.name)
def test_no_chapter_has_a_dead_link_or_an_unread_directive(chapter):
    page = page_of({}, chapter.name)
    assert dead_links(page) == []
    assert page.find_class("std-term")
    assert not re.search(r"```|\{(exercise|solution|term)", words(page.find(".//article")))
    assert len(page.xpath("//@id")) == len(set(page.xpath("//@id")))


def test_a_page_links_to_the_site_beside_it_until_it_is_moved(book, browser, tmp_path):
    built, chapter = book / "_build", find_chapter("mine")
    assert nearby(built / "run", built) is None
    for name in ("index", "book/notes"):
        write_text(built / "html" / f"{name}.html", f"<title>{name}</title>")
    path = built / "run" / "mine.html"
    write_text(path, render_run(chapter, executed(chapter), {}, site=nearby(path.parent, built)))
    tab = browser.new_page()
    tab.goto(path.as_uri())
    tab.get_by_role("link", name="the notes").click()
    tab.wait_for_url((built / "html" / "book" / "notes.html").as_uri())
    moved = shutil.copy(path, tmp_path / "moved.html")
    tab.goto(moved.as_uri())
    assert dead_links(lxml.html.fromstring(tab.content())) == []


def test_runs_are_kept_and_the_default_is_run_once_and_first(book):
    out = book / "_build" / "run"
    assert run("-p", "times", "3") == [str(out / "mine.ipynb"), str(out / "mine.html")]
    first = [(out / name).read_bytes() for name in ("mine.html", "mine.ipynb")]
    (book / "p.yml").write_text("mine:\n  times: 9\n  novel: dracula\n")
    run("--params", "p.yml", "-p", "times", "5")
    assert (book / "ran.txt").read_text().splitlines() == ["emma 2", "emma 3", "dracula 5"]
    newest = lxml.html.parse(out / "mine.html").getroot()
    assert results_in(newest)[1] == ["Letters", "35", "8"]
    assert [path.read_bytes() for path in sorted(out.glob("mine.*.*"))] == first
    before = {path: path.read_bytes() for path in out.iterdir()}
    (book / "ran.txt").unlink()
    (book / "ran.txt").mkdir()
    with pytest.raises(GenderlensError, match="IsADirectoryError"):
        run("-p", "times", "4")
    assert {path: path.read_bytes() for path in out.iterdir()} == before


def test_the_built_books_results_serve_only_while_they_are_fresh(book):
    chapter, built = find_chapter("mine"), book / "_build"
    own_data = defaults.data_fingerprint(leaving_out=built)

    def build(changed):
        notebook = executed(chapter, Letters=8)
        notebook.metadata.genderlens = {"inputs": inputs_in_build(chapter, changed, own_data)}
        write_text(executed_path(built, chapter), nbformat.writes(notebook))

    build({"times": 3})
    assert defaults.recorded(chapter, built) is None
    build({})
    assert defaults.recorded(chapter, built) == {"Letters": 8}
    chapter.path.write_text(chapter.path.read_text().replace("* times", "+ times"))
    assert defaults.recorded(chapter, built) is None


def test_a_published_chapters_default_runs_in_another_process(book, monkeypatch):
    monkeypatch.setattr(defaults, "original_root", lambda: book)
    monkeypatch.setattr(defaults, "execute", None)  # so that this process cannot run it
    chapter = find_chapter("mine")
    with defaults.meanwhile(chapter, book / "_build") as wait:
        assert wait() == {"Letters": 8}
    assert defaults.recorded(chapter, book / "_build") == {"Letters": 8}
