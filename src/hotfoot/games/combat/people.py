"""How a campaign's characters enter a combat, come out of it, and go on to a chase."""

from collections.abc import Iterable, Mapping

from hotfoot.core.game import Party, Sequel
from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json
from hotfoot.games.combat.rules.rounds import settle
from hotfoot.games.combat.state import MOST_ROUNDS_AWAY, Combat, Combatant
from hotfoot.games.cthulhu.entries import catch_up, entry_of, sheet_of
from hotfoot.games.cthulhu.handover import Handover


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


def _hand_over(combat: Combat, events: Iterable[Json], ids: Mapping[str, str]) -> Handover:
    """The side of whoever fled last runs, and the other follows. If nobody has fled, the investigators run."""
    fled = [combat.find(event["actor_id"]) for event in events if event["type"] == "flee"]
    side = next((who.side for who in reversed(fled) if who.fled and not who.hidden), "investigators")
    people = [who for who in combat.participants.values() if not who.gave_up and (who.player or not who.unconscious)]
    fleeing = [who for who in people if who.side == side]
    following = [who for who in people if who.side != side and not who.fled]
    if not any(not (who.unconscious or who.hidden or who.held_by) for who in fleeing):
        raise Refusal("one_sided", f"None of the {side} is free to run.")
    if not any(not (who.unconscious or who.hidden) for who in following):
        raise Refusal("one_sided", "Nobody is left to give chase.")
    holders = {who.actor_id for who in following}

    def entry(who: Combatant) -> Json:
        held = {"held_by": ids[who.held_by]} if who.held_by and who.held_by in holders and who.side == side else {}
        return entry_of(who, as_it_stands(who)) | {"id": ids[who.actor_id]} | held

    return Handover(
        real_dice=combat.real_dice,
        fleeing=list(map(entry, fleeing)),
        following=list(map(entry, following)),
        hidden={ids[who.actor_id] for who in people if who.hidden},
        road=combat.road,
    )


def _take_over(handover: Handover) -> Json:
    """The quarry are the investigators, unless the players were all in pursuit."""
    sides = [handover.fleeing, handover.following]
    sides.sort(key=lambda entries: not any(entry["player"] for entry in entries))
    people = [
        entry
        | {"side": side, "hidden": entry["id"] in handover.hidden}
        | {"arrives_in": min(handover.distances.get(entry["id"], 0), MOST_ROUNDS_AWAY)}
        for side, entries in zip(("investigators", "foes"), sides, strict=True)
        for entry in entries
    ]
    return {"kind": "combat", "participants": people, "real_dice": handover.real_dice, "road": handover.road}


SEQUEL: Sequel[Combat] = Sequel(hand_over=_hand_over, take_over=_take_over)
