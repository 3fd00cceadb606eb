"""Rolls in words, with their arithmetic, and the harm that they do."""

from dataclasses import replace

from hotfoot.core.game import Line
from hotfoot.core.seat import Seat
from hotfoot.core.view import Tone
from hotfoot.core.words import counted, isolated, listed, number, signed, term
from hotfoot.games.fight import events as e
from hotfoot.games.fight.arithmetic import Terms, summed, total, written
from hotfoot.games.fight.rules.driving import MOVE_NAMES
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import Roll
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


def _dice(roll: Roll) -> str:
    swerve = f" {'−' if roll.swerve < 0 else '+'} Swerve {abs(roll.swerve)} [{_faces(roll)}]"
    return swerve + term("Fortune", roll.fortune) + (" [typed]" if roll.fortune_typed else "")


def contest(own: Terms, roll: Roll, against: Terms | int) -> str:
    reached, needed = total(own) + roll.total, against if isinstance(against, int) else total(against)
    other = against if isinstance(against, int) else summed(against)
    return f"{written(own)}{_dice(roll)} = {number(reached)} {'≥' if reached >= needed else '<'} {other}"


def with_sums_as_seen(fight: Fight, event: e.Event, seat: Seat) -> e.Event:
    def seen(terms: Terms, *owners: str) -> Terms:
        return as_seen(fight, terms, [fight.find(id_) for id_ in owners], seat)

    if seat.runs_the_game:
        return event
    match event:
        case e.Attacked():
            return replace(event, attack=seen(event.attack, event.actor), defense=seen(event.defense, *event.targets))
        case e.MooksAttacked():
            return replace(event, defense=seen(event.defense, event.target))
        case e.Healed():
            return replace(event, medicine=seen(event.medicine, event.actor))
        case e.Chased():
            return replace(event, driving=seen(event.driving, event.actor), against=seen(event.against, event.target))
    return event


def of_blows(event: e.Event, names: dict[str, str]) -> Line | None:
    match event:
        case e.Attacked():
            hit = event.outcome >= 0
            text = f"{names[event.actor]} {'hits' if hit else 'misses'} {listed([names[id_] for id_ in event.targets])}"
            text += f" ({isolated(event.weapon)})" if event.weapon else ""
            return Line(text, contest(event.attack, event.roll, event.defense), "hit" if hit else "miss")
        case e.MooksAttacked():
            hits = sum(outcome >= 0 for outcome in event.outcomes)
            swerves = ", ".join(f"{signed(roll.swerve)} [{_faces(roll)}]" for roll in event.rolls)
            return Line(
                f"{names[event.actor]} attack {names[event.target]}: {hits} of {len(event.rolls)} hit",
                f"{written(event.attack)} against {summed(event.defense)}, Swerves {swerves}",
                "hit" if hits else "miss",
            )
        case e.Dodged():
            math = f"Defense + {event.bonus}{term('Fortune', event.fortune)}{' [typed]' * event.fortune_typed}"
            return Line(f"{names[event.actor]} dodges", math, "note")
        case e.Boosted():
            math = f"+{event.bonus} to the next {event.to.title()}{', for a Fortune point' * event.fortune}"
            return Line(f"{names[event.actor]} boosts {names[event.target]}", math, "stop")
    return None


def _now(fight: Fight, id_: str, seat: Seat) -> str:
    target = fight.find(id_)
    if not sees_numbers(fight, target, seat):
        return ""
    return f", now {target.wounds}" + (f" (Impairment {target.impairment})" if target.impairment else "")


def _of_wounds(fight: Fight, event: e.Wounded, names: dict[str, str], seat: Seat) -> Line:
    name, several = names[event.target], len(event.outcomes) > 1
    math = f"Outcome {listed([str(outcome) for outcome in event.outcomes])}{', each' * several} + Damage {event.damage}"
    if wounds_are_secret(fight, fight.find(event.target), seat):
        smackdowns = listed([str(outcome + event.damage) for outcome in event.outcomes])
        text = f"{name} {'takes' if event.wounds else 'shrugs off'} {'Smackdowns' if several else 'a Smackdown'}"
        return Line(f"{text} of {smackdowns}", math, "hit", words_only=True)
    text = f"{name} takes {counted(event.wounds, 'wound')}{_now(fight, event.target, seat) if event.wounds else ''}"
    return Line(text, f"{math} − Toughness {event.toughness}", "hit")


def _of_healing(fight: Fight, event: e.Healed, names: dict[str, str], seat: Seat) -> Line:
    whose = "their own" if event.actor == event.target else f"{names[event.target]}'s"
    tone: Tone = "stop" if event.wounds else "miss"
    math = f"{written(event.medicine)}{_dice(event.roll)} = {number(total(event.medicine) + event.roll.total)}"
    if wounds_are_secret(fight, fight.find(event.target), seat):
        return Line(f"{names[event.actor]} tends {whose} wounds", math, tone, words_only=True)
    text = f"{names[event.actor]} heals {event.wounds} of {whose} wounds{_now(fight, event.target, seat)}"
    return Line(text, math, tone)


def of_harm(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    match event:
        case e.Wounded():
            return _of_wounds(fight, event, names, seat)
        case e.Healed():
            return _of_healing(fight, event, names, seat)
        case e.MooksDropped():
            group = fight.find(event.target)
            left = f", {group.count} left" if sees_numbers(fight, group, seat) else ""
            return Line(f"{group}: {event.dropped} down{left}", tone="hit")
        case e.UpCheckRequired():
            return Line(f"{names[event.actor]} must make an Up Check", tone="out")
        case e.UpChecked():
            marks = f"{counted(event.marks, 'Mark')} of Death"
            return Line(
                f"{names[event.actor]} {'stays up' if event.passed else 'fails the Up Check'}, and takes {marks}",
                contest([("Toughness", event.toughness)], event.roll, event.difficulty),
                "stop" if event.passed else "out",
            )
        case e.DeathChecked():
            return Line(
                f"{names[event.actor]} {'passes the death check, and lives' if event.lived else 'dies'}",
                contest([("Toughness", event.toughness)], event.roll, event.difficulty),
                "stop" if event.lived else "out",
            )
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
            math = contest(event.driving, event.roll, event.against)
            if event.outcome >= 0:
                return Line(f"{actor} {_DROVE[event.move]} {target}", math, "hit")
            return Line(f"{actor} fails to {MOVE_NAMES[event.move]} against {target}", math, "miss")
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
            return Line(f"{names[event.actor]} {_FATES[event.fate]}, and is out of the chase", tone="out")
    return None
