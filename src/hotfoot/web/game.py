"""What a game gives the browser, as `WEB` in its `web` package.

Its `templates` folder is found as `KIND/`, and its `static` folder as `/static/KIND/`. Pages look there for these:

- `setup.html`: the form that starts, prepares or edits an encounter. It extends `campaign/setup.html`.
- `roster_sheet.html`: a `sheet` macro, with the fields of one of the system's characters.
- `NAME.html`: each of the `panels`. The game master's More button opens `more`.
- `character.html`, if it is one of the `panels`: a player's own sheet, which a button in the header opens.
- `sheet.css` and `sheet.js`: added to every page that may show the `sheet` macro, if they are there.
- `icons.html`, `screen.css` and `screen.js`: added to the table's page, if they are there.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter

from hotfoot.core.shapes import Json
from hotfoot.games import declared

if TYPE_CHECKING:
    from hotfoot.web.parts import Part
    from hotfoot.web.viewer import Viewer


@dataclass(frozen=True, kw_only=True)
class GameWeb:
    icon: str  # one of `icons.html` here
    pitch: str = ""  # what the home page says of the game, in a sentence
    #: What a newcomer to one of its samples might try next.
    hint: Callable[["Viewer[Any, Any]"], str] = lambda viewer: ""
    #: A seat's whole screen. `table/layout.py` arranges it.
    screen: Callable[["Viewer[Any, Any]"], Iterable["Part | None"]]
    panels: tuple[str, ...] = ("more",)
    #: A panel's values besides `view` and `seat`, from its name and its query. It refuses a seat that may not open it.
    panel: Callable[["Viewer[Any, Any]", str, Mapping[str, str]], Json] = lambda viewer, name, asked: {}
    choices: Json = field(default_factory=dict)  # what the set-up form and the roster's sheet offer
    #: From the game master's view of the last encounter, the settings with which the next one's form starts.
    remembered: Callable[[Any], Mapping[str, object]] = lambda view: {}
    character: str  # the roster's word for one of the system's characters
    type_of: Callable[[Json], str] = lambda sheet: ""  # its word for this one, such as Boss
    summary: Callable[[Json], str]  # a sheet in one line
    #: What the campaign's library keeps on one of the system's shelves, in one line.
    kept_summary: Callable[[str, Json], str] = lambda shelf, entry: ""
    router: APIRouter | None = None  # routes of its own


@dataclass(frozen=True)
class OwnPages:
    """What a game that is not played at the table gives as `WEB`. Its `home.html` is its card on the home page."""

    router: APIRouter


def web_of(kind: str) -> GameWeb:
    web: GameWeb = declared(kind, "web")
    return web
