import itertools

import pytest

from tests.games.fight.bout import TYPES, Bout, one


def running(*others, **mei):
    """Mei, Speed 7, has run from shot 12 to shot 9."""
    bout = Bout(one("mei", "pc", 12, **mei), *others)
    bout.do("cheese_it", "mei", by="mei")
    return bout


@pytest.mark.parametrize(("type_", "cost"), list(zip(TYPES, (2, 2, 3, 3, 3, 3), strict=True)))
def test_the_runner_pays_and_is_escaping_even_with_nobody_to_stop_them(type_, cost):
    bout = Bout(one("a", type_, 12))
    assert "Nobody can try" in bout.do("cheese_it", "a")
    assert bout.eligible() == {"a": []}
    seen = bout.view("spectator")["combatants"][0]
    assert (seen["shot"], seen["status"]) == (12 - cost, ["cheesing_it"])


def test_eligibility_for_every_pair_of_types_and_shots():
    for (rank, runner), (other_rank, other), start, shot in itertools.product(
        enumerate(TYPES), enumerate(TYPES), (2, 5), range(-1, 7)
    ):
        bout = Bout(one("a", runner, start), one("b", other, shot))
        bout.do("cheese_it", "a")
        end = bout["a"].shot
        loses_ties = other_rank >= rank
        expected = shot >= 1 and (end < shot < start or (shot == start if loses_ties else shot == end))
        assert bout.eligible() == {"a": ["b"] if expected else []}, (runner, other, start, shot)
        if not expected:
            bout.refuses("not_eligible", "prevent_escape", "b", runner="a", swerve=9)


@pytest.mark.parametrize(("fortune", "dice", "status"), [("roll", [2], []), (2, [], []), (0, [], ["cheesed_it"])])
def test_worked_example_7(fortune, dice, status):
    bout = Bout(one("lo", "boss", 12, speed=7), one("mei", "pc", 11, speed=6), one("b", "pc", 10), one("c", "pc", 9))
    bout.do("cheese_it", "lo")
    assert (bout["lo"].shot, bout.eligible()) == (10, {"lo": ["mei"]})
    for late in "bc":
        assert "mei can try" in bout.refuses("not_eligible", "prevent_escape", late, runner="lo", by=late)
    words = bout.do("prevent_escape", "mei", runner="lo", swerve=-1, fortune=fortune, dice=dice, by="mei")
    assert (bout["lo"].status, bout["mei"].shot, bout["mei"].fortune) == (status, 8, 5 if fortune else 6)
    assert "Speed 6 − Swerve 1" in words
    assert ("= 7 ≥ Speed 7" if fortune else "= 5 < Speed 7") in words


def test_only_the_able_are_eligible_of_either_side():
    bout = running(
        one("friend", "ally", 11),
        one("foe", "featured_foe", 11),
        one("lurker", "boss", 11, hidden=True),
        one("down", "ally", 11, wounds=35),
        one("nobody", "mook", 11, count=0),
        one("fleeing", "boss", 11),
        one("gone", "boss", 11),
    )
    bout.do("cheese_it", "fleeing", cost=0)
    bout.do("cheese_it", "gone", cost=0)
    bout.do("finish_escape", runner="gone")
    assert bout.eligible()["mei"] == ["friend", "foe"]
    codes = {"lurker": "hidden", "down": "out_of_fight", "nobody": "out_of_fight", "gone": "escaped"}
    for actor, code in (codes | {"fleeing": "escaping", "mei": "escaping"}).items():
        bout.refuses(code, "prevent_escape", actor, runner="mei", swerve=9)


def test_spending_shots_otherwise_loses_the_chance_only_once_behind_the_runner():
    bout = running(one("foe", "featured_foe", 11))
    bout.do("wait", "foe", shots=1)
    assert bout.eligible() == {"mei": ["foe"]}
    bout.do("wait", "foe", shots=1)
    bout.refuses("not_eligible", "prevent_escape", "foe", runner="mei")


def test_both_ends_of_the_window_are_fixed_at_the_declaration():
    bout = running(one("slow", "pc", 9, speed=6), one("foe", "featured_foe", 10))
    bout.do("correct", "mei", shot=2, wounds=30)
    assert bout.eligible() == {"mei": ["foe"]}


def test_somebody_revealed_inside_the_window_may_try():
    bout = running(one("lo", "boss", 10, hidden=True))
    bout.do("reveal", "lo")
    assert bout.eligible() == {"mei": ["lo"]}


def test_a_player_tries_at_once_but_only_for_their_own_character():
    bout = running(one("foe", "featured_foe", 11), one("sol", "pc", 10))
    assert bout.offered("sol") == ["prevent_escape"]
    bout.refuses("not_your_character", "prevent_escape", "foe", runner="mei", by="sol")
    assert "out of turn" not in bout.do("prevent_escape", "sol", runner="mei", by="sol", dice=[3, 3])
    assert bout["mei"].status == []


@pytest.mark.parametrize(
    ("foe", "mei", "swerve", "stopped"),
    [
        ({"speed": 6}, {}, 1, True),
        ({"speed": 6}, {}, 0, False),
        ({"speed": 7, "wounds": 30}, {}, 0, True),
        ({"speed": 6}, {"wounds": 30}, 0, False),
        ({"speed": 0}, {}, 6, False),
        ({"speed": 0}, {"speed": 0}, 0, True),
        ({"speed": 0}, {"speed": 0}, -1, False),
    ],
)
def test_the_check_is_speed_against_speed_and_costs_shots_win_or_lose(foe, mei, swerve, stopped):
    bout = running(one("foe", "featured_foe", 11, **foe), **mei)
    bout.do("prevent_escape", "foe", runner="mei", swerve=swerve)
    assert (bout["mei"].status, bout["foe"].shot) == ([] if stopped else ["cheesed_it"], 8)


def test_a_boss_prevents_for_two_shots():
    bout = running(one("lo", "boss", 11))
    bout.do("prevent_escape", "lo", runner="mei", swerve=0)
    assert bout["lo"].shot == 9


def test_fortune_is_for_player_characters_who_have_some():
    bout = running(one("foe", "featured_foe", 11, fortune=3), one("sol", "pc", 10, fortune=0))
    for actor, fortune in itertools.product(("foe", "sol"), (1, "roll")):
        bout.refuses("no_fortune", "prevent_escape", actor, runner="mei", fortune=fortune)


@pytest.mark.parametrize("swerve", [-9, 9])
def test_there_is_one_attempt(swerve):
    bout = running(one("a", "featured_foe", 11), one("b", "featured_foe", 10))
    bout.do("prevent_escape", "a", runner="mei", swerve=swerve)
    bout.refuses("no_escape", "prevent_escape", "b", runner="mei", swerve=9)
    assert bout.eligible() == {}


def test_a_stopped_runner_may_run_again():
    bout = running(one("foe", "featured_foe", 11))
    bout.do("prevent_escape", "foe", runner="mei", swerve=5)
    bout.do("cheese_it", "mei", by="mei")
    assert (bout["mei"].shot, bout.eligible()) == (6, {"mei": ["foe"]})


def test_several_escapes_are_settled_separately():
    bout = running(one("sol", "pc", 11), one("a", "featured_foe", 10), one("b", "featured_foe", 9))
    bout.do("cheese_it", "sol", by="sol")
    assert bout.eligible() == {"mei": ["a"], "sol": ["a", "b"]}
    bout.do("prevent_escape", "a", runner="mei", swerve=-3)
    assert bout.eligible() == {"sol": ["b"]}
    bout.do("prevent_escape", "b", runner="sol", swerve=3)
    assert (bout["mei"].status, bout["sol"].status) == (["cheesed_it"], [])


def test_a_runner_takes_no_turn_and_gets_away_once_nobody_is_eligible():
    bout = running(one("foe", "featured_foe", 11), one("sol", "pc", 3))
    for by in ("mei", "gm"):
        bout.refuses("escaping", "attack", "mei", targets=["foe"], by=by)
        bout.refuses("escaping", "wait", "mei", shots=1, by=by)
        bout.refuses("escaping", "cheese_it", "mei", by=by)
    bout.refuses("still_contested", "finish_escape", runner="mei", by="mei")
    assert bout.offered("mei") == []
    bout.do("wait", "foe", shots=3)
    assert bout.offered("mei") == ["finish_escape"]
    bout.refuses("not_your_character", "finish_escape", runner="mei", by="sol")
    bout.do("finish_escape", runner="mei", by="mei")
    assert bout["mei"].status == ["cheesed_it"]


def test_the_game_master_can_let_a_runner_go_sooner():
    bout = running(one("foe", "featured_foe", 11))
    assert "let them go" in bout.do("finish_escape", runner="mei")
    assert bout["mei"].status == ["cheesed_it"]


def test_the_end_of_the_sequence_completes_every_escape_and_the_escaped_are_only_shown():
    bout = running(one("thugs", "mook", 11, count=5), one("foe", "featured_foe", 10))
    bout.do("cheese_it", "thugs")
    bout.do("next_sequence", dice=[4])
    seen = {c["id"]: (c["status"], c["shot"]) for c in bout.view("spectator")["combatants"]}
    assert seen == {"foe": ([], 10), "mei": (["cheesed_it"], None), "thugs": (["cheesed_it"], None)}
    assert bout["thugs"].count == 5
    bout.refuses("escaped", "wait", "mei", shots=1)
    bout.refuses("escaped", "attack", "foe", targets=["mei"])


def test_a_runner_who_is_put_out_does_not_escape():
    bout = Bout(one("foe", "featured_foe", 12, wounds=34), one("mei", "pc", 11))
    bout.do("cheese_it", "foe")
    bout.do("attack", "mei", targets=["foe"], swerve=0)
    bout.do("next_sequence", dice=[1])
    assert (bout["foe"].status, bout.eligible()) == (["out_of_fight"], {})


@pytest.mark.parametrize(("swerve", "status"), [(0, ["cheesing_it"]), (-2, ["out_of_fight"])])
def test_a_runner_makes_an_up_check(swerve, status):
    bout = running(one("foe", "featured_foe", 11), wounds=34)
    bout.do("attack", "foe", targets=["mei"], swerve=0)
    bout.do("up_check", "mei", swerve=swerve, by="mei")
    assert bout["mei"].status == status


def test_nobody_who_has_got_away_owes_an_up_check_or_is_also_out():
    bout = running(one("foe", "featured_foe", 11), wounds=34)
    bout.do("attack", "foe", targets=["mei"], swerve=0)
    bout.do("finish_escape", runner="mei", by="mei", dice=[3, 1])
    assert bout["mei"].status == ["cheesed_it"]
    bout.do("correct", "mei", wounds=0)
    bout.do("correct", "mei", wounds=40)
    assert bout["mei"].status == ["cheesed_it"]
    bout.do("correct", "mei", out=True)
    assert bout["mei"].status == ["out_of_fight"]


def test_an_ai_cannot_let_a_runner_past_a_player():
    bout = Bout(one("thugs", "mook", 12, count=3), one("mei", "pc", 11), one("razor", "featured_foe", 10))
    assert bout.do("cheese_it", "thugs", by="ai").startswith("thugs cheese it")
    bout.refuses("still_contested", "finish_escape", runner="thugs", by="ai")
    bout.do("wait", "mei", shots=5)
    assert bout.do("finish_escape", runner="thugs", by="ai").startswith("thugs get away")


def test_an_exploding_die_is_shown_as_a_sum():
    bout = Bout(one("razor", "featured_foe", 12), one("mei", "pc", 11))
    bout.do("cheese_it", "razor")
    assert "Swerve 9 [(6+5) − 2]" in bout.do("prevent_escape", "mei", runner="razor", dice=[6, 5, 2])


def test_two_open_escapes_are_told_apart_and_the_other_side_is_offered_first():
    bout = Bout(one("lo", "boss", 12), one("fu", "featured_foe", 12), one("thugs", "mook", 12), one("mei", "pc", 11))
    assert "mei, fu or thugs can try" in bout.do("cheese_it", "lo")
    stoppers = [a["command"]["actor"] for a in bout.view()["actions"] if a["label"] == "Prevent Escape"]
    assert stoppers == ["mei", "fu", "thugs"]
    bout.do("cheese_it", "fu")
    assert [action["label"] for action in bout.view("mei")["actions"]] == [
        "Prevent Escape of lo",
        "Prevent Escape of fu",
    ]
