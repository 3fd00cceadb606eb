"""The odds of an attack."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import prod

from hotfoot.core.game import Odds
from hotfoot.core.seat import Seat
from hotfoot.core.words import isolated, listed, percent, signed
from hotfoot.games.fight.arithmetic import Terms, Value, summed, total, written
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Attack, Dodge
from hotfoot.games.fight.rules.aim import Aim, aim_at, take_aim
from hotfoot.games.fight.rules.dodges import dodge_terms, fortune_in, is_asked
from hotfoot.games.fight.rules.triggers import joins_the_roll, ready
from hotfoot.games.fight.rules.using import Using, join_the_roll, modifiers_of
from hotfoot.games.fight.rules.weapons import may_run_dry
from hotfoot.games.fight.schticks import Moment
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import chance
from hotfoot.games.fight.values import Values
from hotfoot.games.fight.view.odds.lines import need, outcome_plus, price
from hotfoot.games.fight.view.privacy import wounds_are_secret


def _dodge_outcomes(dodger: Combatant, answer: Dodge) -> list[Terms]:
    """The equally likely bonuses that a dodge may give."""
    if answer == "no":
        return [[]]
    fortune = fortune_in(answer)
    return [dodge_terms(dodger, die) for die in (range(1, 7) if fortune == "roll" else [fortune])]


def _to_hit(
    aim: Aim, volley: list[Combatant], answers: dict[str, Dodge], command: Attack, turns: tuple[int, int]
) -> Fraction:
    """The chance to beat the highest Defense in a volley, over every roll of the dodgers' Fortune dice.

    `turns` is what schticks add to the Outcome once it is a hit, and once it is a miss.
    """
    spreads = []
    for target in volley:
        standing = aim.defense([target], {}).total
        spreads.append([standing + total(added) for added in _dodge_outcomes(target, answers.get(target.id, "no"))])
    attack, hit, below = aim.attack(volley).total, Fraction(0), Fraction(0)
    for defense in sorted({value for spread in spreads for value in spread}):
        at_most = prod((Fraction(sum(v <= defense for v in s), len(s)) for s in spreads), start=Fraction(1))
        needed = defense - attack
        stands, at_first, saved = (
            chance(needed - add, *command.dice) for add in (min(turns[0], 0), 0, max(turns[1], 0))
        )
        hit += (at_most - below) * (stands + saved - at_first)
        below = at_most
    return hit


def _certain(aim: Aim, owner: Combatant, moment: Moment, others: list[Combatant], seat: Seat) -> list[Using]:
    """The schticks that will be used at that moment without anybody being asked, and that this seat knows of."""
    return [
        using
        for using in ready(aim.fight, owner, moment, aim.situation, others)
        if not using.schtick.asks or owner.reactions.get(using.schtick.name) == "always"
        if owner.is_hero or seat.runs_the_game or using.schtick.name in owner.used
    ]


def _set_off(aim: Aim, ticked: list[Using], volley: list[Combatant], hits: bool, seat: Seat) -> tuple[Aim, list[Using]]:
    """The attack as it would stand after a hit or a miss, and the schticks that would make it so."""
    then = replace(aim, situation=replace(aim.situation, modifiers=list(aim.situation.modifiers)))
    own: Moment = "hit" if hits else "miss"
    used = [replace(using, situation=then.situation) for using in ticked if using.schtick.after == own]
    used += _certain(then, aim.actor, own, volley, seat)
    used += [
        using for t in volley for using in _certain(then, t, "was_hit" if hits else "was_missed", [aim.actor], seat)
    ]
    for using in used:
        join_the_roll(aim.fight, using)
    return then, used


def _turns(aim: Aim, ticked: list[Using], volley: list[Combatant], seat: Seat) -> tuple[tuple[int, int], list[str]]:
    """What schticks would add to the Outcome of a hit, and of a miss; and a line for each that could turn it."""
    added, lines = [], []
    for hits in (True, False):
        then, used = _set_off(aim, ticked, volley, hits, seat)
        margins = (
            [each.attack(volley).total - each.defense(volley, {}).total for each in (aim, then)] if used else [0, 0]
        )
        added.append(margins[1] - margins[0])
        if added[-1] < 0 if hits else added[-1] > 0:
            names = listed([isolated(using.schtick.name) for using in used if joins_the_roll(using.schtick)])
            lines.append(f"{names} then gives a {'hit' if hits else 'miss'} {signed(added[-1])}")
    return (added[0], added[1]), lines


def _harm(before: Aim, ticked: list[Using], seat: Seat) -> Iterator[str]:
    aim, used = _set_off(before, ticked, before.targets, True, seat)
    riders = [using for using in used if using.owner is aim.actor]
    for volley in aim.volleys:
        for target in volley:
            damage, toughness = aim.damage(volley, target), aim.toughness(target)
            if target.type == "mook":
                yield f"A hit drops {1 if aim.actor.type == 'mook' else aim.heads[target.id]} of {target}"
            elif wounds_are_secret(aim.fight, target, seat):
                words = f"A hit deals {target} a Smackdown of Outcome + {written(damage.seen_by(seat))}"
                yield words + _against_secret(toughness, aim)
            else:
                terms = [*damage.seen_by(seat), *((label, -amount) for label, amount in toughness.seen_by(seat))]
                yield f"A hit deals {target} {outcome_plus(terms, 'wounds')}"
    if riders:
        yield f"A hit sets off {listed([isolated(using.schtick.name) for using in riders])}"


def _against_secret(toughness: Value, aim: Aim) -> str:
    """Names what the attacker does to a Toughness that they may not know."""
    own = {"Adjustment", *(isolated(schtick.name) for schtick in aim.actor.schticks)}
    names = list(
        dict.fromkeys(term.label for term in toughness.terms[1:] if term.label in own and term.secrecy == "open")
    )
    return f"; their Toughness is changed by {listed(names)}" if names else ""


def _running_dry(aim: Aim) -> list[str]:
    weapon = aim.situation.weapon
    if not (weapon and may_run_dry(aim.fight, aim.actor, weapon)):
        return []
    reload = Values(aim.fight, aim.actor, aim.situation).of("reload").total
    return [f"{isolated(weapon.name)} runs dry {percent(Fraction(min(reload - 1, 6), 6))} of the time"] * (reload > 1)


def of_attack(fight: Fight, command: Attack, seat: Seat) -> Odds:
    aim, declared = take_aim(fight, command, seat)
    return _of_aim(aim, command, declared.schticks, price(declared, seat), seat)


def of_free_attack(fight: Fight, using: Using, seat: Seat) -> Odds:
    """For an action that gives one. Its changes are in place by the time that it is rolled."""
    actor, (swerve, fortune) = using.owner, using.dice
    aim = aim_at(fight, actor, list(using.targets)[: actor.count if actor.type == "mook" else None], {})
    aim.situation.is_free = True
    aim.situation.modifiers += modifiers_of(fight, using, using.schtick.do)
    return _of_aim(aim, Attack(actor=actor.id, targets=[], swerve=swerve, fortune=fortune), [], [], seat)


def _of_aim(aim: Aim, command: Attack, ticked: list[Using], costs: list[str], seat: Seat) -> Odds:
    fight, answers = aim.fight, command.dodge or {}
    for target in aim.targets:
        for using in _certain(aim, target, "attacked", [aim.actor], seat):
            join_the_roll(fight, using)
    known = {
        id_: _dodge_outcomes(fight.find(id_), "yes" if said == "fortune" else said)[0] for id_, said in answers.items()
    }
    undecided = [target for target in aim.targets if target.id not in answers and is_asked(fight, target, seat)]
    dodging: dict[str, Dodge] = {target.id: "yes" for target in undecided}
    lines, chances = [], []
    for volley in aim.volleys:
        turns, turn_lines = _turns(aim, ticked, volley, seat)
        chances.append(each := _to_hit(aim, volley, answers, command, turns))
        attack, defense = aim.attack(volley).seen_by(seat), aim.defense(volley, known).seen_by(seat)
        rolled = any(answers.get(target.id) == "fortune" for target in volley)
        line = f"{written(attack)} against {summed(defense)}{', before a Fortune die' if rolled else ''}"
        if aim.actor.type == "mook":
            odds_each = "" if command.swerves else f", {percent(each)} each"
            line = f"{aim.heads[volley[0].id]} at {volley[0]}{odds_each}: {line}"
        lines.append(line)
        if len(aim.volleys) == 1 and not rolled:
            lines.append(need(total(defense) - total(attack), *command.dice, aim.actor.pool_name))
        lines += turn_lines
        if not command.swerves and (asked := [str(target) for target in volley if target.id in dodging]):
            dodged = percent(_to_hit(aim, volley, answers | dodging, command, turns))
            lines.append(f"{listed(asked)} may dodge, which leaves {dodged}")
    lines += [*_harm(aim, ticked, seat), *costs, *_running_dry(aim)]
    if command.swerves:
        return Odds(lines=lines)
    if aim.actor.type != "mook":
        return Odds(chances[0], f"to hit {listed([str(target) for target in aim.targets])}", lines)
    return Odds(chances[0], f"for each mook to hit {aim.targets[0]}", lines)
