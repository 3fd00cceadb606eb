"""Looking back, a player learns nothing that is secret now, and sees nothing that was undone."""

import json

import pytest

from hotfoot.core.seat import GM, SPECTATOR
from hotfoot.table.log.recap import recap
from hotfoot.web.screens import replay, screen
from hotfoot.web.updates import latest_update
from tests.games.fight.bout import one, scenario
from tests.table.story import MEI, UNDO

FIGHT = scenario(
    one("mei", "pc", 12),
    one("foe", "boss", 9, wounds=37),
    one("zq", "boss", name="Xanthe", hidden=True, vehicle="pickup"),
)
CHASE = {
    "kind": "chase",
    "participants": [{"id": "mei", "side": "quarry", "player": True, "dex": 90}, {"id": "hound", "side": "pursuer"}],
    "locations": [*["street"] * 9, "Zq Crypt", "gate"],
    "speed_roll": False,
}
REVEAL, REMOVE = ({"type": type_, "actor": "zq"} for type_ in ("reveal", "remove"))
SHOW, CONCEAL, UNVEIL = {"type": "adjust", "show_numbers": True}, {"type": "conceal", "sight": 1}, {"type": "conceal"}
HIT = {"type": "attack", "actor": "mei", "targets": ["foe"], "swerve": 4}
STRIKE = {"type": "attack", "actor": "zq", "targets": ["mei"], "swerve": -9}
RUN = {"type": "move", "actor_id": "mei", "actions": [{"type": "advance"}]}
NO_DODGE = {"type": "answer", "prompt": "p3", "value": "no"}


def the_past(table, seat):
    head = table.head("it")
    screens = [replay(table, "it", seat, seq) for seq in range(1, head.step.seq + 1)]
    told = json.dumps(table.log("it", seat)), recap(table, "it", seat), screen(latest_update(table, "it"), seat)
    return " ".join([*screens, *told])


@pytest.mark.parametrize(
    ("written", "commands", "secret"),
    [
        (CHASE | {"sight": 1}, [UNVEIL, RUN, UNDO, UNDO, RUN], "Zq Crypt"),
        (CHASE, [RUN, CONCEAL], "Zq Crypt"),
        (CHASE | {"sight": 9}, [CONCEAL], "Zq Crypt"),
        (FIGHT, [SHOW, HIT, UNDO, UNDO], "now 40"),
        (FIGHT, [SHOW, UNDO], "37/50"),
        (FIGHT, [SHOW, HIT, SHOW | {"show_numbers": False}], "now 40"),
        (FIGHT, [REVEAL, REMOVE, UNDO, UNDO], "Xanthe"),
        (FIGHT, [REVEAL, {"type": "edit", "actor": "zq", "hidden": True}, REMOVE], "Xanthe"),
        (FIGHT, [REVEAL, STRIKE, NO_DODGE, {"type": "edit", "actor": "zq", "hidden": True}], "Xanthe"),
        (FIGHT, [{"type": "add", "combatant": {"name": "Yorick", "type": "boss"}}, UNDO], "Yorick"),
        (FIGHT, [{"type": "edit", "actor": "foe", "name": "Yorick"}, HIT, UNDO, UNDO], "Yorick"),
    ],
)
def test_the_past_keeps_the_secrets_of_the_present(table, written, commands, secret):
    table.create(written, id_="it")
    shown = secret in the_past(table, MEI)
    for command in commands:
        table.do("it", GM, command)
        shown |= secret in screen(latest_update(table, "it"), MEI)
    assert shown
    assert [secret in the_past(table, seat) for seat in (MEI, SPECTATOR, GM)] == [False, False, True]


def test_what_was_hidden_again_is_back_in_the_log_once_it_is_revealed(table):
    table.create(FIGHT, id_="it")
    for command in (REVEAL, STRIKE, NO_DODGE, {"type": "edit", "actor": "zq", "hidden": True}, REVEAL):
        table.do("it", GM, command)
    assert "Xanthe misses mei" in recap(table, "it", MEI)


def test_a_players_replay_has_no_line_that_was_undone(table):
    table.create(FIGHT, id_="it")
    for command in (
        {"type": "effect", "actor": "foe", "name": "Zqmail", "changes": "defense", "amount": 2},
        HIT,
        UNDO,
        UNDO,
    ):
        table.do("it", GM, command)
    assert ["Zqmail" in replay(table, "it", seat, 5) for seat in (MEI, GM)] == [False, True]
