"""Fights, as the table runs them."""

from collections.abc import Callable
from typing import Any

from hotfoot.core.game import Game
from hotfoot.core.play import Play
from hotfoot.core.shapes import Shape
from hotfoot.fight import (
    aid,
    attacks,
    corrections,
    death,
    driving,
    effects,
    escapes,
    initiative,
    joining,
    turns,
    wounds,
)
from hotfoot.fight.commands import Command
from hotfoot.fight.events import Event
from hotfoot.fight.odds import odds
from hotfoot.fight.party import PARTY
from hotfoot.fight.scenario import FightScenario, start
from hotfoot.fight.state import Fight
from hotfoot.fight.telling import tell
from hotfoot.fight.view import view

_RULES: dict[str, Callable[[Fight, Any, Play], None]] = {
    "attack": attacks.attack,
    "heal": aid.heal,
    "boost": aid.boost,
    "chase": driving.chase,
    "cheese_it": escapes.cheese_it,
    "prevent_escape": escapes.prevent_escape,
    "finish_escape": escapes.finish_escape,
    "up_check": wounds.up_check,
    "death_check": death.death_check,
    "wait": turns.wait,
    "reveal": initiative.reveal,
    "next_sequence": initiative.next_sequence,
    "initiative": initiative.give_initiative,
    "effect": effects.add_effect,
    "end_effect": effects.end_effect,
    "add": joining.add,
    "edit": corrections.edit,
    "remove": joining.remove,
    "correct": corrections.correct,
    "gap": driving.set_gap,
    "adjust": corrections.adjust,
}


def _rule(fight: Fight, command: Command, play: Play) -> None:
    _RULES[command.type](fight, command, play)
    effects.expire(fight, play)


def _finish(fight: Fight, play: Play) -> None:
    escapes.complete_escapes(fight, "fight_ended", play)
    death.roll_owed_checks(fight, play)


FIGHT: Game[Fight] = Game(
    kind="fight",
    rules=2,
    scenario=Shape(FightScenario),
    state=Shape(Fight),
    command=Command,
    event=Shape(Event),
    start=start,
    rule=_rule,
    finish=_finish,
    view=view,
    tell=tell,
    odds=odds,
    cast=lambda fight, seat: {c.id: c.name for c in fight.known_to(seat)},
    players=lambda fight: {c.id: c.name for c in fight.combatants if c.type == "pc"},
    party=PARTY,
)
