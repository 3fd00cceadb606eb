"""The routes that only a chase has."""

from fastapi import APIRouter, Request, Response

from hotfoot.games.chase.web import forecast, setup
from hotfoot.table.log.export import save_file
from hotfoot.web.access import seat_at
from hotfoot.web.context import context_of
from hotfoot.web.openapi import described
from hotfoot.web.wire import reply

router = APIRouter()
router.include_router(forecast.router)
router.include_router(setup.router)


@router.get("/api/encounters/{id}/chase.json", **described("Document"))
def export_chase(request: Request, id: str) -> Response:
    """A chase as the file that `ChaseSession` loads, for the game master."""
    table = context_of(request).table
    return reply(save_file(table, id, seat_at(table, request, id), "chase"))
