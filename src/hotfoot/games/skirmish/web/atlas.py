"""The map of the known world. Cards hold roads and no positions, so a place takes a free cell by its neighbours."""

import math
import textwrap
from dataclasses import dataclass
from itertools import product

from hotfoot.core.shapes import Json
from hotfoot.games.skirmish import summary, world
from hotfoot.games.skirmish.characters import graves, living
from hotfoot.games.skirmish.leads import open_leads
from hotfoot.games.skirmish.lore.book import pick
from hotfoot.games.skirmish.master.places import terrain_of
from hotfoot.games.skirmish.vault.text import folded, plain_text, target
from hotfoot.games.skirmish.vault.vault import LOCATIONS, Vault

#: Few enough that names can be read on a phone. The map grows up and down.
_COLUMNS = 4
_WIDTH, _HEIGHT = 88, 92  # of a cell
_JITTER = 6
_PASSES = 4

Point = tuple[float, float]


@dataclass
class Spot:
    slug: str
    name: str
    danger: int
    safe: bool
    visited: bool
    terrain: str
    state: str
    exits: list[str]  # folded
    is_here: bool = False
    has_lead: bool = False
    has_grave: bool = False
    x: float = 0
    y: float = 0

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(
            self.name.removeprefix("The "), 13 if self.name.isascii() else 7, max_lines=2, placeholder="…"
        )


def _spots(vault: Vault) -> dict[str, Spot]:
    spots = {}
    for row in summary.places(vault):
        with vault.passing_over():
            place = world.bare_place(world.location(vault, row["slug"]))
            exits = list(map(folded, place.exits))
            spots[folded(place.slug)] = Spot(**row, terrain=terrain_of(place), state=place.state, exits=exits)
    for key, spot in spots.items():  # a road that one card names runs both ways
        spot.exits = [other for other in spot.exits if other in spots and other != key]
        for other in spot.exits:
            spots[other].exits += [key] * (key not in spots[other].exits)
    return spots


def _in_order_of_reach(spots: dict[str, Spot]) -> list[str]:
    """Outwards from the first place, which is a safe one if there is any, and then from each that has no road to it."""
    order: list[str] = []
    for first in spots:
        queue = [first] * (first not in order)
        for key in queue:
            queue += [other for other in spots[key].exits if other not in queue]
        order += queue
    return order


def _shorten_roads(spots: dict[str, Spot], placed: dict[str, Point], free: list[Point]) -> None:
    """Moves each place to a free cell, or swaps it with another, wherever that makes their roads shorter."""

    def strain(keys: list[str]) -> float:
        return sum(math.dist(placed[key], placed[other]) ** 2 for key in keys for other in spots[key].exits)

    for _, key in product(range(_PASSES), spots):
        for other in spots:
            before = strain([key, other])
            placed[key], placed[other] = placed[other], placed[key]
            if strain([key, other]) > before - 1:
                placed[key], placed[other] = placed[other], placed[key]
        for index, cell in enumerate(free):
            before, left, placed[key] = strain([key]), placed[key], cell
            if strain([key]) > before - 1:
                placed[key] = left
            else:
                free[index] = left


def _lay_out(spots: dict[str, Spot]) -> None:
    rows = range(-len(spots) // 2 - 1, len(spots) // 2 + 2)
    cells = [(row, column) for row, column in product(rows, range(_COLUMNS)) if column + row % 2 < _COLUMNS]
    free: list[Point] = [((column + row % 2 / 2) * _WIDTH, row * _HEIGHT) for row, column in cells]
    placed: dict[str, Point] = {}
    for key in _in_order_of_reach(spots):
        near = [placed[other] for other in spots[key].exits if other in placed] or [(_WIDTH * 1.5, _HEIGHT)]
        placed[key] = min(free, key=lambda cell: (round(sum(math.dist(cell, point) for point in near)), abs(cell[1])))
        free.remove(placed[key])
    _shorten_roads(spots, placed, free)
    top = min((y for _, y in placed.values()), default=0)
    for key, (x, y) in placed.items():
        dx, dy = (pick(key, axis, range(-_JITTER, _JITTER + 1)) for axis in "xy")
        spots[key].x, spots[key].y = x + _WIDTH / 2 + _JITTER + dx, y - top + _HEIGHT / 2 + dy


def _road(start: Spot, end: Spot) -> str:
    """It bends, so that a long road does not run straight through the places between."""
    bend = pick(start.slug, end.slug, (-0.22, 0.22))
    x, y = (start.x + end.x) / 2 + (end.y - start.y) * bend, (start.y + end.y) / 2 - (end.x - start.x) * bend
    return f"M{start.x} {start.y}Q{x:.0f} {y:.0f} {end.x} {end.y}"


def draw(vault: Vault) -> Json:
    spots = _spots(vault)
    _lay_out(spots)
    here = {folded(target(card.text("last_seen_at"))) for card in living(vault)}
    leads = {folded(lead.location) for lead in open_leads(vault)}
    deaths = {folded(target(grave.text("died_in"))) for grave in graves(vault)}
    for key, spot in spots.items():
        spot.is_here, spot.has_lead, spot.has_grave = key in here, key in leads, key in deaths
    return {
        "spots": list(spots.values()),
        "roads": [_road(spot, spots[other]) for key, spot in spots.items() for other in spot.exits if key < other],
        "width": _WIDTH * _COLUMNS + 2 * _JITTER,
        "height": max((spot.y for spot in spots.values()), default=0) + _HEIGHT * 0.7,
    }


def about(vault: Vault, slug: str) -> Json | None:
    """What the map tells of a place. Only people who have been met are named."""
    with vault.passing_over():
        if card := vault.find(LOCATIONS, slug):
            place = world.read_place(vault, card, "".join(hero.slug for hero in living(vault)[:1]))
            met = [person for person in place.inhabitants if person.known or person.memory]
            return {"card": place, "prose": plain_text(place.prose), "people": met, "events": place.events[-3:]}
    return None
