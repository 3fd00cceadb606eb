import random
from itertools import product

import pytest

from hotfoot.chase import ChaseSession, Refusal
from hotfoot.games.chase.forecast.simulation import MAX_RUNS, forecast
from hotfoot.games.chase.forecast.tally import ENDINGS
from hotfoot.games.chase.game import GAME as CHASE
from hotfoot.games.chase.library.saving import read_document
from hotfoot.games.chase.road.terrain import TERRAINS, lay_out

ADA = {"name": "Ada", "side": "quarry", "dex": 70, "skills": {"Climb": 40, "Dodge": 30}}
BO = {"name": "Bo", "side": "pursuer", "dex": 40, "skills": {"Brawl": 50}}
WALL = ["gate", "yard", "foot of the wall", {"label": "street", "barrier": {"skill": "Climb"}}]


def scenario(*participants, **more):
    road = {} if "terrain" in more else {"locations": WALL}
    return CHASE.scenario.read({"kind": "chase", "participants": list(participants or (ADA, BO))} | road | more)


def state_of(session):
    return read_document(session.snapshot(), "snapshot")[0]


def near(figure, exact):
    """Twice the margin is four standard errors."""
    return abs(figure.get("chance", figure.get("mean")) - exact) <= 2 * figure["margin"]


def level(roll, skill):
    return sum(roll <= needed for needed in (skill, skill // 2, skill // 5, 1))


GRAB = sum(level(a, 50) > level(d, 30) for a, d in product(range(1, 101), repeat=2)) / 100**2
#: Ada has two free tries at the wall. From round 3, each failure is followed by a grab.
ENDS = 1 - 0.6 * (1 - GRAB)
ESCAPE = 1 - 0.6**2 + 0.6**2 * 0.4 / ENDS
ROUNDS = 1 + 0.6 + 0.6**2 / ENDS


def test_against_an_exact_answer():
    result = forecast(scenario(), 6000)
    assert near(result["escaped"], ESCAPE)
    assert near(result["captured"], 1 - ESCAPE)
    assert near(result["rounds"], ROUNDS)
    assert result["escaped"]["margin"] == pytest.approx(1.96 * (ESCAPE * (1 - ESCAPE) / 6000) ** 0.5, rel=0.06)
    assert [bar["escaped"] for bar in result["chart"][:2]] == pytest.approx([0.4, 0.24], abs=0.02)
    assert (result["rounds"]["median"], result["wreck"], result["split"]["chance"]) == (2, None, 0)


def test_the_interval_holds_the_truth_19_times_in_20():
    results = [forecast(scenario(), 25, seed)["escaped"] for seed in range(200)]
    assert 180 <= sum(chance["low"] <= ESCAPE <= chance["high"] for chance in results) < 200


def test_the_speed_roll_is_part_of_a_scenario():
    both = ADA | {"con": 50}, BO | {"con": 50}
    assert near(forecast(scenario(*both), 3000)["outran"], 0.1 * 0.9 + 0.4 * 0.5)
    assert forecast(scenario(*both, speed_roll=False), 100)["outran"]["chance"] == 0


def test_a_wreck_and_its_harm_against_an_exact_answer():
    rider = ADA | {"vehicle": "motorcycle_light", "skills": {"Drive Auto": 60}}
    road = [*WALL[:3], {"hazard": {"skill": "Drive Auto"}}]  # a minor crash: 0, 1 or 2 off Build 1, and off HP
    result = forecast(scenario(rider, BO | {"vehicle": "car_economy"}, locations=road, speed_roll=False), 4000)
    assert near(result["wreck"], 0.4 * 2 / 3)
    assert near(result["participants"][0]["harm"], 0.4)
    assert result["participants"][1]["harm"]["mean"] == 0


def at_the_wall():
    session = ChaseSession("wall", random.Random(1))
    session.add_participant("ada", "quarry", 8, 70, skills=ADA["skills"])
    session.add_participant("bo", "pursuer", 8, 40, fight=50)
    session.set_location_chain([{}, {}, {}, WALL[-1]])
    return session


def test_before_and_in_the_middle_of_a_round():
    session = at_the_wall()
    assert near(forecast(state_of(session))["escaped"], ESCAPE)
    session.cut_to_the_chase()
    session.correct("bo", position=2)
    session.begin_round()
    session.end_turn("ada")
    chase = state_of(session)
    for who in chase.participants.values():  # there is nobody to ask
        who.real_dice, who.spend_luck, who.luck = True, "ask", 99
    assert near(forecast(chase)["escaped"], (1 - GRAB) * 0.4 / ENDS)


def test_a_chase_that_ended_at_the_speed_roll_is_run_anyway_and_any_other_is_refused():
    session = at_the_wall()
    session.correct("ada", mov_adjusted=9)
    assert not session.establish()["chase_proceeds"]
    result = forecast(state_of(session), 500)
    assert result["run_anyway"]
    assert result["chart"][0]["first"] == 1
    session.run_anyway()
    session.conclude("captured")
    with pytest.raises(Refusal, match="over"):
        forecast(state_of(session))


def test_a_chase_that_would_go_on_for_ever_is_undecided():
    walls = [{"barrier": {"target": 0}} for _ in range(900)]
    stuck = forecast(scenario(ADA | {"vehicle": "truck"}, BO, locations=[{}, *walls], speed_roll=False), 1)
    assert (stuck["undecided"]["chance"], stuck["rounds"]["margin"]) == (1, None)


def test_refusals_and_stopping_short():
    with pytest.raises(Refusal, match="Ada has no number for 'Occult'"):
        forecast(scenario(locations=[*WALL[:3], {"hazard": {"skill": "Occult"}}]))
    for runs in (0, MAX_RUNS + 1):
        with pytest.raises(Refusal, match="runs: must be from 1"):
            forecast(scenario(), runs)
    assert forecast(scenario(), 1000, carry_on=lambda done: done < 7)["runs"] == 7


def test_a_terrain_is_laid_out_afresh_for_each_run():
    results = [forecast(scenario(terrain="rooftops", length=7), 300, seed)["escaped"] for seed in range(4)]
    assert max(chance["low"] for chance in results) < min(chance["high"] for chance in results) + 0.03


@pytest.mark.parametrize("seed", range(30))
def test_any_state_can_be_forecast_and_is_left_as_it_was(seed):
    rng = random.Random(seed)
    options = {"debt": rng.choice(["next_round", "immediate"])}
    session = ChaseSession("any", rng, enforce_order=bool(seed % 2), options=options)
    for number, side in enumerate(["quarry", "pursuer", *rng.choices(["quarry", "pursuer"], k=rng.randint(0, 3))]):
        sheet = {"hp": rng.randint(2, 14), "luck": 40, "spend_luck": 9, "firearms": rng.choice([None, 60])}
        if vehicle := rng.choice([None, None, "motorcycle", "car_standard", "18_wheeler"]):
            session.add_participant(f"p{number}", side, vehicle_key=vehicle, drive_auto=50, **sheet)
            session.add_passenger(f"r{number}", f"p{number}", rng.randint(20, 80), **sheet)
        else:
            session.add_participant(f"p{number}", side, rng.randint(6, 10), build=rng.randint(-2, 4), **sheet)
    road = lay_out(rng.choice(list(TERRAINS)), 14, lambda sides: rng.randint(1, sides), by_vehicle=bool(seed % 3))
    session.cut_to_the_chase(locations=road)
    while session.outcome is None:
        chase = state_of(session)
        result = forecast(chase, 4, seed)
        assert chase == state_of(session)
        assert sum(result[ending]["chance"] for ending in ENDINGS[:3]) == pytest.approx(1)
        assert sum(bar[ending] for bar in result["chart"] for ending in ENDINGS) == pytest.approx(1)
        for _ in range(8):
            if offers := session.legal_actions():
                session.do(rng.choice(offers[:4])["command"])
