"""A chase at a real table."""

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games import file_of

ADA = {"id": "ada", "name": "Ada", "side": "quarry", "player": True, "dex": 70}
HOUND = {"id": "hound", "name": "Hound", "side": "pursuer", "dex": 40}


def sample(name):
    return file_of("chase", "samples", f"{name}-chase.yaml").read_bytes()


def scenario(*participants, **more):
    road = {} if "terrain" in more else {"locations": [{} for _ in range(8)]}
    return {"kind": "chase", "participants": list(participants or (ADA, HOUND)), "speed_roll": False, **road, **more}


def move(actor_id, type_="advance", **more):
    return {"type": "move", "actor_id": actor_id, "actions": [{"type": type_, **more}]}


class Seated:
    def __init__(self, table, written, **more):
        self.table = table
        self.id = (table.create(written, **more) if isinstance(written, dict) else written).encounter

    def view(self, seat="gm"):
        return self.table.head(self.id).view(Seat(seat))

    def who(self, id_, seat="gm"):
        return next(who for who in self.view(seat)["participants"] if who["id"] == id_)

    def do(self, command, seat="gm"):
        return self.table.do(self.id, Seat(seat), command).result(Seat(seat))

    def answer(self, value, seat="gm"):
        return self.do({"type": "answer", "prompt": self.view()["prompt"]["id"], "value": value}, seat)

    def told(self, command, *answers, seat="gm"):
        """Sends a command, and gives each answer in turn. They must be all that it asks for."""
        result = self.do(command, seat)
        for value in answers:
            result = self.answer(value)
        assert result["prompt"] is None, result["prompt"]
        return result

    def refused(self, command, seat="gm"):
        before = self.view()
        with pytest.raises(Refusal) as caught:
            self.do(command, seat)
        assert self.view() == before
        return caught.value

    def play(self, seat="gm", steps=2000):
        """Takes the first thing on offer, until the chase is over."""
        for _ in range(steps):
            view = self.view(seat)
            if view["prompt"]:
                self.answer(view["prompt"]["options"][0]["value"], seat)
            elif view["outcome"] and not view["outran"]:
                break
            else:
                self.do(view["actions"][0]["command"], seat)
        return self.view(seat)
