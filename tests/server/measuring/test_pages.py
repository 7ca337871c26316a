"""From the form to the report, through a running server."""

from urllib.parse import urljoin

import pytest

from tests.server.measuring.works import CAST, EITHER, FILM, PLAY, STORY, Page, zipped

SHARE = "female_share_of_words"
GARBANZO = {"gender:garbanzo": "female"}


def test_a_work_is_corrected_undone_kept_over_a_restart_and_deleted(start_server):
    server = start_server()
    owner = server.visitor()
    first = Page.sent(owner, "comedia.xml", PLAY)
    second = first.post("correct/genders", GARBANZO)
    assert second.score(SHARE) == pytest.approx([132 / 239, 176 / 239])
    assert "Garbanzo is female, not male" in second.get("report.html").text
    assert "<code>--" not in second.get("report.html").text
    table = owner.get(f"{second.url}corrections.csv").content
    refused = second.post("correct/merge", {"other": "elvira", "person": "elvira"})
    assert "two different" in refused.tree.get_element_by_id("merge").text_content()
    (link,) = refused.tree.xpath("//a[.='Read the report']/@href")
    assert owner.get(urljoin(refused.url, link)).ok
    failed = second.post("correct/table", table=("mine.csv", b"name,gender\nElvira,blue"))
    assert "'blue' is not a gender" in failed.tree.get_element_by_id("table").text_content()
    assert failed.score(SHARE) == second.score(SHARE)
    assert first.post("undo").status == 409  # a page that is out of date
    assert second.post("undo").score(SHARE) == first.score(SHARE)
    again = first.post("correct/table", table=("mine.csv", table))
    assert again.score(SHARE) == second.score(SHARE)

    other = server.visitor()
    assert "comedia" not in other.get("/measure/").text
    for address in ("", "report.html", "corrections.csv", "../"):
        assert other.get(first.url + address).status_code == 404
    for action in ("undo", "correct/genders", "read", "../delete"):
        assert other.post(first.url + action).status_code == 404

    server.stop()
    server = start_server(port=int(server.url.rpartition(":")[2]))
    assert first.get().score(SHARE) == second.score(SHARE)
    assert "comedia" not in first.post("../delete").text
    assert [path for path in server.state.folder.glob("visitors/**/*") if path.is_file()] == []


def test_a_mixed_zip_gives_each_work_its_report_and_explains_the_rest(server):
    files = {"a.xml": PLAY, "b c/Light.srt": FILM, "b c/cast.csv": CAST, "either.txt": EITHER}
    others = {"x y/scan.pdf": b"%PDF-1.4", "<b>.png": b"\x89PNG", "__MACOSX/._a.xml": b"\0"}
    page = Page.sent(server.visitor(), "My shelf.zip", zipped(files | others))
    assert "Gender Degree Ratio: 2.00" in page.text
    assert "Methods" in page.get("1/report.html").text
    assert "Not measured. My shelf/x y/scan.pdf: " in page.text
    assert "My shelf/<b>.png: This is not a kind of file" in page.text
    assert "MACOSX" not in page.text and "more than one way" in page.text
    for shown in (page, page.get("2/"), page.get("2/report.html"), page.get("4/")):
        assert str(server.state.folder) not in shown.source

    asked = page.get("3/")
    assert "What is it?" in asked.text
    assert asked.post("read", {"medium": "os"}).status == 400
    assert "was read as a screenplay" in asked.post("read", {"medium": "film"}).text


def test_a_film_whose_cast_list_is_refused_can_do_without(server):
    page = Page.sent(server.visitor(), "a.srt", FILM, cast=("a.srt", b"neither,columns\n1,2\n"))
    assert "(2) a.srt" in page.tree.find_class("error")[0].text
    assert "No cast list was given" in page.post("read", {"medium": "film", "without_cast": 1}).text


def test_names_stay_text_in_pages_and_spreadsheets(server):
    odd = PLAY.read_bytes().replace(b">Garbanzo<", b">=1+1 &lt;u&gt;{{ 7*7 }}&quot;<")
    page = Page.sent(server.visitor(), "../<u>gutenberg:1.xml", odd)
    page = page.post("correct/genders", GARBANZO)
    assert '=1+1 <u>{{ 7*7 }}" is female.' in page.text
    assert not page.tree.xpath("//u") and not page.get("report.html").tree.xpath("//u")
    assert "\"'=1+1 <u>" in page.visitor.get(f"{page.url}corrections.csv").text


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", b"", "a.txt is empty"),
        ("a.srt", b"Nothing timed.", "a.srt: "),
        ("a.zip", b"PK\x03\x04", "a.zip: this zip is damaged"),
        ("a.zip", zipped({"../a.txt": STORY}), "outside itself"),
    ],
    ids=["empty", "no cues", "broken zip", "way out"],
)
def test_a_bad_file_is_explained(server, name, content, words):
    page = Page.sent(server.visitor(), name, content)
    assert words in page.text
    assert str(server.state.folder) not in page.source
