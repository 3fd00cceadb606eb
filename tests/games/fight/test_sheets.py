"""Named attacks, pools, wound limits, reloading, passengers, and what Hotfoot leaves to the table."""

import pytest

from hotfoot.core.refusal import BadInput
from tests.games.fight.bout import Bout, one

COLT = {"name": "Colt", "damage": 11, "attack": "guns", "reload": 4}


def yard(settings=None, **mei):
    foes = one("lo", "boss", 8), one("thugs", "mook", 7, count=6, weapons=[{"name": "Zip gun", "reload": 6}])
    return Bout(one("mei", "pc", 12, **mei), one("sol", "pc", 9), *foes, **(settings or {}))


def test_a_sheet_shows_what_is_true_now_and_keeps_its_base_numbers():
    bout = yard(wounds=25)
    bout.do("effect", "lo", name="Acid", changes="toughness", amount=-4)
    assert (bout.seen("lo")["toughness"], bout.now("lo")["toughness"]) == (8, 4)
    assert bout.now("mei") == {"attack": 12, "defense": 12, "toughness": 6, "speed": 7, "damage": 9}
    assert "now" not in bout.seen("lo", "mei")


def test_an_effect_changes_several_things_for_a_whole_side_and_its_newcomers():
    bout = yard()
    more = [
        {"change": "cost:attack", "add": 1},
        {"change": "skill:notice", "times": 0.5},
        {"change": "initiative", "add": -2},
    ]
    told = bout.do("effect", side="foe", name="Smoke", changes="impairment", amount=1, do=more, until="fight")
    assert told.endswith("+1 Impairment, +1 Attack cost, notice ×0.5 and −2 Initiative, for the rest of the fight")
    assert bout.told("mei") == ""
    assert "Speed 6 − Smoke 2 + die 3" in bout.do("add", combatant=one("cop", "featured_foe"), dice=[3])
    assert [bout.now(id_)["attack"] for id_ in ("cop", "lo", "mei")] == [12, 15, 13]
    assert "Notice 7 − Smoke 4 − Smoke (impairment) 1" in bout.do("check", "lo", skill="Notice", difficulty=1, swerve=0)
    assert "lo spends 3 shots" in bout.do("attack", "lo", targets=["mei"], swerve=-9)
    bout.do("end_effect", "cop", name="smoke")
    assert bout.now("lo")["attack"] == 16
    bout.refuses("missing_key", "effect", name="Nobody's")
    bout.refuses("bad_value", "effect", "mei", name="Both", until="fight", shot=3)


def test_the_attack_comes_from_with_or_the_weapon_or_is_the_first():
    bout = yard(attacks={"Martial Arts": 14, "Guns": 11}, weapons=[COLT])
    ways = ({}, {"weapon": "Colt"}, {"weapon": "Colt", "with": "martial arts"}, {"with": "Guns"})
    used = [bout.odds("attack", "mei", targets=["lo"], **way).lines[0].partition(" against")[0] for way in ways]
    assert used == ["Martial Arts 14", "Guns 11", "Martial Arts 14", "Guns 11"]
    assert "Did you mean 'Guns'?" in bout.refuses("unknown_attack", "attack", "mei", targets=["lo"], **{"with": "Gun"})
    assert "weapons[0].attack: 'guns' is not one" in bout.refuses("bad_value", "edit", "mei", attacks={"Sorcery": 12})


def test_the_main_attack_and_its_name_are_corrected_together():
    bout = yard(attacks={"Fists": 14, "Guns": 11})
    bout.do("correct", "mei", attack=15)
    assert bout["mei"].attacks == {"Fists": 15, "Guns": 11}
    bout.do("edit", "mei", attacks={"Guns": 12, "Fists": 16})
    assert bout["mei"].attack == 16
    assert yard(attack=15, attacks={"Guns": 11})["mei"].attack == 15


def test_a_pool_is_called_by_its_name():
    bout = yard(pool="Chi", fortune=1)
    assert "+ Chi 4 [typed]" in bout.do("attack", "mei", targets=["lo"], swerve=0, fortune=4)
    assert "no Chi left" in bout.refuses("no_fortune", "attack", "mei", targets=["lo"], fortune="roll")


def test_a_wound_limit_moves_impairment_and_the_up_check():
    seen = [yard(wound_limit=50, wounds=wounds).seen("mei") for wounds in (39, 40, 45, 50)]
    assert [(c["impairment"], c["status"]) for c in seen] == [(0, []), (1, []), (2, []), (2, ["up_check_required"])]
    bout = yard(wounds=36)
    bout.do("correct", "mei", wound_limit=50)
    assert bout["mei"].status == []
    bout.refuses("bad_value", "correct", "thugs", wound_limit=5)


def test_a_weapon_runs_dry_from_sequence_2_and_is_reloaded():
    bout = yard(weapons=[COLT, {"name": "Derringer", "reload": 6, "reload_cost": 2}])
    shot = {"targets": ["lo"], "swerve": -9, "weapon": "Colt"}
    bout.do("attack", "mei", **shot)
    bout.do("adjust", sequence=2)
    bout.do("attack", "thugs", targets=["mei"], swerve=-9, weapon="Zip gun")
    assert bout.odds("attack", "mei", **shot).lines[-1] == "Colt runs dry 50% of the time"
    bout.do("attack", "mei", dice=[4], **shot)
    bout.refuses("not_empty", "reload", "mei", weapon="Colt")
    assert "Colt runs dry | Die 3 < Reload 4" in bout.do("attack", "mei", dice=[3], **shot)
    bout.refuses("weapon_empty", "attack", "mei", **shot)
    bout.do("attack", "mei", dice=[1], **shot | {"weapon": "Derringer"})
    bout.do("correct", "mei", shot=20)
    assert [a["cost"] for a in bout.view("mei")["actions"] if a["command"]["type"] == "reload"] == [5, 2]
    bout.do("reload", "mei", weapon="colt", by="mei")
    assert (bout.seen("mei")["empty"], bout["mei"].shot) == (["Derringer"], 15)


def test_a_player_adjusts_their_own_action_and_the_log_says_why():
    bout = yard()
    adjust = {"attack": 2, "defense": -1, "damage": 3, "toughness": -20, "cost": -1}
    told = bout.do("attack", "mei", targets=["lo"], swerve=0, adjust=adjust, why="From the balcony", by="mei")
    assert "Attack 13 + Adjustment 2 + Swerve 0 [typed] = 15 ≥ 14 (Defense 15 − Adjustment 1)" in told
    assert "mei adjusts: From the balcony | +2 to Attack, −1 to the target's Defense" in bout.told("spectator")
    assert (bout["lo"].wounds, bout["mei"].shot, bout.now("lo")["defense"]) == (13, 10, 15)
    assert "Medicine 7 + Adjustment 2" in bout.do("heal", "mei", target="lo", swerve=0, adjust={"roll": 2}, by="mei")
    assert "Adjust its 'roll' or 'cost'" in bout.refuses("bad_value", "heal", "mei", target="lo", adjust={"damage": 1})


def test_anybody_spends_their_own_points_and_shots_at_any_time():
    bout = yard()
    assert "sol pays 2 Fortune and 1 shot: A favour" in bout.do(
        "spend", "sol", points=2, shots=1, why="A favour", by="sol"
    )
    assert (bout["sol"].fortune, bout["sol"].shot, bout.view()["up"]) == (4, 8, "mei")
    bout.refuses("no_points", "spend", "sol", points=5, shots=1)
    bout.refuses("not_your_character", "spend", "mei", points=1, by="sol")
    bout.refuses("missing_key", "spend", "sol")
    bout.refuses("bad_value", "spend", "sol", points=-1)


def test_a_check_is_free_unless_it_is_given_a_cost():
    bout = yard(skills={"Info: Opera": 12}, wounds=25)
    told = bout.do("check", "mei", skill="info: opera", difficulty=12, swerve=1, by="mei")
    assert told == "mei makes the info: opera check | info: opera 12 − Impairment 1 + Swerve 1 [typed] = 12 ≥ 12"
    assert "sol fails the Notice check | Notice 7" in bout.do(
        "check", "sol", skill="Notice", difficulty=8, swerve=0, by="sol"
    )
    assert bout.odds("check", "mei", skill="Info Opra", difficulty=7).lines[-1].endswith("Did you mean Info: Opera?")
    bout.refuses("not_your_turn", "check", "sol", skill="Notice", difficulty=8, cost=3, by="sol")
    bout.do("check", "mei", skill="Speed", difficulty=8, cost=3, dice=[2, 1], by="mei")
    assert (bout["mei"].shot, bout["sol"].shot) == (9, 9)


def test_several_are_asked_for_a_check_and_answer_in_any_order():
    bout = yard()
    assert "lo makes the Notice check" in bout.do(
        "ask_check", actors=["mei", "sol", "lo"], skill="Notice", difficulty=7, dice=[2, 1]
    )
    assert {"type": "check", "actor": "sol", "skill": "Notice", "difficulty": 7, "asked": True} in [
        a["command"] for a in bout.view("sol")["actions"]
    ]
    bout.do("check", "sol", skill="Notice", difficulty=1, swerve=0, by="sol")
    assert len(bout.view()["checks"]) == 2
    bout.do("check", "sol", skill="notice", difficulty=7, swerve=0, by="sol")
    assert [owed["actor"] for owed in bout.view("spectator")["checks"]] == ["mei"]
    bout.refuses("no_check", "check", "sol", skill="Notice", difficulty=7, asked=True, by="sol")
    bout.refuses("gm_only", "waive", what="checks", by="mei")
    bout.do("waive", what="checks")
    assert bout.view()["checks"] == []


def test_an_explosion_meets_each_toughness():
    bout = yard(toughness=20)
    bout.refuses("gm_only", "harm", targets=["lo"], smackdown=15, by="mei")
    bout.do("harm", targets=["mei", "sol", "lo", "thugs"], smackdown=15, mooks={"thugs": 4}, why="The gas main")
    assert [bout[id_].wounds for id_ in ("mei", "sol", "lo")] + [bout["thugs"].count] == [0, 9, 7, 2]
    assert "lo takes a Smackdown of 15 | \n" in bout.told("mei")
    assert bout.told("sol").startswith("The gas main: mei, sol, lo and thugs | Smackdown 15")


def test_a_crash_hurts_everybody_aboard_once_the_game_master_confirms_it():
    driver, rammer = one("mei", "pc", 5, vehicle="compact", chase_points=34), one("lo", "boss", 9, vehicle="big_rig")
    bout = Bout(driver, rammer, one("sol", "pc", 12), one("pang", "ally", 2, rides_with="mei"))
    bout.refuses("no_vehicle", "ride", "sol", driver="pang")
    bout.do("ride", "sol", driver="mei", by="sol")
    bout.do("gap", "mei", target="lo", gap="near")
    assert "With sol and pang aboard" in bout.do("chase", "lo", target="mei", move="ram", swerve=0)
    [confirm] = [action["command"] for action in bout.view("ai")["actions"] if action["command"]["type"] == "harm"]
    assert (bout["sol"].wounds, "harm" in bout.offered("mei"), confirm.pop("type")) == (0, False, "harm")
    bout.refuses("gm_only", "harm", by="ai", **confirm | {"smackdown": 40})
    bout.do("harm", by="ai", **confirm)
    assert [(bout[id_].wounds, bout[id_].rides_with) for id_ in ("mei", "sol", "pang")] == [(9, None)] * 3
    bout.refuses("no_crash", "harm", **confirm)


def test_a_passenger_needs_a_driver_whom_the_players_can_see():
    for driver in (one("lo", "boss", 3), one("lo", "boss", vehicle="pickup", hidden=True)):
        with pytest.raises(BadInput, match=r"combatants\[1\].rides_with: 'lo' is not a driver"):
            Bout(driver, one("mei", "pc", 5, rides_with="lo"))
    bout = Bout(one("lo", "boss", 3, vehicle="pickup"), one("mei", "pc", 5, rides_with="lo"))
    bout.do("correct", "lo", hidden=True)
    assert "'lo'" not in str(bout.view("mei"))


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ([6, 5, 6, 1], ". Boxcars: a spectacular success!"),
        ([6, 1, 6, 4], ". Boxcars: an awful failure!"),
        ([1, 6, 6, 3], ". Below 0: an awful failure!"),
        ([1, 6, 6, 2], ""),
    ],
)
def test_boxcars_and_a_result_below_0_are_announced(dice, words):
    assert yard().do("attack", "mei", targets=["lo"], dice=dice).partition(" | ")[0].partition(" lo")[2] == words


def test_with_ask_fortune_a_hero_is_offered_a_die_only_if_it_could_save_the_roll():
    bout = yard({"ask_fortune": True})
    for swerve, fortune in ((2, 0), (-5, 0), (-3, 1)):
        bout.do("attack", "mei", targets=["lo"], swerve=swerve, fortune=fortune)
    bout.do("attack", "lo", targets=["mei"], swerve=-4)
    assert "mei hits lo" in bout.do("attack", "mei", targets=["lo"], swerve=-4, answers=["fortune"], dice=[6])
    assert bout.asked[0].text == "mei's attack falls 6 short. A Fortune die saves it 16.7% of the time."
    assert "fails" in bout.do("check", "mei", skill="Notice", difficulty=9, swerve=0, answers=["no"])
    bout.do("correct", "mei", wounds=35)
    assert "stays up, and takes 2 Marks" in bout.do("up_check", "mei", swerve=-3, answers=["typed", 2])
    assert bout["mei"].fortune == 3
