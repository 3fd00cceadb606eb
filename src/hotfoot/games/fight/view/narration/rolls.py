"""Rolls in words, with their arithmetic, and the harm that they do."""

from dataclasses import replace

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line, Tone
from hotfoot.core.words import counted, isolated, listed, number, signed, term
from hotfoot.games.fight import events as e
from hotfoot.games.fight.arithmetic import Terms, summed, total, written
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.rules.driving import MOVE_NAMES
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import Roll
from hotfoot.games.fight.totals import Totals
from hotfoot.games.fight.view.privacy import as_seen, sees_numbers, wounds_are_secret

_DROVE = {"narrow": "closes on", "widen": "pulls away from", "ram": "rams", "evade": "outdrives"}
_FATES = {"crashed": "crashes", "boxed_in": "is boxed in", "left_behind": "is left behind"}


def _faces(roll: Roll) -> str:
    if roll.typed:
        return "typed"
    faces = " − ".join(
        f"({'+'.join(map(str, die))})" if die[1:] else str(die[0]) for die in (roll.positive, roll.negative)
    )
    return f"{faces}, boxcars!" if roll.boxcars else faces


def _dice(roll: Roll, pool: str) -> str:
    swerve = f" {'−' if roll.swerve < 0 else '+'} Swerve {abs(roll.swerve)} [{_faces(roll)}]"
    return swerve + term(pool, roll.fortune) + (" [typed]" if roll.fortune_typed else "")


def _flourish(roll: Roll, result: int, succeeded: bool) -> str:
    """What the story should make of a roll."""
    if roll.boxcars:
        return f". Boxcars: {'a spectacular success' if succeeded else 'an awful failure'}!"
    return ". Below 0: an awful failure!" if result < 0 and not succeeded else ""


def contest(text: str, tone: Tone, roller: Combatant, own: Terms, roll: Roll, against: Terms | int) -> Line:
    """The line for a roll that had a number to reach."""
    reached, needed = total(own) + roll.total, against if isinstance(against, int) else total(against)
    other = against if isinstance(against, int) else summed(against)
    math = (
        f"{written(own)}{_dice(roll, roller.pool_name)} = {number(reached)} {'≥' if reached >= needed else '<'} {other}"
    )
    return Line(text + _flourish(roll, reached, reached >= needed), math, tone)


def with_sums_as_seen(fight: Fight, event: e.Event, seat: Seat) -> e.Event:
    def seen(terms: Terms, *owners: str) -> Terms:
        return as_seen(fight, terms, [fight.anyone(id_) for id_ in owners], seat)

    if seat.runs_the_game:
        return event
    match event:
        case e.Attacked():
            return replace(event, attack=seen(event.attack, event.actor), defense=seen(event.defense, *event.targets))
        case e.MooksAttacked():
            return replace(event, defense=seen(event.defense, event.target))
        case e.Healed():
            return replace(event, medicine=seen(event.medicine, event.actor))
        case e.Checked():
            return replace(event, skill=seen(event.skill, event.actor))
        case e.Chased():
            return replace(event, driving=seen(event.driving, event.actor), against=seen(event.against, event.target))
    return event


def of_blows(fight: Fight, event: e.Event, names: dict[str, str]) -> Line | None:
    match event:
        case e.Attacked():
            hit = event.outcome >= 0
            text = f"{names[event.actor]} {'hits' if hit else 'misses'} {listed([names[id_] for id_ in event.targets])}"
            text += f" ({isolated(event.weapon)})" if event.weapon else ""
            return contest(
                text, "hit" if hit else "miss", fight.find(event.actor), event.attack, event.roll, event.defense
            )
        case e.MooksAttacked():
            hits = sum(outcome >= 0 for outcome in event.outcomes)
            swerves = ", ".join(f"{signed(roll.swerve)} [{_faces(roll)}]" for roll in event.rolls)
            return Line(
                f"{names[event.actor]} attack {names[event.target]}: {hits} of {len(event.rolls)} hit",
                f"{written(event.attack)} against {summed(event.defense)}, Swerves {swerves}",
                "hit" if hits else "miss",
            )
        case e.Dodged():
            die = term(fight.find(event.actor).pool_name, event.fortune)
            math = f"Defense + {event.bonus}{die}{' [typed]' * event.fortune_typed}"
            return Line(f"{names[event.actor]} dodges", math, "note")
        case e.Boosted():
            paid = f", for a {fight.find(event.actor).pool_name} point" * event.fortune
            math = f"+{event.bonus} to the next {event.to.title()}{paid}"
            return Line(f"{names[event.actor]} boosts {names[event.target]}", math, "stop")
    return None


def wounds_now(fight: Fight, event: e.Wounded | e.Healed | e.Tallied, seat: Seat) -> str:
    target = fight.anyone(event.target)
    if not sees_numbers(fight, target, seat):
        return ""
    impairment = 0 if event.later else Totals(fight).of(target)["impairment"]
    return f", now {target.wounds - event.later}" + (f" (Impairment {impairment})" if impairment else "")


def _of_wounds(fight: Fight, event: e.Wounded, names: dict[str, str], seat: Seat) -> Line:
    name, several = names[event.target], len(event.outcomes) > 1
    math = written(event.damage_terms or [("Damage" if event.outcomes else "Smackdown", event.damage)])
    if event.outcomes:
        math = f"Outcome {listed([str(outcome) for outcome in event.outcomes])}{', each' * several} + {math}"
    secret = wounds_are_secret(fight, fight.find(event.target), seat)
    if not seat.runs_the_game and any(c.id == event.attacker and c.hidden for c in fight.everyone):
        # The attacker has been hidden since, and the sum would give their Damage away.
        return Line(
            f"{name} {'is hit' if secret else 'takes ' + counted(event.wounds, 'wound')}", tone="hit", words_only=True
        )
    if secret:
        smackdowns = listed([str(outcome + event.damage) for outcome in event.outcomes or [0]])
        text = f"{name} {'takes' if event.wounds else 'shrugs off'} {'Smackdowns' if several else 'a Smackdown'}"
        return Line(f"{text} of {smackdowns}", math if event.outcomes else "", "hit", words_only=True)
    text = f"{name} takes {counted(event.wounds, 'wound')}{wounds_now(fight, event, seat) if event.wounds else ''}"
    worked_out = f" ({written(event.toughness_terms).removeprefix('Toughness ')})" if event.toughness_terms else ""
    return Line(text, f"{math} − Toughness {event.toughness}{worked_out}", "hit")


def _of_healing(fight: Fight, event: e.Healed, names: dict[str, str], seat: Seat) -> Line:
    whose = "their own" if event.actor == event.target else f"{names[event.target]}'s"
    tone: Tone = "stop" if event.wounds else "miss"
    result = total(event.medicine) + event.roll.total
    math = f"{written(event.medicine)}{_dice(event.roll, fight.anyone(event.actor).pool_name)} = {number(result)}"
    flourish = _flourish(event.roll, result, result > 0)
    if wounds_are_secret(fight, fight.anyone(event.target), seat):
        return Line(f"{names[event.actor]} tends {whose} wounds{flourish}", math, tone, words_only=True)
    text = f"{names[event.actor]} heals {event.wounds} of {whose} wounds{wounds_now(fight, event, seat)}"
    return Line(text + flourish, math, tone)


def _of_toughness(fight: Fight, event: e.UpChecked | e.DeathChecked, text: str, passed: bool) -> Line:
    toughness = event.terms or [("Toughness", event.toughness)]
    return contest(
        text, "stop" if passed else "out", fight.anyone(event.actor), toughness, event.roll, event.difficulty
    )


def of_harm(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    match event:
        case e.Wounded():
            return _of_wounds(fight, event, names, seat)
        case e.Healed():
            return _of_healing(fight, event, names, seat)
        case e.MooksDropped():
            group = fight.find(event.target)
            return Line(f"{group}: {event.dropped} down, {group.count - event.later} left", tone="hit")
        case e.UpCheckRequired():
            return Line(f"{names[event.actor]} must make an Up Check", tone="out")
        case e.UpChecked():
            marks = f"{counted(event.marks, 'Mark')} of Death"
            text = f"{names[event.actor]} {'stays up' if event.passed else 'fails the Up Check'}, and takes {marks}"
            return _of_toughness(fight, event, text, event.passed)
        case e.DeathChecked():
            text = f"{names[event.actor]} {'passes the death check, and lives' if event.lived else 'dies'}"
            return _of_toughness(fight, event, text, event.lived)
        case e.Harmed():
            struck = listed([names[id_] for id_ in event.targets])
            return Line(f"{isolated(event.why or 'Harm')}: {struck}", f"Smackdown {event.smackdown}", "hit")
        case e.BossRolled():
            fate = "falls" if event.die >= event.falls_on else "refuses to fall"
            math = f"Die {event.die}{' [typed]' if event.typed else ''}, out on {event.falls_on}–6"
            return Line(f"{names[event.actor]} {fate}", math, "out")
        case e.WentOut():
            return Line(f"{names[event.actor]} is out of the fight", tone="out")
    return None


def of_driving(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    match event:
        case e.Chased():
            actor, target = names[event.actor], names[event.target]
            sums = fight.find(event.actor), event.driving, event.roll, event.against
            if event.outcome >= 0:
                return contest(f"{actor} {_DROVE[event.move]} {target}", "hit", *sums)
            return contest(f"{actor} fails to {MOVE_NAMES[event.move]} against {target}", "miss", *sums)
        case e.ChasePointsTaken():
            driver = fight.find(event.target)
            noun = "Chase and Condition Point" if event.rammed else "Chase Point"
            text = f"{driver} takes {counted(event.points, noun)}"
            if event.points and sees_numbers(fight, driver, seat):
                text += f", now {driver.chase_points}" + (f" and {driver.condition_points}" if event.rammed else "")
            return Line(text, written(event.terms), "hit")
        case e.GapSet():
            text = f"{names[event.actor]} and {names[event.target]} are now {event.gap}"
            return Line(text, "Set by the game master" * event.by_hand)
        case e.VehicleOut():
            aboard = f"With {listed([names[id_] for id_ in event.passengers])} aboard" if event.passengers else ""
            return Line(f"{names[event.actor]} {_FATES[event.fate]}, and is out of the chase", aboard, "out")
        case e.Rode():
            return Line(f"{names[event.actor]} {f'gets in with {names[event.target]}' if event.target else 'gets out'}")
    return None
