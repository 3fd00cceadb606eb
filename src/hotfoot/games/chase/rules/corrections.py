"""The Keeper's corrections."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.games.chase.commands import Correct
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.crashes import wreck
from hotfoot.games.chase.rules.outcome import escape_if_there, fall_if_down, put_at
from hotfoot.games.chase.state import Chase
from hotfoot.games.cthulhu.commands import Wound
from hotfoot.games.cthulhu.corrections import Correction, wound_or_heal
from hotfoot.games.cthulhu.events import Corrected

_NOT_FOR_PASSENGERS = ("position", "mov_adjusted", "movement_actions_remaining", "movement_debt")


def _must_be_possible(chase: Chase, who: Participant, changes: dict[str, int], command: Correct) -> None:
    if who.vehicle_id and (fixed := next((name for name in _NOT_FOR_PASSENGERS if name in changes), None)):
        raise BadInput("bad_value", f"{who} is a passenger, so correct the driver's.", (fixed,))
    if "position" in changes:
        chase.location(changes["position"])
    if who.is_vehicle and changes.get("build", 0) < 0:
        raise BadInput("bad_value", "a vehicle's Build cannot be below 0.", ("build",))
    if command.back and not changes.get("hp", who.hp):
        raise Refusal("unconscious", f"Give {who} some hit points to bring them back.")
    if command.back and who.wrecked and who.is_vehicle and not changes.get("build", who.build):
        raise Refusal("wrecked", f"Give {who}'s vehicle some Build to bring it back.")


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
    correction = Correction.of(who, command, own_armor=not who.is_vehicle)
    _must_be_possible(chase, who, changes := correction.numbers, command)
    if not command.back or who.able:
        correction.must_change_something()
    correction.make(play)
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


def wound(chase: Chase, command: Wound, play: Play) -> None:
    """Somebody who wakes is still out of the chase, until the Keeper brings them back."""
    wound_or_heal(chase, command, play)
    if not chase.outcome:
        fall_if_down(chase, chase.find(command.actor_id), play)
