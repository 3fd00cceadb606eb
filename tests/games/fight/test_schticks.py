"""The language of schticks, a word at a time."""

import re

import pytest

from hotfoot.core.refusal import BadInput
from hotfoot.games.fight.schticks import SCHTICK
from hotfoot.games.fight.sentences import sentence
from tests.games.fight.bout import Bout, one


def change(what, add=None, **rest):
    return {"change": what, **({} if add is None else {"add": add}), **rest}


def trick(*do, name="Trick", **rest):
    return {"name": name, "do": list(do), **rest}


def yard(*schticks, theirs=(), mei=None, dice=(), **settings):
    return Bout(
        one("mei", "pc", 12, schticks=list(schticks), **(mei or {})),
        one("lo", "featured_foe", 11, toughness=7, fortune=3, schticks=list(theirs)),
        one("thugs", "mook", 10, count=6),
        one("sol", "pc", 5),
        dice=dice,
        **settings,
    )


def hit(bout, swerve=2, **fields):
    return bout.do("attack", "mei", targets=["lo"], swerve=swerve, **fields)


def hit_back(bout, swerve=2, **fields):
    return bout.do("attack", "lo", targets=["mei"], swerve=swerve, **fields)


def test_a_standing_bonus_against_mooks_drops_three_for_two_shots():
    bout = yard(trick(change("attack", 2), change("cost:attack", -1), when={"target": "mook"}))
    attack = {"targets": ["thugs"], "mooks": {"thugs": 3}, "swerve": 1, "by": "mei"}
    lines = bout.odds("attack", "mei", **attack).lines
    assert (lines[0], lines[-1]) == (
        "Attack 13 + Trick 2 against 16 (Defense 13 + Targets 3)",
        "Costs 2 shots (Cost 3 − Trick 1)",
    )
    told = bout.do("attack", "mei", **attack)
    assert ("Attack 13 + Trick 2 + Swerve 1" in told, bout["thugs"].count, bout["mei"].shot) == (True, 3, 10)
    assert ("Trick" in hit(bout), bout["mei"].shot, bout.now("mei")["attack"]) == (False, 7, 13)
    assert "Trick" not in bout.do("attack", "mei", targets=["thugs", "lo"], swerve=0)


def test_an_option_halves_toughness_for_one_attack_and_costs_a_point():
    bout = yard(trick(change("toughness", times=0.5, who="target"), use="option", cost={"points": 1}))
    assert (
        "(Damage 9 − Toughness 7 + Trick 4)" in bout.odds("attack", "mei", targets=["lo"], schticks=["trick"]).lines[2]
    )
    assert "Toughness 3 (7 − Trick 4)" in hit(bout, schticks=["trick"])
    assert (bout["lo"].wounds, bout["mei"].fortune, bout.now("lo")["toughness"]) == (8, 5, 7)
    hit(bout)
    assert (bout["lo"].wounds, bout["mei"].fortune) == (12, 5)


def test_set_goes_before_times_and_times_before_add_whatever_their_order():
    bout = yard(
        trick(change("damage", 1)),
        trick(change("damage", times=1.5), name="B"),
        trick(change("damage", set=5), name="C"),
    )
    assert bout.now("mei")["damage"] == 8
    assert "Damage 9 − C 4 + B 2 + Trick 1" in hit(bout)


def test_no_schtick_takes_a_cost_below_1_and_an_options_shots_add_to_it():
    bout = yard(trick(change("cost:attack", -9)), trick(name="Slow", use="option", cost={"shots": 2}))
    hit(bout)
    hit(bout, schticks=["Slow"])
    assert bout["mei"].shot == 12 - 1 - 3


def test_an_action_is_offered_as_a_button_renews_itself_and_ends_on_its_keyframe():
    bout = yard(trick(change("defense", 2), use="action", cost={"points": 1, "shots": 1}))
    assert {"type": "use", "actor": "mei", "schtick": "Trick"} in [a["command"] for a in bout.view("mei")["actions"]]
    bout.do("use", "mei", schtick="Trick", by="mei")
    assert (bout["mei"].effects[0].sequence, bout["mei"].effects[0].shot) == (2, 12)
    bout.do("use", "mei", schtick="Trick", by="mei")
    assert (bout.now("mei")["defense"], bout["mei"].fortune, bout["mei"].shot) == (15, 4, 10)
    bout.refuses("not_your_turn", "use", "mei", schtick="Trick", by="mei")
    bout.do("next_sequence", dice=[5, 1, 1, 1])
    assert bout.now("mei")["defense"] == 15
    assert "Trick wears off" in bout.do("wait", "mei", shots=1)


def test_a_miss_primes_the_next_attack_only():
    bout = yard(trick(change("attack", 1, until="next_attack"), after="miss"))
    hit(bout, -5)
    hit(bout, -5)
    assert bout.now("mei")["attack"] == 14
    assert "mei hits lo | Attack 13 + Trick 1" in hit(bout, -1)
    assert bout.now("mei")["attack"] == 13


def test_a_change_to_defense_waits_to_be_attacked():
    bout = yard(
        trick(change("defense", 3, until="next_attack"), change("attack", 1, until="next_attack"), use="action")
    )
    bout.do("use", "mei", schtick="Trick")
    hit(bout)
    assert (bout.now("mei")["attack"], bout.now("mei")["defense"]) == (13, 16)
    assert "misses" in hit_back(bout)
    assert bout.now("mei")["defense"] == 13


RIPOSTE = trick({"counterattack": True}, use="reaction", after="was_missed", cost={"points": 1, "shots": 2})


def test_a_reaction_asks_its_owner_and_a_counterattack_gives_no_other():
    bout = yard(RIPOSTE, theirs=[RIPOSTE])
    told = hit_back(bout, -3, answers=["yes"], dice=[1, 5])
    assert bout.asked[0].character == "mei"
    assert bout.asked[0].text.startswith(
        "mei is missed by lo, with an Outcome of −3. Use Trick for 1 Fortune and 2 shots"
    )
    assert ("mei misses lo" in told, bout["mei"].shot, bout["mei"].fortune, bout["lo"].fortune) == (True, 10, 5, 3)
    hit_back(bout, -3, answers=["no"])
    assert (bout["mei"].shot, bout["mei"].fortune) == (10, 5)


def test_a_reaction_can_be_set_not_to_ask_and_is_skipped_when_it_cannot_be_paid():
    bout = yard(RIPOSTE, mei={"fortune": 2})
    hit_back(bout, -3, answers=["never"])
    assert "uses" not in hit_back(bout, -3)
    assert bout.told("sol") == bout.told("spectator")
    bout.refuses("not_your_character", "react", "mei", schtick="Trick", answer="always", by="sol")
    bout.do("react", "mei", schtick="Trick", answer="always", by="mei")
    assert bout.told("sol") == ""
    for _ in range(2):
        assert "mei hits lo" in hit_back(bout, -3, dice=[4, 1])
    bout.do("react", "mei", schtick="Trick", answer="ask", by="mei")
    assert "uses" not in hit_back(bout, -3)


@pytest.mark.parametrize(
    ("part", "wounds"),
    [
        (change("toughness", 3), 2),
        (change("damage", times=0.5, who="target", until="action"), 0),
        (change("defense", 3, until="action"), 0),
        (change("defense", 3), 5),
    ],
)
def test_a_reaction_to_a_hit_can_soften_that_hit(part, wounds):
    bout = yard(trick(part, use="reaction", after="was_hit"))
    assert hit_back(bout, answers=["yes"]).startswith("lo ")
    assert bout["mei"].wounds == wounds


def test_a_reaction_with_no_moment_is_asked_before_the_roll():
    bout = yard(trick(change("defense", "x", until="action"), use="reaction", cost={"points": "x"}), mei={"fortune": 3})
    assert "< 16 (Defense 13 + Trick 3)" in hit_back(bout, answers=["yes", "3"])
    assert ([option.value for option in bout.asked[1].options], bout["mei"].fortune) == (["1", "2", "3"], 0)


def test_a_rider_follows_the_wounds_and_reaches_only_those_who_fit():
    rider = trick(change("toughness", -2, who="target"), {"who": "target", "shots": -2, "wounds": 1}, after="hit")
    bout = yard(rider | {"when": {"target": "featured_foe"}})
    bout.do("attack", "mei", targets=["lo", "thugs"], swerve=4)
    assert (bout["lo"].wounds, bout["lo"].shot, bout.now("lo")["toughness"], bout["thugs"].shot) == (5, 9, 5, 10)
    assert "Trick" not in hit(bout, -9)


def test_an_option_that_waits_for_a_hit_is_paid_for_either_way():
    bout = yard(trick(change("damage", 4), use="option", after="hit", cost={"points": 1}))
    assert "Damage 9 + Trick 4" in bout.odds("attack", "mei", targets=["lo"], schticks=["Trick"]).lines[2]
    hit(bout, -1, schticks=["Trick"])
    hit(bout, 0, schticks=["Trick"])
    assert (bout["lo"].wounds, bout["mei"].fortune, bout["mei"].effects) == (6, 4, [])


def test_x_is_typed_on_use_and_must_be_paid_for():
    bout = yard(trick(change("attack", "-x"), change("damage", "X"), use="option", cost={"points": "x"}))
    attack = {"targets": ["lo"], "schticks": ["Trick"]}
    assert "needs a number for Trick" in bout.refuses("bad_value", "attack", "mei", **attack)
    assert "cannot be negative" in bout.refuses("bad_value", "attack", "mei", x=-1, **attack)
    assert "costs 7 Fortune" in bout.refuses("no_points", "attack", "mei", x=6, fortune="roll", **attack)
    bout.refuses("bad_value", "attack", "mei", targets=["lo"], x=1)
    hit(bout, 3, schticks=["Trick"], x=3)
    assert (bout["lo"].wounds, bout["mei"].fortune) == (5, 3)


@pytest.mark.parametrize(("once", "again"), [("sequence", True), ("fight", False)])
def test_once(once, again):
    bout = yard(trick({"points": -1}, after="hit", once=once), trick(name="B", use="option", once=once))
    hit(bout, schticks=["B"])
    bout.refuses("schtick_spent", "attack", "mei", targets=["lo"], schticks=["B"])
    hit(bout)
    assert (bout["mei"].fortune, bout.seen("mei")["spent"]) == (5, ["Trick", "B"])
    bout.do("next_sequence", dice=[1] * 4)
    assert ("spent" not in bout.seen("mei"), "Trick" in hit(bout)) == (again, again)


@pytest.mark.parametrize(
    ("when", "met", "unmet"),
    [
        ({"attack": "guns"}, {"weapon": "Colt"}, {"weapon": "Colt", "with": "Fists"}),
        ({"attack": "Fists"}, {}, {"with": "Guns"}),
        ({"weapon": "colt"}, {"weapon": "Colt"}, {"weapon": "Unarmed"}),
        ({"several_targets": True}, {"targets": ["thugs"], "mooks": {"thugs": 2}}, {"targets": ["thugs"]}),
        ({"several_targets": False}, {}, {"targets": ["lo", "thugs"]}),
        ({"target_impaired": True}, {}, {"targets": ["sol"]}),
        ({"target": "Featured Foe", "sequence": 1}, {}, {"targets": ["sol"]}),
        ({"ask": "It is dark"}, {"schticks": ["Trick"]}, {}),
    ],
)
def test_each_condition(when, met, unmet):
    sheet = {"attacks": {"Fists": 13, "Guns": 12}, "weapons": [{"name": "Colt", "attack": "Guns"}]}
    bout = yard(trick(change("attack", 2), when=when), mei=sheet)
    bout.do("correct", "lo", wounds=25)
    lines = [bout.odds("attack", "mei", **{"targets": ["lo"]} | fields).lines[0] for fields in (met, unmet)]
    assert ["+ Trick 2" in line for line in lines] == [True, False]


def test_a_fact_that_guards_is_asked_of_whoever_is_attacked():
    bout = yard(trick(change("defense", 3), when={"ask": "It is dark"}))
    assert "misses" in hit_back(bout, answers=["yes"])
    assert "If “It is dark” holds" in bout.asked[0].text
    assert "hits" in hit_back(bout, answers=["no"])
    bout.refuses("not_an_option", "attack", "mei", targets=["lo"], schticks=["Trick"])


def test_a_buff_keeps_its_condition_for_later_attacks():
    bout = yard(trick(change("attack", 2, until="next_attack"), use="action", when={"target": "mook"}))
    bout.do("use", "mei", schtick="Trick")
    assert ("Trick" in hit(bout), bout.now("mei")["attack"]) == (False, 13)
    assert "+ Trick 2" in bout.do("attack", "mei", targets=["thugs"], swerve=0)
    assert bout["mei"].effects == []


def test_a_leader_helps_while_they_are_there_and_two_of_them_do_not_stack():
    foreman = trick(change("attack", 1, who="mooks"), change("defense", 2, who="allies"))
    bout = yard(theirs=[foreman])
    assert [bout.now(id_)["defense"] for id_ in ("lo", "thugs", "mei")] == [13, 15, 13]
    bout.do("add", combatant=one("twin", "boss", 1, schticks=[foreman]))
    assert (bout.now("thugs")["attack"], bout.now("lo")["defense"]) == (9, 15)
    bout.do("correct", "twin", hidden=True)
    bout.do("correct", "lo", out=True)
    assert bout.now("thugs")["attack"] == 8


def test_effects_last_until_the_sequence_the_fight_or_their_source_ends():
    lasting = {"attack": "sequence", "defense": "fight", "damage": "source_down"}
    bout = yard(
        theirs=[trick(*(change(what, -1, who="target", until=until) for what, until in lasting.items()), use="action")]
    )
    bout.do("use", "lo", schtick="Trick", targets=["mei"])
    seen = [[bout.now("mei")[what] for what in lasting]]
    bout.do("next_sequence", dice=[1] * 4)
    seen.append([bout.now("mei")[what] for what in lasting])
    bout.do("remove", "lo")
    assert [*seen, [bout.now("mei")[what] for what in lasting]] == [[12, 12, 8], [13, 12, 8], [13, 12, 9]]


def test_a_schtick_heals_with_an_attack():
    bout = yard(
        trick({"who": "target", "heal": "Sorcery"}, use="action", cost={"shots": 3}), mei={"attacks": {"Sorcery": 14}}
    )
    bout.refuses("no_wounds", "use", "mei", schtick="Trick", targets=["sol"])
    bout.do("correct", "sol", wounds=36)
    bout.refuses("no_target", "use", "mei", schtick="Trick")
    assert "Sorcery 14 − Swerve 2" in bout.do("use", "mei", schtick="Trick", targets=["sol"], swerve=-2, by="mei")
    assert (bout["sol"].wounds, bout["sol"].status, bout["mei"].shot) == (24, [], 9)


def test_a_sequence_starts_with_its_schticks_before_initiative():
    bout = yard(
        trick({"points": 2, "shots": 1}, change("initiative", 2), after="sequence_start"),
        mei={"fortune": 1, "max_fortune": 4},
    )
    assert (bout["mei"].fortune, bout["mei"].shot) == (3, 13)
    assert "mei on shot 11 | Speed 7 + Trick 2 + die 1 + gained 1" in bout.do("next_sequence", dice=[1] * 4)
    assert bout["mei"].fortune == 4


def test_a_reaction_to_the_first_sequence_is_a_button_and_later_a_question():
    bout = yard(trick(change("attack", 1, until="sequence"), use="reaction", after="sequence_start"))
    assert (bout.now("mei")["attack"], "use" in bout.offered("mei")) == (13, True)
    bout.do("use", "mei", schtick="Trick", by="mei")
    assert (bout.now("mei")["attack"], "use" in bout.offered("mei")) == (14, False)
    bout.do("next_sequence", answers=["yes"], dice=[1] * 4)
    assert bout.now("mei")["attack"] == 14


def test_nobody_pays_to_heal_the_unhurt():
    bout = yard(trick({"heal": 3}, after="hit", cost={"points": 1}))
    hit(bout)
    bout.do("correct", "mei", wounds=5)
    hit(bout)
    assert (bout["mei"].wounds, bout["mei"].fortune) == (2, 5)


def test_the_checks_at_the_limit():
    bout = yard(
        trick(change("up_check", 2), change("death_check", 3), change("impairment", set=0)),
        trick({"heal": 10}, name="Second Wind", after="up_check"),
        mei={"wounds": 36},
    )
    assert (bout.now("mei")["attack"], bout.seen("mei")["impairment"]) == (13, 0)
    assert "stays up, and takes 1 Mark of Death | Toughness 6 + Trick 2 − Swerve 3" in bout.do(
        "up_check", "mei", swerve=-3
    )
    assert bout["mei"].wounds == 26
    assert "lives | Toughness 6 + Trick 3 − Swerve 4" in bout.end([1, 5])


def test_an_ally_who_goes_down_is_avenged_on_whoever_did_it():
    bout = yard(trick({"counterattack": True}, after="ally_down"))
    bout.do("add", combatant=one("pang", "ally", 1, wounds=34))
    assert "mei hits lo" in bout.do("attack", "lo", targets=["pang"], swerve=5, dice=[3, 1])
    assert "uses" not in bout.do("harm", targets=["thugs"], smackdown=1, mooks={"thugs": 6})


def test_schticks_reach_an_escape_through_speed_costs_and_their_moment():
    smoke = trick(change("speed", 3, until="action"), after="escape", when={"runner": "self"})
    bout = yard(
        smoke,
        trick(change("cost:cheese_it", 1), name="Limp"),
        theirs=[trick(change("speed", 2), use="option", name="Dive")],
    )
    bout.do("cheese_it", "mei", by="mei")
    assert (bout["mei"].shot, bout.eligible()) == (8, {"mei": ["lo", "thugs"]})
    told = bout.do("prevent_escape", "lo", runner="mei", swerve=2, schticks=["Dive"])
    assert "lo stops mei | Speed 6 + Dive 2 + Swerve 2 [typed] = 10 ≥ 10 (Speed 7 + Trick 3)" in told
    assert (bout.now("mei")["speed"], bout.now("lo")["speed"]) == (7, 6)
    assert "Trick" not in bout.do("cheese_it", "lo")


def test_a_parting_shot_can_put_the_runner_out():
    bout = yard(trick({"counterattack": True}, use="reaction", after="escape"))
    bout.do("correct", "lo", wounds=34)
    bout.do("cheese_it", "lo", answers=["yes"], dice=[5, 1])
    assert (bout["lo"].status, bout.eligible()) == (["out_of_fight"], {})
    assert "uses" not in bout.do("cheese_it", "mei")


def test_a_drivers_schticks_change_the_vehicle_and_the_roll():
    bout = yard(
        trick(change("squeal", 2), change("acceleration", 1)),
        trick(change("skill:driving", 3), name="Short Cut", use="option"),
        mei={"vehicle": "compact"},
    )
    bout.do("edit", "lo", vehicle="pickup")
    bout.refuses("not_an_option", "attack", "mei", targets=["lo"], schticks=["Short Cut"])
    told = bout.do("chase", "mei", target="lo", swerve=0, schticks=["Short Cut"], stunt=True)
    assert "Driving 7 + Short Cut 3 + Swerve 0 [typed] = 10 ≥ 9 (Driving 7 + Stunt 2)" in told
    assert "6 Chase Points, now 6 | Outcome 1 + Squeal 9 + Trick 2 − Handling 6" in told
    assert "Acceleration 6 + Trick 1 + die 1" in bout.do("next_sequence", dice=[1] * 4)


def test_a_note_is_only_shown_and_one_with_a_cost_is_paid_at_any_time():
    bout = yard({"name": "Note", "text": "Knows people."}, {"name": "Favour", "cost": {"points": 2, "shots": 1}})
    bout.refuses("not_an_action", "use", "mei", schtick="Note")
    assert "Did you mean 'Favour'?" in bout.refuses("unknown_schtick", "use", "mei", schtick="Favor")
    bout.do("wait", "mei", shots=5)
    assert "out of turn" not in bout.do("use", "mei", schtick="Favour", by="mei")
    assert (bout["mei"].fortune, bout["mei"].shot) == (4, 6)


def test_a_foes_schtick_is_secret_until_it_counts_but_the_odds_are_right():
    hide = trick(change("defense", 2), name="Zqhide")
    bout = yard(
        theirs=[hide, trick(change("attack", -1, who="target"), name="Zqglare"), {"name": "Zqnote"}], show_numbers=True
    )
    mine, true = (bout.odds("attack", "mei", targets=["lo"], by=seat) for seat in ("mei", "gm"))
    assert (mine.chance, mine.lines[0]) == (true.chance, "Attack 13 − something unseen 1 against Defense 15")
    assert true.lines[0] == "Attack 13 − Zqglare 1 against 15 (Defense 13 + Zqhide 2)"
    assert "Zq" not in str(bout.view("mei"))
    assert "Zqhide 2" in hit(bout, by="mei")
    assert [schtick["name"] for schtick in bout.seen("lo", "mei")["schticks"]] == ["Zqhide", "Zqglare"]


def test_a_change_to_a_foes_impairment_does_not_tell_of_their_wounds():
    bout = yard(theirs=[trick(change("impairment", -1))])
    bout.do("correct", "lo", wounds=30)
    assert bout.odds("attack", "mei", targets=["lo"], by="mei").lines[0] == "Attack 13 against Defense 12"
    assert "≥ Defense 12" in hit(bout, by="mei")
    assert "(Defense 13 − Impairment 2 + Trick (impairment) 1)" in bout.told("gm")


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"aftr": "hit"}, "unknown key 'aftr'. Did you mean 'after'?"),
        ({"after": "hti"}, "after: 'hti' is not known. Did you mean 'hit'?"),
        ({"when": {"target": "mooks"}}, "Did you mean 'mook'?"),
        ({"do": [change("defence", 1)]}, "do[0].change: 'defence' is not known. Did you mean 'defense'?"),
        ({"do": [change("cost:atack", 1)]}, "Did you mean 'cost:attack'?"),
        ({"do": [change("skill:", 1)]}, "Did you mean 'skill"),
        ({"do": [change("attack")]}, "'Trick' does not say by how much"),
        ({"do": [{"add": 1}]}, "'add' with no 'change'"),
        ({"use": "option", "do": [change("initiative", 1)]}, "'initiative' is part of none"),
        ({"when": {"target": "mook"}, "do": [change("death_check", 1)]}, "'death_check' is part of none"),
        ({"use": "action", "do": [{"heal": "true"}]}, "must name the skill"),
        ({"do": [{}]}, "does nothing"),
        ({"do": [change("attack", times=-1)]}, "times: must be at least 0"),
        ({"do": [change("attack", "x")]}, "nobody could type its x"),
        ({"do": [change("attack", 1, until="sequence")]}, "never wears off"),
        ({"do": [{"wounds": 1}]}, "nothing sets this off"),
        ({"do": [change("attack", 1)], "cost": {"points": 1}}, "can have no 'cost'"),
        ({"use": "action", "after": "hit"}, "Did you mean 'reaction'?"),
        ({"use": "option", "after": "was_hit"}, "Did you mean 'reaction'?"),
        ({"after": "sequence_start", "do": [{"counterattack": True}]}, "has no target"),
        ({"after": "hit", "when": {"runner": "self"}}, "only after an 'escape'"),
        ({"use": "action", "when": {"attack": "Guns"}, "do": [{"points": 1}]}, "condition about an attack"),
        ({"do": [change("attack", 1)] * 11}, "the limit is 10"),
        ({"text": "a" * 1001}, "at most 1000"),
    ],
)
def test_a_schtick_that_makes_no_sense_is_refused_by_name(written, words):
    with pytest.raises(BadInput) as refusal:
        yard({"name": "Trick", **written})
    assert refusal.value.message.startswith("combatants[0].schticks[0]")
    assert words in refusal.value.message


def test_too_many_schticks_or_two_of_a_name_change_nothing():
    bout = yard({"name": "Kept"})
    bout.refuses("repeated_name", "edit", "mei", wounds=5, schticks=[{"name": "Twin"}, {"name": "twin"}])
    assert "the limit is 20" in bout.refuses("bad_value", "edit", "mei", schticks=[{"name": str(n)} for n in range(21)])


def test_each_line_of_the_log_gives_the_wounds_as_they_then_stood():
    bout = yard(trick({"who": "target", "wounds": 3}, after="hit"), theirs=[trick({"heal": 5}, after="was_hit")])
    told = bout.do("attack", "mei", targets=["lo", "thugs"], swerve=4)
    assert re.findall(r"now \d+|\d left", told) == ["now 4", "5 left", "now 7", "4 left", "now 2"]


def test_a_change_that_cannot_count_in_its_own_action_waits_for_the_next():
    reckless = trick(change("attack", 2), change("defense", -2), change("attack", -3, who="target"), use="option")
    assert sentence(SCHTICK.read(reckless)).count("for the next action") == 2
    bout = yard(reckless)
    hit(bout, schticks=["Trick"])
    bout.do("check", "lo", skill="Notice", difficulty=1, swerve=0)
    assert (bout.now("mei")["attack"], bout.now("mei")["defense"], bout.now("lo")["attack"]) == (13, 11, 10)
    assert "Attack 13 − Trick 3 + Swerve 2 [typed] = 12 ≥ 11" in hit_back(bout)
    assert (bout["mei"].effects, bout["lo"].effects) == ([], [])


def test_a_reaction_to_the_first_sequence_changes_that_initiative_and_not_the_next():
    bout = yard(trick(change("initiative", 5), use="reaction", after="sequence_start"))
    bout.do("use", "mei", schtick="Trick")
    assert bout["mei"].shot == 17
    assert "mei on shot 8" in bout.do("next_sequence", answers=["no"], dice=[1] * 4)


@pytest.mark.parametrize("swerve", range(-4, 5))
def test_the_odds_allow_for_what_turns_a_roll_by_itself(swerve):
    for mine, theirs in (
        ([trick(change("attack", 2, until="action"), after="miss")], []),
        ([], [trick(change("defense", 2, until="action"), after="was_hit")]),
    ):
        bout = yard(*mine, theirs=theirs)
        odds = bout.odds("attack", "mei", targets=["lo"], swerve=swerve)
        assert "Trick then gives a" in odds.lines[2]
        assert odds.chance == hit(bout, swerve).startswith("mei hits")


def test_a_free_attack_has_odds_and_after_a_hit_uses_the_same_weapon():
    lunge = trick({"counterattack": True}, change("attack", 2, until="action"), use="action")
    again = trick({"counterattack": True}, name="Again", after="hit", when={"weapon": "Sword"})
    bout = yard(
        lunge,
        again,
        mei={
            "attacks": {"Guns": 15, "Martial Arts": 12},
            "weapons": [{"name": "Sword", "damage": 11, "attack": "Martial Arts"}],
        },
    )
    assert bout.odds("use", "mei", schtick="Trick", targets=["lo"]).lines[1] == "Guns 15 + Trick 2 against Defense 13"
    assert "Guns 15 + Trick 2 + Swerve 0" in bout.do("use", "mei", schtick="Trick", targets=["lo"], swerve=0)
    assert hit(bout, weapon="Sword", dice=[3, 1]).count("(Sword) | Martial Arts 12") == 2
    assert "(Unarmed) | Martial Arts 12" in hit(bout, weapon="Unarmed")


def test_namesakes_that_do_different_things_both_count_and_of_two_alike_the_stronger():
    bout = yard(
        trick(change("attack", 2), use="action"), theirs=[trick(change("attack", -1, who="target"), use="action")]
    )
    bout.do("use", "mei", schtick="Trick")
    bout.do("use", "lo", schtick="Trick", targets=["mei"])
    for bonus in (1, 3):
        bout.do(
            "add",
            combatant=one(
                f"ally{bonus}", "ally", 1, schticks=[trick(change("damage", bonus, who="allies"), name="Lead")]
            ),
        )
    assert (bout.now("mei")["attack"], bout.now("mei")["damage"]) == (14, 12)


def test_an_action_can_be_held_to_one_target():
    bout = yard(trick({"who": "target", "shots": 1}, use="action", when={"several_targets": False}))
    assert "only with a single target" in bout.refuses(
        "schtick_conditions", "use", "mei", schtick="Trick", targets=["sol", "lo"]
    )
    assert {"type": "use", "actor": "mei", "schtick": "Trick", "targets": ["sol"]} in [
        a["command"] for a in bout.view("mei")["actions"]
    ]


def test_a_foes_secret_is_folded_into_the_foes_own_number():
    bout = yard(theirs=[trick(change("handling", 1))], mei={"vehicle": "police_car"})
    bout.do("edit", "lo", vehicle="pickup")
    assert "(Squeal 10 − Handling 7)" in bout.odds("chase", "mei", target="lo", by="mei").lines[2]


def test_a_soak_is_told_the_wounds_is_not_offered_in_vain_and_shields_its_owner_alone():
    bout = yard(
        trick(change("damage", -5, who="target", until="action"), use="reaction", after="was_hit"), mei={"toughness": 9}
    )
    assert "takes 0 wounds" in hit_back(bout, 0)
    bout.do("attack", "lo", targets=["mei", "sol"], swerve=8, answers=["yes"])
    assert bout.asked[0].text.startswith("mei is hit by lo, for 6 wounds.")
    assert (bout["mei"].wounds, bout["sol"].wounds) == (1, 9)
