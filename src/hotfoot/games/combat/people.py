"""How a campaign's characters enter a combat, come out of it, and go on to a chase."""

from collections.abc import Iterable, Mapping

from hotfoot.core.game import Party, Sequel
from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json
from hotfoot.games.combat.rules.rounds import settle
from hotfoot.games.combat.state import MOST_ROUNDS_AWAY, Combat, Combatant, Side
from hotfoot.games.cthulhu.entries import catch_up, entry_of, sheet_of
from hotfoot.games.cthulhu.handover import Fate, Handover


def as_it_stands(who: Combatant) -> Json:
    return sheet_of(who, who.mov, who.build, who.armor)


def _arrive(combat: Combat, id_: str, sheet: Json, play: Play) -> None:
    who = combat.find(id_)
    catch_up(who, as_it_stands(who), sheet, play, {})
    settle(combat, play)


def _joining(command: Json) -> Json | None:
    entry = command.get("participant") if command.get("type") == "add_participant" else None
    return entry if isinstance(entry, dict) else None


PARTY: Party[Combat] = Party(
    key="participants",
    members=lambda combat: {id_: as_it_stands(who) for id_, who in combat.participants.items() if who.player},
    foes=lambda combat: {id_: as_it_stands(who) for id_, who in combat.participants.items() if not who.player},
    arrive=_arrive,
    joining=_joining,
    joining_as=lambda command, entry: command | {"participant": entry},
)


def _fate(who: Combatant, running: Side) -> Fate | None:
    """How somebody stands in a chase that they take no part in. A friend who is only a round away comes along."""
    far = who.arrives_in > 1 or (who.gave_up and who.arrives_in > 0)
    if who.side != running:
        return "dropped_out" if far or who.fled or who.gave_up else None
    return "escaped" if far or who.hidden else "captured" if who.gave_up or who.held_by else None


def _hand_over(combat: Combat, events: Iterable[Json], ids: Mapping[str, str]) -> Handover:
    """The side of whoever fled last runs, and the other follows. If nobody has fled, the investigators run."""
    fled = [combat.find(event["actor_id"]) for event in events if event["type"] == "flee"]
    side: Side = next((who.side for who in reversed(fled) if who.fled and not who.hidden), "investigators")
    people = [who for who in combat.participants.values() if who.player or not who.dead]
    fates = {ids[who.actor_id]: fate for who in people if (fate := _fate(who, side))}
    able = {who.side == side for who in people if not (who.unconscious or ids[who.actor_id] in fates)}
    if len(able) < 2:
        raise Refusal(
            "one_sided", "Nobody is left to give chase." if True in able else f"None of the {side} is free to run."
        )

    def entry(who: Combatant) -> Json:
        held = {"held_by": ids[who.held_by]} if who.held_by and who.side == side else {}
        return entry_of(who, as_it_stands(who)) | {"id": ids[who.actor_id]} | held

    fleeing, following = ([entry(who) for who in people if (who.side == side) is runs] for runs in (True, False))
    return Handover(real_dice=combat.real_dice, fleeing=fleeing, following=following, fates=fates, road=combat.road)


def _take_over(handover: Handover) -> Json:
    """The investigators are the side with more players, and then with fewer of the Keeper's people."""
    sides = [handover.fleeing, handover.following]
    sides.sort(key=lambda entries: (-(players := sum(entry["player"] for entry in entries)), players and len(entries)))
    people = [
        entry
        | {"side": side, "gave_up": entry["id"] in handover.fates}
        | {"arrives_in": min(handover.distances[entry["id"]], MOST_ROUNDS_AWAY)}
        for side, entries in zip(("investigators", "foes"), sides, strict=True)
        for entry in entries
    ]
    return {"kind": "combat", "participants": people, "real_dice": handover.real_dice, "road": handover.road}


SEQUEL: Sequel[Combat] = Sequel(hand_over=_hand_over, take_over=_take_over)
