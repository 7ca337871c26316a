"""The parameters of Part I."""

from genderlens.core.kinds import (
    Kind,
    Locked,
    OneOf,
    Source,
    limit,
    name_or_file,
    number_between,
    one_of,
    optional_file,
    whole_number,
)
from genderlens.novels.appearance.words import appearance_words, built_in_lists
from genderlens.novels.back_ends.archives import require_source
from genderlens.novels.characters.corrections import read_corrections
from genderlens.novels.reading.gutenberg import is_gutenberg, local_path
from genderlens.novels.settings import ALLENNLP, TOOLS, Settings
from genderlens.novels.study.catalogue import METADATA, catalogue
from genderlens.novels.study.one_novel import SAMPLE
from genderlens.store.manifests import manifest


def _novel(name: str, value: object) -> object:
    if is_gutenberg(str(value)):
        local_path(str(value))  # so that a failed download stops the run before it starts
        return str(value)
    return name_or_file(lambda: [SAMPLE, *manifest("novels")])(name, value)


def _titles() -> dict[str, str]:
    listed = {novel.slug: novel.title for novel in catalogue().itertuples()}
    return {SAMPLE: "The Lighthouse Ledger (the practice story)", **listed}


def _word_list(name: str, value: object) -> object:
    choice = name_or_file(built_in_lists)(name, value)
    appearance_words(str(choice))
    return choice


def _corrections(name: str, value: object) -> str:
    if path := optional_file(name, value):
        read_corrections(path)
    return path


def _archive(name: str, value: object) -> str:
    if source := "" if value is None else str(value):
        require_source(source)
    return source


COLLECTIONS = ("novels", "vectors")
KINDS: dict[str, Kind] = {
    **Settings.kinds(),
    # A chapter looks into its files before the build starts.
    "novel": Source(_novel, _titles, is_work=True),
    "characters": Source(_corrections),
    "narrator": lambda name, value: Settings.kinds()[name](name, value) or "",
    **dict.fromkeys(("roles", "coref"), OneOf(TOOLS, locked=(ALLENNLP,))),
    "roles_archive": Locked(_archive),
    "coref_archive": Locked(_archive),
    "word_list": Source(_word_list, lambda: {name: name for name in built_in_lists()}),
    "first_year": whole_number(1, 9999),
    "last_year": whole_number(1, 9999),
    "metadata": one_of(*METADATA),
    "limit": limit,
    "alpha": number_between(0, 1),
}
