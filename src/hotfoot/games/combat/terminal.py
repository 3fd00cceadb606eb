"""A combat on the command line."""

from collections.abc import Iterator

from hotfoot.cli.console import Line
from hotfoot.cli.game import GameTerminal
from hotfoot.core.words import counted, isolated
from hotfoot.games.combat.view.records import CombatantView, CombatView
from hotfoot.games.cthulhu.terminal import action_lines, order_of_play, state_of


def _cells(who: CombatantView) -> tuple[str, ...]:
    notes = state_of(who) + [f"{counted(who['arrives_in'], 'round')} away"] * bool(who["arrives_in"])
    notes += [f"{isolated(gun['name'])} {gun['ammo']} loaded" for gun in who.get("weapons", []) if "ammo" in gun]
    return str(who.get("initiative", "")), ", ".join(notes)


def _board(view: CombatView) -> Iterator[Line]:
    yield f"Round {view['round']}" + (f". Outcome: {view['outcome']}" if view["outcome"] else "")
    yield ""
    yield from order_of_play(("Acts at", "State"), view, _cells)
    yield from action_lines(view["id"], view["actions"])


TERMINAL = GameTerminal(board=_board)
