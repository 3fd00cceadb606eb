"""A fight's screen: the order of play, the TV's shot counter, and the cards."""

from hotfoot.core.shapes import Json
from hotfoot.core.words import number
from hotfoot.games.fight.view.records import FightView
from hotfoot.games.fight.web import sheet_cards
from hotfoot.games.fight.web.cards import cards
from hotfoot.games.fight.web.people import FightViewer, People, people_of
from hotfoot.games.fight.web.turn import turn
from hotfoot.web.parts import Part, part
from hotfoot.web.table.layout import Layout, arrange
from hotfoot.web.table.people import Row

_PARTS = "fight/parts.html:"
_LONGEST_GAP = 2  # a longer run of empty shots is left out of the counter
_ON_A_SHOT = 4  # with more than this, the last place says how many more there are


def _counter(view: FightView, people: People) -> Part | None:
    """Each shot from the highest down, with who stands on it. Shot 0 holds everyone who is spent."""
    standing: dict[int, list[Json]] = {}
    for c in people.values():
        if c["shot"] is not None and not c["gone"]:
            standing.setdefault(max(c["shot"], 0), []).append(c)
    near = {shot for taken in (0, *standing) for shot in range(taken - _LONGEST_GAP, taken + _LONGEST_GAP + 1)}
    now = people[view["up"]]["shot"] if view["up"] else None
    shots = []
    for shot in (shot for shot in range(max(standing, default=0), -1, -1) if shot in near):
        here = standing.get(shot, [])
        shown = here if len(here) <= _ON_A_SHOT else here[: _ON_A_SHOT - 1]
        data = {"tokens": [(c["name"], c["person"].look) for c in shown], "more": len(here) - len(shown)}
        data["after_a_gap"] = shot + 1 not in near
        shots.append(part(f"shot-{shot}", _PARTS + "shot", shot=shot, now=shot == now, **data))
    return part("counter", _PARTS + "counter", shots) if standing and not view["ended"] else None


def _row(c: Json, on_console: bool) -> Row:
    row = Row(c["person"], "–" if c["shot"] is None or c["gone"] else number(c["shot"]))
    if on_console:
        points = f"{c['fortune']}/{c['max_fortune']}" if c["max_fortune"] else "–"
        row.cells = [number(c["now"]["defense"]), "–" if c["type"] == "mook" else number(c["now"]["toughness"]), points]
        row.wound = {"type": "wound", "actor": c["id"]}
        row.button = ("Reveal", {"type": "reveal", "actor": c["id"]}) if c["hidden"] else None
    return row


def screen(viewer: FightViewer) -> list[Part]:
    view, seat = viewer.view, viewer.seat
    people = people_of(viewer) if seat.runs_the_game else viewer.public(people_of)
    if viewer.player:  # who sees their own numbers, which the public may not
        people = people | people_of(viewer, only=seat.name)
    actor = people.get(((viewer.selected or view["up"]) if seat.runs_the_game else seat.character) or "")
    layout = Layout(
        when=f"Sequence {view['sequence']}",
        classes="fight",
        rows=[_row(c, seat.runs_the_game) for c in people.values()],
        order="In shot order",
        columns=("Defense", "Tough", "Points"),
        picked=actor["id"] if actor else None,
        scene=_counter(view, people) if viewer.screen == "stage" else None,
        turn=turn(viewer, people, actor),
        cards=list(cards(viewer, people, actor)),
        tools=part("fight-tools", _PARTS + "tools") if seat.is_gm and not view["ended"] else None,
        sheet=list(sheet_cards.own_sheet(viewer, actor)) if viewer.player and actor else [],
    )
    return arrange(viewer, layout)


def hint(viewer: FightViewer) -> str:
    """Leads a newcomer through one escape."""
    view = viewer.view
    names = {c["id"]: c["name"] for c in view["combatants"]}
    if view["escapes"]:
        runner, can_be_stopped = names[view["escapes"][0]["runner"]], view["escapes"][0]["eligible"]
        press = "Prevent Escape beside a foe, then Resolve: there is one attempt" if can_be_stopped else "Let them go"
        return f"{runner} is running. Press {press}."
    if any(event["type"] == "escape_attempted" for entry in viewer.log if not entry.undone for event in entry.events):
        return "That is an escape. Now try Attack, or Undo to play it again. Seats has the codes for real phones."
    if view["up"] is None:
        return "Start the next sequence, and then try Cheese It."
    return f"{names[view['up']]} is up. Open the other screens, then press Cheese It, and watch all three follow."
