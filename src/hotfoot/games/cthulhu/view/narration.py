"""Words for the events that both games have."""

from collections.abc import Container, Mapping
from typing import Any

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line, Tone
from hotfoot.core.words import counted, isolated, listed, number, term
from hotfoot.games.cthulhu import events as e
from hotfoot.games.cthulhu.checks import LEVEL_NAMES, Check
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.melee import VERBS

People = Mapping[str, Fighter]

DEFENSES = {"dodge": "Against a dodge", "fight_back": "Against fighting back", "none": "Unopposed"}

PURPOSES = {
    "damage": "Damage",
    "injury": "Injury",
    "build": "Build lost",
    "lost_actions": "Actions lost",
    "armor": "Armour",
    "healing": "Healing",
    "sanity": "Sanity lost",
    "bout": "Rounds of madness",
}
_RESISTED = {"half": "Only half gets through", "minimum": "Only the least gets through", "immune": "It has no effect"}
_ROLLERS = {
    "nobody": "Hotfoot rolls for everyone",
    "players": "The players roll real dice",
    "everyone": "Everyone rolls real dice",
}
_NUMBERS = {
    "position": "location",
    "hp": "hit points",
    "hp_max": "maximum hit points",
    "dex": "DEX",
    "con": "CON",
    "luck": "Luck",
    "san": "SAN",
    "pow": "POW",
    "int": "INT",
    "san_lost_today": "SAN lost today",
    "insane": "insanity",
    "bout": "rounds of madness",
    "build": "Build",
    "armor": "armour",
    "mov": "MOV",
    "mov_adjusted": "MOV",
    "movement_actions_remaining": "actions",
    "movement_debt": "debt",
    "major_wound": "major wound",
    "attacks_per_round": "attacks a round",
    "arrives_in": "rounds away",
    "readied": "readied gun",
    "prone": "being on the ground",
}


def named_in(event: object) -> tuple[str, ...]:
    return tuple(filter(None, (getattr(event, role, None) for role in ("actor_id", "target_id"))))


def narrate_shared(people: People, event: Any, seat: Seat, open_numbers: Container[str] = ()) -> Line | None:
    """`open_numbers` are those whose corrections every seat is told in full."""
    line = _of_blows(people, event, seat) or _of_dice(people, event) or _of_the_mind(people, event, seat)
    return line or _of_keeping(people, event, seat, open_numbers)


def clash(actor: Fighter, target: Fighter, verb: str, result: str, math: str) -> Line:
    """Words for an opposed attack."""
    if result == "miss":
        return Line(f"{actor} fails to {verb} {target}", math, "miss")
    if result == "countered":
        return Line(f"{actor} tries to {verb} {target}, who hits back", math, "hit")
    does, _, rest = verb.partition(" ")
    return Line(f"{actor} {does}s {f'{rest} ' if rest else ''}{target}", math, "hit")


def _of_blows(people: People, event: Any, seat: Seat) -> Line | None:
    match event:
        case e.Exchanged():
            math = DEFENSES[event.defense_kind] + (f", with {isolated(event.weapon)}" if event.weapon else "")
            return clash(people[event.actor_id], people[event.target_id], VERBS[event.maneuver], event.result, math)
        case e.Reloaded():
            return Line(
                f"{people[event.actor_id]} reloads",
                isolated(event.weapon),
                words_only=not seat.controls(event.actor_id),
            )
        case e.Wounded():
            own = seat.controls(event.actor_id)
            harm = f"loses {counted(event.damage, 'hit point')}" if event.damage else "is unhurt"
            notes = [f"{event.hp} left"] * (own and event.damage > 0) + ["a major wound"] * event.major_wound
            notes += [event.state] * (event.state != "standing")
            sums = [_RESISTED[event.resisted]] if event.resisted else []
            sums += [f"Damage {event.rolled}{term('armour', -event.armor)}"] * bool(event.armor)
            tone: Tone = "out" if event.state != "standing" else "hit" if event.damage else "note"
            text = f"{people[event.actor_id]} {harm}" + (f": {', '.join(notes)}" if notes else "")
            return Line(text, ". ".join(sums), tone, words_only=not own)
    return None


def _of_dice(people: People, event: Any) -> Line | None:
    match event:
        case e.Checked():
            roller = people.get(event.actor_id) or f"The {event.actor_id.replace('keeper', 'Keeper')}"
            math = str(Check(event.skill, event.target, event.difficulty, event.bonus, event.penalty))
            if len(event.candidates) > 1:
                math += f": the {'lowest' if event.bonus else 'highest'} of {listed(list(map(str, event.candidates)))}"
            math += " [typed]" if event.typed else ""
            luck = f" less {event.luck_spent} Luck" if event.luck_spent else ""
            short = ", not enough" if not event.passed and event.outcome not in ("failure", "fumble") else ""
            return Line(f"{roller}: {event.roll}{luck}, {LEVEL_NAMES[event.outcome]}{short}", math, "note")
        case e.Rolled() if event.purpose in PURPOSES:
            faces = "typed" if event.typed else " ".join(map(number, event.faces))
            text = f"{PURPOSES[event.purpose]} for {people[event.actor_id]}: {event.total}"
            return Line(text, f"{event.dice} [{faces}]" if faces else event.dice, "note")
    return None


def _of_the_mind(people: People, event: Any, seat: Seat) -> Line | None:
    match event:
        case e.RollAsked():
            known = [id_ for id_ in event.actor_ids if seat.runs_the_game or not people[id_].hidden]
            roll = f"{event.difficulty.title()} {isolated(event.skill)}".removeprefix("Regular ")
            text = f"The Keeper asks {listed([str(people[id_]) for id_ in known])} to roll {roll}"
            return (
                Line(text, event.loss or "", about=tuple(known), words_only=known != event.actor_ids) if known else None
            )
        case e.Shaken():
            who, own = people[event.actor_id], seat.controls(event.actor_id)
            if not event.lost:
                return Line(f"{who} keeps their nerve", tone="stop", words_only=not own)
            notes = [f"{event.san} left"] * own + [f"{event.insanity}ly insane"] * bool(event.insanity)
            text = f"{who} loses {event.lost} Sanity" + (f": {', '.join(notes)}" if notes else "")
            return Line(text, tone="out" if event.insanity else "hit", words_only=not own)
        case e.Maddened():
            return Line(f"{people[event.actor_id]} has a bout of madness", counted(event.rounds, "round"), "out")
        case e.DayBegan():
            return Line("A new day begins", "Sanity lost before it no longer counts towards indefinite insanity")
    return None


def _of_keeping(people: People, event: Any, seat: Seat, open_numbers: Container[str]) -> Line | None:
    match event:
        case e.DiceSet():
            return Line(_ROLLERS[event.real_dice], tone="note")
        case e.HabitsSet():
            luck = (
                "is asked about Luck" if event.spend_luck == "ask" else f"spends up to {event.spend_luck} Luck a roll"
            )
            text = f"{people[event.actor_id]} rolls {'real dice' if event.real_dice else 'on screen'}"
            return Line(f"{text}, and {luck if event.spend_luck else 'spends no Luck'}", tone="note")
        case e.Arrived():
            text = f"{people[event.actor_id]} arrives as they now are{': dead' * event.dead}"
            if not seat.controls(event.actor_id):
                return Line(text, words_only=True)
            changes = (f"{_NUMBERS.get(what, what)} {_value(old)} → {new}" for what, old, new in event.numbers)
            return Line(text, ", ".join(changes))
        case e.Corrected():
            text = f"The Keeper corrects {people[event.actor_id]}'s {_NUMBERS.get(event.what, event.what)}"
            own = seat.runs_the_game if event.what == "position" else seat.controls(event.actor_id)
            is_a_heros_health = event.what in ("hp", "hp_max") and people[event.actor_id].player
            if own or is_a_heros_health or event.what in open_numbers:
                return Line(text, f"{_value(event.before)} → {_value(event.after)}")
            return Line(text, words_only=True)
    return None


def _value(value: int | None) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else "–" if value is None else str(value)
