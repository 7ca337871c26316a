"""The first build, and getting the works. They come from a server of the test's own."""

import hashlib
import shutil
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from genderlens.core.locations import cache_path
from genderlens.server import edition
from genderlens.store.manifests import Item
from tests.server.serving import write_chapter

TALE = b"Ada bolted the gate."


@pytest.fixture
def library(tmp_path, monkeypatch):
    """A folder on loopback, from which the edition's one work is offered."""
    folder = tmp_path / "library"
    folder.mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{http.server_port}/tale.txt"
        checksum = f"sha256:{hashlib.sha256(TALE).hexdigest()}"
        tale = Item("novels", "tale", "tale.txt", url, checksum, len(TALE), "CC0")
        monkeypatch.setattr("genderlens.server.edition.edition_items", lambda: [tale])
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield folder
        http.shutdown()


def test_the_works_are_offered_and_got_and_the_book_is_built_with_them(start_server, library):
    server = start_server()
    visitor = server.visitor()
    quoting = (
        "from genderlens.core.locations import cache_path\n"
        'print(cache_path("works", "novels", "tale.txt").read_text())'
    )
    write_chapter(server.state.out.parent, "quoting", "Quoting", "times = 1", quoting)
    assert 'data-offer="works"' in visitor.get("/").text
    assert "that it lacks (1 of them" in visitor.get("/edition/").text

    visitor.post("/edition/get")
    assert visitor.wait_for("/edition/")["state"] == "failed"
    assert "the server answered 404" in visitor.get("/edition/").text
    assert "A tiny book" in visitor.get("/").text

    (library / "tale.txt").write_bytes(TALE)
    shutil.rmtree(server.state.builder.site)
    visitor.post("/edition/get")
    meanwhile = visitor.get("/notebooks/quoting.html")
    assert (meanwhile.status_code, "is being built" in meanwhile.text) == (503, True)
    assert visitor.wait_for("/edition/") == {"state": "done", "message": ""}
    assert TALE.decode() in visitor.get("/notebooks/quoting.html").text
    assert 'data-offer=""' in visitor.get("/book/index.html").text
    cache_path("works", "novels", "tale.txt").unlink()
    assert 'data-offer="works"' in visitor.get("/book/index.html").text


def test_missing_vectors_are_not_called_missing_works(start_server, library, monkeypatch):
    (tale,) = edition.edition_items()
    monkeypatch.setattr(edition, "edition_items", lambda: [replace(tale, collection="vectors")])
    visitor = start_server().visitor()
    assert 'data-offer="vectors"' in visitor.get("/").text
    assert "Only the full file of word vectors" in " ".join(visitor.get("/edition/").text.split())


def test_a_build_that_fails_says_why_without_a_path(start_server):
    server = start_server()
    visitor, book = server.visitor(), server.state.out.parent
    shutil.rmtree(server.state.builder.site)
    write_chapter(book, "broken", "Broken", "import os")
    visitor.post("/edition/build")
    visitor.wait_for("/edition/")
    page = visitor.get("/").text
    assert "broken.ipynb: its parameters cannot be read" in page
    assert str(book) not in page
