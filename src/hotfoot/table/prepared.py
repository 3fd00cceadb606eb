"""Encounters that a game master has written down for later. Each is only a scenario, with no steps and no dice."""

import hashlib
import json
from dataclasses import dataclass

from hotfoot.core.game import System
from hotfoot.core.refusal import NotFound, Refusal, quoted
from hotfoot.core.shapes import Json, Shape
from hotfoot.games import game_of
from hotfoot.table.store.store import Store, now

MAX_PREPARED = 200

_SCENARIO: Shape[Json] = Shape(Json)
_ONE = "WHERE campaign = ? AND id = ?"
# Starting one takes it off the list. It comes back if that encounter is deleted before it has ended.
_STARTED = "(SELECT e.id FROM encounters e WHERE e.id = prepared.started AND e.binned IS NULL)"


@dataclass(frozen=True, slots=True)
class Plan:
    id: str
    scenario: Json
    started: str | None  # the encounter that it became
    binned: str | None

    @property
    def name(self) -> str:
        return str(self.scenario.get("name") or f"A {self.scenario['kind']}")

    @property
    def version(self) -> str:
        return hashlib.sha256(json.dumps(self.scenario).encode()).hexdigest()[:12]

    def plain(self) -> Json:
        named = {"id": self.id, "kind": self.scenario["kind"], "name": self.name}
        return named | {"version": self.version, "scenario": self.scenario}


class Prepared:
    """One campaign's list. Change it inside `Campaigns.locked`."""

    def __init__(self, store: Store, campaign: str) -> None:
        self._run, self._campaign = store.database.run, campaign

    def _plans(self, more: str = "", *values: str) -> list[Plan]:
        query = f"SELECT id, scenario, {_STARTED}, binned FROM prepared WHERE campaign = ? {more} ORDER BY place"
        rows = self._run(query, (self._campaign, *values))
        return [Plan(id_, _SCENARIO.load(text), *rest) for id_, text, *rest in rows]

    def waiting(self) -> list[Plan]:
        """Those still to be started, in the game master's order."""
        return self._plans(f"AND binned IS NULL AND {_STARTED} IS NULL")

    def binned(self) -> list[Plan]:
        return self._plans("AND binned IS NOT NULL")

    def get(self, id_: str) -> Plan | None:
        return next(iter(self._plans("AND id = ?", id_)), None)

    def find(self, id_: str, even_started: bool = False) -> Plan:
        plan = self.get(id_)
        if plan is None or plan.binned:
            raise NotFound("unknown_prepared", f"There is no prepared encounter {quoted(id_)}.")
        if plan.started and not even_started:
            raise NotFound("unknown_prepared", f"{plan.name} has been started already.")
        return plan

    def _must_have_room(self) -> None:
        if len(self.waiting()) >= MAX_PREPARED:
            raise Refusal("too_many", f"A campaign holds {MAX_PREPARED} prepared encounters. Delete one first.")

    def add(self, id_: str, scenario: Json) -> Plan:
        self._must_have_room()
        last = "(SELECT COALESCE(MAX(place), 0) + 1 FROM prepared WHERE campaign = ?)"
        row = (self._campaign, id_, self._campaign, json.dumps(scenario))
        self._run(f"INSERT INTO prepared VALUES (?, ?, {last}, ?, NULL, NULL)", row)
        return self.find(id_)

    def _set(self, id_: str, column: str, value: object) -> None:
        self._run(f"UPDATE prepared SET {column} = ? {_ONE}", (value, self._campaign, id_))

    def replace(self, id_: str, scenario: Json) -> Plan:
        self._set(self.find(id_).id, "scenario", json.dumps(scenario))
        return self.find(id_)

    def move(self, id_: str, place: int) -> None:
        """`place` counts from 0 among those that wait, and one past the end means last."""
        order = [plan.id for plan in self.waiting()]
        order.remove(self.find(id_).id)
        order.insert(place, id_)
        for number, each in enumerate(order, 1):
            self._set(each, "place", number)

    def mark_started(self, id_: str, encounter: str) -> None:
        self._set(id_, "started", encounter)

    def delete(self, id_: str) -> None:
        self._set(self.find(id_).id, "binned", now())

    def restore(self, id_: str) -> None:
        if (plan := self.get(id_)) and plan.binned:
            self._must_have_room()
            self._set(id_, "binned", None)
        self.find(id_)

    def mention(self, character: str) -> bool:
        lists = (plan.scenario[game_of(plan.scenario["kind"]).party.key] for plan in self.waiting())
        return any(entry.get("id") == character for entries in lists for entry in entries)

    def write_out(self, system: System, character: str, sheet: Json | None) -> None:
        """For somebody who leaves the roster: each scenario gets their `sheet`, or else goes on without them."""
        for plan in self._plans():
            game = game_of(plan.scenario["kind"])
            entries = plan.scenario.get(key := game.party.key) or []
            if game.system is system and any(entry.get("id") == character for entry in entries):
                kept = [(sheet or {}) | e if e.get("id") == character else e for e in entries]
                kept = [entry for entry in kept if sheet or entry.get("id") != character]
                self._set(plan.id, "scenario", json.dumps(plan.scenario | {key: kept}))
