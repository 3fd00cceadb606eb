"""The exact odds of a command, worked out through the same guards that would run it."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from hotfoot.core.game import Odds
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted, listed, percent, signed
from hotfoot.games.fight import commands as c
from hotfoot.games.fight.arithmetic import Terms, summed, total, written
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.rules.aid import may_boost, may_heal
from hotfoot.games.fight.rules.aim import Aim, take_aim
from hotfoot.games.fight.rules.death import difficulty, may_check
from hotfoot.games.fight.rules.dodges import dodge_terms, fortune_in, is_asked
from hotfoot.games.fight.rules.driving import GAP_AFTER, MOVE_NAMES, plan
from hotfoot.games.fight.rules.effects import may_add_effect
from hotfoot.games.fight.rules.escapes import may_prevent
from hotfoot.games.fight.rules.wounds import may_up_check
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import FortuneChoice, chance
from hotfoot.games.fight.tables import UP_CHECK_DIFFICULTY
from hotfoot.games.fight.view.narration.changes import effect_words
from hotfoot.games.fight.view.privacy import as_seen, sees_numbers, wounds_are_secret


def _need(needed: int, swerve: int | None, fortune: FortuneChoice) -> str:
    need = f"Needs {'Swerve + Fortune' if fortune else 'a Swerve'} of {signed(needed)} or more"
    return f"{need}, and has {signed(swerve + fortune)}" if swerve is not None and fortune != "roll" else need


def _reaching(needed: int, command: c.RolledAction | c.DeathCheck, of: str, *lines: str) -> Odds:
    dice = command.swerve, command.fortune
    return Odds(chance(needed, *dice), of, [lines[0], _need(needed, *dice), *lines[1:]])


def _outcome_plus(terms: Terms, noun: str) -> str:
    margin = total(terms)
    return f"Outcome {'−' if margin < 0 else '+'} {abs(margin)} {noun} ({written(terms)})"


def _dodge_outcomes(answer: c.Dodge) -> list[Terms]:
    """The equally likely bonuses that a dodge may give."""
    if answer == "no":
        return [[]]
    fortune = fortune_in(answer)
    return [dodge_terms(die) for die in (range(1, 7) if fortune == "roll" else [fortune])]


def _to_hit(aim: Aim, volley: list[Combatant], answers: dict[str, c.Dodge], command: c.Attack) -> Fraction:
    """The chance to beat the highest Defense in a volley, over every roll of the dodgers' Fortune dice."""
    spreads = [
        [total(aim.defense([target], {target.id: added})) for added in _dodge_outcomes(answers.get(target.id, "no"))]
        for target in volley
    ]
    attack, hit, below = total(aim.attack(volley)), Fraction(0), Fraction(0)
    for defense in sorted({value for spread in spreads for value in spread}):
        at_most = prod((Fraction(sum(v <= defense for v in s), len(s)) for s in spreads), start=Fraction(1))
        hit += (at_most - below) * chance(defense - attack, command.swerve, command.fortune)
        below = at_most
    return hit


def _harm(fight: Fight, aim: Aim, seat: Seat) -> Iterator[str]:
    for target in aim.targets:
        if target.type == "mook":
            yield f"A hit drops {1 if aim.actor.type == 'mook' else aim.heads[target.id]} of {target}"
        elif wounds_are_secret(fight, target, seat):
            yield f"A hit deals {target} a Smackdown of Outcome + Damage {aim.damage}"
        else:
            terms = [("Damage", aim.damage), ("Toughness", -target.now("toughness"))]
            yield f"A hit deals {target} {_outcome_plus(terms, 'wounds')}"


def _of_attack(fight: Fight, command: c.Attack, seat: Seat) -> Odds:
    aim, answers = take_aim(fight, command, seat), command.dodge or {}
    known = {id_: _dodge_outcomes("yes" if answer == "fortune" else answer)[0] for id_, answer in answers.items()}
    undecided = [target for target in aim.targets if target.id not in answers and is_asked(fight, target, seat)]
    dodging: dict[str, c.Dodge] = {target.id: "yes" for target in undecided}
    lines, chances = [], [_to_hit(aim, volley, answers, command) for volley in aim.volleys]
    for volley, each in zip(aim.volleys, chances, strict=True):
        attack, defense = aim.attack(volley), as_seen(fight, aim.defense(volley, known), volley, seat)
        rolled = any(answers.get(target.id) == "fortune" for target in volley)
        line = f"{written(attack)} against {summed(defense)}{', before a Fortune die' if rolled else ''}"
        if aim.actor.type == "mook":
            odds_each = "" if command.swerves else f", {percent(each)} each"
            line = f"{aim.heads[volley[0].id]} at {volley[0]}{odds_each}: {line}"
        lines.append(line)
        if len(aim.volleys) == 1 and not rolled:
            lines.append(_need(total(defense) - total(attack), command.swerve, command.fortune))
        if not command.swerves and (asked := [str(target) for target in volley if target.id in dodging]):
            dodged = percent(_to_hit(aim, volley, answers | dodging, command))
            lines.append(f"{listed(asked)} may dodge, which leaves {dodged}")
    lines += _harm(fight, aim, seat)
    if command.swerves:
        return Odds(lines=lines)
    if aim.actor.type != "mook":
        return Odds(chances[0], f"to hit {listed([str(target) for target in aim.targets])}", lines)
    return Odds(chances[0], f"for each mook to hit {aim.targets[0]}", lines)


def _of_heal(fight: Fight, command: c.Heal, seat: Seat) -> Odds:
    actor, target, _ = may_heal(fight, command, seat)
    medicine = actor.skill("Medicine")
    removes = f"Removes {written(medicine)} + Swerve{' + Fortune' if command.fortune else ''} wounds"
    if not sees_numbers(fight, target, seat):
        return _reaching(1 - total(medicine), command, "to heal at least 1 wound", removes)
    goal, of = 0, f"to heal {'all ' if target.wounds > 1 else ''}{counted(target.wounds, 'wound')}"
    if target.at_limit:
        goal, of = target.template.limit - 1, f"to bring {target} under {target.template.limit} wounds"
    elif target.impairment:
        goal, of = target.template.impaired_at[0] - 1, f"to end {target}'s impairment"
    return _reaching(target.wounds - goal - total(medicine), command, of, removes)


def _of_chase(fight: Fight, command: c.Chase, seat: Seat) -> Odds:
    tried = plan(fight, command, seat)
    driving = tried.actor.skill("Driving")
    against = as_seen(fight, tried.target.skill("Driving"), [tried.target], seat)
    points = "Chase and Condition Points" if tried.move == "ram" else "Chase Points"
    deals = "removes one vehicle" if tried.target.type == "mook" else f"deals {_outcome_plus(tried.points, points)}"
    lines = [f"{written(driving)} against {summed(against)}", f"A success {deals}"]
    if gap := GAP_AFTER.get(tried.move):
        lines.append(f"The gap becomes {gap}")
    if (bump := total(tried.bump)) > 0:
        lines.append(
            f"{tried.actor} then {'lose a vehicle' if tried.actor.type == 'mook' else f'takes {bump} of each'}"
        )
    return _reaching(total(against) - total(driving), command, f"to {MOVE_NAMES[tried.move]}", *lines)


def odds(fight: Fight, command: c.Command, seat: Seat) -> Odds:
    match command:
        case c.Attack():
            return _of_attack(fight, command, seat)
        case c.Heal():
            return _of_heal(fight, command, seat)
        case c.Chase():
            return _of_chase(fight, command, seat)
        case c.Boost():
            _, ally, bonus, _ = may_boost(fight, command, seat)
            return Odds(lines=[f"No roll: {ally} gets +{bonus} to their next {command.to.title()}"])
        case c.AddEffect():
            return Odds(lines=[effect_words(may_add_effect(fight, command, seat)[1])])
        case c.PreventEscape():
            actor, runner, cost = may_prevent(fight, command, seat)
            speed, to_beat = actor.now("speed"), runner.now("speed")
            price = f"One attempt. Costs {counted(cost, 'shot')}, win or lose"
            return _reaching(
                to_beat - speed, command, f"to stop {runner}", f"Speed {speed} against Speed {to_beat}", price
            )
        case c.UpCheck():
            toughness = may_up_check(fight, command, seat)[0].now("toughness")
            marks = f"Gives {'2 Marks' if command.fortune else '1 Mark'} of Death"
            sum_ = f"Toughness {toughness} against {UP_CHECK_DIFFICULTY}"
            return _reaching(UP_CHECK_DIFFICULTY - toughness, command, "to stay up", sum_, marks)
        case c.DeathCheck():
            hero = may_check(fight, command, seat)
            sum_ = f"Toughness {hero.now('toughness')} against {summed(difficulty(hero))}"
            return _reaching(total(difficulty(hero)) - hero.now("toughness"), command, "to live", sum_)
    return Odds()
