"""The rule for each command, and the checks that all commands share."""

from collections.abc import Callable
from typing import Any

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.games.chase.rules import (
    conflict,
    corrections,
    crashes,
    fog,
    gunfire,
    hazards,
    joining,
    movement,
    outcome,
    passengers,
    road,
    rounds,
    speed,
    turns,
)
from hotfoot.games.chase.state import Chase
from hotfoot.games.cthulhu import asked_rolls, scene

Rule = Callable[[Chase, Any, Play], Any]

RULES: dict[str, Rule] = {
    "add_participant": joining.add_participant,
    "add_passenger": joining.add_passenger,
    "change_mode": joining.change_mode,
    "establish": speed.establish,
    "run_anyway": speed.run_anyway,
    "cut_to_the_chase": speed.cut_to_the_chase,
    "set_location_chain": road.set_location_chain,
    "edit_location": road.edit_location,
    "choose_route": road.choose_route,
    "extend_road": road.extend_road,
    "conceal": fog.conceal,
    "sudden_hazard": hazards.sudden_hazard,
    "random_hazard": hazards.random_hazard,
    "begin_round": rounds.begin_round,
    "move": movement.move,
    "end_turn": turns.end_turn,
    "melee": conflict.melee,
    "vehicle_conflict": conflict.ram,
    "collision": crashes.collide,
    "fire": gunfire.fire,
    "assist_driver": passengers.assist,
    "reload": gunfire.reload_gun,
    "check": asked_rolls.ask_check,
    "sanity": asked_rolls.ask_sanity,
    "new_day": asked_rolls.new_day,
    "set_habits": scene.set_habits,
    "set_dice": scene.set_dice,
    "correct": corrections.correct,
    "wound": corrections.wound,
    "give_up": outcome.give_up,
    "conclude": outcome.conclude,
}


#: What the catch, or the escape, may itself call for.
AFTER_THE_END = ("run_anyway", "wound", "check", "sanity", "new_day", "set_dice")


def must_be_running(chase: Chase) -> None:
    if chase.outcome:
        hint = " It ended at the speed roll, which run_anyway overrules." if chase.outran else ""
        raise Refusal("chase_over", f"The chase is over: its outcome is {chase.outcome!r}.{hint}")


def apply(chase: Chase, command: Any, play: Play, rule: Rule | None = None) -> Any:
    if chase.outcome and command.type not in AFTER_THE_END:
        must_be_running(chase)
    scouts = fog.scouts(chase) if chase.fog else None
    result = (rule or RULES[command.type])(chase, command, play)
    if scouts is not None:
        fog.lift(chase, scouts)
    for participant in chase.participants.values():
        if participant.escaped or participant.captured or participant.dropped_out:
            outcome.end_if_over(chase, play)
            break
    return result
