"""A fight's events in words, with their arithmetic, for the seats that may hear of them."""

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line
from hotfoot.core.words import counted, isolated, listed, number, term
from hotfoot.games.fight import events as e
from hotfoot.games.fight.arithmetic import written
from hotfoot.games.fight.combatant import other_side_first
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.view.narration.changes import of_changes
from hotfoot.games.fight.view.narration.rolls import contest, of_blows, of_driving, of_harm, with_sums_as_seen
from hotfoot.games.fight.view.narration.sheets import of_schticks, of_sheets

_GOT_AWAY = {
    "unchallenged": "Nobody could stop them",
    "let_go": "The game master let them go",
    "sequence_ended": "The sequence ended",
    "fight_ended": "The fight ended",
}
_IRREGULAR = {"is": "are", "has": "have", "misses": "miss", "crashes": "crash", "tries": "try"}


def _named(event: e.Event) -> tuple[str, ...]:
    ones = [getattr(event, role, None) for role in ("actor", "runner", "target")]
    ones.append(event.effect.source if isinstance(event, e.EffectBegan) else None)
    many = [id_ for role in ("targets", "eligible", "passengers") for id_ in getattr(event, role, ())]
    return tuple(id_ for id_ in (*ones, *many) if id_ is not None)


def narrate(fight: Fight, event: e.Event, seat: Seat) -> Line | None:
    about = _named(event)
    if isinstance(event, e.Removed):
        known = seat.runs_the_game or not event.hidden
        return Line(f"The game master removes {isolated(event.name)}", about=about) if known else None
    names = {c.id: str(c) for c in fight.everyone if c.id in about and (seat.runs_the_game or not c.hidden)}
    if any(id_ not in names for id_ in about):
        return None
    whole, event = event, with_sums_as_seen(fight, event, seat)
    line = _of_time(event, names) or _of_escapes(fight, event, names) or of_blows(fight, event, names)
    line = line or of_harm(fight, event, names, seat) or of_driving(fight, event, names, seat)
    line = line or of_changes(fight, event, names, seat) or of_schticks(fight, event, names, seat)
    line = line or of_sheets(fight, event, names, seat)
    if line:
        line.about = about
        line.words_only |= event != whole
        for group in (c for c in fight.combatants if c.type == "mook" and c.id in names):
            line.text = _in_the_plural(line.text, names[group.id])
    return line


def done_by_several(deed: str) -> str:
    """Puts the verb with which `deed` begins in the plural."""
    verb, space, rest = deed.partition(" ")
    return f"{_IRREGULAR.get(verb, verb.removesuffix('s'))}{space}{rest}"


def _in_the_plural(text: str, group: str) -> str:
    """Mooks are several: "Thugs cheese it"."""
    deed = text.removeprefix(f"{group} ")
    if not (text.startswith(f"{group} ") and deed.partition(" ")[0].islower()):
        return text
    return f"{group} {done_by_several(deed)}"


def _of_time(event: e.Event, names: dict[str, str]) -> Line | None:
    match event:
        case e.SequenceBegan():
            early = "The game master cut the last one short" if event.early else ""
            return Line(f"Sequence {event.sequence} begins", early, "time")
        case e.InitiativeRolled():
            speed = event.terms or [("Acceleration" if event.driving else "Speed", event.speed)]
            math = f"{written(speed)} + die {event.die}{' [typed]' * event.typed}"
            math += term("overspent" if event.carried < 0 else "gained", event.carried)
            math += ", held back to the shot in play" * event.late
            return Line(f"{names[event.actor]} on shot {event.shot}", math, "note")
        case e.HeldBack():
            math = f"Left on shot {event.left_on}, held back to the shot in play"
            return Line(f"{names[event.actor]} on shot {event.shot}", math, "note")
        case e.ShotsSpent():
            text = f"{names[event.actor]} spends {counted(event.shots, 'shot')}"
            math = "Off their initiative"
            if event.shot is not None:
                math = f"{number(event.shot + event.shots)} → {number(event.shot)}"
            if event.terms:
                math += f", {written(event.terms)}"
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


def _of_escapes(fight: Fight, event: e.Event, names: dict[str, str]) -> Line | None:
    match event:
        case e.EscapeAttempted():
            eligible = other_side_first(fight.find(event.runner), map(fight.find, event.eligible))
            who = listed([names[c.id] for c in eligible], "or") or "Nobody"
            return Line(f"{names[event.runner]} cheeses it", f"{who} can try to stop them", "escape")
        case e.EscapeContested():
            actor, runner = names[event.actor], names[event.runner]
            speed, to_beat = (
                event.terms or [("Speed", event.speed)],
                event.runner_terms or [("Speed", event.runner_speed)],
            )
            sums = fight.find(event.actor), speed, event.roll, to_beat
            if event.stopped:
                return contest(f"{actor} stops {runner}", "stop", *sums)
            if "out_of_fight" in fight.find(event.runner).status:  # they failed an Up Check on the way out
                return contest(f"{actor} fails to stop {runner}", "miss", *sums)
            return contest(f"{runner} escapes from {actor}", "escape", *sums)
        case e.Escaped():
            return Line(f"{names[event.runner]} gets away", _GOT_AWAY[event.how], "escape")
    return None
