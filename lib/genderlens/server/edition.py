"""The offer to get the public-domain works, and the page for a book that is not yet built."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from genderlens.server.context import current_server
from genderlens.store.manifests import Item, edition_items

blueprint = Blueprint("edition", __name__, url_prefix="/edition")


@blueprint.get("/")
def show() -> ResponseReturnValue:
    if request.accept_mimetypes.best == "application/json":
        return _status()
    wanted = wanted_works()
    return render_template("edition.html", status=_status(), wanted=wanted, offer=offer(wanted))


@blueprint.post("/get")
def get_works() -> ResponseReturnValue:
    current_server().builder.start(wanted_works())
    return redirect("/edition/", 303)


@blueprint.post("/build")
def build() -> ResponseReturnValue:
    builder = current_server().builder
    builder.start()
    return redirect("/edition/" if builder.has_site else "/", 303)


def unbuilt() -> ResponseReturnValue:
    return render_template("building.html", status=_status()), 503, {"Retry-After": "5"}


def wanted_works() -> list[Item]:
    return [item for item in edition_items() if item.url and not item.is_cached]


def offer(wanted: list[Item]) -> str:
    """What the server lacks: ``"works"``, only the word ``"vectors"``, or nothing."""
    lacking = {item.collection for item in wanted}
    return "works" if lacking - {"vectors"} else "vectors" if lacking else ""


def _status() -> dict[str, object]:
    builder = current_server().builder
    if now := builder.progress:
        return {"state": "running", "message": f"{now.note}.", "done": now.done, "total": now.total}
    return {"state": "failed" if builder.error else "done", "message": builder.error}
