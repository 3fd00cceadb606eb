"""The templates. Everything is escaped unless it is markup of our own."""

import mimetypes
import re
from collections.abc import Callable
from functools import cache
from io import BytesIO
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, PrefixLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup
from starlette.responses import HTMLResponse

from hotfoot.core.shapes import MAX_NAME, MAX_REMARK
from hotfoot.core.words import counted, listed, number, percent, signed
from hotfoot.games import KINDS, PACKAGES, SHARED, file_of, game_of, samples
from hotfoot.web.field_limits import limits
from hotfoot.web.game import web_of

#: Where a part's children go. Users' text is escaped, so it can never hold this.
SLOT = "<!--slot-->"

# Some Windows registries call scripts plain text, which browsers refuse to run as modules.
mimetypes.add_type("text/javascript", ".js")


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


@cache
def has_file(kind: str, *path: str) -> bool:
    return file_of(kind, "web", *path).is_file()


def qr_code(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


def qr_image(link: str) -> bytes:
    """The same code as a file of its own."""
    segno.make(link, micro=False).save(file := BytesIO(), kind="svg", omitsize=True, light="#fff")
    return file.getvalue()


_DICT_ATTRIBUTES = frozenset(dir(dict))


class _Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """As Jinja's own, but without the `AttributeError` that it raises and catches for each key of a dict."""
        # A dict's methods come first, since a user may call a skill "items".
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        return super().getattr(obj, attribute)


class _WithoutIndentation(Extension):
    """A template's indentation is for its reader, and need not be sent to every screen."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


_GAME_TEMPLATES = {kind: FileSystemLoader(str(file_of(kind, "web", "templates"))) for kind in (*PACKAGES, *SHARED)}
_TEMPLATES = _Templates(
    loader=ChoiceLoader([PackageLoader("hotfoot.web"), PrefixLoader(_GAME_TEMPLATES)]),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    extensions=[_WithoutIndentation],
)
_TEMPLATES.globals.update(icon=icon, slot=Markup(SLOT), web_of=web_of, has_file=has_file, qr_code=qr_code)
_TEMPLATES.globals.update(limits=limits, MAX_NAME=MAX_NAME, MAX_REMARK=MAX_REMARK)
_TEMPLATES.globals.update(kinds=KINDS, games=PACKAGES, game_of=game_of, samples_of=samples)
_TEMPLATES.filters.update(counted=counted, listed=listed, number=number, percent=percent, signed=signed)


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


@cache
def macro(name: str) -> Callable[..., Markup]:
    """The macro that `template.html:macro` names."""
    template, _, name = name.partition(":")
    found: Callable[..., Markup] = getattr(_TEMPLATES.get_template(template).module, name)
    return found


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(render(template, **values), status)
