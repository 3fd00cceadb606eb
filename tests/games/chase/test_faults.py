"""Mistakes that a chase engine is prone to, a test for each."""

import random

import pytest

from hotfoot.chase import ChaseSession
from hotfoot.combat import CombatSession
from tests.games.chase.scenes import (
    ADVANCE,
    BEND,
    CLIMB,
    FENCE,
    MUD,
    SMASH,
    act,
    by_car,
    empty,
    of,
    on_foot,
    pedal,
    refused,
    road,
)


def test_somebody_with_no_actions_is_passed_over():
    chase, dice = on_foot({3: MUD}, enforce_order=True)
    with dice.show(90, 1, 3):
        act(chase, "ann", ADVANCE)
    act(chase, "bob", ADVANCE)
    assert chase.begin_round()["movement_actions"] == {"ann": 0, "bob": 1}
    assert chase.up == "bob"
    act(chase, "bob", ADVANCE)
    assert chase.begin_round()["round"] == 3


def test_every_step_of_a_messy_chase_can_be_saved(tmp_path):
    chase, dice = by_car({3: {"barrier": {"hp": 50}}}, riders={"nav": "ann"}, together=True)
    steps = [
        ([40, 90, 2, 2, 2, 2, 2], lambda: chase.vehicle_conflict("bob", "ann")),
        ([1, 1, 1, 1], lambda: act(chase, "ann", SMASH)),
        ([], lambda: chase.change_mode("nav")),
        ([], chase.begin_round),
        ([], lambda: chase.choose_route("nav", [{"label": "escape"}])),
        ([], lambda: act(chase, "nav", ADVANCE)),
    ]
    for faces, step in steps:
        with dice.show(*faces):
            step()
        assert ChaseSession.load(chase.save(tmp_path), dice).snapshot() == chase.snapshot()
    assert chase.outcome == "split"


@pytest.mark.parametrize("last", [[ADVANCE, ADVANCE], [ADVANCE | {"cautious_bonus_actions": 1}], [{"type": "fly"}]])
def test_a_refused_move_has_not_moved(last):
    chase, _ = on_foot({4: MUD}, ann={"mov": 9})
    refused(chase, chase.move_participant, "ann", [ADVANCE, *last])
    assert of(chase, "ann", "position movement_actions_remaining") == (2, 2)


def test_one_quarry_escaped_and_one_caught_is_a_split():
    chase, dice = on_foot(others={"cy": "quarry"}, length=4, together=True)
    act(chase, "ann", ADVANCE)
    assert chase.check_outcome() is None
    with dice.show(40, 90):
        chase.initiate_melee_conflict("bob", "cy", maneuver="grab")
    assert (chase.check_outcome(), chase.status) == ("split", "concluded")


@pytest.mark.parametrize(("action", "face"), [(SMASH, 5), (CLIMB, 50)])
def test_getting_through_a_barrier_into_the_escape_escapes(action, face):
    chase, dice = on_foot({3: FENCE}, ann={"build": 1}, length=4)
    with dice.show(face):
        act(chase, "ann", action)
    assert chase.outcome == "escaped"


@pytest.mark.parametrize("faces", [(10, 2), (90, 2, 1, 1, 1)])
def test_pedal_through_a_hazard_costs_its_action(faces):
    chase, dice = by_car({3: BEND})
    with dice.show(*faces):
        assert act(chase, "ann", pedal(2))["actions_spent"] == 1
    assert of(chase, "ann", "movement_actions_remaining") == 0


def test_pedal_does_not_drive_on_past_the_escape():
    chase, dice = by_car({4: BEND | {"label": "Escape"}, 5: BEND})
    with dice.show(10, 2, 2):
        act(chase, "ann", pedal(5))
    assert (of(chase, "ann", "position"), chase.outcome) == (4, "escaped")


def test_a_quarry_at_0_hit_points_does_not_run_on():
    chase, dice = on_foot({3: MUD}, ann={"mov": 10, "hp": 1, "hp_max": 10}, others={"cy": "quarry"})
    with dice.show(90, 1, 1):
        chase.move_participant("ann", [ADVANCE] * 3)
    assert of(chase, "ann", "position hp captured") == (3, 0, True)
    assert "ann" not in chase.begin_round()["dex_order"]
    assert refused(chase, act, chase, "ann", ADVANCE).code == "out_of_chase"


def test_being_attacked_revives_nobody():
    chase, dice = on_foot(
        {3: MUD}, ann={"hp": 3, "hp_max": 10}, bob={"mov": 10}, others={"cy": "quarry"}, together=True
    )
    combat = CombatSession("brawl")
    with dice.show(90, 90, 90, 3, 1, 10):
        chase.initiate_melee_conflict("bob", "ann", combat)  # the combat session now knows her at 3
        act(chase, "ann", ADVANCE)
        act(chase, "bob", ADVANCE)
    refused(chase, chase.initiate_melee_conflict, "bob", "ann", combat)
    assert of(chase, "ann", "hp unconscious") == (0, True)


def test_being_shot_does_not_revive_a_passenger():
    chase, dice = by_car(riders={"nav": "ann"})
    chase.correct("nav", hp=0)
    with dice.show(40, 1):
        chase.fire_while_moving("bob", "nav", 50, False)
    assert of(chase, "nav", "hp unconscious") == (0, True)
    assert refused(chase, chase.passenger_action, "nav", {"type": "assist_driver"}).code == "unconscious"


def test_attacks_keep_to_the_budget():
    chase, _ = on_foot(together=True)
    chase.end_turn("bob")
    assert refused(chase, chase.initiate_melee_conflict, "bob", "ann").code == "no_actions"
    assert refused(chase, chase.fire_while_moving, "bob", "ann", 50, False).code == "no_actions"
    chase, dice = by_car(together=True)
    with dice.show(90, 90):
        chase.vehicle_conflict("bob", "ann")
    assert refused(chase, chase.vehicle_conflict, "bob", "ann").code == "no_actions"


def test_a_vehicle_cannot_ram_itself():
    chase, _ = by_car()
    assert refused(chase, chase.vehicle_conflict, "bob", "bob").code == "own_target"


def test_a_barrier_is_climbed_once():
    chase, dice = on_foot({3: FENCE}, ann={"mov": 10})
    with dice.show(10):
        chase.move_participant("ann", [CLIMB, CLIMB])
    assert of(chase, "ann", "position movement_actions_remaining") == (3, 2)
    assert refused(chase, act, chase, "ann", CLIMB).code == "no_barrier"
    assert act(chase, "ann", ADVANCE)["position"] == 4


def test_a_sudden_hazard_leaves_an_existing_one_alone():
    chase, dice = on_foot({3: MUD})
    assert refused(chase, chase.sudden_hazard, "keeper", 50, position=3).code == "hazard_there"
    with dice.show(10):
        assert chase.sudden_hazard("keeper", 50)["position"] == 4
    assert chase.location_chain[3]["hazard"]["hazard_id"] == "mud"


@pytest.mark.parametrize(("faces", "passed"), [([1], True), ([2, 1, 1], False)])
def test_skill_4_at_an_extreme_hazard_needs_a_critical(faces, passed):
    chase, dice = on_foot({3: {"hazard": {"skill": "Jump", "target": 4, "difficulty": "extreme"}}})
    with dice.show(*faces):
        assert act(chase, "ann", ADVANCE)["passed"] is passed


@pytest.mark.parametrize(
    ("written", "sides", "damage"), [("d6", [6], 2), ("1D6+1D4", [6, 4], 4), ("1D6 + 1", [6], 3), ("1d3−1", [3], 1)]
)
def test_dice_as_keepers_write_them_deal_damage(written, sides, damage):
    chase, dice = on_foot({3: {"hazard": {"skill": "Jump", "damage_dice": written}}})
    with dice.show(90, *[2] * len(sides), 1):
        assert act(chase, "ann", ADVANCE)["damage"] == damage
    assert dice.sides[1:-1] == sides


def test_misspelt_keys_severities_and_action_types_are_named():
    chase, _ = by_car()
    assert "'hazard'" in str(refused(chase, chase.set_location_chain, road({3: {"hazzard": {}}})))
    assert "'moderate'" in str(refused(chase, chase.apply_vehicle_collision, "ann", "moderat"))
    assert "'advance'" in str(refused(chase, act, chase, "ann", {"type": "advanse"}))


def test_gap_99_and_two_million_dice_are_refused():
    chase, _ = empty()
    chase.add_participant("ann", "quarry", 8, 50)
    chase.add_participant("bob", "pursuer", 8, 50)
    assert "gap" in str(refused(chase, chase.cut_to_the_chase, gap=99, location_count=200))
    avalanche = road({3: {"hazard": {"skill": "Jump", "damage_dice": "2000000D6"}}})
    assert "2000000D6" in str(refused(chase, chase.cut_to_the_chase, locations=avalanche))


@pytest.mark.parametrize(
    "call",
    [
        ("add_participant", "cy", "pursuer", 8, 50),
        ("add_passenger", "cy", "ann", 50),
        ("establish",),
        ("cut_to_the_chase",),
        ("set_location_chain", road()),
        ("edit_location", 3),
        ("begin_round",),
        ("move_participant", "bob", [ADVANCE]),
        ("end_turn", "bob"),
        ("initiate_melee_conflict", "bob", "ann"),
        ("vehicle_conflict", "bob", "ann"),
        ("apply_vehicle_collision", "bob"),
        ("passenger_action", "nav", {"type": "assist_driver"}),
        ("fire_while_moving", "bob", "ann"),
        ("choose_route", "ann", road()),
        ("sudden_hazard", "keeper"),
        ("roll_random_hazard",),
        ("change_mode", "bob"),
        ("spend_luck", "bob", 5),
        ("give_up", "bob"),
        ("conclude", "captured"),
    ],
    ids=lambda call: call[0],
)
def test_calls_after_the_end_are_refused(call):
    chase, _ = by_car(riders={"nav": "bob"}, together=True)
    chase.conclude("escaped")
    assert refused(chase, getattr(chase, call[0]), *call[1:]).code == "chase_over"


def test_reloading_keeps_undrained_rolls_their_ids_and_the_dice_to_come(tmp_path):
    chase = ChaseSession("docks", random.Random(7))
    chase.roll_random_hazard()
    drained = chase.drain_pending()
    chase.roll_random_hazard()
    loaded = ChaseSession.load(chase.save(tmp_path))
    for session in (chase, loaded):
        for _ in range(5):
            session.roll_random_hazard()
    rolls = loaded.drain_pending()
    assert rolls == chase.drain_pending()
    assert loaded.drain_events() == chase.drain_events()
    assert [roll["roll_id"] for roll in drained + rolls] == [f"docks-{number}" for number in range(1, 8)]
