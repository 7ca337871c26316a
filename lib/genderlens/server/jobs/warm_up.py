"""Importing this module makes a process fit to be a worker. The server itself never does.

It does once what every run would otherwise begin with, and nothing that depends on a parameter.
"""

import ast
import contextlib
import gc
import io
import json
import os
import signal
from collections.abc import Iterator
from importlib import import_module

from genderlens.core.locations import original_root

ENVIRONMENT = {
    # The workers already fill the cores.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "HF_HUB_OFFLINE": "1",  # no visitor's choice downloads a model
}
_NICENESS = 10  # so that pages answer while runs fill the cores
_LIBRARIES = (
    "genderlens.chapter.parts.beyond",
    "genderlens.server.measuring.sorting",
    "genderlens.server.measuring.summary",
    "genderlens.server.runs.execution",
    "ipykernel.kernelapp",
    "matplotlib.pyplot",
    "nbclient",
    "papermill",
    "pyarrow.dataset",
)


def _import_libraries() -> None:
    for library in _LIBRARIES:
        import_module(library)


def _import_as_the_chapters_do() -> None:
    for statement in _imports_of_chapters():
        module = import_module(str(statement.module))
        for alias in statement.names:
            getattr(module, alias.name, None)  # many packages import a name when it is first used


def _imports_of_chapters() -> Iterator[ast.ImportFrom]:
    """The library's own chapters only: what a user's chapter imports may not survive a fork."""
    for path in original_root().glob("notebooks/*/*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        for source in ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"):
            with contextlib.suppress(SyntaxError):  # IPython's own syntax
                yield from (s for s in ast.parse(source).body if isinstance(s, ast.ImportFrom))


def _load_the_parser() -> None:
    from genderlens.novels.parsing import load_model

    load_model()


def _read_stored_tables() -> None:
    """Those that are slow to read, and that the library keeps once it has read them."""
    from genderlens.films.settings import METHODS
    from genderlens.films.study.corpus import roles_and_mentions
    from genderlens.novels.study.stored_results import stored_rows
    from genderlens.store.pointers import pointers

    pointers()
    for method in METHODS:
        roles_and_mentions(method)
    for table in ("arguments", "characters", "neighbours", "people", "turns"):
        stored_rows(table, slug="")


def _draw_a_figure() -> None:
    from genderlens.figures.theme import new_figure

    new_figure(1)[0].savefig(io.BytesIO(), format="png")


def _prepare_pages() -> None:
    from genderlens.publish.page import warm_up

    warm_up()


def _read_the_library() -> None:
    """The cache's keys, and the search for a default's results, depend on all of it."""
    from genderlens.publish.staleness import installed_packages
    from genderlens.store.dependencies import dependencies_of_code

    installed_packages()
    dependencies_of_code("import genderlens")


os.environ.update(ENVIRONMENT)
signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops its workers
gc.set_threshold(100_000)
for _step in (
    _import_libraries,
    _import_as_the_chapters_do,
    _load_the_parser,
    _read_stored_tables,
    _draw_a_figure,
    _prepare_pages,
    _read_the_library,
):
    with contextlib.suppress(Exception):  # the run that needs what failed will say what is wrong
        _step()
gc.freeze()
if hasattr(os, "nice"):
    os.nice(_NICENESS)
