"""Expeditions and sagas, and what `verify` makes of them."""

import re
import shutil

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish import camp, engine, master
from hotfoot.games.skirmish.rules import drops
from hotfoot.games.skirmish.tables import TIERS
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import HERO, LOG, Game, check, declaration


def played(game, tier, **how):
    """Every report of an outing by somebody who cannot die of it."""
    game.set(HERO, hp=900, hp_max=900)
    reports = [game.begin(tier=tier, **how)]
    while reports[-1].closing is None:
        reports.append(game.say("123"[len(reports) % 3]))
    return reports


@pytest.fixture(scope="module")
def _saga(_starter, tmp_path_factory):
    game = Game(shutil.copytree(_starter.root, tmp_path_factory.mktemp("saga") / "vault"))
    return game, played(game, "saga", sealed=True)


@pytest.fixture
def saga(_saga, tmp_path):
    return Game(shutil.copytree(_saga[0].root, tmp_path / "vault")), _saga[1]


def test_a_saga_has_chapters_one_announced_boss_turn_and_its_own_loot(saga):
    game, (_, *turns) = saga
    subjects, log, closing = game.subjects(), game.read(LOG), turns[-1].closing
    assert 31 < len(turns) <= 40
    assert all(13 <= roll.dc <= 19 for turn in turns for roll in turn.rolls if not roll.label.startswith("oppose-"))
    for number in (1, 2, 3):
        assert subjects[[s.partition(":")[0] for s in subjects].index(f"turn {number}0") + 1].startswith(
            f"saga chapter {number}: "
        )
        assert re.search(
            rf"## 章节 {number}\n\n.+\n\nHP \d+/900\. Statuses: .+\n\nWhat happened: .+\n\nWhat looms: ", log
        )
    (boss,) = (turn for turn in turns if len(turn.rolls) > 3)
    assert [turn.turn + 1 for turn in turns if turn.boss_turn] == [boss.turn]
    assert log.index("is the boss turn") < log.index(f"## Turn {boss.turn}\n")
    assert subjects[-1] == f"saga end: Ash survived ember-pass (turn {len(turns)})"
    assert ("turn=999 label=loot-drop" in log, bool(closing.loot), bool(closing.leads)) == (True, True, True)
    for slug in game.card(LOG).slugs("unlocked"):
        assert game.card(f"game/World/locations/{slug}.md").slugs("exits") == ["ember-pass"]
        assert slug in game.card("game/World/locations/ember-pass.md").slugs("exits")
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.unchecked, verdict.rolls_checked) == ([], [], verdict.rolls)


@pytest.mark.parametrize(
    ("pattern", "replacement", "code"),
    [
        (r"## 章节 2", "## Interlude", "missing_chapter"),
        (r"vs DC 13\]", "vs DC 12]", "dc_out_of_range"),
        (r"(?m)^unlocked: .*", "unlocked: []", "wrong_loot"),
        (r"(?m)^loot_gained: .*", "loot_gained: []", "wrong_loot"),
        (r"(?m)^xp_gained: ", "xp_gained: 1", "wrong_xp"),
        (r"(?m)^turns: \d+", "turns: 41", "too_many_turns"),
        (r"status: survived", "status: retreated", "wrong_xp"),
        (r"tier: saga", "tier: expedition", "record_altered"),
    ],
)
def test_verify_finds_a_saga_that_was_tampered_with(saga, pattern, replacement, code):
    saga[0].edit(LOG, pattern, replacement)
    assert code in saga[0].findings()


def test_an_expedition_chains_scenes_and_meets_its_lead_last(game):
    game.lead_to("fight/boar")
    first, *turns = played(game, "expedition")
    assert (first.tier, first.max_turns, first.lead.rumor) == ("expedition", 15, "a")
    assert (turns[-1].scene >= 3, turns[-1].goal, len(turns) <= 15) == (True, "Bring down the boar", True)
    assert len({turn.goal for turn in turns}) == turns[-1].scene
    assert all(12 <= roll.dc <= 16 for turn in turns for roll in turn.rolls if not roll.label.startswith("oppose-"))
    changing = [turn for turn in turns if turn.next_scene]
    assert [turn.changes[0][:12] for turn in changing] == ["The goal is "] * (turns[-1].scene - 1)
    assert "expedition start: Ash at ember-pass" in game.subjects()
    assert game.card("game/World/rumors/a.md").word("followed") in ("won", "lost")
    game.assert_sound()


@pytest.mark.parametrize(
    ("tier", "face", "lowest", "highest"),
    [
        ("expedition", 5, ["rumor"], ["rumor"]),
        ("expedition", 14, ["common"], ["uncommon"]),
        ("expedition", 18, ["uncommon", "common"], ["uncommon", "uncommon"]),
        ("expedition", 19, ["rare", "rumor"], ["rare", "uncommon"]),
        ("saga", 3, ["uncommon"], ["uncommon"]),
        ("saga", 12, ["uncommon", "rare"], ["uncommon", "rare"]),
        ("saga", 18, ["rare", "uncommon"], ["epic", "rare"]),
        ("saga", 19, ["legendary"], ["legendary"]),
    ],
)
def test_the_loot_tables(tier, face, lowest, highest):
    assert list(drops(TIERS[tier], lambda label, sides: face if label == "loot-drop" else 1)) == lowest
    assert list(drops(TIERS[tier], lambda label, sides: face if label == "loot-drop" else sides)) == highest


def test_an_opposed_check_is_won_only_by_beating_the_npcs_roll(game):
    game.begin(tier="expedition")
    opposed = declaration(check())
    opposed.opposed = "captain-brack"
    (roll,) = game.turn(opposed).rolls
    assert (roll.label, roll.opposing_die.label) == ("oppose-captain-brack-attack", "oppose-captain-brack-attack-npc")
    assert roll.success == (3 + roll.d20 > 4 + roll.opposing_die.face)
    game.assert_sound()


def test_a_skirmish_has_no_opposed_check(game):
    game.start()
    opposed = declaration(check())
    opposed.opposed = "captain-brack"
    with pytest.raises(Refusal, match="no opposed checks"):
        game.turn(opposed)


def test_rest_retreats_from_an_expedition_for_half_xp_and_no_loot(game):
    game.lead_to("fight/boar")
    game.begin(tier="expedition", sealed=True)
    successes = sum(roll.success for roll in game.say("I dodge").rolls)
    with pytest.raises(Refusal, match="hotfoot rest"):
        game.begin()
    xp = game.do(camp.rest).character.xp
    log = game.card(LOG)
    assert (log.text("status"), game.hero()["inventory"], [lead["rumor"] for lead in game.leads()]) == (
        "retreated",
        [],
        ["a"],
    )
    assert xp == (2 + 3 * successes + 5 * len(log.items("discoveries"))) // 2 >= 3
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.unchecked) == ([], [])


def test_there_is_no_retreat_from_a_saga_or_from_dice_that_have_been_seen(game, tmp_path):
    other = Game(shutil.copytree(game.root, tmp_path / "other"))
    game.begin(tier="saga")
    with pytest.raises(Refusal, match="A saga has no retreat"):
        game.do(camp.rest)
    other.begin(tier="expedition")
    other.declare(master.judge(other.do(engine.Skirmish).situation, "1").choice.declaration)
    with pytest.raises(Refusal, match="must be played first"):
        other.do(camp.rest)


def test_falling_below_a_third_risks_a_scar_that_nothing_removes(game):
    game.set(HERO, attributes="{body: 3, mind: 2, edge: 4, luck: 0}")
    while not game.hero()["scars"]:
        game.begin(tier="expedition")
        game.set(HERO, hp=19, status="[bleeding-severe]")
        game.say("I dodge carefully")
        game.do(camp.rest)
    hero, (scar,) = game.hero(), game.card(HERO).values["scars"]
    assert (set(scar), scar["acquired_on"]) == ({"cause", "effect", "acquired_on"}, "2026-03-14")
    now = {
        "body": hero["attributes"]["body"] - 3,
        "edge": hero["attributes"]["edge"] - 4,
        "hp_max": hero["hp_max"] - 60,
    }
    assert [f"{what} {less} perm" for what, less in now.items() if less] == [scar["effect"]]
    game.assert_sound()
    game.set(HERO, scars="[]")
    assert game.findings() == {"scar_removed"}
