"""`save/chase.json`: the chase, its history and its dice, as one JSON object."""

import base64
import json
import os
import random
import struct
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Discriminator

from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.shapes import Flag, Json, Record, Shape
from hotfoot.files.paths import path_of
from hotfoot.files.text import decode, read_file
from hotfoot.games.chase.events import Deed
from hotfoot.games.chase.library.first_engine import is_first_engine, read_first_engine
from hotfoot.games.chase.library.history import History
from hotfoot.games.chase.state import Chase

FORMAT = 2
MAX_BYTES = 64 * 1024 * 1024

_TWISTER = struct.Struct("<625I")  # random.Random's words, and its place among them


@dataclass(slots=True)
class _Turn(Record):
    actor_id: str
    out_of_order: Flag
    actions_taken: list[Annotated[Deed, Discriminator("type")]]


@dataclass(slots=True)
class _Round(Record):
    round: int
    dex_order: list[str]
    turns: list[_Turn]


@dataclass(slots=True)
class _Rounds(Record):
    rounds: list[_Round]


CHASE: Shape[Chase] = Shape(Chase)
HISTORY: Shape[History] = Shape(History)
_ROUNDS: Shape[_Rounds] = Shape(_Rounds)
_HISTORY_KEYS = [field.name for field in fields(History)]
#: Format 1's keys. A default in place of one would quietly restart the roll ids, or change the dice or the rules.
_REQUIRED = (
    *("chase_id", "options", "enforce_order", "status", "outcome", "participants", "location_chain", "established"),
    *("outran", "round", "dex_order", "acting", "last_caller"),
    *("rounds", "pending_rolls", "pending_events", "rolls_drained", "rng"),
)
#: Only a table sets these.
_LEFT_OUT = (("gap", 2), ("fog", None), ("real_dice", "nobody"))


class Opened(NamedTuple):
    chase: Chase
    history: History
    rng: random.Random
    left_out: list[str]  # what another program's file held that could not be carried over


def _dice_state(rng: object) -> str | None:
    if not isinstance(rng, random.Random) or isinstance(rng, random.SystemRandom):
        return None
    return base64.b64encode(_TWISTER.pack(*random.Random.getstate(rng)[1])).decode()


def _dice_from(state: object) -> random.Random:
    rng = random.Random()
    if state is not None:
        try:
            words = _TWISTER.unpack(base64.b64decode(state, validate=True))  # type: ignore[arg-type]
            if not any(words[1:-1]):  # such a generator gives 0 for ever
                raise ValueError
            rng.setstate((3, words, None))
        except (TypeError, ValueError, struct.error):
            raise BadInput("bad_value", "is not the state of any dice.", ("rng",)) from None
    return rng


def document(chase: Chase, history: History, rng: object = None) -> Json:
    state = {key: value for key, value in CHASE.plain(chase).items() if (key, value) not in _LEFT_OUT}
    return {"hotfoot_chase": FORMAT, **state, **HISTORY.plain(history), "rng": _dice_state(rng)}


def must_hang_together(chase: Chase) -> None:
    """Refuses a state that the rules cannot run on. It does not ask whether play could have reached that state."""
    if (chase.outcome is None) != (chase.status == "active"):
        raise BadInput("bad_value", "does not match the outcome.", ("status",))
    if chase.round and not chase.location_chain:
        raise BadInput("bad_value", "is empty in mid-chase.", ("location_chain",))
    if chase.round and len({participant.side for participant in chase.participants.values()}) < 2:
        raise BadInput("bad_value", "needs a quarry and a pursuer in mid-chase.", ("participants",))
    for id_, participant in chase.participants.items():
        driver = chase.participants.get(participant.vehicle_id or id_)
        riding = participant.vehicle_id and participant.able
        if id_ != participant.actor_id or driver is None or (riding and not (driver.is_vehicle and driver.able)):
            raise BadInput("bad_value", "has the wrong actor_id or vehicle_id.", ("participants", id_))
        if participant.is_vehicle and (participant.vehicle_id or participant.build < 0):
            raise BadInput("bad_value", "is a vehicle with a vehicle_id, or Build below 0.", ("participants", id_))
        if chase.location_chain and participant.position >= len(chase.location_chain):
            raise BadInput("bad_value", "is past the last location.", ("participants", id_, "position"))
    if any(id_ not in chase.participants for id_ in chase.dex_order):
        raise BadInput("bad_value", "names somebody who is not in the chase.", ("dex_order",))


def read_document(saved: object, name: str) -> Opened:
    if is_first_engine(saved):
        try:
            chase, history, left_out = read_first_engine(saved)
            must_hang_together(chase)
        except BadInput as problem:
            raise BadInput("bad_save", f"{name} is damaged: {problem}") from None
        return Opened(chase, history, random.Random(), left_out)
    if not isinstance(saved, dict) or type(saved.get("hotfoot_chase")) is not int or saved["hotfoot_chase"] < 1:
        raise BadInput("bad_save", f"{name} is not a chase that Hotfoot saved.")
    if saved["hotfoot_chase"] > FORMAT:
        raise Refusal("newer_format", f"{name} was saved by a newer Hotfoot. Upgrade to open it.")
    try:
        if missing := next((key for key in _REQUIRED if key not in saved), None):
            raise BadInput("missing_key", f"{missing!r} is missing.")
        state = {key: value for key, value in saved.items() if key not in ("hotfoot_chase", "rng", *_HISTORY_KEYS)}
        chase = CHASE.read(state)
        must_hang_together(chase)
        _ROUNDS.read({"rounds": saved["rounds"]})
        history = HISTORY.read({key: saved[key] for key in _HISTORY_KEYS})
        return Opened(chase, history, _dice_from(saved["rng"]), [])
    except BadInput as problem:
        raise BadInput("bad_save", f"{name} is damaged: {problem}") from None


def save_path(campaign_dir: object) -> Path:
    return path_of(campaign_dir) / "save" / "chase.json"


def read_save(given: object) -> Opened:
    path = path_of(given)
    if os.path.isdir(path):  # unlike Path.is_dir, it never raises
        path = save_path(path)
    return read_document(parse_save(read_file(path, MAX_BYTES), str(path)), str(path))


def parse_save(source: bytes, name: str) -> object:
    text = decode(source, name)
    try:
        saved = json.loads(text)
        json.dumps(saved, ensure_ascii=False, allow_nan=False).encode()  # whatever loads can be saved again
    except (ValueError, RecursionError) as error:
        raise BadInput("bad_save", f"{name} is cut short, or is not JSON: {error}.") from None
    return saved
