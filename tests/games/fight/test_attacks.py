import pytest

from tests.games.fight.bout import Bout, one


def wounded_to(type_, wounds, dice=()):
    """A target with no Defense or Toughness takes exactly one wound."""
    bout = Bout(one("a", "ally", 9, attack=2, damage=1), one("t", type_, 5, wounds=wounds - 1, toughness=0, defense=2))
    bout.do("attack", "a", targets=["t"], swerve=-bout["t"].impairment, dice=dice)
    assert bout["t"].wounds == wounds
    return bout


@pytest.mark.parametrize(("swerve", "toughness", "wounds"), [(3, 6, 8), (-1, 6, 4), (-2, 6, 0), (0, 20, 0)])
def test_an_attack_as_in_worked_example_2(swerve, toughness, wounds):
    bout = Bout(one("mei", "pc", 12, attack=14, damage=10), one("foe", "featured_foe", 5, toughness=toughness))
    words = bout.do("attack", "mei", targets=["foe"], swerve=swerve, by="mei")
    assert (bout["foe"].wounds, bout["mei"].shot) == (wounds, 9)
    assert ("misses" in words) == (swerve == -2)
    assert "now" not in words


def test_worked_example_5():
    bout = Bout(one("thugs", "mook", 9, count=3, damage=9), one("mei", "pc", 5))
    words = bout.do("attack", "thugs", targets=["mei"], dice=[6, 1, 2, 6, 2, 1, 1, 2])
    assert (bout["mei"].wounds, bout["thugs"].shot) == (3 + 5 + 0, 6)
    assert "2 of 3 hit" in words


def test_impairment_lowers_attack_and_defense_and_fortune_adds():
    bout = Bout(one("mei", "pc", 9, wounds=30), one("lo", "boss", 5, wounds=40))
    words = bout.do("attack", "mei", targets=["lo"], swerve=1, fortune="roll", dice=[6])
    assert "Attack 13 − Impairment 2 + Swerve 1 [typed] + Fortune 6 = 18 ≥ 14 (Defense 15 − Impairment 1)" in words
    assert (bout["lo"].wounds, bout["mei"].fortune) == (45, 5)


@pytest.mark.parametrize(
    ("type_", "first"), [("pc", 25), ("ally", 25), ("featured_foe", 25), ("boss", 40), ("uber_boss", 40)]
)
def test_impairment_thresholds(type_, first):
    bouts = [wounded_to(type_, first + more) for more in (-1, 0, 4, 5, 9)]
    assert [(bout["t"].impairment, bout["t"].status) for bout in bouts] == [(n, []) for n in (0, 1, 1, 2, 2)]


@pytest.mark.parametrize("type_", ["ally", "featured_foe"])
def test_the_supporting_cast_go_out_at_35(type_):
    bout = wounded_to(type_, 35)
    assert bout["t"].status == ["out_of_fight"]
    bout.refuses("out_of_fight", "wait", "t", shots=1)
    bout.refuses("out_of_fight", "attack", "a", targets=["t"])
    bout.refuses("own_target", "attack", "a", targets=["a"])


@pytest.mark.parametrize("type_", ["boss", "uber_boss"])
def test_a_boss_at_50_rolls_for_each_new_wound(type_):
    assert [bool(wounded_to(type_, 50, [die])["t"].status) for die in range(1, 7)] == [False] * 3 + [True] * 3
    bout = wounded_to(type_, 50, [3])
    bout.do("attack", "a", targets=["t"], swerve=-9)
    bout.do("attack", "a", targets=["t"], swerve=0, dice=[4])
    assert bout["t"].status == ["out_of_fight"]


def test_a_hit_drops_one_mook_and_an_empty_group_is_out():
    bout = Bout(one("lo", "boss", 9), one("thugs", "mook", 5, count=2))
    bout.do("attack", "lo", targets=["thugs"], swerve=9)
    assert (bout["thugs"].count, bout["thugs"].status, bout["lo"].shot) == (1, [], 7)
    assert "1 down, 1 left" in bout.told("spectator")
    bout.do("attack", "lo", targets=["thugs"], swerve=-3)
    assert (bout["thugs"].count, bout["thugs"].status) == (0, ["out_of_fight"])


@pytest.mark.parametrize(
    ("swerve", "fortune", "status", "marks"), [(5, 0, [], 1), (4, 0, ["out_of_fight"], 1), (4, 1, [], 2)]
)
def test_a_hero_at_35_makes_a_free_up_check(swerve, fortune, status, marks):
    bout = wounded_to("pc", 35)
    bout.refuses("up_check_first", "wait", "t", shots=1, by="t")
    bout.do("up_check", "t", swerve=swerve, fortune=fortune, by="t")
    assert (bout["t"].status, bout["t"].marks, bout["t"].shot) == (status, marks, 5)


def test_new_wounds_demand_another_up_check_and_fewer_cancel_it():
    bout = wounded_to("pc", 35)
    bout.do("up_check", "t", swerve=5)
    bout.refuses("no_up_check", "up_check", "t")
    bout.do("attack", "a", targets=["t"], swerve=0)
    assert bout["t"].status == ["up_check_required"]
    bout.do("correct", "t", wounds=22)
    assert (bout["t"].status, bout["t"].impairment) == ([], 0)


@pytest.mark.parametrize("what", ["shot", "wounds", "fortune", "marks", "attack", "defense", "toughness", "speed"])
def test_a_correction_is_logged_and_shows_private_numbers_only_to_their_owner(what):
    bout = Bout(one("mei", "pc", 9), one("sol", "pc", 5))
    bout.refuses("gm_only", "correct", "mei", by="mei", **{what: 21})
    bout.do("correct", "mei", **{what: 21})
    assert getattr(bout["mei"], what) == 21
    assert "→ 21" in bout.told("mei")
    assert ("21" in bout.told("sol")) == (what in ("shot", "wounds"))
    bout.refuses("nothing_to_correct", "correct", "mei", **{what: 21})


def test_corrections_put_out_and_bring_back():
    bout = Bout(one("foe", "featured_foe", 9), one("thugs", "mook", 5, count=3))
    assert "game master takes foe out" in bout.do("correct", "foe", out=True)
    assert "brings foe back" in bout.do("correct", "foe", out=False)
    bout.do("correct", "foe", wounds=35)
    bout.do("correct", "thugs", count=0)
    bout.refuses("empty_group", "correct", "thugs", out=False)
    bout.do("next_sequence")
    bout.do("correct", "foe", wounds=34, dice=[2])
    bout.do("correct", "thugs", count=2, dice=[2])
    assert [(c["shot"], c["status"]) for c in bout.view()["combatants"]] == [(8, []), (7, [])]
    assert "2 → 5" in bout.do("adjust", sequence=5)
