"""Expedition files as another tool writes them: runs of turns under one heading, and rolls in the ending."""

import pytest

from hotfoot.games.skirmish import camp
from hotfoot.games.skirmish.expedition import Expedition
from hotfoot.games.skirmish.headings import turns_headed
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import HERO, LOG

WON = "`[Body 3 + d20=12 = 15 vs DC 12] 成功`\n\n"


def begin(game, tier="skirmish"):
    game.edit(HERO, r"(?s)<!--.*", "")  # as if that tool had rolled the character too
    keys = f"tier: {tier}\ncharacter: ash\nlocation: ember-pass\nturns: 0\nstatus: in-progress\nxp_gained: 0"
    game.write(LOG, f"---\n{keys}\n---\n\n")
    game.commit(f"{tier} start: Ash at ember-pass")


def add(game, text, message):
    game.write(LOG, game.read(LOG) + text)
    game.commit(message)


@pytest.mark.parametrize(
    ("heading", "first", "last"),
    [
        ("## 回合 11-16", 11, 16),
        ("## 回合11～16：下山", 11, 16),
        ("## 回合 11 – 16（下山）", 11, 16),
        ("### Turns 2 to 4", 2, 4),
        ("**T2-T4**", 2, 4),
        ("## Turn 2 - Turn 4", 2, 4),
        ("## 第 2-4 回合", 2, 4),
        ("## 第十一至十六回合", 11, 16),
        ("## Turn 1 - 3 wolves", 1, 1),
        ("## 回合 2 — 30 只狼", 2, 2),
        ("## Turn 3 - 2", 3, 3),
        ("## 回合 3/5", 3, 3),
    ],
)
def test_a_heading_may_cover_a_run_of_turns(heading, first, last):
    assert turns_headed(heading) == range(first, last + 1)


def test_a_run_of_turns_with_a_commit_each_is_no_fault(game):
    begin(game)
    add(game, f"## 回合 1-4\n\n{WON * 2}", "turn 1: in")
    add(game, WON * 2, "turn 2: on")
    game.commit("turn 3: nothing is rolled")
    add(game, WON, "turn 4: out")
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.turns) == ([], 4)
    assert any("covers several turns" in doubt for doubt in verdict.unchecked)
    assert game.turn().turn == 5


@pytest.mark.parametrize(
    ("heading", "commits", "codes"),
    [
        ("1-2", [7, 0], {"too_many_rolls"}),
        ("1-2", [1, 1, 1], {"split_turn"}),
        ("1-3", [1], {"shared_commit"}),
        ("1-3", [1, 1], {"shared_commit"}),
        ("1-6", [1] * 6, {"too_many_turns"}),
    ],
)
def test_a_run_of_turns_is_held_to_the_rules_of_so_many_turns(game, heading, commits, codes):
    begin(game)
    for turn, rolls in enumerate(commits, 1):
        add(game, f"## 回合 {heading}\n\n" * (turn == 1) + WON * rolls + "下雪了。\n\n", f"turn {turn}: on")
    assert game.findings() == codes


def test_a_retreat_counts_every_turn_of_a_run(game):
    begin(game, "expedition")
    add(game, f"## 回合 1-6\n\n{WON}", "turn 1: on")
    assert game.do(camp.rest).character.xp == (6 * 2 + 3) // 2


@pytest.mark.parametrize("ending", [WON, f"**回合 1**\n\n{WON * 4}", f"### 回合 1\n\n{WON.replace('DC 12', 'DC 15')}"])
@pytest.mark.parametrize(("xp", "codes"), [(2 + 3, set()), (2 + 3 + 3, {"wrong_xp"})])
def test_rolls_in_the_ending_earn_nothing_and_belong_to_no_turn(game, ending, xp, codes):
    begin(game)
    add(game, f"## 回合 1\n\n{WON}", "turn 1: in")
    game.set(LOG, turns=1, status="survived", xp_gained=xp)
    add(game, f"## 结算\n\n{ending}", "skirmish end: Ash survived ember-pass (turn 1)")
    assert game.findings() == codes
    assert Expedition(game.card(LOG)).successes == ["body"]


def test_a_roll_in_the_ending_is_still_added_up_and_never_counted_as_checked(game):
    game.start()
    game.turn("+++")
    add(game, f"\n{WON.replace('= 15', '= 16')}", "a scar")
    verdict = verify_vault(game.root)
    assert ([finding.code for finding in verdict.findings], verdict.rolls_checked) == (["wrong_total"], 3)
    assert verdict.unchecked[0].startswith("1 roll in")


def test_an_early_ending_hides_no_turn(game):
    begin(game)
    add(game, f"## 结算\n\n## 回合 1\n\n{WON * 4}", "turn 1: in")
    assert game.findings() == {"too_many_rolls"}
