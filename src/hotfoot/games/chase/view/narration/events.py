"""A chase's events in words, with their arithmetic, for the seats that may hear of them."""

from hotfoot.core.game import Line
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted, isolated, listed, term
from hotfoot.games.chase import events as e
from hotfoot.games.chase.rules.fog import in_sight
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.view.narration.deeds import of_conflict, of_dice, of_harm, of_moves, the
from hotfoot.games.chase.view.records import OpenNumbers

#: A line about the road names this in place of a participant's id. Undoing the step then takes the line out of the
#: players' log, since the road may be concealed again.
_THE_ROAD = ""

OUTCOMES = {
    "escaped": "The quarry gets away",
    "captured": "The quarry is caught",
    "split": "Some get away, some are caught",
}
_FATES = {"escaped": "escapes", "captured": "is caught", "dropped_out": "drops out"}
_CAUSES = {
    "reached": "Reached the escape",
    "outran": "Faster than every pursuer",
    "too_slow": "Slower than every quarry",
    "hid": "Hidden until the hunt has passed",
    "unpursued": "Nobody is left in pursuit",
    "grabbed": "Grabbed",
    "down": "Down, and cannot go on",
    "stranded": "Stayed with a vehicle that was going nowhere",
    "gave_up": "Gave up",
    "ruled": "The Keeper's ruling",
}
_NUMBERS = {
    "position": "location",
    "hp": "hit points",
    "hp_max": "maximum hit points",
    "dex": "DEX",
    "con": "CON",
    "luck": "Luck",
    "build": "Build",
    "armor": "armour",
    "mov": "MOV",
    "mov_adjusted": "MOV",
    "movement_actions_remaining": "actions",
    "movement_debt": "debt",
    "major_wound": "major wound",
}
_CALLERS = {"players": "The players", "keeper": "The Keeper"}


def narrate(chase: Chase, event: e.Event, seat: Seat) -> Line | None:
    line = _of_the_course(chase, event) or _of_the_road(chase, event, seat) or _of_keeping(chase, event, seat)
    line = line or of_moves(chase, event, seat) or of_conflict(chase, event) or of_harm(chase, event, seat)
    line = line or of_dice(chase, event)
    if line:
        named = (getattr(event, role, None) for role in ("actor_id", "target_id"))
        line.about = (*filter(None, named), *([_THE_ROAD] if chase.fog else []))
    return line


def _of_the_course(chase: Chase, event: e.Event) -> Line | None:
    who = chase.participants
    match event:
        case e.Joined():
            newcomer = who[event.actor_id]
            role = f"with {who[newcomer.vehicle_id]}" if newcomer.vehicle_id else f"as a {newcomer.side}"
            return Line(f"{newcomer} joins {role}", tone="note")
        case e.SpeedRolled():
            pace = {-1: "loses speed", 0: "holds their speed", 1: "gains speed"}[event.mov_delta]
            math = f"MOV {event.mov_base}{term('speed roll', event.mov_delta)}"
            return Line(f"{who[event.actor_id]} {pace}: MOV {event.mov_adjusted}", math if event.mov_delta else "")
        case e.Reopened():
            return Line("The Keeper runs the chase anyway", tone="time")
        case e.Placed():
            return Line("Cut to the chase", f"The quarry is {counted(event.gap, 'location')} ahead")
        case e.RoundBegan():
            movers = [f"{who[id_]} {count}" for id_, count in event.movement_actions.items() if not who[id_].vehicle_id]
            math = f"Actions: {', '.join(movers)} (1 + MOV − the slowest MOV − debt)"
            return Line(f"Round {event.round} begins", math, "time")
        case e.TurnBegan() if event.out_of_order:
            return Line(f"{who[event.actor_id]} acts out of DEX order", tone="note")
        case e.TurnEnded():
            return Line(f"{who[event.actor_id]} ends their turn", tone="note")
        case e.Left():
            text = f"{who[event.actor_id]} {_FATES[event.fate]}"
            return Line(text, _CAUSES[event.cause], "escape" if event.fate == "escaped" else "out")
        case e.Concluded():
            return Line(OUTCOMES[event.outcome], tone="time")
        case e.Resumed():
            seated = listed([str(who[id_]) for id_ in event.seated])
            math = f"The file names no players, so the quarry gets the seats: {seated}" if seated else ""
            when = f"in round {event.round}" if event.round else "before its first round"
            return Line(f"A saved chase is taken up {when}", math, "time", words_only=True)
    return None


def _of_the_road(chase: Chase, event: e.Event, seat: Seat) -> Line | None:
    unseen = getattr(event, "position", 0) >= in_sight(chase, seat)
    match event:
        case e.RoadChanged(how="route"):
            return Line(f"{chase.participants[event.actor_id or '']} takes another route", tone="escape")
        case e.RoadChanged() if not unseen:
            deed = {"replaced": "lays a new road", "extended": "extends the road"}.get(event.how)
            return Line(f"The Keeper {deed or f'changes location {event.position}'}")
        case e.Concealed():
            if event.sight is None:
                return Line("The Keeper reveals the road")
            return Line(
                "The Keeper conceals the road", f"Players see {counted(event.sight, 'location')} past the leader"
            )
        case e.HazardPlaced() if not unseen:
            place = isolated(chase.location_chain[event.position].label)
            math = f"{event.difficulty.title()}, at location {event.position}"
            return Line(f"A new hazard at {place}: {the(event.hazard_id or 'hazard')}", math, "stop")
        case e.HazardCalled():
            calls = "call" if event.caller == "players" else "calls"
            math = f"{_CALLERS[event.placer]} {'place' if event.placer == 'players' else 'places'} it"
            return Line(f"{_CALLERS[event.caller]} {calls} a sudden hazard", math, words_only=unseen)
        case e.HazardRolled() if seat.runs_the_game or chase.fog is None:
            found = f"{event.difficulty.title()} hazard or barrier" if event.difficulty else "clear"
            return Line(f"Random hazard: {found}", f"Rolled {event.roll} on {event.environment} ground")
    return None


def _of_keeping(chase: Chase, event: e.Event, seat: Seat) -> Line | None:
    match event:
        case e.HabitsSet():
            roller = chase.participants[event.actor_id]
            luck = (
                "is asked about Luck" if event.spend_luck == "ask" else f"spends up to {event.spend_luck} Luck a roll"
            )
            text = f"{roller} rolls {'real dice' if event.real_dice else 'on screen'}"
            return Line(f"{text}, and {luck if event.spend_luck else 'spends no Luck'}", tone="note")
        case e.Arrived():
            text = f"{chase.participants[event.actor_id]} arrives as they now are{': dead' * event.dead}"
            if not seat.controls(event.actor_id):
                return Line(text, words_only=True)
            changes = (f"{_NUMBERS.get(what, what)} {_value(old)} → {new}" for what, old, new in event.numbers)
            return Line(text, ", ".join(changes))
        case e.Corrected(what="back"):
            return Line(f"The Keeper brings {chase.participants[event.actor_id]} back into the chase")
        case e.Corrected():
            text = f"The Keeper corrects {chase.participants[event.actor_id]}'s {_NUMBERS.get(event.what, event.what)}"
            if event.what in OpenNumbers.__annotations__ or (
                seat.runs_the_game if event.what == "position" else seat.controls(event.actor_id)
            ):
                return Line(text, f"{_value(event.before)} → {_value(event.after)}")
            return Line(text, words_only=True)
    return None


def _value(value: int | None) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else "none" if value is None else str(value)
