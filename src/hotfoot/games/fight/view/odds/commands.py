"""The odds of each command."""

from collections.abc import Callable
from typing import Any

from hotfoot.core.game import Odds
from hotfoot.core.refusal import nearest
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted, isolated, listed, number
from hotfoot.games.fight import commands as c
from hotfoot.games.fight.arithmetic import Value, summed, written
from hotfoot.games.fight.combatant import Combatant, called
from hotfoot.games.fight.rules.aid import may_boost, may_heal
from hotfoot.games.fight.rules.buttons import may_spend, may_use
from hotfoot.games.fight.rules.checks import may_check
from hotfoot.games.fight.rules.death import difficulty, may_death_check
from hotfoot.games.fight.rules.driving import GAP_AFTER, MOVE_NAMES, plan
from hotfoot.games.fight.rules.effects import may_add_effect
from hotfoot.games.fight.rules.escapes import may_prevent, may_run
from hotfoot.games.fight.rules.harm import may_harm
from hotfoot.games.fight.rules.up_checks import may_up_check, staying_power
from hotfoot.games.fight.rules.weapons import may_reload
from hotfoot.games.fight.sentences import sentence
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import chance
from hotfoot.games.fight.tables import UP_CHECK_DIFFICULTY
from hotfoot.games.fight.values import Values
from hotfoot.games.fight.view.narration.changes import effect_words
from hotfoot.games.fight.view.odds.attack import of_attack, of_free_attack
from hotfoot.games.fight.view.odds.lines import need, outcome_plus, price
from hotfoot.games.fight.view.privacy import sees_numbers


def _reaching(needed: int, roller: Combatant, command: c.RolledAction | c.DeathCheck, of: str, *lines: str) -> Odds:
    dice = command.swerve, command.fortune
    return Odds(chance(needed, *dice), of, [lines[0], need(needed, *dice, roller.pool_name), *lines[1:]])


def _against(own: Value, other: Value | int, seat: Seat) -> str:
    return f"{written(own.seen_by(seat))} against {other if isinstance(other, int) else summed(other.seen_by(seat))}"


def _of_heal(fight: Fight, command: c.Heal, seat: Seat) -> Odds:
    declared, target, medicine = may_heal(fight, command, seat)
    actor = declared.actor
    removes = (
        f"Removes {written(medicine.seen_by(seat))} + Swerve{f' + {actor.pool_name}' if command.fortune else ''} wounds"
    )
    enough, of = target.wounds, f"to heal {'all ' if target.wounds > 1 else ''}{counted(target.wounds, 'wound')}"
    if not sees_numbers(fight, target, seat):
        enough, of = 1, "to heal at least 1 wound"
    elif target.at_limit:
        enough, of = target.wounds - target.limit + 1, f"to bring {target} under {target.limit} wounds"
    elif target.impairment:
        enough, of = target.wounds - target.impaired_from + 1, f"to end {target}'s impairment"
    return _reaching(enough - medicine.total, actor, command, of, removes, *price(declared, seat))


def _of_chase(fight: Fight, command: c.Chase, seat: Seat) -> Odds:
    tried = plan(fight, command, seat)
    actor, points = tried.declared.actor, "Chase and Condition Points" if tried.move == "ram" else "Chase Points"
    deals = (
        "removes one vehicle"
        if tried.target.type == "mook"
        else f"deals {outcome_plus(tried.points.seen_by(seat), points)}"
    )
    lines = [_against(tried.driving, tried.against, seat), f"A success {deals}"]
    if gap := GAP_AFTER.get(tried.move):
        lines.append(f"The gap becomes {gap}")
    if tried.bump and (bump := tried.bump.total) > 0:
        lines.append(f"{actor} then {'lose a vehicle' if actor.type == 'mook' else f'takes {bump} of each'}")
    needed = tried.against.total - tried.driving.total
    return _reaching(needed, actor, command, f"to {MOVE_NAMES[tried.move]}", *lines, *price(tried.declared, seat))


def _of_prevent(fight: Fight, command: c.PreventEscape, seat: Seat) -> Odds:
    declared, runner, speed, to_beat = may_prevent(fight, command, seat)
    lines = _against(speed, to_beat, seat), f"One attempt. {price(declared, seat, always=True)[0]}, win or lose"
    return _reaching(to_beat.total - speed.total, declared.actor, command, f"to stop {runner}", *lines)


def _of_up_check(fight: Fight, command: c.UpCheck, seat: Seat) -> Odds:
    declared = may_up_check(fight, command, seat)
    toughness = staying_power(fight, declared.actor, declared.situation)
    marks = f"Gives {'2 Marks' if command.fortune else '1 Mark'} of Death"
    lines = _against(toughness, UP_CHECK_DIFFICULTY, seat), marks, *price(declared, seat)
    return _reaching(UP_CHECK_DIFFICULTY - toughness.total, declared.actor, command, "to stay up", *lines)


def _of_death_check(fight: Fight, command: c.DeathCheck, seat: Seat) -> Odds:
    hero = may_death_check(fight, command, seat)
    toughness, (base, marks) = Values(fight, hero).of("death_check"), difficulty(hero)
    against = Value.of(*base).plus(*marks)
    return _reaching(against.total - toughness.total, hero, command, "to live", _against(toughness, against, seat))


def _of_check(fight: Fight, command: c.Check, seat: Seat) -> Odds:
    declared, skill = may_check(fight, command, seat)
    lines = [_against(skill, command.difficulty, seat), *price(declared, seat, always=declared.cost > 0)]
    names = [*declared.actor.skills, *declared.actor.attacks]
    if not called(command.skill, names) and (meant := nearest(command.skill, names, 75)):
        lines.append(f"That is not on the sheet. Did you mean {isolated(meant)}?")
    return _reaching(command.difficulty - skill.total, declared.actor, command, "to pass", *lines)


def _of_harm(fight: Fight, command: c.Harm, seat: Seat) -> Odds:
    lines = []
    for target in may_harm(fight, command, seat):
        if target.type == "mook":
            lines.append(f"Drops {(command.mooks or {}).get(target.id, 1)} of {target}")
        else:
            wounds = Value.of("Smackdown", command.smackdown).less(Values(fight, target).of("toughness"))
            lines.append(f"{target} takes {counted(max(wounds.total, 0), 'wound')} ({written(wounds.seen_by(seat))})")
    return Odds(lines=lines)


def _of_use(fight: Fight, command: c.Use, seat: Seat) -> Odds:
    declared = may_use(fight, command, seat)
    using = declared.schticks[0]
    found = of_free_attack(fight, using, seat) if using.schtick.counterattacks else Odds()
    found.lines = [sentence(using.schtick, declared.actor.pool_name), *found.lines, *price(declared, seat, always=True)]
    return found


def _without_a_roll(fight: Fight, command: c.Command, seat: Seat) -> list[str]:
    match command:
        case c.Boost():
            declared, ally, bonus = may_boost(fight, command, seat)
            return [f"No roll: {ally} gets +{bonus} to their next {command.to.title()}", *price(declared, seat)]
        case c.AddEffect():
            return [effect_words(may_add_effect(fight, command, seat)[1])]
        case c.CheeseIt():
            return price(may_run(fight, command, seat), seat, always=True)
        case c.Reload():
            return price(may_reload(fight, command, seat), seat, always=True)
        case c.Spend():
            actor = may_spend(fight, command, seat)
            left = [f"{actor.fortune - command.points} {actor.pool_name}"] * bool(command.points)
            left += [f"shot {number((actor.shot or 0) - command.shots)}"] * bool(
                command.shots and actor.shot is not None
            )
            return [f"Leaves {listed(left)}"] if left else []
    return []


def odds(fight: Fight, command: c.Command, seat: Seat) -> Odds:
    if of := _WORKED_OUT.get(command.type):
        return of(fight, command, seat)
    return Odds(lines=_without_a_roll(fight, command, seat))


_WORKED_OUT: dict[str, Callable[[Fight, Any, Seat], Odds]] = {
    "attack": of_attack,
    "heal": _of_heal,
    "chase": _of_chase,
    "prevent_escape": _of_prevent,
    "up_check": _of_up_check,
    "death_check": _of_death_check,
    "check": _of_check,
    "harm": _of_harm,
    "use": _of_use,
}
