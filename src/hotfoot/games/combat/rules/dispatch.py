"""The rule for each command, and what follows from all of them."""

from collections.abc import Callable
from typing import Any

from hotfoot.core.play import Play
from hotfoot.games.combat.commands import Command
from hotfoot.games.combat.rules import aid, gunfire, hiding, keeping, melee, rounds, turns
from hotfoot.games.combat.state import Combat
from hotfoot.games.cthulhu import asked_rolls, corrections, scene

RULES: dict[str, Callable[[Combat, Any, Play], object]] = {
    "melee": melee.melee,
    "release": melee.release,
    "fire": gunfire.fire,
    "aim": gunfire.aim_at,
    "ready": gunfire.ready,
    "reload": gunfire.reload_gun,
    "first_aid": aid.first_aid,
    "pick_up": turns.pick_up,
    "flee": turns.flee,
    "delay": turns.delay,
    "end_turn": turns.end_turn,
    "give_up": turns.give_up,
    "begin_round": rounds.begin_round,
    "add_participant": keeping.add_participant,
    "correct": keeping.correct,
    "wound": corrections.wound_or_heal,
    "reveal": hiding.reveal,
    "check": asked_rolls.ask_check,
    "sanity": asked_rolls.ask_sanity,
    "new_day": asked_rolls.new_day,
    "set_habits": scene.set_habits,
    "set_dice": scene.set_dice,
}


def apply(combat: Combat, command: Command, play: Play) -> None:
    before = [(who, who.hp, who.dying) for who in combat.participants.values()]
    RULES[command.type](combat, command, play)
    for who, hp, was_dying in before:
        if who.hp < hp:
            who.aiming_at, who.treated = None, ()
        if who.dying and not was_dying:
            who.dying_since = combat.round
    rounds.settle(combat, play)
