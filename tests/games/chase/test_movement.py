"""Part 3, hiding, Luck, the order of play and the end of a chase."""

import pytest

from tests.games.chase.scenes import ADVANCE, BEND, FENCE, HIDE, MUD, SMASH, act, by_car, of, on_foot, pick, refused
from tests.games.cthulhu.loaded import tens


def test_each_point_of_mov_above_the_slowest_is_another_action():
    chase, _ = on_foot(bob={"mov": 10, "dex": 80})
    assert pick(chase.rounds[0], "round dex_order") == (1, ["bob", "ann"])
    moved = chase.move_participant("bob", [ADVANCE, ADVANCE])
    assert [taken["actions_spent"] for taken in moved["actions_taken"]] == [1, 1]
    assert of(chase, "bob", "position movement_actions movement_actions_remaining") == (2, 3, 1)
    assert chase.check_outcome() is None  # sharing a location is not capture
    assert chase.begin_round()["movement_actions"] == {"bob": 3, "ann": 1}


@pytest.mark.parametrize("care", [0, 1, 2])
def test_each_cautious_action_buys_a_bonus_die(care):
    chase, dice = on_foot({3: MUD}, ann={"mov": 10})
    with dice.show(95 if care else 45, *[tens(40)] * care):
        taken = act(chase, "ann", ADVANCE | {"cautious_bonus_actions": care})
    assert pick(taken, "passed bonus actions_spent damage movement_debt") == (True, care, 1 + care, 0, 0)
    assert of(chase, "ann", "position movement_actions_remaining") == (3, 2 - care)


def test_a_failed_hazard_hurts_and_delays_but_is_crossed():
    chase, dice = on_foot({3: MUD})
    with dice.show(51, 2, 3):
        assert pick(act(chase, "ann", ADVANCE), "passed damage movement_debt") == (False, 2, 3)
    assert of(chase, "ann", "position hp movement_debt") == (3, 8, 3)
    assert [chase.begin_round()["movement_actions"]["ann"] for _ in range(4)] == [0, 0, 0, 1]


@pytest.mark.parametrize(("debt", "left", "owed"), [("next_round", 2, 3), ("immediate", 0, 1)])
def test_when_debt_is_paid(debt, left, owed):
    chase, dice = on_foot({3: MUD}, ann={"mov": 10}, options={"debt": debt})
    with dice.show(51, 1, 3):
        chase.move_participant("ann", [ADVANCE])
    assert of(chase, "ann", "movement_actions_remaining movement_debt") == (left, owed)
    assert chase.begin_round()["movement_actions"]["ann"] == 3 - owed


def test_immediate_debt_cuts_a_list_of_actions_short():
    chase, dice = on_foot({3: MUD}, ann={"mov": 9}, options={"debt": "immediate"})
    with dice.show(51, 1, 1):
        assert chase.move_participant("ann", [ADVANCE, ADVANCE])["position"] == 3


@pytest.mark.parametrize(
    ("hazard", "sides"),
    [
        ({}, [3]),
        ({"difficulty": "hard"}, [6]),
        ({"difficulty": "extreme"}, [10]),
        ({"collision_severity": "severe"}, [10]),
        ({"damage_dice": "deadly"}, [10] * 2),
        ({"damage_dice": "terminal"}, [10] * 4),
        ({"damage_dice": "splat"}, [10] * 8),
    ],
)
def test_table_iii(hazard, sides):
    chase, dice = on_foot({3: {"hazard": {"skill": "Jump", **hazard}}}, ann={"hp": 20})
    with dice.show(90, *[1] * len(sides), 1):
        act(chase, "ann", ADVANCE)
    assert dice.sides == [100, *sides, 3]


@pytest.mark.parametrize(
    ("action", "hazard", "skills", "target"),
    [
        ({"target": 70}, {"target": 60}, {"Swim": 45}, 70),
        ({"target": 0}, {"target": 60}, {"Swim": 45}, 0),
        ({}, {"target": 60}, {"Swim": 45}, 60),
        ({}, {"target": 0}, {"Swim": 45}, 0),
        ({}, {}, {"swim": 45}, 45),
        ({}, {}, {"Swim": 0}, 0),
        ({}, {}, {}, 20),
        ({"skill": "Navigate"}, {}, {}, 10),
    ],
)
def test_the_number_rolled_against(action, hazard, skills, target):
    chase, dice = on_foot({3: {"hazard": {"skill": "Swim", **hazard}}}, ann={"skills": skills})
    with dice.show(1):
        act(chase, "ann", ADVANCE | action)
    assert chase.drain_pending()[0]["target"] == target


def test_a_hazard_can_deal_a_major_wound():
    chase, dice = on_foot({3: {"hazard": {"skill": "Jump", "damage_dice": "1D6"}}}, ann={"con": 50})
    with dice.show(90, 5, 51, 1):
        act(chase, "ann", ADVANCE)
    assert (*of(chase, "ann", "hp major_wound"), chase.outcome) == (5, True, "captured")


def test_a_failed_driving_hazard_is_one_collision():
    chase, dice = by_car({3: BEND})
    with dice.show(51, 2, 3, 2):
        act(chase, "ann", ADVANCE)
    assert of(chase, "ann", "position build hp movement_debt") == (3, 4, 8, 2)


def test_a_barrier_blocks_until_it_is_passed():
    chase, dice = on_foot({3: FENCE}, ann={"mov": 9})
    assert pick(act(chase, "ann", ADVANCE), "result position") == ("blocked_by_barrier", 2)
    climb = {"type": "barrier", "skill": "Climb", "target": 40}
    with dice.show(41, 40):
        taken = chase.move_participant("ann", [climb, climb])["actions_taken"]
    assert [pick(each, "passed position actions_spent") for each in taken] == [(False, 2, 1), (True, 3, 1)]
    assert chase.location_chain[3]["barrier"]["hp"] == 5


@pytest.mark.parametrize(("build", "sides"), [(0, [3]), (1, [10]), (2, [10, 10])])
def test_smashing_on_foot_wears_a_barrier_down(build, sides):
    chase, dice = on_foot({3: FENCE}, ann={"build": build})
    with dice.show(*[2] * len(sides)):
        assert pick(act(chase, "ann", SMASH), "destroyed position") == (False, 2)
    assert dice.sides == sides
    assert pick(chase.location_chain[3]["barrier"], "hp hp_max") == (5 - 2 * len(sides), 5)


def test_a_vehicle_that_smashes_through_leaves_debris_and_takes_half():
    chase, dice = by_car({3: {"barrier": {"hp": 25}}})
    with dice.show(5, 5, 5, 5, 5):
        assert pick(act(chase, "ann", SMASH), "destroyed position") == (True, 3)
    assert of(chase, "ann", "build wrecked") == (4, False)
    assert chase.location_chain[3]["barrier"] is None
    assert chase.location_chain[3]["hazard"]["hazard_id"] == "debris"


def test_a_vehicle_that_fails_to_smash_is_a_wreck_and_a_hazard():
    chase, dice = by_car({3: {"barrier": {"hp": 25}}})
    with dice.show(5, 5, 5, 5, 4):
        act(chase, "ann", SMASH)
    assert of(chase, "ann", "wrecked position") == (True, 2)
    assert chase.location_chain[3]["hazard"]["hazard_id"] == "wreck"
    assert chase.check_outcome() == "captured"


def test_a_barrier_without_hit_points_cannot_be_smashed():
    chase, _ = on_foot({3: {"barrier": {"skill": "Climb"}}})
    assert refused(chase, act, chase, "ann", SMASH).code == "unbreakable"


def test_sample_barriers_go_by_name():
    names = ["thin fence", "back door", "strong door", "brick wall", "tree", "concrete support"]
    chase, _ = on_foot({at: {"barrier": {"hp": name}} for at, name in enumerate(names, 3)})
    assert [place["barrier"]["hp"] for place in chase.location_chain[3:9]] == [5, 10, 15, 25, 50, 100]


@pytest.mark.parametrize("labels", [{4: {"label": "ESCAPE"}, 9: {"label": "pier"}}, {4: {"label": "pier"}}])
def test_a_quarry_stops_at_the_escape_or_else_the_last_location(labels):
    chase, _ = on_foot(labels, ann={"mov": 11}, length=max(labels) + 1)
    chase.move_participant("ann", [ADVANCE] * 4)
    assert (*of(chase, "ann", "position escaped"), chase.check_outcome()) == (4, True, "escaped")


def test_the_chase_ends_when_no_pursuer_is_left():
    chase, _ = on_foot()
    chase.give_up("bob")
    assert (chase.outcome, of(chase, "ann", "escaped")) == ("escaped", True)


def test_the_keeper_may_go_out_of_order_and_it_is_recorded():
    chase, _ = on_foot()
    act(chase, "bob", ADVANCE)
    act(chase, "ann", ADVANCE)
    turns = chase.rounds[0]["turns"]
    assert [pick(turn, "actor_id out_of_order") for turn in turns] == [("bob", True), ("ann", False)]


def test_order_can_be_enforced():
    chase, _ = on_foot(enforce_order=True)
    assert refused(chase, act, chase, "bob", ADVANCE).code == "not_your_turn"
    chase.end_turn("ann")
    assert act(chase, "bob", ADVANCE)["position"] == 1


@pytest.mark.parametrize(("rolls", "outcome"), [((40, 26), "escaped"), ((40, 5), None), ((61, 20), None)])
def test_hiding_is_stealth_against_spot_hidden(rolls, outcome):
    chase, dice = on_foot(ann={"skills": {"Stealth": 60}})
    with dice.show(*rolls):
        act(chase, "ann", HIDE)
    assert [pick(roll, "skill target") for roll in chase.drain_pending()] == [("Stealth", 60), ("Spot Hidden", 25)]
    assert chase.outcome == outcome


def test_nobody_hides_in_plain_sight():
    chase, _ = on_foot(together=True)
    assert refused(chase, act, chase, "ann", HIDE).code == "in_plain_sight"
    assert refused(chase, act, chase, "bob", HIDE).code == "not_a_quarry"


@pytest.mark.parametrize(
    ("skill", "up_to", "luck", "roll", "left"),
    [
        ("Jump", 10, 60, 60, 50),
        ("Jump", 0, 60, 51, 60),
        ("Jump", 10, 60, 61, 60),
        ("Jump", 10, 5, 60, 5),
        ("Jump", 60, 60, 100, 60),
        ("Luck", 10, 60, 51, 60),
    ],
)
def test_luck_buys_a_roll_pip_for_pip_but_never_luck_or_a_fumble(skill, up_to, luck, roll, left):
    chase, dice = on_foot({3: {"hazard": {"skill": skill, "target": 50}}}, ann={"luck": luck})
    chase.spend_luck("ann", up_to)
    with dice.show(roll, *([] if left < luck else [1, 1])):
        assert act(chase, "ann", ADVANCE)["passed"] is (left < luck)
    assert of(chase, "ann", "luck") == left


def test_legal_actions_are_those_of_whoever_is_up_with_their_odds():
    chase, dice = on_foot({3: MUD}, ann={"mov": 9})
    offers = {offer["label"]: offer for offer in chase.legal_actions()}
    assert list(offers) == ["Advance", "Advance with care", "Hide", "End turn"]
    assert pick(offers["Advance"], "cost chance") == (1, 0.5)
    assert pick(offers["Advance with care"], "cost chance") == (2, 0.75)
    with dice.show(90, tens(10)):
        chase.do(offers["Advance with care"]["command"])
    assert {offer["command"]["actor_id"] for offer in chase.legal_actions()} == {"bob"}
    chase.end_turn("bob")
    assert [offer["command"] for offer in chase.legal_actions()] == [{"type": "begin_round"}]
    chase.conclude("captured")
    assert chase.legal_actions() == []
