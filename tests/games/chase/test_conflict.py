"""Part 4."""

import pytest

from hotfoot.combat import CombatSession
from tests.games.chase.scenes import ADVANCE, BEND, act, by_car, of, on_foot, pick, refused
from tests.games.cthulhu.loaded import Loaded, tens


class Watched(CombatSession):
    def declare_and_resolve_turn(self, *args, **keywords):
        self.declared = (args, keywords)
        return super().declare_and_resolve_turn(*args, **keywords)


def test_melee_is_resolved_by_the_combat_session_and_synced_back():
    chase, _ = on_foot(together=True)
    dice = Loaded()
    combat = Watched("brawl", "barn", 1, dice)
    with dice.show(40, 90, 3):
        chase.initiate_melee_conflict(
            "bob", "ann", combat_session=combat, declared_intent="grab the farmer", defense_kind="dodge"
        )
    how = {"target_actor_id": "ann", "defense_kind": "dodge", "maneuver": None}
    assert combat.declared == (("bob", "grab the farmer"), how)
    assert combat.participants["ann"]["hp"] == 7
    assert of(chase, "ann", "hp position captured movement_actions_remaining") == (7, 2, False, 1)
    assert of(chase, "bob", "position movement_actions_remaining") == (2, 0)
    assert [roll["type"] for roll in chase.drain_pending()] == ["check", "check", "roll"]


def test_fighting_back_can_end_the_pursuit():
    chase, dice = on_foot(together=True, bob={"hp": 2, "hp_max": 10})
    with dice.show(90, 40, 2):
        assert chase.initiate_melee_conflict("bob", "ann", defense_kind="fight_back")["result"] == "countered"
    assert (of(chase, "bob", "hp"), chase.outcome) == (0, "escaped")


def test_outnumbering_lasts_for_the_round_of_the_chase():
    chase, dice = on_foot(together=True, others={"cy": "pursuer"})
    combat = CombatSession("brawl")
    for _ in range(2):
        with dice.show(90, 90, 90, tens(80), 90):
            chase.initiate_melee_conflict("bob", "ann", combat)
            chase.initiate_melee_conflict("cy", "ann", combat)
        assert [roll["bonus"] for roll in chase.drain_pending()] == [0, 0, 1, 0]
        chase.begin_round()


def test_a_trip_costs_actions_and_a_grab_captures():
    chase, dice = on_foot(together=True, bob={"mov": 9})
    with dice.show(40, 90, 2):
        chase.initiate_melee_conflict("bob", "ann", maneuver="trip")
    assert of(chase, "ann", "movement_debt hp") == (2, 10)
    with dice.show(40, tens(90), 90):
        chase.initiate_melee_conflict("bob", "ann", maneuver="grab")
    assert chase.outcome == "captured"


def test_conflict_needs_a_shared_location():
    chase, _ = on_foot()
    assert refused(chase, chase.initiate_melee_conflict, "bob", "ann").code == "not_here"
    chase, _ = by_car()
    assert refused(chase, chase.vehicle_conflict, "bob", "ann").code == "not_here"


@pytest.mark.parametrize(
    ("defense", "rolls", "result", "builds"),
    [
        ("dodge", (25, 50), "hit", (3, 4)),
        ("dodge", (50, 50), "miss", (5, 5)),
        ("dodge", (90, 10), "miss", (5, 5)),
        ("fight_back", (50, 50), "hit", (3, 4)),
        ("fight_back", (50, 25), "countered", (4, 3)),
        ("fight_back", (90, 90), "miss", (5, 5)),
    ],
)
def test_the_winner_of_a_ram_deals_build_d10_and_takes_half(defense, rolls, result, builds):
    chase, dice = by_car(together=True)
    with dice.show(*rolls, *([] if result == "miss" else [6, 6, 6, 6, 5])):
        assert chase.vehicle_conflict("bob", "ann", defense_kind=defense)["result"] == result
    assert (of(chase, "ann", "build"), of(chase, "bob", "build")) == builds
    assert of(chase, "bob", "movement_actions_remaining") == 0


def test_the_strikers_share_is_capped_by_the_targets_build():
    chase, dice = by_car(together=True, ann={"vehicle_key": "motorcycle"})
    with dice.show(40, 90, *[10] * 5):
        assert pick(chase.vehicle_conflict("bob", "ann"), "damage striker_damage") == (50, 10)
    assert (*of(chase, "ann", "build wrecked"), of(chase, "bob", "build")) == (0, True, 4)


@pytest.mark.parametrize(("build", "penalty"), [(4, 0), (6, 1), (7, 2)])
def test_ramming_something_bigger_takes_penalty_dice(build, penalty):
    chase, dice = by_car(together=True, ann={"build": build})
    with dice.show(90, *[1] * penalty, 90):
        assert chase.vehicle_conflict("bob", "ann")["penalty"] == penalty


def test_ramming_something_three_bigger_is_impossible():
    chase, _ = by_car(together=True, ann={"build": 8})
    assert refused(chase, chase.vehicle_conflict, "bob", "ann").code == "too_big"


@pytest.mark.parametrize(
    ("severity", "sides", "harm"),
    [("minor", [3], 1), ("moderate", [6], 2), ("severe", [10], 2), ("mayhem", [10] * 2, 4), ("roadkill", [10] * 5, 10)],
)
def test_table_vi(severity, sides, harm):
    chase, dice = by_car(ann={"build": 12, "hp": 30}, riders={"nav": "ann"})
    chase.correct("nav", hp=30, hp_max=30)
    with dice.show(*[2] * len(sides) * 3, 3):
        chase.apply_vehicle_collision("ann", severity=severity)
    assert dice.sides == [*sides * 3, 3]
    assert (*of(chase, "ann", "build hp movement_debt"), of(chase, "nav", "hp")) == (12 - harm, 30 - harm, 3, 30 - harm)
    assert len(chase.drain_pending()) == 4
    assert "collision" in [event["type"] for event in chase.drain_events()]


def test_a_passenger_who_has_left_is_not_in_the_crash():
    chase, dice = by_car(riders={"nav": "ann"})
    chase.give_up("nav")
    with dice.show(6, 1, 1):
        chase.apply_vehicle_collision("ann")
    assert of(chase, "nav", "hp wrecked") == (10, False)


@pytest.mark.parametrize(("build", "penalty"), [(4, 0), (3, 1)])
def test_at_half_build_driving_takes_a_penalty_die(build, penalty):
    chase, dice = by_car({3: BEND}, ann={"build": 6})
    with dice.show(6 - build, 1, 1, 10, *[tens(20)] * penalty):
        chase.apply_vehicle_collision("ann")
        assert act(chase, "ann", ADVANCE)["penalty"] == penalty


def test_a_wrecked_crew_may_go_on_on_foot():
    chase, dice = by_car(riders={"nav": "ann"})
    with dice.show(5, 1, 1, 1):
        assert chase.apply_vehicle_collision("ann")["wrecked"]
    assert refused(chase, act, chase, "ann", ADVANCE).code == "stranded"
    chase.change_mode("nav")
    assert chase.begin_round()["dex_order"] == ["bob", "nav"]
    assert of(chase, "ann", "captured")
    assert act(chase, "nav", ADVANCE)["position"] == 3


def test_harm_dealt_in_the_combat_session_alone_is_not_wiped_out():
    chase, _ = on_foot(together=True, bob={"mov": 9})
    dice = Loaded()
    combat = CombatSession("brawl", rng=dice)
    with dice.show(90, 90, 40, tens(40), 90, 3):
        chase.initiate_melee_conflict("bob", "ann", combat)
        combat.declare_and_resolve_turn("bob", target_actor_id="ann")
    assert refused(chase, chase.initiate_melee_conflict, "bob", "ann", combat).code == "out_of_step"
    chase.correct("ann", hp=7)
    with dice.show(90, tens(80), 90):
        chase.initiate_melee_conflict("bob", "ann", combat)
    assert combat.participants["ann"]["hp"] == of(chase, "ann", "hp") == 7
