"""The pages' addresses. Each imports the engine itself, so that a server which never shows them does not load git."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from hotfoot.core.shapes import Flag, Json, Record, length
from hotfoot.games.skirmish.tables import TierName
from hotfoot.web.admission import run_by, sent
from hotfoot.web.context import context_of
from hotfoot.web.rendering import page
from hotfoot.web.wire import reply

router = APIRouter(prefix="/skirmish", include_in_schema=False)

View = Literal["play", "map", "journal", "graveyard"]
Text = Annotated[str, length(None, 2000)]
Pick = Annotated[str, Query(max_length=255)]


@dataclass(slots=True, kw_only=True)
class Deed(Record):
    """What a button or a form asks for."""

    do: Literal["make", "roll", "start", "read", "turn", "resume", "rest", "equip", "use", "learn", "buy", "sell"]
    seen: Text = ""  # the commit that the page was drawn from
    text: Text = ""  # the action, item, name, language or location
    tier: TierName = "skirmish"
    lead: Text = ""
    sealed: Flag = False


def _named_vault(request: Request) -> str | None:
    run_by(request, None)
    return context_of(request).site.vault


@router.get("")
def show(request: Request, view: View = "play", pick: Pick = "") -> Response:
    """`pick` is the place to set out for, or the entry or page of the journal."""
    from hotfoot.games.skirmish.web.screen import drawn

    return page("skirmish/page.html", **drawn(_named_vault(request), view, pick))


@router.get("/news")
def news(request: Request, seen: Pick = "", view: View = "play", pick: Pick = "") -> Response:
    """The page again, if play has gone on elsewhere since the commit `seen`."""
    from hotfoot.games.skirmish.web.screen import drawn, head_of

    named = _named_vault(request)
    return reply({} if head_of(named) == seen else drawn(named, view, pick))


@router.post("/do")
async def do(request: Request) -> Response:
    def run(_: object, deed: Deed) -> Json:
        from hotfoot.games.skirmish.web.deeds import perform

        return perform(context_of(request).site.vault, deed)

    return reply(await sent(request, None, Deed, run))
