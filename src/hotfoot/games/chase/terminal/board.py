"""A chase's track, from the start down to the escape."""

from collections.abc import Iterator

from hotfoot.cli.console import Line, columns, styled
from hotfoot.core.words import isolated
from hotfoot.games.chase.view.records import ChaseView, LocationView, ObstacleView, ParticipantView
from hotfoot.games.cthulhu.terminal import action_lines, order_of_play, state_of


def _obstacle(kind: str, name: str | None, obstacle: ObstacleView, hp: str = "") -> str:
    roll = f"{obstacle['difficulty'].title()} {obstacle['skill']}".removeprefix("Regular ")
    return f"{kind}{f': {isolated(name)}' if name else ''} ({roll}{hp})"


def _obstacles(location: LocationView) -> str:
    parts = []
    if barrier := location["barrier"]:
        hp = f", {barrier['hp']}/{barrier['hp_max']} HP" if barrier["hp"] else ""
        parts.append(_obstacle("barrier", barrier["barrier_id"], barrier, hp))
    if hazard := location["hazard"]:
        parts.append(_obstacle("hazard", hazard["hazard_id"], hazard))
    return "; ".join(parts + ["ESCAPE"] * location["escape"])


def _state(who: ParticipantView) -> str:
    notes = state_of(who)
    if vehicle := who["vehicle"]:
        notes.append(f"{isolated(vehicle['label'])}, Build {vehicle['build']}/{vehicle['build_max']}")
    return ", ".join(notes + [f"rides with {isolated(who['rides_with'] or '')}"] * bool(who["rides_with"]))


def _cells(who: ParticipantView) -> tuple[str, ...]:
    pace = (str(who["mov_adjusted"]), f"{who['movement_actions_remaining']}/{who['movement_actions']}")
    numbers = ("-", "-", "-") if who["rides_with"] else (*pace, str(who["movement_debt"]))
    return *numbers, _state(who)


def _track(view: ChaseView) -> Iterator[Line]:
    rows = []
    for location in view["locations"]:
        here = [isolated(who["name"]) for who in view["participants"] if who["position"] == location["position"]]
        rows.append(
            (str(location["position"]).rjust(3), isolated(location["label"]), ", ".join(here), _obstacles(location))
        )
    for position, (row, line) in enumerate(zip(rows, columns(rows), strict=True)):
        if position == view.get("players_see"):
            yield styled("     The players see nothing past here.", "dim")
        yield styled(line, "bold" if row[2] else "")
    if view["concealed"]:
        yield styled("     The road ahead is concealed.", "dim")


def board(view: ChaseView) -> Iterator[Line]:
    when = f"Round {view['round']}" if view["round"] else "At the speed roll" if view["outran"] else "Before round 1"
    yield when + (f". Outcome: {view['outcome']}" if view["outcome"] else "")
    yield ""
    yield from _track(view)
    yield ""
    yield from order_of_play(("MOV", "Actions", "Debt", "State"), view, _cells)
    if view["held_up"]:
        yield ""
        yield styled(view["held_up"]["why"], "yellow")
    yield from action_lines(view["id"], view["actions"])
