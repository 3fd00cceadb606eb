import hashlib

import pytest

from hotfoot.games.skirmish.dice import Dice, die
from hotfoot.games.skirmish.gm_protocol import Hero, Place, Situation, Standing
from hotfoot.games.skirmish.rules import drops, resolve, roll_line, value_of
from hotfoot.games.skirmish.scenes.library import Library
from hotfoot.games.skirmish.tables import HARM, SKIRMISH
from tests.games.skirmish.scripted import check, declaration

SHA = "0123456789abcdef0123456789abcdef01234567"
VECTORS = [
    (SHA, 1, "perceive-door", 20, 4),
    (SHA, 1, "attack-wolf-1", 20, 9),
    (SHA, 1, "attack-wolf-2", 20, 8),
    (SHA, 2, "attack-wolf-1", 20, 4),
    ("deadbeefdeadbeefdeadbeefdeadbeefdeadbeef", 3, "defend-wolf-1", 20, 4),
    ("deadbeefdeadbeefdeadbeefdeadbeefdeadbeef", 4, "talk-沈雀", 20, 5),
    ("deadbeefdeadbeefdeadbeefdeadbeefdeadbeef", 5, "save-café", 20, 14),
    (SHA, 99, "loot-drop", 20, 6),
    (SHA, 99, "rumor", 20, 7),
    ("0000000000000000000000000000000000000000", 1, "save-collapse", 6, 4),
    ("ffffffffffffffffffffffffffffffffffffffff", 5, "talk-lyra-the-keeper", 100, 22),
    ("deadbeefdeadbeefdeadbeefdeadbeefdeadbeef", 99, "loot-0-slot", 8, 7),
]


def hero(hp=13, status=(), body=3):
    numbers = {"level": 1, "xp": 0, "xp_to_next": 300, "hp": hp, "hp_max": 13}
    attributes = {"body": body, "mind": 2}
    return Hero(slug="ash", name="Ash", calling="", attributes=attributes, status=[*status], inventory=[], **numbers)


def facing(who, **more):
    place = Place(slug="gap", name="Gap", danger=2)
    return Situation(lang="en", seed=SHA, hero=who, place=place, library=Library("en"), **more)


def first_turn(who, *checks):
    return resolve(facing(who), declaration(*checks), Dice(SHA, 1))


@pytest.mark.parametrize(("sha", "turn", "label", "sides", "face"), VECTORS)
def test_known_dice(sha, turn, label, sides, face):
    assert die(sha, turn, label, sides) == face


def test_a_secret_is_appended_to_the_hashed_text():
    hashed = hashlib.sha256(f"{SHA}:1:rumor:hush".encode()).hexdigest()
    assert die(SHA, 1, "rumor", 1000, "hush") == int(hashed[:8], 16) % 1000 + 1


def test_meeting_the_dc_succeeds():
    assert roll_line("edge", 3, 9, 12) == "[Edge 3 + d20=9 = 12 vs DC 12] 成功"
    assert roll_line("edge", 3, 8, 12) == "[Edge 3 + d20=8 = 11 vs DC 12] 失败"
    rolls = first_turn(hero(), check(), check()).rolls
    assert [(roll.total, roll.success) for roll in rolls] == [(12, True), (11, False)]


def test_labels_are_numbered_and_a_repeat_gets_a_suffix():
    door = check(kind="perceive", subject="The Door!")
    situation = facing(hero(), standing=Standing(counts={"attack-wolf": 2}))
    verdict = resolve(situation, declaration(door, door, check()), Dice(SHA, 2))
    assert [roll.label for roll in verdict.rolls] == ["perceive-the-door", "perceive-the-door-2", "attack-wolf-3"]


def test_the_loot_table():
    given = [list(drops(SKIRMISH, lambda *_, face=face: face)) for face in range(1, 21)]
    assert given == [["rumor"]] * 5 + [[]] * 5 + [["common"]] * 8 + [["uncommon"]] * 2


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (["bruised-light"], 2),
        (["Wounded Medium"], 1),
        (["broken-arm-severe"], 0),
        (["bruised-medium", "poisoned-severe"], 0),
        (["wounded-light-perm"], 2),
        (["dazed-severe", "blessed"], 3),
    ],
)
def test_statuses_take_from_the_attribute_they_touch(status, body):
    assert value_of(hero(status=status), "body") == body


def test_harm_comes_from_the_same_dice():
    sides, plus = HARM[2]["heavy"]
    verdict = first_turn(hero(hp=50, body=0), check(risk="heavy"))
    assert verdict.hp == 50 - die(SHA, 1, "harm-attack-wolf-1", sides) - plus


def test_nothing_is_rolled_after_a_death():
    verdict = first_turn(hero(hp=1, body=0), check(), check(), check())
    assert (verdict.ending, len(verdict.rolls)) == ("dead", 1)


def test_severe_bleeding_costs_a_point_and_can_kill():
    verdict = first_turn(hero(hp=1, status=["bleeding-severe"], body=20), check())
    assert (verdict.bled, verdict.hp, verdict.ending) == (1, 0, "dead")


def test_the_worse_status_of_a_kind_stays():
    worse = first_turn(hero(body=0, status=["dazed-light"]), check(status="dazed-medium"))
    milder = first_turn(hero(body=0, status=["dazed-severe"]), check(status="dazed-medium"))
    assert (worse.status, milder.status) == (["dazed-medium"], ["dazed-severe"])
