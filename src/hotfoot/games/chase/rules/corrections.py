"""The Keeper's corrections, and each participant's choices about real dice and Luck."""

from dataclasses import fields

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.games.chase.commands import Correct, SetHabits
from hotfoot.games.chase.events import Corrected, HabitsSet
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.crashes import wreck
from hotfoot.games.chase.rules.outcome import escape_if_there, fall_if_down, put_at
from hotfoot.games.chase.rules.turns import controlled
from hotfoot.games.chase.state import Chase

_NUMBERS = [field.name for field in fields(Correct) if field.name not in ("actor_id", "skills", "back", "type")]
_NOT_FOR_PASSENGERS = ("position", "mov_adjusted", "movement_actions_remaining", "movement_debt")


def set_habits(chase: Chase, command: SetHabits, play: Play) -> None:
    roller = controlled(chase, command.actor_id, play.seat)
    if command.real_dice is not None:
        play.seat.must_be_trusted_with_dice()
        roller.real_dice = command.real_dice
    if command.spend_luck is not None:
        roller.spend_luck = command.spend_luck
    play.emit(HabitsSet(roller.actor_id, roller.spend_luck, roller.real_dice))


def _changes(chase: Chase, who: Participant, command: Correct) -> dict[str, int]:
    given = {name: getattr(command, name) for name in _NUMBERS}
    changes = {name: value for name, value in given.items() if value not in (None, getattr(who, name))}
    if who.vehicle_id and (fixed := next((name for name in _NOT_FOR_PASSENGERS if name in changes), None)):
        raise BadInput("bad_value", f"{who} is a passenger, so correct the driver's.", (fixed,))
    if "position" in changes:
        chase.location(changes["position"])
    if changes.get("hp", who.hp) > changes.get("hp_max", who.hp_max):
        raise BadInput("bad_value", "cannot be above hp_max. Correct both.", ("hp",))
    if who.is_vehicle and changes.get("build", 0) < 0:
        raise BadInput("bad_value", "a vehicle's Build cannot be below 0.", ("build",))
    if command.back and not changes.get("hp", who.hp):
        raise Refusal("unconscious", f"Give {who} some hit points to bring them back.")
    if command.back and who.wrecked and who.is_vehicle and not changes.get("build", who.build):
        raise Refusal("wrecked", f"Give {who}'s vehicle some Build to bring it back.")
    return changes


def _bring_back(chase: Chase, who: Participant) -> None:
    """Returns somebody to the chase, along with their vehicle and its passengers if it can still run."""
    who.unconscious = who.dying = who.dead = False
    crew = [p for p in chase.participants.values() if p.vehicle_id == who.actor_id and who.is_vehicle]
    for member in (who, *crew):
        member.escaped = member.captured = member.dropped_out = member.stranded = member.wrecked = False
        member.position = who.position
    driver = chase.mover_of(who)
    if driver is not who:
        who.stranded = not (driver.is_vehicle and driver.able)
        who.position = who.position if who.stranded else driver.position


def correct(chase: Chase, command: Correct, play: Play) -> None:
    play.seat.must_be_gm("correct a number")
    who = chase.find(command.actor_id)
    changes = _changes(chase, who, command)
    skills = {skill: value for skill, value in (command.skills or {}).items() if who.skills.get(skill) != value}
    if not (changes or skills or (command.back and not who.able)):
        raise Refusal("nothing_to_correct", f"That would leave {who} unchanged.")

    for what, value in changes.items():
        play.emit(Corrected(who.actor_id, what, getattr(who, what), value))
        setattr(who, what, value)
    for skill, value in skills.items():
        play.emit(Corrected(who.actor_id, skill, who.skills.get(skill), value))
        who.skills[skill] = value
    if "hp" in changes:
        who.unconscious |= who.hp == 0
        who.dying = who.hp == 0 and who.major_wound and not who.dead
    if changes.get("movement_actions_remaining"):
        who.turn_over = False
    if command.back and not who.able:
        play.emit(Corrected(who.actor_id, "back", False, True))
        _bring_back(chase, who)
    put_at(chase, who, who.position)
    if who.is_vehicle:
        who.build_max = max(who.build_max, who.build)
        if changes.get("build") == 0 and not who.wrecked:
            wreck(chase, who, play)
    fall_if_down(chase, who, play)
    if chase.round:
        escape_if_there(chase, who, play)
