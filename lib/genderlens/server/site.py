"""The built site, at its own paths, with the script that lets its forms run."""

from pathlib import Path

from flask import (
    Blueprint,
    Response,
    abort,
    redirect,
    request,
    send_from_directory,
)
from flask.typing import ResponseReturnValue
from werkzeug.security import safe_join

from genderlens.core.locations import original_root
from genderlens.server.context import current_server
from genderlens.server.edition import offer, unbuilt, wanted_works

blueprint = Blueprint("site", __name__)

_ADDED = (
    '<link rel="stylesheet" href="/_server/served.css"><script id="genderlens-server" '
    'type="module" src="/_server/serve.js" data-upload-mb="{:g}" data-offer="{}"></script></body>'
)
_FRONT_PAGES = ("index.html", "book/index.html")  # the first may only lead to the second
_NO_PAGE = "The book has no page at this address."


@blueprint.get("/")
@blueprint.get("/<path:name>")
def page(name: str = "") -> ResponseReturnValue:
    builder = current_server().builder
    if not builder.has_site:
        return unbuilt()
    name += "index.html" if request.path.endswith("/") else ""
    found = safe_join(str(builder.site), name)
    if not found or any(part.startswith(".") for part in name.split("/")):
        abort(404, _NO_PAGE)
    try:
        if Path(found).is_dir():
            return redirect(f"{request.base_url}/")
        if name.endswith(".html"):
            offered = offer(wanted_works()) if name in _FRONT_PAGES else ""
            response = with_server(Path(found).read_bytes(), offered=offered)
            response.headers["Cache-Control"] = "private, no-cache"  # so that Back keeps a form
            return response
    except (OSError, ValueError):
        abort(404, _NO_PAGE)
    return send_from_directory(builder.site, name)


@blueprint.get("/_server/book/<path:name>")
def style(name: str) -> Response:
    """The book's type and colours, which the server's own pages need before it is built."""
    return send_from_directory(original_root() / "book" / "_static", name)


def with_server(html: bytes, *, offered: str = "") -> Response:
    """A page of the book, able to reach the server, and perhaps offering to get the works."""
    added = _ADDED.format(current_server().limits.upload_mb, offered)
    return Response(added.encode().join(html.rsplit(b"</body>", 1)), mimetype="text/html")
