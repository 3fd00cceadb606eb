import pytest

from hotfoot.combat import CombatSession, Refusal
from tests.games.cthulhu.loaded import Loaded, tens

ROLLS = {"critical": 1, "extreme": 10, "hard": 25, "regular": 50, "failure": 51, "fumble": 100}


def brawl(ann=(), bob=()):
    dice = Loaded()
    combat = CombatSession("alley", rng=dice)
    for actor_id, sheet in (("ann", ann), ("bob", bob), ("cy", ())):
        combat.add_participant(actor_id, **{"fight": 50, "dodge": 50, "con": 50, "hp": 12, **dict(sheet)})
    return combat, dice


def strike(combat, defense="dodge", actor_id="ann", **more):
    return combat.declare_and_resolve_turn(actor_id, "swing", target_actor_id="bob", defense_kind=defense, **more)


@pytest.mark.parametrize(
    ("defense", "attack", "results"),
    [  # against a critical, an extreme, a hard, a regular, a failure and a fumble
        ("dodge", "critical", "-HHHHH"),
        ("dodge", "extreme", "--HHHH"),
        ("dodge", "hard", "---HHH"),
        ("dodge", "regular", "----HH"),
        ("dodge", "failure", "------"),
        ("dodge", "fumble", "------"),
        ("fight_back", "critical", "HHHHHH"),
        ("fight_back", "extreme", "CHHHHH"),
        ("fight_back", "hard", "CCHHHH"),
        ("fight_back", "regular", "CCCHHH"),
        ("fight_back", "failure", "CCCC--"),
        ("fight_back", "fumble", "CCCC--"),
    ],
)
def test_the_melee_table(defense, attack, results):
    for roll, result in zip(ROLLS.values(), results, strict=True):
        combat, dice = brawl()
        maximum = result == "H" and attack in ("critical", "extreme")
        with dice.show(ROLLS[attack], roll, *([] if maximum or result == "-" else [2])):
            turn = strike(combat, defense)
        assert turn["result"] == {"H": "hit", "C": "countered", "-": "miss"}[result]
        hp = {"H": (12, 9 if maximum else 10), "C": (10, 12), "-": (12, 12)}[result]
        assert (combat.participants["ann"]["hp"], combat.participants["bob"]["hp"]) == hp


@pytest.mark.parametrize(
    ("build", "sides", "damage", "most"),
    [
        (-2, [3], 0, 1),
        (-1, [3], 0, 2),
        (0, [3], 1, 3),
        (1, [3, 4], 2, 7),
        (2, [3, 6], 2, 9),
        (3, [3, 6, 6], 3, 15),
        (5, [3, 6, 6, 6, 6], 5, 27),
    ],
)
def test_unarmed_damage_and_its_maximum_follow_build(build, sides, damage, most):
    combat, dice = brawl({"build": build}, {"hp": 99})
    with dice.show(50, *[1] * len(sides)):
        assert strike(combat, "none")["damage"] == damage
    assert dice.sides[1:] == sides
    with dice.show(10):
        assert strike(combat, "none")["damage"] == most


@pytest.mark.parametrize(("impales", "faces", "damage"), [(False, [], 8 + 4), (True, [3], 8 + 4 + 3)])
def test_an_extreme_attack_with_a_weapon(impales, faces, damage):
    combat, dice = brawl({"build": 1, "weapon": {"damage": "1d8+db", "impales": impales}}, {"hp": 40})
    with dice.show(10, 90, *faces):
        assert strike(combat)["damage"] == damage


def test_whoever_has_defended_is_outnumbered_until_the_next_round():
    combat, dice = brawl()
    with dice.show(90, 90):
        strike(combat)
    with dice.show(93, tens(40), 90, 1):
        turn = strike(combat, actor_id="cy")
    assert (turn["result"], turn["events"][0]["bonus"], turn["events"][0]["roll"]) == ("hit", 1, 43)
    combat.begin_round()
    with dice.show(93, 90):
        assert strike(combat, actor_id="cy")["result"] == "miss"


@pytest.mark.parametrize(("armor", "hp"), [(1, 10), (3, 12), (9, 12)])
def test_armour_comes_off_each_hit(armor, hp):
    combat, dice = brawl(bob={"armor": armor})
    with dice.show(50, 90, 3):
        strike(combat)
    assert combat.participants["bob"]["hp"] == hp


@pytest.mark.parametrize(
    ("before", "faces", "hp", "states"),
    [
        (12, [5], 7, []),
        (12, [6, 50], 6, ["major_wound"]),
        (12, [6, 51], 6, ["major_wound", "unconscious"]),
        (12, [12], 0, ["major_wound", "unconscious", "dying"]),
        (12, [13], 0, ["major_wound", "unconscious", "dead"]),
        (3, [5], 0, ["unconscious"]),
    ],
)
def test_the_wound_rule(before, faces, hp, states):
    combat, dice = brawl({"weapon": "1D20"}, {"hp": before, "hp_max": 12})
    with dice.show(50, 90, *faces):
        strike(combat)
    bob = combat.participants["bob"]
    assert (bob["hp"], [key for key in ("major_wound", "unconscious", "dying", "dead") if bob[key]]) == (hp, states)


def test_an_earlier_major_wound_makes_0_hit_points_dying():
    combat, dice = brawl(bob={"hp": 1, "hp_max": 12, "major_wound": True})
    with dice.show(50, 90, 1):
        strike(combat)
    assert combat.participants["bob"]["dying"]


@pytest.mark.parametrize(("build", "penalty"), [(-1, 0), (0, 0), (1, 1), (2, 2)])
@pytest.mark.parametrize(("maneuver", "result"), [("grab", "grabbed"), ("trip", "tripped")])
def test_a_manoeuvre_takes_a_penalty_die_per_point_of_build(build, penalty, maneuver, result):
    combat, dice = brawl(bob={"build": build})
    with dice.show(5, *[tens(40)] * penalty, 90):
        turn = strike(combat, maneuver=maneuver)
    assert (turn["result"], turn["damage"], turn["events"][0]["penalty"]) == (result, 0, penalty)


def test_without_numbers_brawl_is_25_and_dodge_half_dex():
    combat, dice = brawl({"fight": None}, {"dodge": None, "dex": 65})
    with dice.show(90, 90):
        assert [check["target"] for check in strike(combat)["events"]] == [25, 32]


def test_either_side_can_buy_the_exchange_with_luck():
    lucky = {"luck": 40, "spend_luck": 10}
    combat, dice = brawl(ann=lucky)
    with dice.show(30, 40, 1):
        assert strike(combat)["result"] == "hit"
    assert combat.participants["ann"]["luck"] == 35
    combat, dice = brawl(bob=lucky)
    with dice.show(30, 57):
        assert strike(combat)["result"] == "miss"
    assert combat.participants["bob"]["luck"] == 33


@pytest.mark.parametrize(
    ("ann", "turn", "cause"),
    [
        ({}, {"actor_id": "bob"}, "themselves"),
        ({}, {"actor_id": "anne"}, "anne"),
        ({}, {"defense": "parry"}, "parry"),
        ({}, {"maneuver": "tickle"}, "tickle"),
        ({"build": -2}, {"maneuver": "grab"}, "impossible"),
        ({"hp": 0}, {}, "down"),
    ],
)
def test_a_refused_turn_changes_nothing(ann, turn, cause):
    combat, _ = brawl(ann, {"build": 1})
    before = combat.participants
    with pytest.raises(Refusal, match=cause):
        strike(combat, **turn)
    assert (combat.participants, combat.turns) == (before, [])


def test_a_session_fires_and_reloads_by_the_same_rules():
    dice = Loaded()
    session = CombatSession("range", rng=dice)
    guns = [{"name": "Knife", "damage": "1D4"}, {"name": "Revolver", "damage": "1D10", "ammo": 1}]
    session.add_participant("ann", firearms=50, weapon=guns)
    session.add_participant("bob", hp=40)
    with dice.show(1, 3):
        assert session.fire("ann", "bob", range="very long")["damage"] == 13
    with pytest.raises(Refusal, match="empty"):
        session.fire("ann", "bob")
    assert session.reload("ann")["ammo"] == 1
    with dice.show(2):
        assert (
            session.declare_and_resolve_turn("ann", target_actor_id="bob", defense_kind="none", weapon="unarmed")[
                "damage"
            ]
            == 3
        )
