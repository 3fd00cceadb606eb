"""What the chase form offers, and the road that it lays out to be edited."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from hotfoot.core.shapes import Json, Shape
from hotfoot.games.chase.commands import MAX_STRETCH
from hotfoot.games.chase.road.locations import Location
from hotfoot.games.chase.road.stretches import USUAL_LENGTH
from hotfoot.games.chase.road.terrain import TERRAINS, lay_out
from hotfoot.games.chase.scenario import SHORTEST_ROAD, Place
from hotfoot.games.chase.vehicles import TABLE_V
from hotfoot.games.cthulhu.web.sheets import SKILLS, USUAL
from hotfoot.web.admission import run_by
from hotfoot.web.rendering import page

router = APIRouter(include_in_schema=False)

_PLACES: Shape[list[Location]] = Shape(list[Place])


def as_edited(location: Location) -> Json:
    """Harm that only follows from the difficulty is left blank, so that it goes on following."""
    plain = location.plain()
    if location.hazard and location.hazard.has_usual_harm:
        plain["hazard"] |= {"damage_dice": None, "collision_severity": None}
    return plain


def _rows(written: object) -> list[Json]:
    return list(map(as_edited, _PLACES.read(written)))


CHOICES = USUAL | {
    "terrains": TERRAINS,
    "vehicles": {key: f"{vehicle.label} (MOV {vehicle.mov})" for key, vehicle in TABLE_V.items()},
    "skills": SKILLS,
    "rows": _rows,
}


@router.get("/new/chase/road")
def road_rows(
    request: Request,
    terrain: Annotated[str, Query(max_length=80)],
    length: Annotated[int | None, Query(ge=SHORTEST_ROAD, le=MAX_STRETCH)] = None,
    driving: bool = False,
    campaign: str | None = None,
) -> Response:
    """A new road each time. It is only a draft, so its dice are no encounter's."""
    run_by(request, campaign)
    laid = lay_out(
        terrain, length or USUAL_LENGTH[driving], lambda sides: secrets.randbelow(sides) + 1, by_vehicle=driving
    )
    return page("chase/road_rows.html", locations=_rows(laid))
