"""Taking wounds, and going out of the fight."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import AI, Seat
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import UpCheck
from hotfoot.games.fight.events import BossRolled, MooksDropped, UpChecked, UpCheckRequired, WentOut, Wounded
from hotfoot.games.fight.rules.turns import controlled, cost_of, must_be_present, spend
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import FortuneChoice, check_dice, roll_swerve
from hotfoot.games.fight.tables import BOSS_FALLS_ON, UP_CHECK_DIFFICULTY


def put_out(fight: Fight, combatant: Combatant, play: Play) -> None:
    fight.close_escape(combatant)
    combatant.clear("up_check_required", "cheesed_it")
    combatant.mark("out_of_fight")
    play.emit(WentOut(combatant.id))


def face_the_limit(fight: Fight, combatant: Combatant, play: Play) -> None:
    """Puts a combatant at the wound limit out of the fight, or makes them owe an Up Check. It rolls nothing."""
    if not combatant.at_limit or "out_of_fight" in combatant.status:
        return
    if combatant.template.at_limit == "out":
        put_out(fight, combatant, play)
    elif combatant.template.at_limit == "up_check" and "cheesed_it" not in combatant.status:
        combatant.mark("up_check_required")
        play.emit(UpCheckRequired(combatant.id))


def drop_mooks(fight: Fight, group: Combatant, heads: int, play: Play) -> None:
    dropped = min(heads, group.count)
    group.count -= dropped
    group.fallen += dropped
    play.emit(MooksDropped(group.id, dropped))
    face_the_limit(fight, group, play)


def wound(fight: Fight, target: Combatant, outcomes: list[int], damage: int, play: Play) -> None:
    """Deals wounds for one or more hits. Toughness is subtracted from each hit separately."""
    toughness = target.now("toughness")
    wounds = sum(max(outcome + damage - toughness, 0) for outcome in outcomes)
    target.wounds += wounds
    play.emit(Wounded(target.id, outcomes, damage, toughness, wounds))
    if not wounds:
        return
    face_the_limit(fight, target, play)
    if target.at_limit and target.template.at_limit == "boss_roll":
        _boss_roll(fight, target, play)


def _boss_roll(fight: Fight, boss: Combatant, play: Play) -> None:
    key = f"boss:{boss.id}"
    # An AI is not asked for the die, since it could neither answer the prompt nor cancel it.
    typed = fight.ask_boss_roll and play.seat != AI
    if typed:
        die = play.typed(key, boss.id, f"{boss} is at the limit, and falls on {BOSS_FALLS_ON}–6. Roll a die.", 1, 6)
    else:
        die = play.roll(6, key)
    play.emit(BossRolled(boss.id, die, BOSS_FALLS_ON, typed))
    if die >= BOSS_FALLS_ON:
        put_out(fight, boss, play)


def may_up_check(fight: Fight, command: UpCheck, seat: Seat) -> tuple[Combatant, int]:
    hero = controlled(fight, command.actor, seat)
    must_be_present(hero)
    if "up_check_required" not in hero.status:
        raise Refusal("no_up_check", f"{hero} does not need an Up Check.")
    check_dice(hero, command.swerve, command.fortune, seat)
    return hero, cost_of(hero, "up_check", command.cost, seat)


def up_check(fight: Fight, command: UpCheck, play: Play) -> None:
    hero, cost = may_up_check(fight, command, play.seat)
    roll_up_check(fight, hero, command.swerve, command.fortune, play)
    if cost:
        play.emit(spend(fight, hero, cost, "up_check", interrupt=True))


def roll_up_check(fight: Fight, hero: Combatant, swerve: int | None, fortune: FortuneChoice, play: Play) -> None:
    roll = roll_swerve(hero, swerve, fortune, play)
    toughness = hero.now("toughness")
    passed = toughness + roll.total >= UP_CHECK_DIFFICULTY
    marks = 2 if roll.fortune else 1
    hero.old_marks = min(hero.old_marks, hero.marks)  # the game master may have cleared some
    hero.set_marks(hero.marks + marks)
    hero.clear("up_check_required")
    play.emit(UpChecked(hero.id, toughness, roll, UP_CHECK_DIFFICULTY, passed, marks))
    if not passed:
        put_out(fight, hero, play)
