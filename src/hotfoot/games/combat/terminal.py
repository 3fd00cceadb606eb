"""A combat on the command line."""

from collections.abc import Iterator

from hotfoot.cli.console import Line, columns, styled
from hotfoot.cli.game import GameTerminal
from hotfoot.core.words import counted, isolated
from hotfoot.games.combat.view.records import CombatantView, CombatView
from hotfoot.games.cthulhu.terminal import action_lines, state_of


def _row(who: CombatantView, turn: str) -> tuple[str, ...]:
    notes = state_of(who) + [f"{counted(who['arrives_in'], 'round')} away"] * bool(who["arrives_in"])
    notes += [f"{isolated(gun['name'])} {gun['ammo']} loaded" for gun in who.get("weapons", []) if "ammo" in gun]
    return (
        turn,
        isolated(who["name"]),
        isolated(who["id"]),
        who["side"],
        str(who.get("initiative", "")),
        ", ".join(notes),
    )


def _board(view: CombatView) -> Iterator[Line]:
    yield f"Round {view['round']}" + (f". Outcome: {view['outcome']}" if view["outcome"] else "")
    yield ""
    turns = {} if view["ended"] else {view["up"]: "UP", view["next"]: "next"}
    rows = [_row(who, turns.get(who["id"], "")) for who in view["participants"]]
    heading, *lines = columns([("", "Name", "Id", "Side", "Acts at", "State"), *rows])
    yield styled(heading, "dim")
    yield from (styled(line, "bold" if row[0] == "UP" else "") for row, line in zip(rows, lines, strict=True))
    yield from action_lines(view["id"], view["actions"])


TERMINAL = GameTerminal(board=_board)
