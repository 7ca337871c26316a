import json
import re
import sys
import tempfile

import nbformat
import psutil
import pytest

from genderlens.chapter.chapters import list_chapters
from genderlens.chapter.records import headlines
from genderlens.core.locations import data_path
from genderlens.publish.parameter_files import read_parameter_file
from genderlens.server.runs.execution import for_the_form
from tests.server.measuring.works import STORY, zipped
from tests.server.serving import (
    COUNTING,
    eventually,
    is_gone,
    list_in_contents,
    write_counting_chapter,
)

DIARY = {"upload:novel": ("../diary.txt", "<script>Ada</script>")}
FILES = ("", "notebook.ipynb", "page.html", "parameters.yml")


@pytest.fixture(scope="module", autouse=True)
def _chapter(book):
    write_counting_chapter(book)


@pytest.fixture(scope="module")
def ada(server):
    return server.visitor()


@pytest.fixture(scope="module")
def plain(ada):
    return ada.run(COUNTING, times=7)


@pytest.fixture(scope="module")
def private(ada):
    return ada.run(COUNTING, DIARY, times=2)


def notebook_of(visitor, run):
    return nbformat.reads(visitor.get(f"{run}notebook.ipynb").text, as_version=4)


def cells_of(html):
    rows = re.findall(r"<tr.*?</tr>", html, re.S)
    return [[c.strip() for c in re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", r, re.S)] for r in rows]


def test_a_run_is_papermill_on_the_notebook_and_its_page_has_the_defaults_results(ada, plain):
    notebook = notebook_of(ada, plain)
    assert notebook.metadata.papermill.parameters == {"times": 7}
    assert headlines(notebook) == {"Letters": 42, "Per cent": 14}
    for name in ("", "page.html"):
        (row,) = (row for row in cells_of(ada.get(plain + name).text) if row[0] == "Letters")
        assert {"42", "6"} <= set(row)


def test_the_notebook_that_a_runs_page_offers_is_the_executed_one(ada, plain):
    links = re.findall(r'href="([^"]*)"[^>]*>Download the notebook', ada.get(plain).text)
    assert links == [f"{plain}notebook.ipynb"]


def test_the_parameter_file_is_one_that_build_reads(ada, plain, tmp_path):
    answer = ada.get(f"{plain}parameters.yml")
    assert answer.headers["Content-Disposition"].startswith("attachment; filename=counting-")
    (tmp_path / "p.yml").write_bytes(answer.content)
    assert read_parameter_file(tmp_path / "p.yml", list_chapters()) == {COUNTING: {"times": "7"}}


def test_an_upload_is_read_and_stays_text(ada, private):
    notebook = notebook_of(ada, private)
    assert notebook.metadata.papermill.parameters == {"novel": "diary.txt", "times": 2}
    assert headlines(notebook)["Letters"] == 40
    page = ada.get(private).text
    assert "&lt;script&gt;Ada" in page
    assert "<script>Ada" not in page


@pytest.mark.parametrize("name", FILES)
def test_no_path_of_the_servers_is_shown(ada, private, book, name):
    text = ada.get(private + name).text
    assert "diary.txt" in text
    for place in (str(book), sys.base_prefix, f"{tempfile.gettempdir()}/genderlens-", "uploaded-"):
        assert place not in text


def test_another_visitor_sees_nothing_of_an_upload(server, plain, private):
    bea = server.visitor()
    assert [bea.get(private + name).status_code for name in FILES] == [404] * 4
    both = {"run": [run.split("/")[2] for run in (plain, private)]}
    assert bea.get("/runs/compare", params=both).status_code == 404
    assert "diary" not in bea.get("/runs/").text
    assert bea.post_form(COUNTING, novel="diary.txt").status_code == 422


def test_a_run_from_no_upload_can_be_shared_but_is_its_owners_to_delete(server, plain):
    bea = server.visitor()
    assert bea.get(plain).ok
    assert bea.post(f"{plain}delete").status_code == 403
    assert plain not in bea.get("/runs/").text
    assert server.stranger().get(plain).status_code == 403


def test_two_runs_are_compared(ada, plain, private):
    both = {"run": [run.split("/")[2] for run in (plain, private)]}
    rows = {row[0]: set(row[1:]) for row in cells_of(ada.get("/runs/compare", params=both).text)}
    assert rows["times"] == {"7", "2"}
    assert rows["Letters"] >= {"42", "40"}
    assert "pause" not in rows
    assert "You ticked 1" in ada.get("/runs/compare", params={"run": both["run"][0]}).text


def test_an_upload_can_be_named_again_until_it_is_deleted(server):
    bea = server.visitor()
    assert bea.post_form(COUNTING, DIARY, times="many").status_code == 422
    run = bea.run(COUNTING, novel="diary.txt")
    assert headlines(notebook_of(bea, run))["Letters"] == 20
    for address in re.findall(r'action="([^"]*delete)"', bea.get("/runs/").text):
        bea.post(address)
    assert bea.get(run).status_code == 404
    assert bea.post_form(COUNTING, novel="diary.txt").status_code == 422


@pytest.mark.parametrize("name", ["colorsys.py", "_genderlens.yml", "sample"])
def test_an_uploads_name_gives_it_no_power(ada, name):
    run = ada.run(COUNTING, {"upload:novel": (name, "raise SystemExit")})
    assert headlines(notebook_of(ada, run))["Letters"] == len("raise SystemExit")


def test_a_listed_work_is_never_a_file_that_has_its_name(ada, book):
    (book / "emma").write_text("The teacher's own notes")
    assert headlines(notebook_of(ada, ada.run(COUNTING, novel="Emma")))["Letters"] == len("emma")


def test_progress_is_by_cell_and_cancelling_stops_the_kernel(server):
    bea, cy = server.visitor(), server.visitor()
    job = bea.post_form(COUNTING, pause=600).json()["job"]
    news = bea.wait_for(job, lambda news: "waits" in news["message"])
    said = re.fullmatch(
        r"Running cell 4 of 6. Process (\d+) waits: about 10 minutes.", news["message"]
    )
    assert (news["done"], news["total"]) == (3, 6)
    kernel = psutil.Process(int(said[1]))
    behind = cy.post_form(COUNTING).json()["job"]
    assert "you are number 1 in the queue" in cy.get(behind).text
    assert cy.post(f"{job}/cancel").status_code == cy.get(job).status_code == 404
    bea.post(f"{job}/cancel")
    assert bea.wait_for(job)["state"] == "cancelled"
    eventually(lambda: is_gone(kernel))
    assert cy.wait_for(behind)["state"] == "done"
    assert "You have none yet" in bea.get("/runs/").text


def test_a_kernel_that_is_killed_ends_its_run(ada):
    job = ada.post_form(COUNTING, pause=600).json()["job"]
    said = ada.wait_for(job, lambda news: "waits" in news["message"])["message"]
    psutil.Process(int(re.search(r"Process (\d+)", said)[1])).kill()
    assert "lack of memory" in ada.wait_for(job)["message"]


def test_a_cell_that_fails_is_reported(ada):
    news = ada.wait_for(ada.post_form(COUNTING, times=0).json()["job"])
    assert news["state"] == "failed"
    assert "ZeroDivisionError" in news["message"]


@pytest.mark.parametrize(("work", "is_offered"), [("emma", True), ("shakespeare", False)])
def test_an_error_points_to_the_offer_only_of_works_that_it_gets(work, is_offered):
    assert (
        "Without a terminal" in for_the_form(f"Run `genderlens data fetch {work}`.")
    ) == is_offered


def test_a_zip_with_no_metadata_is_told_how_to_do_without_groups(ada, book):
    list_in_contents(book, "beyond/your-own-corpus")
    shelf = {"upload:folder": ("shelf.zip", zipped({"a.txt": STORY}))}
    news = ada.wait_for(ada.post_form("beyond/your-own-corpus", shelf).json()["job"])
    assert re.fullmatch("group: there is no column .* leave this field empty.", news["message"])


@pytest.mark.slow
def test_a_screenplay_among_the_novels_of_a_zip_is_pointed_out(start_server):
    ada = (server := start_server()).visitor()
    list_in_contents(server.state.out.parent, "beyond/your-own-corpus")
    script = data_path("samples", "films", "the-town-clock.txt").read_bytes()
    shelf = {"upload:folder": ("shelf.zip", zipped({"a.txt": STORY, "b.txt": script}))}
    news = ada.wait_for(ada.post_form("beyond/your-own-corpus", shelf, group="").json()["job"])
    assert "looks like a screenplay" in ada.get(news["result"]).text


def test_a_restart_loses_no_run_and_signs_nobody_out(start_server):
    first = start_server(token=None)
    write_counting_chapter(first.state.out.parent)
    visitor = first.visitor()
    run = visitor.run(COUNTING, DIARY)
    before = [visitor.get(run + name).content for name in FILES]
    first.stop()

    second = start_server(token=None)
    visitor.url = second.url
    assert second.state.token == first.state.token
    assert [visitor.get(run + name).content for name in FILES] == before
    assert run in visitor.get("/runs/").text
    second.stop()

    third = start_server(token="another")
    visitor.url = third.url
    assert visitor.get(run).status_code == 403
    assert visitor.get(f"{run}?token=another").ok

    (record,) = third.state.folder.rglob("run.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format_version": 2}))
    assert "other than version 1" in visitor.get(run).text
    assert run not in visitor.get("/runs/").text


@pytest.mark.parametrize(
    ("limits", "code", "words"),
    [
        ({"upload_mb": 0.5}, 413, "upload limit of 0.5 MB"),
        ({"visitor_mb": 1.5}, 507, "limit of 1.5 MB for one reader"),
        ({"disk_mb": 1.5}, 507, "server's limit of 1.5 MB"),
        ({"spare_mb": 1e12}, 507, "nearly full"),
    ],
)
def test_an_upload_past_a_limit_is_refused_and_not_kept(start_server, limits, code, words):
    server = start_server(**limits)
    write_counting_chapter(server.state.out.parent)
    answer = server.visitor().post_form(COUNTING, {"upload:novel": ("long.txt", "a" * 2_000_000)})
    assert answer.status_code == code
    assert words in answer.json()["errors"][""]
    assert not list(server.state.folder.rglob("*.txt"))
