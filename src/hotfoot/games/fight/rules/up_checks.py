"""A hero at the wound limit tries to stay on their feet."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.fight.arithmetic import Value, if_changed
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import UpCheck
from hotfoot.games.fight.events import UpChecked
from hotfoot.games.fight.rules.declaring import Declared, acting, declare
from hotfoot.games.fight.rules.fortune import second_chance
from hotfoot.games.fight.rules.triggers import Reactions
from hotfoot.games.fight.rules.turns import controlled, must_be_present
from hotfoot.games.fight.rules.wounds import put_out
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import FortuneChoice, roll_swerve
from hotfoot.games.fight.tables import UP_CHECK_DIFFICULTY
from hotfoot.games.fight.values import Situation, Values


def may_up_check(fight: Fight, command: UpCheck, seat: Seat) -> Declared:
    hero = controlled(fight, command.actor, seat)
    must_be_present(hero)
    if "up_check_required" not in hero.status:
        raise Refusal("no_up_check", f"{hero} does not need an Up Check.")
    return declare(fight, "up_check", Situation(), command, seat)


def staying_power(fight: Fight, hero: Combatant, situation: Situation) -> Value:
    return situation.rolled(Values(fight, hero, situation).of("up_check"))


def up_check(fight: Fight, command: UpCheck, play: Play) -> None:
    declared = may_up_check(fight, command, play.seat)
    with acting(fight, declared, play, interrupt=True):
        reactions = _roll(fight, declared.actor, command.dice, declared.situation, play)
    reactions.finish()
    reactions.after(declared.actor, "up_check")


def roll_up_check(fight: Fight, hero: Combatant, swerve: int | None, fortune: FortuneChoice, play: Play) -> None:
    """One that is still owed as the hero gets away, or as the fight ends."""
    reactions = _roll(fight, hero, (swerve, fortune), Situation(hero, shot=fight.shot, action="up_check"), play)
    reactions.finish()
    reactions.after(hero, "up_check")


def _roll(
    fight: Fight, hero: Combatant, dice: tuple[int | None, FortuneChoice], situation: Situation, play: Play
) -> Reactions:
    roll, reactions, first = roll_swerve(hero, *dice, play), Reactions(fight, situation, play), len(play.events)
    reactions.during(hero, "up_check")
    toughness = staying_power(fight, hero, situation)
    second_chance(fight, hero, roll, UP_CHECK_DIFFICULTY - toughness.total, "Up Check", play)
    passed, marks = toughness.total + roll.total >= UP_CHECK_DIFFICULTY, 2 if roll.fortune else 1
    hero.old_marks = min(hero.old_marks, hero.marks)  # the game master may have cleared some
    hero.set_marks(hero.marks + marks)
    hero.clear("up_check_required")
    terms = if_changed(toughness.counted(fight.sequence))
    play.events.insert(first, UpChecked(hero.id, toughness.total, roll, UP_CHECK_DIFFICULTY, passed, marks, terms))
    if not passed:
        put_out(fight, hero, play)
    return reactions
