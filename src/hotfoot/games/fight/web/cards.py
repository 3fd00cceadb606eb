"""The cards of whatever is open in a fight, besides the turn."""

from collections.abc import Iterator

from hotfoot.core.shapes import Json
from hotfoot.games.fight.view.view import stoppers
from hotfoot.games.fight.web.people import FightViewer, People, name_tag, picked_from
from hotfoot.web.parts import Part, part
from hotfoot.web.table.cards import ending

_CARDS = "fight/cards.html:"


def _offered(viewer: FightViewer, type_: str) -> list[Json]:
    return [dict(action) for action in viewer.view["actions"] if action["command"]["type"] == type_]


def _escapes(viewer: FightViewer, people: People) -> Iterator[Part]:
    for escape in viewer.view["escapes"]:
        runner = people[escape["runner"]]
        stops, finishes = (
            [offer for offer in _offered(viewer, type_) if offer["command"]["runner"] == runner["id"]]
            for type_ in ("prevent_escape", "finish_escape")
        )
        offers = {offer["command"]["actor"]: offer for offer in stops}
        eligible = [(name_tag(people[id_]), offers.get(id_)) for id_ in stoppers(viewer.view, escape)]
        data = {"runner": name_tag(runner), "eligible": eligible, "finishes": finishes, "gm": viewer.seat.is_gm}
        yield part(f"escape-{runner['id']}", _CARDS + "escape", **data, mine=viewer.seat.character in offers)


def _up_checks(viewer: FightViewer, people: People, actor: Json | None) -> Iterator[Part]:
    for offer in _offered(viewer, "up_check"):
        c = people[offer["command"]["actor"]]
        if viewer.player or c is not actor:  # otherwise the Action Bar has the button
            data = {"c": name_tag(c), "offer": offer, "mine": bool(viewer.player), "gm": viewer.seat.is_gm}
            yield part(f"up-check-{c['id']}", _CARDS + "up_check", **data)


def _checks(viewer: FightViewer, people: People) -> Part | None:
    owed = [{**check, "name": people[check["actor"]]["name"]} for check in viewer.view["checks"]]
    if not owed or viewer.view["ended"]:
        return None
    mine = next((check for check in owed if check["actor"] == viewer.seat.character), None)
    return part("checks", _CARDS + "checks", owed=owed, mine=mine, gm=viewer.seat.is_gm)


def _crashes(viewer: FightViewer, people: People) -> Iterator[Part]:
    for offer in _offered(viewer, "harm") if viewer.seat.is_gm else ():
        driver, names = offer["command"]["crash"], [people[id_]["name"] for id_ in offer["command"]["targets"]]
        yield part(f"crash-{driver}", _CARDS + "crash", driver=driver, names=names)


def _drivers(viewer: FightViewer, people: People) -> Part | None:
    driving = (c for c in people.values() if "vehicle" in c and not c["gone"] and not c.get("hidden"))
    drivers = [picked_from(c, "id", "name", "side", "type", "template", "vehicle") for c in driving]
    if not drivers:
        return None
    settable = viewer.seat.is_gm and viewer.free
    riders = [
        (c["rides_with"], c["name"])
        for c in people.values()
        if "rides_with" in c and not (c["gone"] or c.get("hidden"))
    ]
    return part(
        "drivers", _CARDS + "drivers", drivers=drivers, riders=riders, near=viewer.view["near"], settable=settable
    )


def cards(viewer: FightViewer, people: People, actor: Json | None) -> Iterator[Part | None]:
    yield from _escapes(viewer, people)
    yield from _up_checks(viewer, people, actor)
    yield from _crashes(viewer, people)
    yield _checks(viewer, people)
    if viewer.seat.is_gm and viewer.free and (beaten := viewer.state.beaten):
        yield part("won", _CARDS + "decided", beaten=beaten, seq=viewer.view["seq"])
    yield ending(viewer)
    if not viewer.player or people[viewer.seat.name].keys() & {"vehicle", "rides_with"}:
        yield _drivers(viewer, people)
