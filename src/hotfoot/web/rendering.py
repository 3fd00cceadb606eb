"""The templates. Everything is escaped unless it is markup of our own."""

import mimetypes
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from hotfoot.core.shapes import MAX_NAME
from hotfoot.core.words import counted, number, percent, signed
from hotfoot.games import KINDS, file_of
from hotfoot.web.field_limits import limits

# Some Windows registries call scripts plain text, which browsers refuse to run as modules.
mimetypes.add_type("text/javascript", ".js")


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


def qr_code(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


@lru_cache(maxsize=8192, typed=True)
def kept(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """For an imported macro that reads only its arguments, and that every screen repeats after every step."""
    return macro(*arguments)


_DICT_ATTRIBUTES = frozenset(dir(dict))


class _Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """As Jinja's own, without the exception that it raises and catches for each key of a dict."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        return super().getattr(obj, attribute)


_GAME_TEMPLATES = {kind: FileSystemLoader(str(file_of(kind, "web", "templates"))) for kind in KINDS}
_TEMPLATES = _Templates(
    loader=ChoiceLoader([PackageLoader("hotfoot.web"), PrefixLoader(_GAME_TEMPLATES)]),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(icon=icon, kept=kept, qr_code=qr_code)
_TEMPLATES.globals.update(limits=limits, MAX_NAME=MAX_NAME)
_TEMPLATES.filters.update(counted=counted, number=number, percent=percent, signed=signed)


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(render(template, **values), status)
