"""A chase as an object with methods. No rule lives here."""

import os
import random
import warnings
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from hotfoot.core.dice import Rng, checked_rng
from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, quoted, suggest
from hotfoot.core.seat import GM
from hotfoot.core.shapes import Flag, Json, Name, Record, Shape
from hotfoot.files.atomic import write_json_atomic
from hotfoot.games.chase import commands as c
from hotfoot.games.chase.library.history import History, plain
from hotfoot.games.chase.library.saving import document, read_save, save_path
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.conflict import melee
from hotfoot.games.chase.rules.dispatch import Rule, apply, must_be_running
from hotfoot.games.chase.rules.outcome import end_if_over, leave_the_stranded
from hotfoot.games.chase.rules.passengers import must_be_a_passenger
from hotfoot.games.chase.state import Chase, Options
from hotfoot.games.chase.view.offers import COMMAND, open_offers
from hotfoot.games.cthulhu.commands import SetDice, SetHabits
from hotfoot.games.cthulhu.copies import warning_dict, warning_list
from hotfoot.games.cthulhu.session import CombatSession, must_be_in_step, through


@dataclass(slots=True)
class _Opening(Record):
    chase_id: Name
    enforce_order: Flag
    options: Options | None


_OPENING: Shape[_Opening] = Shape(_Opening)
_MOVE: Shape[c.Move] = Shape(c.Move)
_NAME: Shape[str] = Shape(Name)
_TO_CHANGE_THE_ROAD = (
    "Call edit_location(position, ...), or change a copy.deepcopy of it and pass that to set_location_chain."
)


def _copy_of(who: Participant) -> Json:
    advice = f"Call correct({who.actor_id!r}, ...) instead, as in correct({who.actor_id!r}, position=4)."
    return warning_dict(who.plain(), advice, "skills", "weapons")


class ChaseSession:
    """One Call of Cthulhu chase. Arguments and results are plain dicts; a refusal leaves the session as it was."""

    def __init__(
        self, chase_id: str, rng: Rng | None = None, *, enforce_order: bool = False, options: Json | None = None
    ) -> None:
        given = _OPENING.read({"chase_id": chase_id, "enforce_order": enforce_order, "options": options})
        self._chase = Chase(chase_id=given.chase_id, enforce_order=enforce_order, options=given.options or Options())
        self._play = Play(random.Random() if rng is None else checked_rng(rng))
        self._history = History()

    def _run(self, command: object, rule: Rule | None = None) -> Any:
        return apply(self._chase, COMMAND.read(command), self._play, rule)

    def _report(self, command: Json, rule: Rule | None = None) -> Json:
        """The action's own event, with all that followed from it under `events`."""
        first = len(self._play.events)
        done = self._run(command, rule)
        return plain(done) | {"events": [plain(event) for event in self._play.events[first:] if event is not done]}

    def _past(self) -> History:
        """The history. Events are added to it only when it is read, which keeps a simulation quick."""
        self._history.record(self._play.events)
        self._play.events.clear()
        return self._history

    @property
    def chase_id(self) -> str:
        return self._chase.chase_id

    @property
    def status(self) -> str:
        """`active` or `concluded`."""
        return self._chase.status

    @property
    def outcome(self) -> str | None:
        """`escaped`, `captured` or `split`, once concluded."""
        return self._chase.outcome

    @property
    def participants(self) -> dict[str, Json]:
        """A copy of everyone's numbers, by id. `correct` changes them."""
        copies = {id_: _copy_of(participant) for id_, participant in self._chase.participants.items()}
        return warning_dict(copies, "Call add_participant, give_up or correct instead.")

    @property
    def location_chain(self) -> list[Json]:
        """A copy of the road. `set_location_chain` and `edit_location` change it."""
        places = [
            warning_dict(at.plain(), _TO_CHANGE_THE_ROAD, "hazard", "barrier") for at in self._chase.location_chain
        ]
        return warning_list(places, _TO_CHANGE_THE_ROAD)

    @property
    def rounds(self) -> list[Json]:
        """The record of play, which grows as you go. It is not a copy: read it only."""
        return self._past().rounds

    @property
    def up(self) -> str | None:
        """Whose turn it is; None between rounds."""
        up = self._chase.up
        return up.actor_id if up else None

    def legal_actions(self) -> list[Json]:
        """What can be done now, each with its `label`, `cost`, `chance`, `lines` and a `command` for `do`."""
        return [offer.plain() for offer in open_offers(self._chase, GM)]

    def do(self, command: Json) -> list[Json]:
        """Run a command, such as one from `legal_actions`, and give its events."""
        read = COMMAND.read(command)
        if isinstance(read, SetHabits | SetDice) and read.real_dice not in (None, False, "nobody"):
            raise BadInput("bad_value", "needs a table to ask at. Here, pass an rng that asks.", ("real_dice",))
        first = len(self._play.events)
        apply(self._chase, read, self._play)
        return [plain(event) for event in self._play.events[first:]]

    def add_participant(self, actor_id: str, side: str, mov: int | None = None, dex: int = 50, **sheet: Any) -> Json:
        """Add a `quarry` or a `pursuer`. After the speed roll they join late, and act from the next round.

        `sheet` takes `con`, `drive_auto`, `is_vehicle`, `vehicle_key`, `passengers`, `build`, `armor`, `hp`, `hp_max`,
        `fight`, `dodge`, `firearms`, `luck`, `spend_luck`, `skills`, `weapon`, `name` and `current_position`.
        """
        command = {**sheet, "type": "add_participant", "actor_id": actor_id, "side": side, "mov": mov, "dex": dex}
        added: Json = self._run(command).plain()
        return added

    def add_passenger(self, actor_id: str, vehicle_id: str, dex: int = 50, **sheet: Any) -> Json:
        """`sheet` takes `firearms`, `spot_hidden`, `navigate`, `luck`, `hp`, and a person's other numbers."""
        command = {**sheet, "type": "add_passenger", "actor_id": actor_id, "vehicle_id": vehicle_id, "dex": dex}
        added: Json = self._run(command).plain()
        return added

    def establish(self) -> Json:
        """Make the speed rolls. If every quarry outruns every pursuer, that concludes the chase."""
        rolls = apply(self._chase, c.Establish(), self._play)
        speed_rolls = {rolled.actor_id: vars(rolled).copy() for rolled in rolls}
        return {"speed_rolls": speed_rolls, "chase_proceeds": self._chase.outcome is None}

    def run_anyway(self) -> None:
        """Overrule a speed roll that ended the chase. The adjusted MOVs stand."""
        self._run({"type": "run_anyway"})

    def cut_to_the_chase(
        self, gap: int = 2, location_count: int | None = None, locations: list[Json] | None = None
    ) -> Json:
        """Place everyone: on `locations`, on `location_count` clear ones, or on the chain already set."""
        given = {"type": "cut_to_the_chase", "gap": gap, "location_count": location_count, "locations": locations}
        positions = dict(self._run(given).positions)
        return {"gap": gap, "positions": positions, "location_count": len(self._chase.location_chain)}

    def set_location_chain(self, locations: list[Json]) -> None:
        self._run({"type": "set_location_chain", "locations": locations})

    def edit_location(self, position: int, **changes: Any) -> None:
        """Change the `label`, `hazard` or `barrier` of one location."""
        chain = self._chase.location_chain
        old = chain[position].plain() if position in range(len(chain)) and isinstance(position, int) else {}
        self._run({"type": "edit_location", "position": position, "location": old | changes})

    def begin_round(self) -> Json:
        """Gives the `round`, its `dex_order` and everyone's `movement_actions`. Actions left over are lost."""
        chase = self._chase
        actions = apply(chase, c.BeginRound(), self._play).copy()
        return {"round": chase.round, "dex_order": list(actions), "movement_actions": actions}

    def move_participant(self, actor_id: str, actions: list[Json]) -> Json:
        """Take `advance`, `barrier`, `break_barrier`, `pedal_to_the_metal` and `hide` actions, in order."""
        chase = self._chase
        command = _MOVE.read({"actor_id": actor_id, "actions": actions})
        taken = [moved.plain() for moved in apply(chase, command, self._play)]
        mover = chase.participants[command.actor_id]
        return {
            "actor_id": mover.actor_id,
            "actions_taken": taken,
            "position": mover.position,
            "movement_actions_remaining": mover.movement_actions_remaining,
        }

    def end_turn(self, actor_id: str) -> None:
        self._run({"type": "end_turn", "actor_id": actor_id})

    def initiate_melee_conflict(
        self,
        attacker_id: str,
        defender_id: str,
        combat_session: CombatSession | None = None,
        declared_intent: str = "",
        defense_kind: str = "dodge",
        maneuver: str | None = None,
        weapon: str | None = None,
    ) -> Json:
        """Spend an action on one exchange, which `combat_session` resolves. `maneuver` is `grab` or `trip`."""
        combat = CombatSession(self.chase_id) if combat_session is None else combat_session
        if not isinstance(combat, CombatSession):
            raise BadInput("bad_value", f"must be a CombatSession, not {quoted(combat)}.", ("combat_session",))
        for fighter in self._chase.participants.values():
            if fighter.actor_id in (attacker_id, defender_id):
                must_be_in_step(combat, fighter)
        command: Json = {"type": "melee", "actor_id": attacker_id, "target_id": defender_id}
        command |= {
            "defense_kind": defense_kind,
            "maneuver": maneuver,
            "declared_intent": declared_intent,
            "weapon": weapon,
        }
        rule = partial(melee, resolve=partial(through, combat, declared_intent))
        return self._report(command, rule) | {"actions_spent": 1, "declared_intent": declared_intent}

    def vehicle_conflict(self, attacker_id: str, defender_id: str, defense_kind: str = "dodge") -> Json:
        who = {"actor_id": attacker_id, "target_id": defender_id}
        return self._report({"type": "vehicle_conflict", **who, "defense_kind": defense_kind})

    def apply_vehicle_collision(self, actor_id: str, severity: str = "moderate") -> Json:
        return self._report({"type": "collision", "actor_id": actor_id, "severity": severity})

    def passenger_action(self, actor_id: str, action: Json) -> Json:
        """An `assist_driver` (`skill`, `target`) or a `fire` (`target_id`, `target`, `moving`, `at`, `range`)."""
        must_be_running(self._chase)
        must_be_a_passenger(self._chase.find(_NAME.read(actor_id)))
        kinds = ("assist_driver", "fire")
        kind = action.get("type") if isinstance(action, dict) else action
        if not isinstance(action, dict) or kind not in kinds:
            raise BadInput("unknown_type", f"A passenger cannot {quoted(kind)}. {suggest(kind, kinds)}")
        command = {"target" if key == "firearms_target" else key: value for key, value in action.items()}
        return self._report(command | {"actor_id": actor_id})

    def fire_while_moving(
        self,
        attacker_id: str,
        target_id: str,
        firearms_target: int | None = None,
        moving: bool = True,
        *,
        at: str = "person",
        range: str = "base",
        weapon: str | None = None,
    ) -> Json:
        """`at` is `person`, `tyre` or `vehicle`; `range` is `point_blank`, `base`, `long` or `very_long`."""
        shot = {"target": firearms_target, "moving": moving, "at": at, "range": range, "weapon": weapon}
        return self._report({"type": "fire", "actor_id": attacker_id, "target_id": target_id, **shot})

    def reload(self, actor_id: str, weapon: str | None = None) -> Json:
        """Spend an action on filling the gun that is named, or else the emptiest."""
        return self._report({"type": "reload", "actor_id": actor_id, "weapon": weapon})

    def choose_route(self, quarry_id: str, alternate_locations: list[Json]) -> Json:
        return self._report({"type": "choose_route", "actor_id": quarry_id, "locations": alternate_locations})

    def sudden_hazard(
        self, caller: str, luck_target: int | None = None, *, position: int | None = None, hazard: Json | None = None
    ) -> Json:
        """With no `position`, it falls on the nearest free location ahead of the placer's opponents."""
        call = {"caller": caller, "luck_target": luck_target, "position": position, "hazard": hazard}
        return self._report({"type": "sudden_hazard", **call})

    def roll_random_hazard(self, environment: str = "normal", *, position: int | None = None) -> Json:
        """With a `position`, any hazard that comes up is placed there."""
        return self._report({"type": "random_hazard", "environment": environment, "position": position})

    def change_mode(self, actor_id: str, vehicle_key: str | None = None, *, vehicle_id: str | None = None) -> Json:
        """Take the wheel of a `vehicle_key`, ride with the driver `vehicle_id`, or with neither, go on foot."""
        mode = {"vehicle_key": vehicle_key, "vehicle_id": vehicle_id}
        return self._report({"type": "change_mode", "actor_id": actor_id, **mode})

    def spend_luck(self, actor_id: str, up_to: int) -> None:
        """From now on they pay up to that much Luck whenever it saves a roll. 0 stops it."""
        self._run({"type": "set_habits", "actor_id": actor_id, "spend_luck": up_to})

    def give_up(self, actor_id: str) -> None:
        """A quarry is captured; a pursuer drops out."""
        self._run({"type": "give_up", "actor_id": actor_id})

    def correct(self, actor_id: str, **numbers: Any) -> None:
        """Set somebody's `position`, `hp`, `movement_debt` or other numbers, or with `back=True` bring them back."""
        self._run({**numbers, "type": "correct", "actor_id": actor_id})

    def check_outcome(self) -> str | None:
        """The outcome, or None while the chase goes on. A stranded crew that has not gone on is left behind now."""
        chase = self._chase
        for participant in chase.participants.values():
            if participant.stranded and chase.outcome is None:
                leave_the_stranded(chase, self._play)
                end_if_over(chase, self._play)
        return chase.outcome

    def conclude(self, outcome: str) -> str | None:
        """End the chase, settling the quarries who are still running. Confirming its own outcome changes nothing."""
        command = COMMAND.read({"type": "conclude", "outcome": outcome})
        if not (isinstance(command, c.Conclude) and command.outcome == self._chase.outcome):
            apply(self._chase, command, self._play)
        return self._chase.outcome

    def drain_pending(self) -> list[Json]:
        """The rolls since the last drain, with their faces. A `roll_id` is never reused."""
        return self._past().drain_rolls(self.chase_id)

    def drain_events(self) -> list[Json]:
        """Everything else that has happened since the last drain."""
        return self._past().drain_events()

    def snapshot(self) -> Json:
        """What `save` writes."""
        return document(self._chase, self._past(), self._play.rng)

    def save(self, campaign_dir: str | os.PathLike[str]) -> Path:
        """Write `campaign_dir/save/chase.json`, whole or not at all, and give its path."""
        return write_json_atomic(save_path(campaign_dir), self.snapshot())

    @classmethod
    def load(cls, path: str | os.PathLike[str], rng: Rng | None = None) -> Self:
        """Open a saved file, or the campaign folder that holds one. With no `rng`, the saved dice carry on.

        It also opens coc-chase's file, with a warning that says what could not be carried over.
        """
        chase, history, saved_rng, left_out = read_save(path)
        if left_out:
            warnings.warn(" ".join(left_out), stacklevel=2)
        session = cls(chase.chase_id, saved_rng if rng is None else rng)
        session._chase, session._history = chase, history
        chase.real_dice = "nobody"  # only a table can ask a player to roll
        for participant in chase.participants.values():
            participant.real_dice = False
        return session
