"""From a report's content to its HTML. Every value is escaped, and none is read as a template."""

from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from genderlens import __version__
from genderlens.core.wording import listing

FORMAT_VERSION = 1


def render(medium: str, content: Mapping[str, object], *, quotes: bool, flags: bool) -> str:
    environment = Environment(
        loader=PackageLoader("genderlens.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number="{:,}".format, share="{:.0%}".format)
    environment.filters.update(signed=signed, listing=listing, counted=counted)
    environment.globals.update(version=__version__, format_version=FORMAT_VERSION)
    environment.globals.update(quotes=quotes, flags=flags)
    return environment.get_template(f"{medium}.html").render(content)


def signed(value: float, places: int = 3) -> str:
    """
    >>> signed(0.05), signed(-1)
    ('+0.050', '−1.000')
    """
    return f"{value:+.{places}f}".replace("-", "−")


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "cue"), counted(1200, "speech", "speeches")
    ('1 cue', '1,200 speeches')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
