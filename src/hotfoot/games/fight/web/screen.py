"""A fight's screen: the shot counter, the stage and the roster."""

from hotfoot.core.shapes import Json
from hotfoot.core.words import number
from hotfoot.games.fight.view.records import FightView
from hotfoot.games.fight.web.cards import cards
from hotfoot.games.fight.web.people import FightViewer, People, people_of, without_gear
from hotfoot.web import table_parts
from hotfoot.web.parts import Part, part

_CROWD = 12  # with more combatants than this, the screen packs them closer
_LONGEST_GAP = 4  # a longer run of empty shots is left out of the counter
_ON_A_SHOT = 4  # with more than this, the last place says how many more there are


def _token(view: FightView, c: Json) -> Part:
    turn = None if view["ended"] else "up" if c["id"] == view["up"] else "next" if c["id"] == view["next"] else None
    data = {"name": c["name"], "side": c["side"], "running": "cheesing_it" in c["status"], "eligible": c["eligible"]}
    return part(f"token-{c['id']}", "fight/parts.html:token", **data, turn=turn, overspent=min(c["shot"], 0))


def _counter(view: FightView, people: People) -> Part:
    """Each shot from the highest down, with who stands on it. Shot 0 holds everyone who is spent."""
    standing: dict[int, list[Json]] = {}
    for c in people.values():
        if c["shot"] is not None and not c["gone"] and not c.get("hidden"):
            standing.setdefault(max(c["shot"], 0), []).append(c)
    near = {shot for taken in (0, *standing) for shot in range(taken - _LONGEST_GAP, taken + _LONGEST_GAP + 1)}
    now = people[view["up"]]["shot"] if view["up"] and not view["ended"] else None
    shots = []
    for shot in (shot for shot in range(max(standing, default=0), -1, -1) if shot in near):
        here = standing.get(shot, [])
        shown = here if len(here) <= _ON_A_SHOT else here[: _ON_A_SHOT - 1]
        data = {"shot": shot, "taken": bool(here), "now": shot == now, "more": len(here) - len(shown)}
        shots.append(part(f"shot-{shot}", "fight/parts.html:shot", [_token(view, c) for c in shown], **data))
    return part("counter", "fight/parts.html:counter", shots, empty=not standing)


def _rows(viewer: FightViewer, people: People, picked: str | None) -> dict[str, Part]:
    """By id, with those who are gone last."""
    up, gm = None if viewer.view["ended"] else viewer.view["up"], viewer.seat.is_gm
    rows = {}
    for id_, c in sorted(people.items(), key=lambda item: item[1]["gone"]):
        # The shot changes with every action and the rest seldom does, so the shot is a part of its own.
        shot = Part(f"at-{id_}", "–" if c["shot"] is None or c["gone"] else number(c["shot"]))
        data = {
            "c": without_gear(c) | {"shot": None},
            "up": id_ == up,
            "picked": id_ == picked,
            "gm": gm,
            "free": viewer.free,
        }
        rows[id_] = part(f"c-{id_}", "fight/parts.html:row", [shot], **data)
    return rows


def _for_the_public(viewer: FightViewer) -> tuple[People, Part, dict[str, Part]]:
    """The people, the counter and the roster's rows. A game master's counter is the same, as it has nobody hidden."""
    people = people_of(viewer.view)
    return people, _counter(viewer.view, people), _rows(viewer, people, None)


def screen(viewer: FightViewer) -> list[Part]:
    view, seat = viewer.view, viewer.seat
    people, counter, rows = viewer.public(_for_the_public)
    if seat.runs_the_game:
        people = people_of(view)
        rows = _rows(viewer, people, viewer.selected or view["up"])
    elif viewer.player:  # who sees their own numbers, which the public may not
        own = people_of(view, only=seat.name)
        people, rows = people | own, rows | _rows(viewer, own, seat.name)
    roster = part("roster", "fight/parts.html:roster", rows.values(), tools=seat.is_gm and not view["ended"])
    stage = table_parts.stage(viewer, cards(viewer, people))
    return [
        table_parts.header(viewer, f"Sequence {view['sequence']}"),
        table_parts.board(viewer, "crowded" if len(people) > _CROWD else "", counter, stage, roster),
    ]
