"""A combat's events in words, with their arithmetic, for the seats that may hear of them."""

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line, Tone
from hotfoot.core.words import counted, isolated
from hotfoot.games.combat import events as e
from hotfoot.games.combat.state import Combat
from hotfoot.games.cthulhu.events import Corrected, Joined, Shot
from hotfoot.games.cthulhu.view.narration import named_in, narrate_shared

OUTCOMES = {
    "investigators": "The investigators win",
    "foes": "The investigators are beaten",
    "fled": "One side has fled",
    "nobody": "Nobody is left standing",
}
_DEEDS: dict[str, tuple[str, Tone]] = {
    "ready": ("readies a gun", "plain"),
    "lower": ("lowers their gun", "note"),
    "pick_up": ("picks up their weapon", "plain"),
    "flee": ("flees", "escape"),
    "delay": ("bides their time", "plain"),
    "give_up": ("gives up", "out"),
    "stay_away": ("stays away", "escape"),
    "reached": ("arrives", "stop"),
    "revealed": ("comes into view", "stop"),
    "hidden": ("is hidden from the players", "note"),
    "died": ("dies", "out"),
    "aim": ("takes aim at", "plain"),
    "release": ("lets go of", "plain"),
}
_OPEN_NUMBERS = ("readied", "cover", "prone", "arrives_in")


def narrate(combat: Combat, event: e.Event, seat: Seat) -> Line | None:
    named = named_in(event)
    if not seat.runs_the_game and any(combat.participants[id_].hidden for id_ in named):
        return None
    line = _of_combat(combat, event) or narrate_shared(combat.participants, event, seat, _OPEN_NUMBERS)
    if line:
        line.about = (*line.about, *named)
    return line


def _shot(combat: Combat, shot: Shot) -> Line:
    shooter, target = combat.find(shot.actor_id), combat.find(shot.target_id)
    math = (
        f"{isolated(shot.weapon)}, at {shot.range.replace('_', ' ')}{'' if shot.range == 'point_blank' else ' range'}"
    )
    if shot.malfunction:
        return Line(f"{shooter} aims at {target}, but the gun does not fire", math, "miss")
    if shot.bullets > 1:
        math += f": {shot.hits} of {shot.bullets} bullets hit" + f", and {shot.impales} impale" * bool(shot.impales)
    elif shot.impales:
        math += ": it impales"
    return (
        Line(f"{shooter} shoots {target}", math, "hit")
        if shot.hits
        else Line(f"{shooter} fires at {target}, and misses", math, "miss")
    )


def _treatment(combat: Combat, treated: e.Treated) -> Line:
    healer, patient = combat.find(treated.actor_id), combat.find(treated.target_id)
    whom = "themselves" if healer is patient else patient
    if not treated.passed:
        return Line(f"{healer} can do nothing for {whom}", treated.skill, "miss")
    deed = f"saves {patient}'s life" if treated.steadied else f"patches up {whom}"
    return Line(f"{healer} {deed}", f"{treated.skill}: {counted(treated.healed, 'hit point')}", "stop")


def _of_combat(combat: Combat, event: e.Event) -> Line | None:
    who = combat.participants
    match event:
        case Shot():
            return _shot(combat, event)
        case e.Treated():
            return _treatment(combat, event)
        case e.Did():
            return Line(f"{who[event.actor_id]} {_DEEDS[event.type][0]}", tone=_DEEDS[event.type][1])
        case e.DidTo():
            return Line(f"{who[event.actor_id]} {_DEEDS[event.type][0]} {who[event.target_id]}")
        case e.Dived():
            return Line(
                f"{who[event.actor_id]} dives for cover{'' if event.passed else ', too late'}",
                "It costs their next attack",
            )
        case e.Dropped():
            return Line(f"{who[event.actor_id]} drops {isolated(event.weapon)}", tone="stop")
        case e.TurnEnded(note=str(note)):
            return Line(f"{who[event.actor_id]}: {isolated(note)}")
        case e.TurnEnded():
            return Line(f"{who[event.actor_id]} ends their turn", tone="note")
        case e.RoundBegan():
            return Line(f"Round {event.round} begins", tone="time")
        case e.Concluded():
            return Line(OUTCOMES[event.outcome], tone="time")
        case Joined():
            return Line(f"{who[event.actor_id]} joins the {who[event.actor_id].side}", tone="stop")
        case Corrected(what="back"):
            return Line(f"The Keeper brings {who[event.actor_id]} back into the combat")
    return None
