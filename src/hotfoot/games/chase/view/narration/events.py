"""A chase's events in words, with their arithmetic, for the seats that may hear of them."""

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line
from hotfoot.core.words import counted, isolated, listed, term
from hotfoot.games.chase import events as e
from hotfoot.games.chase.rules.fog import in_sight, out_of_sight
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.view.narration.deeds import of_conflict, of_moves, of_wrecks, the
from hotfoot.games.chase.view.records import OpenNumbers
from hotfoot.games.cthulhu.events import Checked, Corrected, Joined, Rolled
from hotfoot.games.cthulhu.scene import known_to
from hotfoot.games.cthulhu.view.narration import named_in, narrate_shared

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
    "elsewhere": "Out of it from the start",
    "ruled": "The Keeper's ruling",
}
_CALLERS = {"players": "The players", "keeper": "The Keeper"}


def _is_unseen(chase: Chase, event: e.Event, seat: Seat) -> bool:
    """Whether it would give away an ambusher, or what lies on the concealed road."""
    people = [chase.participants[id_] for id_ in named_in(event) if id_ in chase.participants]
    if any(who.hidden for who in people):
        return True
    if not people or any(who.player for who in people):
        return False
    if out_of_sight(chase, actor := people[0], seat):
        return not isinstance(event, e.Left | e.SpeedRolled | Joined | Corrected)
    # From the last location in sight, they can try the way into the first that is not.
    if actor.position + 1 != in_sight(chase, seat) or actor.position + 1 == len(chase.location_chain):
        return False
    if isinstance(event, e.Moved):
        return not event.locations_moved or event.stopped_by is not None
    return isinstance(event, Checked | Rolled) and chase.ahead_of(actor).barrier is not None


def narrate(chase: Chase, event: e.Event, seat: Seat) -> Line | None:
    if not seat.runs_the_game and _is_unseen(chase, event, seat):
        return None
    line = _of_the_course(chase, event, seat) or _of_the_road(chase, event, seat) or of_moves(chase, event, seat)
    line = line or of_conflict(chase, event) or of_wrecks(chase, event)
    line = line or narrate_shared(chase.participants, event, seat, OpenNumbers.__annotations__)
    if line:
        line.about = (*line.about, *named_in(event), *([_THE_ROAD] if chase.fog else []))
    return line


def _of_the_course(chase: Chase, event: e.Event, seat: Seat) -> Line | None:
    who = chase.participants
    match event:
        case Joined():
            newcomer = who[event.actor_id]
            role = f"with {who[newcomer.vehicle_id]}" if newcomer.vehicle_id else f"as a {newcomer.side}"
            return Line(f"{newcomer} joins {role}", tone="note")
        case Corrected(what="back"):
            return Line(f"The Keeper brings {who[event.actor_id]} back into the chase")
        case e.NotCarried() if seat.runs_the_game:
            return Line(event.what, tone="note")
        case e.SpeedRolled():
            pace = {-1: "loses speed", 0: "holds their speed", 1: "gains speed"}[event.mov_delta]
            math = f"MOV {event.mov_base}{term('speed roll', event.mov_delta)}"
            return Line(f"{who[event.actor_id]} {pace}: MOV {event.mov_adjusted}", math if event.mov_delta else "")
        case e.Reopened():
            return Line("The Keeper runs the chase anyway", tone="time")
        case e.Placed():
            unseen = any(out_of_sight(chase, who[id_], seat) or who[id_].hidden for id_ in event.positions)
            return Line(
                "Cut to the chase",
                f"The quarry is {counted(event.gap, 'location')} ahead",
                words_only=unseen and not seat.runs_the_game,
            )
        case e.RoundBegan():
            known = known_to(chase, seat)
            earned = {id_: count for id_, count in event.movement_actions.items() if id_ in known}
            movers: dict[int, list[str]] = {}
            for id_ in (id_ for id_ in earned if not who[id_].vehicle_id):
                movers.setdefault(earned[id_], []).append(str(who[id_]))
            shares = [f"{counted(n, 'action')} for {listed(movers[n])}" for n in sorted(movers, reverse=True)]
            math = f"{'; '.join(shares)} (1 + MOV − the slowest MOV − debt)"
            return Line(f"Round {event.round} begins", math, "time", words_only=earned != event.movement_actions)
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
