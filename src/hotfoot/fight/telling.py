"""A fight's events in words, with their arithmetic, for the seats that may hear of them."""

from hotfoot.core.game import Line
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted, listed, number, signed, term
from hotfoot.fight import events as e
from hotfoot.fight.attacks import Terms, total
from hotfoot.fight.state import Fight
from hotfoot.fight.swerve import Roll
from hotfoot.fight.view import sees_numbers

_GOT_AWAY = {
    "unchallenged": "Nobody could stop them",
    "let_go": "The game master let them go",
    "sequence_ended": "The sequence ended",
    "fight_ended": "The fight ended",
}


def terms(parts: Terms) -> str:
    (label, base), *changes = parts
    return f"{label} {number(base)}" + "".join(term(*change) for change in changes)


def _summed(parts: Terms) -> str:
    return terms(parts) if len(parts) == 1 else f"{number(total(parts))} ({terms(parts)})"


def _faces(roll: Roll) -> str:
    if roll.typed:
        return "typed"
    faces = " − ".join("·".join(map(str, die)) for die in (roll.positive, roll.negative))
    return f"{faces}, boxcars!" if roll.boxcars else faces


def _dice(roll: Roll) -> str:
    swerve = f" {'−' if roll.swerve < 0 else '+'} Swerve {abs(roll.swerve)} [{_faces(roll)}]"
    return swerve + term("Fortune", roll.fortune) + (" [typed]" if roll.fortune_typed else "")


def _against(reached: int, needed: int) -> str:
    return f" = {number(reached)} {'≥' if reached >= needed else '<'} "


def _named(event: e.Event) -> tuple[str, ...]:
    ones = [getattr(event, role, None) for role in ("actor", "runner", "target")]
    many = [id_ for role in ("targets", "eligible") for id_ in getattr(event, role, ())]
    return tuple(id_ for id_ in (*ones, *many) if id_ is not None)


def tell(fight: Fight, event: e.Event, seat: Seat) -> Line | None:
    about = _named(event)
    names = {c.id: str(c) for c in fight.known_to(seat) if c.id in about}
    if any(id_ not in names for id_ in about):
        return None
    line = _of_time(event, names) or _of_escapes(event, names) or _of_blows(event, names)
    line = line or _of_harm(fight, event, names, seat) or _of_corrections(fight, event, names, seat)
    if line:
        line.about = about
    return line


def _of_time(event: e.Event, names: dict[str, str]) -> Line | None:
    match event:
        case e.SequenceBegan():
            early = "The game master cut the last one short" if event.early else ""
            return Line(f"Sequence {event.sequence} begins", early, "time")
        case e.InitiativeRolled():
            math = f"Speed {event.speed} + die {event.die}{' [typed]' if event.typed else ''}"
            return Line(f"{names[event.actor]} on shot {event.shot}", math + term("overspent", event.carried), "note")
        case e.ShotsSpent():
            text = f"{names[event.actor]} spends {counted(event.shots, 'shot')}"
            math = f"{number(event.shot + event.shots)} → {number(event.shot)}"
            if event.usual is not None:
                math += f", the game master changed the cost from {event.usual}"
            if event.out_of_turn:
                math += ", out of turn by the game master"
            return Line(text, math, "note")
        case e.Waited():
            return Line(f"{names[event.actor]} waits")
        case e.Revealed():
            return Line(f"{names[event.actor]} joins the fight", tone="time")
    return None


def _of_escapes(event: e.Event, names: dict[str, str]) -> Line | None:
    match event:
        case e.EscapeAttempted():
            who = listed([names[id_] for id_ in event.eligible], "or") or "Nobody"
            return Line(f"{names[event.runner]} cheeses it", f"{who} can try to stop them", "escape")
        case e.EscapeContested():
            actor, runner = names[event.actor], names[event.runner]
            math = f"Speed {event.speed}{_dice(event.roll)}{_against(event.total, event.runner_speed)}"
            math += f"Speed {event.runner_speed}"
            if event.stopped:
                return Line(f"{actor} stops {runner}", math, "stop")
            return Line(f"{runner} escapes from {actor}", math, "escape")
        case e.Escaped():
            return Line(f"{names[event.runner]} gets away", _GOT_AWAY[event.how], "escape")
    return None


def _of_blows(event: e.Event, names: dict[str, str]) -> Line | None:
    match event:
        case e.Attacked():
            hit = event.outcome >= 0
            targets = listed([names[id_] for id_ in event.targets])
            result = _against(total(event.attack) + event.roll.total, total(event.defense))
            math = f"{terms(event.attack)}{_dice(event.roll)}{result}{_summed(event.defense)}"
            return Line(f"{names[event.actor]} {'hits' if hit else 'misses'} {targets}", math, "hit" if hit else "miss")
        case e.MooksAttacked():
            hits = sum(outcome >= 0 for outcome in event.outcomes)
            swerves = ", ".join(f"{signed(roll.swerve)} [{_faces(roll)}]" for roll in event.rolls)
            return Line(
                f"{names[event.actor]} attack {names[event.target]}: {hits} of {len(event.rolls)} hit",
                f"{terms(event.attack)} against {_summed(event.defense)}, Swerves {swerves}",
                "hit" if hits else "miss",
            )
    return None


def _of_harm(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    match event:
        case e.Wounded():
            target = fight.find(event.target)
            text = f"{target} takes {counted(event.wounds, 'wound')}"
            if event.wounds and sees_numbers(fight, target, seat):
                text += f", now {target.wounds}" + (f" (Impairment {target.impairment})" if target.impairment else "")
            math = f"Outcome {listed([str(outcome) for outcome in event.outcomes])}"
            math += f"{', each' if len(event.outcomes) > 1 else ''} + Damage {event.damage}"
            return Line(text, f"{math} − Toughness {event.toughness}", "hit")
        case e.MooksDropped():
            group = fight.find(event.target)
            left = f", {group.count} left" if sees_numbers(fight, group, seat) else ""
            return Line(f"{group}: {event.dropped} down{left}", tone="hit")
        case e.UpCheckRequired():
            return Line(f"{names[event.actor]} must make an Up Check", tone="out")
        case e.UpChecked():
            result = _against(event.toughness + event.roll.total, event.difficulty)
            marks = f"{counted(event.marks, 'Mark')} of Death"
            return Line(
                f"{names[event.actor]} {'stays up' if event.passed else 'fails the Up Check'}, and takes {marks}",
                f"Toughness {event.toughness}{_dice(event.roll)}{result}{event.difficulty}",
                "stop" if event.passed else "out",
            )
        case e.BossRolled():
            fate = "falls" if event.die >= event.falls_on else "refuses to fall"
            math = f"Die {event.die}{' [typed]' if event.typed else ''}, out on {event.falls_on}–6"
            return Line(f"{names[event.actor]} {fate}", math, "out")
        case e.WentOut():
            return Line(f"{names[event.actor]} is out of the fight", tone="out")
    return None


def _of_corrections(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    if not isinstance(event, e.Corrected):
        return None
    change = f"{'none' if event.before is None else event.before} → {event.after}"
    if event.actor is None:
        return Line(f"The game master corrects the {event.what}", change)
    if event.what == "out":
        name = names[event.actor]
        deed = f"takes {name} out of" if event.after else f"brings {name} back into"
        return Line(f"The game master {deed} the fight")
    if event.what == "shot" or sees_numbers(fight, fight.find(event.actor), seat):
        return Line(f"The game master corrects {names[event.actor]}'s {event.what}", change)
    return Line(f"The game master corrects {names[event.actor]}'s {event.what}", words_only=True)
