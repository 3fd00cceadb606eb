"""A short fight with every kind of step in it."""

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM, Seat
from tests.games.fight.bout import one, scenario

MEI, SOL = Seat("mei"), Seat("sol")
YARD = scenario(
    one("mei", "pc", 12),
    one("foe", "featured_foe", 11),
    one("sol", "pc", 10),
    one("thugs", "mook", 4, count=2),
    one("lurker", "boss", hidden=True),
)
RUN = {"type": "cheese_it", "actor": "mei"}
ATTACK = {"type": "attack", "actor": "foe", "targets": ["sol"], "dodge": {"sol": "no"}}
ASK = {"type": "next_sequence", "ask_players": True}
UNDO, CANCEL, END = ({"type": type_} for type_ in ("undo", "cancel", "end"))


def prevent(actor, swerve):
    return {"type": "prevent_escape", "actor": actor, "runner": "mei", "swerve": swerve}


def answer(prompt, value):
    return {"type": "answer", "prompt": prompt, "value": value}


def play_story(table, id_="yard"):
    """Eleven steps, which leave Sol's initiative waiting on prompt p11."""
    table.create(YARD, id_=id_)
    table.do(id_, MEI, RUN, "tap-1")
    for command in (prevent("foe", 3), ATTACK, UNDO, {"type": "correct", "actor": "sol", "wounds": 4}, END, UNDO):
        table.do(id_, GM, command)
    table.do(id_, GM, ATTACK)
    table.do(id_, GM, ASK)
    table.do(id_, MEI, answer("p10", 4))
    return id_


def refused(call, *arguments, **keywords):
    with pytest.raises(Refusal) as refusal:
        call(*arguments, **keywords)
    return refusal.value.code
