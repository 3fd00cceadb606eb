import random
from collections import Counter

import pytest

from hotfoot.core.shapes import alternatives, tag_of
from hotfoot.table.commands import command_shape
from hotfoot.table.games import KINDS
from tests.chase.pilot import CHASE_PILOT
from tests.fight.pilot import FIGHT_PILOT
from tests.table.random_play import RandomPlay

PILOTS = {"fight": FIGHT_PILOT, "chase": CHASE_PILOT}
SEEDS = {"fight": 20, "chase": 12}


@pytest.mark.parametrize("kind", KINDS)
def test_random_play_keeps_every_promise_and_reaches_every_command(table, monkeypatch, kind):
    secrets = random.Random(0)
    monkeypatch.setattr("hotfoot.table.table.new_secret", lambda: secrets.randbytes(32).hex())
    seen = sum((RandomPlay(table, PILOTS[kind], seed).play(80) for seed in range(SEEDS[kind])), Counter())
    commands = {tag for record in alternatives(command_shape(kind).type) for tag in tag_of(record)}
    assert set(seen) == commands | {"refused", "offered", "resumed", "planted"}
