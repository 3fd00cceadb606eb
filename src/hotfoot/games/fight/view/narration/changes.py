"""The game master's changes in words: corrections, effects, settings, and who comes and goes."""

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line
from hotfoot.core.words import isolated, listed
from hotfoot.games.fight import events as e
from hotfoot.games.fight.combatant import Effect
from hotfoot.games.fight.sentences import ENDINGS, change_words, conditions_words
from hotfoot.games.fight.state import TOP_SHOT, Fight
from hotfoot.games.fight.tables import SIDE_NAMES, Side
from hotfoot.games.fight.view.privacy import sees_numbers

_SETTINGS: dict[str, dict[bool | str, str]] = {
    "initiative": {"rolled": "Hotfoot now rolls initiative", "typed": "Initiative is now typed in"},
    "ask_dodge": {
        "players": "Players are now asked whether to dodge",
        "everyone": "Players and the game master are now asked whether to dodge",
        "nobody": "Nobody is now asked whether to dodge",
    },
    "ask_boss_roll": {True: "The boss roll is now typed in", False: "Hotfoot now makes the boss roll"},
    "show_numbers": {True: "Everybody's numbers are now shown", False: "Numbers are private again"},
    "ask_fortune": {True: "Heroes may now add Fortune after a failed roll", False: "Fortune now comes before the roll"},
}
_NUMBERS = {
    "wound_limit": "wound limit",
    "max_fortune": "Fortune maximum",
    "chase_points": "Chase Points",
    "condition_points": "Condition Points",
}


def effect_words(effect: Effect) -> str:
    changes = listed([change_words(change) for change in effect.all_changes]) or "A note"
    conditions = f" {conditions_words(effect.when)}" if effect.when else ""
    time = {0: "the end", TOP_SHOT: "the start"}.get(effect.shot, f"shot {effect.shot}")
    ending = f"until {time} of sequence {effect.sequence}"
    if effect.until not in ("keyframe", "sequence"):
        ending = "until whoever gave it is out" if effect.until == "source_down" else ENDINGS[effect.until]
    return f"{changes}{conditions}, {ending}"


def _bearer(fight: Fight, actor: str | None, side: Side | None, names: dict[str, str], seat: Seat) -> str | None:
    """The name of whoever has an effect, if this seat sees their effects."""
    if actor:
        return names[actor] if sees_numbers(fight, fight.anyone(actor), seat) else None
    return SIDE_NAMES[side] if side and (side == "hero" or seat.runs_the_game or fight.show_numbers) else None


def of_changes(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    match event:
        case e.EffectBegan():
            effect = event.effect
            bearer = _bearer(fight, event.actor, effect.side, names, seat)
            if event.actor and effect.source and seat.controls(effect.source):
                bearer = names[event.actor]
            return Line(f"{bearer}: {isolated(effect.name)}", effect_words(effect)) if bearer else None
        case e.EffectEnded() if bearer := _bearer(fight, event.actor, event.side, names, seat):
            text = f"{bearer}: {isolated(event.name)} {'is ended' if event.early else 'wears off'}"
            return Line(text, tone="plain" if event.early else "note")
        case e.Joined() if fight.find(event.actor).hidden:
            return Line(f"{names[event.actor]} is added, hidden")
        case e.Joined():
            return Line(f"{names[event.actor]} joins the fight", tone="time")
        case e.Arrived():
            text = f"{names[event.actor]} arrives as they now are{': dead' * event.dead}"
            if not sees_numbers(fight, fight.anyone(event.actor), seat):
                return Line(text, words_only=True)
            changes = (f"{_NUMBERS.get(what, what.title())} {old} → {new}" for what, old, new in event.numbers)
            return Line(text, ", ".join(changes))
        case e.Edited() if event.changed:
            return Line(f"The game master edits {names[event.actor]}'s {listed(event.changed)}")
        case e.SettingChanged():
            return Line(_SETTINGS[event.what][event.to])
        case e.Corrected():
            return _of_correction(fight, event, names, seat)
    return None


def _of_correction(fight: Fight, event: e.Corrected, names: dict[str, str], seat: Seat) -> Line:
    change = f"{'–' if event.before is None else event.before} → {event.after}"
    if event.actor is None:
        return Line(f"The game master corrects the {event.what}", change)
    name = names[event.actor]
    if event.what == "hidden":
        return Line(f"The game master hides {name}")
    if event.what == "escaped" and event.after:
        return Line(f"The game master lets {name} leave the fight")
    if event.what in ("out", "escaped"):
        deed = f"takes {name} out of" if event.after else f"brings {name} back into"
        return Line(f"The game master {deed} the fight")
    text = f"The game master corrects {name}'s {_NUMBERS.get(event.what, event.what)}"
    who = fight.find(event.actor)
    if event.what in ("shot", "count") or (event.what == "wounds" and who.is_hero) or sees_numbers(fight, who, seat):
        return Line(text, change)
    return Line(text, words_only=True)
