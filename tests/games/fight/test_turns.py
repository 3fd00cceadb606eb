import pytest

from tests.games.fight.bout import TYPES, Bout, one


@pytest.mark.parametrize(
    ("type_", "numbers"),
    [
        ("pc", (13, 13, 6, 7, 9)),
        ("ally", (12, 12, 6, 6, 9)),
        ("featured_foe", (13, 13, 6, 6, 9)),
        ("boss", (16, 15, 8, 7, 10)),
        ("uber_boss", (19, 17, 9, 9, 14)),
        ("mook", (8, 13, 0, 5, 8)),
    ],
)
def test_templates_and_first_initiative(type_, numbers):
    c = Bout(one("a", type_), dice=[6])["a"]
    assert (c.attack, c.defense, c.toughness, c.speed, c.damage) == numbers
    assert c.shot == 6 + c.speed


@pytest.mark.parametrize(("last", "die", "shot"), [(-2, 4, 9), (0, 4, 11), (3, 4, 11), (-20, 1, 0)])
def test_carry_over_as_in_worked_example_6(last, die, shot):
    bout = Bout(one("mei", "pc", last, speed=7, wounds=30))
    bout.do("next_sequence", dice=[die])
    assert (bout["mei"].shot, bout.view()["sequence"]) == (shot, 2)


def test_ties_go_by_type_then_speed_less_impairment_then_name():
    assert Bout(*(one(t, t, 9, speed=n) for n, t in reversed(list(enumerate(TYPES))))).order() == list(TYPES)
    bout = Bout(
        one("hurt", "pc", 9, name="Aa", speed=8, wounds=30),
        one("x", "pc", 9, name="Bo"),
        one("y", "pc", 9, name="al"),
        one("fast", "pc", 9, name="Zed", speed=8),
        one("high", "mook", 10),
    )
    assert bout.order() == ["high", "fast", "y", "x", "hurt"]
    assert (bout.view()["up"], bout.view()["next"]) == ("high", "fast")


def test_a_player_acts_for_their_own_character_on_its_turn():
    bout = Bout(one("mei", "pc", 2), one("sol", "pc", 1))
    bout.refuses("not_your_turn", "cheese_it", "sol", by="sol")
    bout.refuses("not_your_character", "cheese_it", "mei", by="sol")
    bout.refuses("gm_only", "cheese_it", "mei", cost=0, by="mei")
    bout.do("wait", "mei", shots=4, by="mei")
    bout.do("wait", "sol", shots=1, by="sol")
    assert (bout["mei"].shot, bout.view()["up"], bout.offered("gm")) == (-2, None, ["next_sequence"])
    bout.refuses("sequence_over", "wait", "sol", shots=1, by="sol")
    bout.refuses("gm_only", "next_sequence", by="sol")


def test_the_log_says_when_the_game_master_breaks_the_order_or_changes_a_cost():
    bout = Bout(one("mei", "pc", 12), one("sol", "pc", 5))
    assert "game master" not in bout.do("wait", "mei", shots=1)
    words = bout.do("cheese_it", "sol", cost=1)
    assert "5 → 4, the game master changed the cost from 3, out of turn" in words


def test_a_hidden_combatant_is_out_of_the_order_until_revealed():
    bout = Bout(one("mei", "pc", 5), one("lo", "boss", hidden=True), one("fu", "boss", 20, hidden=True))
    assert bout.view()["up"] == "mei"
    bout.refuses("hidden", "wait", "fu", shots=1)
    bout.refuses("hidden", "attack", "mei", targets=["fu"])
    bout.refuses("gm_only", "reveal", "fu", by="mei")
    bout.do("reveal", "fu")
    bout.refuses("not_hidden", "reveal", "fu")
    assert bout.view("mei")["up"] == "fu"
    bout.do("next_sequence", dice=[1, 1])
    bout.do("reveal", "lo", dice=[3])
    assert (bout["lo"].shot, bout.view()["up"]) == (8, "fu")  # a 10, held to the shot in play


@pytest.mark.parametrize(
    ("type_", "fields"),
    [
        ("attack", {"actor": "mei", "targets": ["lo"]}),
        ("prevent_escape", {"actor": "mei", "runner": "lo"}),
        ("finish_escape", {"runner": "lo"}),
        ("cheese_it", {"actor": "lo"}),
        ("up_check", {"actor": "lo"}),
    ],
)
def test_to_a_player_a_hidden_foe_is_refused_like_one_who_is_not_there(type_, fields):
    bouts = Bout(one("mei", "pc", 5), one("lo", "boss", hidden=True)), Bout(one("mei", "pc", 5))
    hidden, absent = (bout.refuses("unknown_combatant", type_, by="mei", **fields) for bout in bouts)
    assert hidden == absent


def test_only_the_game_master_and_the_characters_player_see_its_numbers():
    bout = Bout(one("mei", "pc", 5), one("sol", "pc", 4), one("thugs", "mook", 3))
    private = {"wounds", "impairment", "fortune", "defense"}
    for seat, expected in {"gm": ["mei", "sol", "thugs"], "mei": ["mei"], "spectator": []}.items():
        assert [c["id"] for c in bout.view(seat)["combatants"] if private & set(c)] == expected


def test_everybody_sees_a_heros_health_and_how_many_mooks_there_are():
    bout = Bout(one("mei", "pc", 5, wounds=9), one("lo", "boss", 4, wounds=9), one("thugs", "mook", 3, count=4))
    seen = [(c.get("health"), c.get("count")) for c in bout.view("spectator")["combatants"]]
    assert seen == [({"left": 26, "of": 35}, None), (None, None), (None, 4)]


def test_an_ai_plays_in_order_with_rolled_dice_and_edits_nothing():
    bout = Bout(one("foe", "featured_foe", 12), one("mei", "pc", 11))
    bout.refuses("not_your_turn", "wait", "mei", shots=1, by="ai")
    bout.refuses("no_typed_dice", "attack", "foe", targets=["mei"], swerve=0, by="ai")
    bout.refuses("gm_only", "attack", "foe", targets=["mei"], cost=0, by="ai")
    bout.refuses("gm_only", "correct", "mei", wounds=3, by="ai")
    bout.refuses("gm_only", "adjust", sequence=3, by="ai")
    bout.refuses("sequence_not_over", "next_sequence", by="ai")
    bout.refuses("no_typed_dice", "next_sequence", ask_players=True, by="ai")
    bout.do("cheese_it", "foe", by="ai")
    bout.refuses("no_typed_dice", "prevent_escape", "mei", runner="foe", fortune=6, by="ai")
    bout.do("prevent_escape", "mei", runner="foe", fortune="roll", dice=[1, 5, 3], by="ai")
    assert bout["foe"].status == []


@pytest.mark.parametrize(
    ("combatants", "code", "words"),
    [
        ([one("a", "pc", 1), one("A", "pc", 1)], "repeated_id", "combatants[1].id"),
        ([one("gm", "pc")], "bad_value", "name of a seat"),
        ([one("a", "pc", sped=3)], "unknown_key", "Did you mean 'speed'?"),
        ([one("a", "bos")], "bad_value", "Did you mean 'boss'?"),
        ([one("a", "pc", speed=True)], "bad_value", "combatants[0].speed: must be a whole number"),
        ([one("a", "pc", hidden=True)], "bad_value", "cannot be hidden"),
        ([one("a", "boss", count=3)], "bad_value", "only a mook group"),
        ([one("a", "pc", name="two\nlines")], "bad_value", "one line"),
        ([{"type": "pc"}], "missing_key", "'name' is missing"),
        ([one(f"m{n}", "mook") for n in range(201)], "bad_value", "the limit is 200"),
    ],
)
def test_a_bad_scenario_names_its_fault(combatants, code, words):
    with pytest.raises(ValueError, match=r".") as refusal:
        Bout(*combatants)
    assert refusal.value.code == code
    assert words in refusal.value.message
