"""What a mishap costs: lost actions, injuries, damage to a vehicle, and wrecks."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.games.chase.commands import Collide
from hotfoot.games.chase.events import Crashed, Dented, HazardPlaced, Wrecked
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import Hazard
from hotfoot.games.chase.rules.outcome import fall_if_down, strand
from hotfoot.games.chase.rules.turns import must_be_in_chase
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import (
    COLLISIONS,
    HIT_POINTS_PER_BUILD,
    INJURIES,
    LOST_ACTIONS,
    NEAREST_SEVERITY,
    SEVERITY_OF_DIFFICULTY,
)
from hotfoot.games.cthulhu.dice import Dice, dice_of
from hotfoot.games.cthulhu.wounds import roll_for, wound


def lose_actions(chase: Chase, mover: Participant, play: Play) -> int:
    lost = roll_for(mover, LOST_ACTIONS, "lost_actions", play)
    at_once = min(lost, mover.movement_actions_remaining) if chase.options.debt == "immediate" else 0
    mover.movement_actions_remaining -= at_once
    mover.movement_debt += lost - at_once
    return lost


def severity_of(hazard: Hazard, table: dict[str, Dice]) -> str:
    named = hazard.collision_severity or SEVERITY_OF_DIFFICULTY[hazard.difficulty]
    return named if named in table else NEAREST_SEVERITY[named]


def injury_of(hazard: Hazard) -> Dice:
    return dice_of(hazard.damage_dice) if hazard.damage_dice else INJURIES[severity_of(hazard, INJURIES)]


def place_hazard(chase: Chase, hazard: Hazard, positions: list[int], play: Play) -> None:
    """Puts a hazard at the first of `positions` that has none, so that it never replaces another."""
    for position in positions:
        if position < len(chase.location_chain) and chase.location_chain[position].hazard is None:
            chase.location_chain[position].hazard = hazard
            play.emit(HazardPlaced(position, hazard.hazard_id, hazard.difficulty))
            return


def _crew(chase: Chase, driver: Participant) -> list[Participant]:
    """The driver and passengers. Those who have just escaped count, but not those who were caught or gave up."""
    return [driver, *[p for p in chase.riding_with(driver) if not (p.captured or p.dropped_out)]]


def wreck(chase: Chase, driver: Participant, play: Play, against: int | None = None) -> None:
    """Wrecks a vehicle and strands its crew. `against` is the location of the barrier that stopped it, if one did."""
    crew = _crew(chase, driver)
    for member in crew:
        member.wrecked = True
    play.emit(Wrecked(driver.actor_id))
    spots = [driver.position] if against is None else [against, driver.position]
    place_hazard(chase, Hazard(hazard_id="wreck", skill="Drive Auto"), spots, play)
    strand(chase, crew, play)


def lose_build(chase: Chase, driver: Participant, points: int, play: Play, hit_points: int | None = None) -> None:
    lost = min(points, driver.build)
    driver.build -= lost
    play.emit(Dented(driver.actor_id, hit_points, lost, driver.build))
    if points and driver.build == 0 and not driver.wrecked:
        wreck(chase, driver, play)


def dent(chase: Chase, driver: Participant, hit_points: int, play: Play) -> None:
    lose_build(chase, driver, hit_points // HIT_POINTS_PER_BUILD, play, hit_points)


def crash(chase: Chase, driver: Participant, severity: str, play: Play) -> Crashed:
    """Rolls a collision on Table VI. The vehicle's armour does not protect the people inside it."""
    crashed = Crashed(driver.actor_id, severity)
    play.emit(crashed)
    dice = COLLISIONS[severity]
    crashed.build_damage = roll_for(driver, dice, "build", play)
    for occupant in _crew(chase, driver):
        wound(occupant, roll_for(occupant, dice, "injury", play), occupant.own_armor, play)
    crashed.movement_debt = lose_actions(chase, driver, play)
    lose_build(chase, driver, crashed.build_damage, play)
    fall_if_down(chase, driver, play)
    crashed.wrecked = driver.wrecked
    return crashed


def suffer(chase: Chase, mover: Participant, hazard: Hazard, play: Play) -> tuple[int, int]:
    """The damage and the lost actions for failing a hazard."""
    if mover.is_vehicle:
        crashed = crash(chase, mover, severity_of(hazard, COLLISIONS), play)
        return crashed.build_damage, crashed.movement_debt
    damage = wound(mover, roll_for(mover, injury_of(hazard), "injury", play), mover.armor, play).damage
    lost = lose_actions(chase, mover, play)
    fall_if_down(chase, mover, play)
    return damage, lost


def must_be_driving(participant: Participant) -> None:
    must_be_in_chase(participant)
    if not participant.is_vehicle:
        raise Refusal("not_a_vehicle", f"{participant} is not driving a vehicle.")
    if participant.wrecked:
        raise Refusal("wrecked", f"{participant}'s vehicle is already wrecked.")


def collide(chase: Chase, command: Collide, play: Play) -> Crashed:
    play.seat.must_run_the_game("crash a vehicle")
    driver = chase.find(command.actor_id)
    must_be_driving(driver)
    return crash(chase, driver, command.severity, play)
