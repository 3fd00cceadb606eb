"""Seeded random play, and what must hold after every step of any game. A game plugs in with a `Pilot`."""

import json
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from hotfoot.core.dice import SealedDice
from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM, Seat
from hotfoot.table.commands import command_shape
from hotfoot.table.log.export import export
from hotfoot.table.log.recap import recap
from hotfoot.table.log.verify import verify_encounter, verify_export
from hotfoot.table.referee import next_step
from hotfoot.web.screens import replay

adapter_of = cache(TypeAdapter)


@dataclass
class Pilot:
    scenario: Callable  # (rng) -> a scenario with something planted in it
    commands: Callable  # (rng, the game master's view) -> commands, legal or not
    planted: Callable  # (state) -> strings that no player may receive just now
    invariants: Callable  # (state) -> None; asserts
    follows: Callable = lambda before, command, after: None  # asserts what a command may do to a state


class Scripted(Play):
    """A run that never pauses, since it has its answers in hand."""

    def __init__(self, rng, seat, values):
        super().__init__(rng, seat)
        self.values = values

    def choose(self, question):
        return self.values.pop(0)


class RandomPlay:
    def __init__(self, table, pilot, seed):
        self.table, self.pilot, self.rng = table, pilot, random.Random(seed)
        self.now = table.create(pilot.scenario(self.rng))
        self.id = self.now.encounter
        self.seats = [Seat(name) for name in table.seats(self.now)]
        self.history = []  # the states that undo must bring back, kept apart from the log's own pointers
        self.seen = Counter()

    def play(self, moves):
        for _ in range(moves):
            self._attempt(*self.pick())
        self._the_past_keeps_secrets(range(1, self.now.step.seq + 1))
        for verdict in (verify_encounter(self.table, self.id), verify_export(export(self.table, self.id, GM))):
            assert verdict["findings"] == []
        return self.seen

    def pick(self):
        rng, view = self.rng, self.now.view(GM)
        seat = rng.choice([GM] * len(self.seats) + self.seats)
        if rng.random() < (0.7 if view["ended"] else 0.14):
            type_ = rng.choice(["undo"] * 5 + ["cancel"] + ["end"] * (not view["ended"]))
            asks = type_ == "end" and not view["prompt"] and rng.random() < 0.6
            return seat, {"type": type_, "ask_players": True} if asks else {"type": type_}
        if (prompt := view["prompt"]) and rng.random() < 0.85:
            values = [o["value"] for o in prompt.get("options", [])] or range(prompt["low"], prompt["high"] + 2)
            command = {"type": "answer", "prompt": prompt["id"], "value": rng.choice(values)}
            return seat, command if rng.random() < 0.9 else {"type": "cancel"}
        if (offers := self.now.view(seat)["actions"]) and rng.random() < 0.5:
            return seat, rng.choice(offers)["command"]
        return seat, rng.choice(self.pilot.commands(rng, view))

    def _attempt(self, seat, command):
        before = self.now
        try:
            self._keeps_secrets(seat, self.table.odds(self.id, seat, command))
        except Refusal as refusal:
            self._keeps_secrets(seat, refusal.message, echo=command)
        try:
            self.now = self.table.do(self.id, seat, command)
        except Refusal as refusal:
            self._keeps_secrets(seat, refusal.message, echo=command)
            self.seen["refused"] += 1
        assert self.table.head(self.id).step == self.now.step
        if self.now is before:
            return
        self.seen[command["type"]] += 1
        assert (self.now.step.seq, self.now.step.first_die) == (before.step.seq + 1, before.step.next_die)
        assert self.now.state == self.table.head(self.id).state  # the draft, which screens get, and what was saved
        self.pilot.invariants(self.now.state)
        self.now.game.check(self.now.state, self.now.state)  # whatever play leads to can be imported
        if not before.step.pending:
            self.pilot.follows(before.state, command, self.now.state)
        if self.pilot.planted(self.now.state) and not self.pilot.planted(before.state):
            self._the_past_keeps_secrets(range(max(self.now.step.seq - 6, 1), self.now.step.seq + 1))
            self.seen["secret again"] += 1
        self._undo_restores(before, command["type"])
        self._paused_agrees_with_direct(before, command)
        for looker in self.seats:
            result = self.now.result(looker)
            self._is_of_its_type(self.now.view(looker))
            board = self.now.game.board(self.now.state, self.now.seated(looker))
            assert result | board | ({"actions": []} if result["ended"] or result["prompt"] else {}) == result
            self._hears_what_the_game_tells_them(looker, result["events"])
            self._keeps_secrets(looker, result)
            if command["type"] == "undo" or self.now.step.seq % 20 == 0:
                self._keeps_secrets(looker, self.table.log(self.id, looker, limit=25))
            for action in result["actions"]:
                self._would_accept(looker, action["command"])

    def _the_past_keeps_secrets(self, steps):
        """What is secret now stays out of the replay, the log and the recap, though it was on show for a while."""
        if self.pilot.planted(self.now.state):
            seat = random.Random(self.now.step.seq).choice([s for s in self.seats if not s.runs_the_game])
            self._keeps_secrets(seat, [self.table.log(self.id, seat), recap(self.table, self.id, seat)])
            for seq in steps[:: len(steps) // 10 + 1]:
                self._keeps_secrets(seat, replay(self.table, self.id, seat, seq))

    def _is_of_its_type(self, view):
        """The OpenAPI schemas derive from that type. Reading drops any key that it lacks, which shows here."""
        assert adapter_of(self.now.game.view_type).validate_python(view, strict=True) == view

    def _hears_what_the_game_tells_them(self, seat, events):
        """The table gives a player the spectators' line where it can, which must be what they would be told."""
        game = self.now.game
        lines = [game.narrate(self.now.state, game.event.read(e), self.now.seated(seat)) for e in self.now.step.events]
        told = [
            ({"type": event["type"]} if line.words_only else event) | {"text": line.text, "math": line.math}
            for event, line in zip(self.now.step.events, lines, strict=True)
            if line
        ]
        assert [{key: event[key] for key in event if key != "tone"} for event in events[: len(told)]] == told

    def _would_accept(self, seat, command):
        next_step(self.now.step, seat, command, SealedDice("aside"), None, None)
        self.seen["offered"] += 1

    def _undo_restores(self, before, type_):
        if type_ in ("undo", "cancel"):
            assert (self.now.step.state, self.now.step.pending, self.now.step.ended) == (
                self.history.pop(),
                None,
                False,
            )
        elif not before.step.pending:
            self.history.append(before.step.state)

    def _paused_agrees_with_direct(self, before, command):
        step, game = self.now.step, self.now.game
        if step.pending and not before.step.pending:
            self.began, self.values = step, []
        if command["type"] != "answer":
            return
        self.values.append(command["value"])
        if not step.pending:
            state, dice = game.state.load(self.began.state), SealedDice(step.secret, self.began.first_die)
            play = Scripted(dice, Seat(self.began.seat), self.values)
            if step.ended:
                game.finish(state, play)
            else:
                game.rule(state, command_shape(game.kind).read(self.began.command), play)
            assert (game.state.dump(state), [game.event.plain(e) for e in play.events]) == (step.state, step.events)
            assert self.began.first_die + len(dice.drawn) == step.next_die
            self.seen["resumed"] += 1

    def _keeps_secrets(self, seat, received, echo=None):
        """A refusal may repeat what the sender typed."""
        step, text = self.now.step, json.dumps(received, ensure_ascii=False)
        assert step.ended or step.secret not in text
        if not seat.runs_the_game:
            for planted in self.pilot.planted(self.now.state):
                assert planted in json.dumps(echo) or planted not in text, (seat, received)
                self.seen["planted"] += 1
