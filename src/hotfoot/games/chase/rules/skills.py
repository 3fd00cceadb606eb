"""Which number a roll is made against."""

from collections.abc import Iterable

from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.seat import Seat
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import Barrier, Hazard, Location
from hotfoot.games.chase.tables import FOOT_SKILLS
from hotfoot.games.cthulhu.checks import Check
from hotfoot.games.cthulhu.tables import BASE_SKILLS


def number_for(roller: Participant, skill: str, given: int | None, seat: Seat) -> int:
    """The number to roll against: the given one, or the sheet's, or the skill's base. An AI cannot override a sheet."""
    if given is not None and (seat.name != "ai" or roller.own(skill) is None):
        return given
    usual = roller.usual(skill)
    if usual is None:
        others = suggest(skill, [*roller.skills, *BASE_SKILLS, "DEX", "Dodge"])
        raise Refusal("unknown_skill", f"{roller} has no number for {quoted(skill)}. Give a target. {others}")
    return usual


def must_leave_it_to_the_keeper(seat: Seat, skill: str | None, target: int | None) -> None:
    if skill is not None or target is not None:
        seat.must_run_the_game("choose the skill or the number to roll against")


def must_leave_numbers_to_the_sheets(seat: Seat, places: Iterable[Location]) -> None:
    """Lets only the Keeper give an obstacle a target, since a target overrides the numbers on a player's sheet."""
    if any(each and each.target is not None for place in places for each in (place.hazard, place.barrier)):
        seat.must_be_gm("give an obstacle a target; give its skill and difficulty, and each rolls their own number")


def skill_for(mover: Participant, obstacle: Hazard | Barrier) -> str:
    """The skill for an obstacle. A driver rolls Drive Auto for a foot skill, and a runner rolls DEX for Drive Auto."""
    if mover.is_vehicle:
        return "Drive Auto" if obstacle.skill in FOOT_SKILLS else obstacle.skill
    return "DEX" if obstacle.skill == "Drive Auto" else obstacle.skill


def has_no_number(mover: Participant, obstacle: Hazard | Barrier) -> bool:
    return obstacle.target is None and mover.usual(skill_for(mover, obstacle)) is None


def obstacle_check(
    mover: Participant,
    obstacle: Hazard | Barrier,
    seat: Seat,
    skill: str | None = None,
    target: int | None = None,
    bonus: int = 0,
    penalty: int = 0,
) -> Check:
    skill = skill or skill_for(mover, obstacle)
    number = number_for(mover, skill, obstacle.target if target is None else target, seat)
    if mover.is_vehicle:
        penalty += mover.driving_penalty
    return Check(skill, number, obstacle.difficulty, bonus, penalty)
