"""A chase's track, from the start down to the escape."""

import json
from collections.abc import Iterator

from hotfoot.cli.console import Json, Line, Styled
from hotfoot.cli.wording import columns
from hotfoot.core.words import counted, isolated


def _obstacles(location: Json) -> str:
    parts = []
    for kind in ("barrier", "hazard"):
        if obstacle := location[kind]:
            roll = f"{obstacle['difficulty'].title()} {obstacle['skill']}".removeprefix("Regular ")
            hp = f", {obstacle['hp']}/{obstacle['hp_max']} HP" if obstacle.get("hp") else ""
            name = obstacle[f"{kind}_id"]
            parts.append(f"{kind}{f': {isolated(name)}' if name else ''} ({roll}{hp})")
    return "; ".join(parts + ["ESCAPE"] * location["escape"])


def _state(who: Json) -> str:
    notes = [status.replace("_", " ").upper() for status in who["status"]]
    notes.append(f"{who['hp']}/{who['hp_max']} HP" if "hp" in who else who["condition"])
    if who.get("luck") is not None:
        notes.append(f"Luck {who['luck']}")
    if vehicle := who["vehicle"]:
        notes.append(f"{isolated(vehicle['label'])}, Build {vehicle['build']}/{vehicle['build_max']}")
    return ", ".join(notes + [f"rides with {isolated(who['rides_with'] or '')}"] * bool(who["rides_with"]))


def _row(who: Json, turn: str) -> tuple[str, ...]:
    pace = (str(who["mov_adjusted"]), f"{who['movement_actions_remaining']}/{who['movement_actions']}")
    numbers = ("-", "-", "-") if who["rides_with"] else (*pace, str(who["movement_debt"]))
    return turn, isolated(who["name"]), isolated(who["id"]), who["side"], *numbers, _state(who)


def _track(view: Json) -> Iterator[Line]:
    rows = []
    for location in view["locations"]:
        here = [isolated(who["name"]) for who in view["participants"] if who["position"] == location["position"]]
        rows.append(
            (str(location["position"]).rjust(3), isolated(location["label"]), ", ".join(here), _obstacles(location))
        )
    for position, (row, line) in enumerate(zip(rows, columns(rows), strict=True)):
        if position == view.get("players_see"):
            yield Styled("     The players see nothing past here.", dim=True)
        yield Styled(line.rstrip(), bold=bool(row[2]))
    if view["concealed"]:
        yield Styled("     The road ahead is concealed.", dim=True)


def _choice(action: Json) -> Iterator[Line]:
    facts = [counted(action["cost"], "action")] * bool(action["cost"])
    facts += [f"{action['percent']} {action['of']}"] * bool(action["percent"])
    yield [Styled(f"  {action['label']}", bold=True), f"  ({', '.join(facts)})" if facts else ""]
    yield from (Styled(f"    {line}", dim=True) for line in action["lines"])
    yield "    '" + json.dumps(action["command"], ensure_ascii=False).replace("'", "\\u0027") + "'"


def board(view: Json) -> Iterator[Line]:
    when = f"Round {view['round']}" if view["round"] else "At the speed roll" if view["outran"] else "Before round 1"
    yield when + (f". Outcome: {view['outcome']}" if view["outcome"] else "")
    yield ""
    yield from _track(view)
    yield ""
    turns = {} if view["ended"] else {view["up"]: "UP", view["next"]: "next"}
    rows = [_row(who, turns.get(who["id"], "")) for who in view["participants"]]
    heading, *lines = columns([("", "Name", "Id", "Side", "MOV", "Actions", "Debt", "State"), *rows])
    yield Styled(heading.rstrip(), dim=True)
    yield from (Styled(line.rstrip(), bold=row[0] == "UP") for row, line in zip(rows, lines, strict=True))
    if view["held_up"]:
        yield ""
        yield Styled(view["held_up"]["why"], fg="yellow")
    if view["actions"]:
        yield ""
        yield Styled(f"Commands for `hotfoot do {view['id']}`:", dim=True)
        for action in view["actions"]:
            yield from _choice(action)
