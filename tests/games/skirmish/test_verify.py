"""Each kind of tampering, on a vault that was played honestly."""

import re
import shutil

import pytest

from hotfoot.core.refusal import NotFound
from hotfoot.games.skirmish import camp
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import HERO, LOG, PASS, Game

GRAVE = "game/Graveyard/ash-died-2026-03-14.md"
FATAL = "game/Expeditions/2026-03-14-ash-sallow-marsh.md"
SEALED = "game/Expeditions/2026-03-14-birch-greywater-ford.md"
BIRCH = "game/Characters/birch.md"
ROLL = r"`\[Body .*\n<!-- roll .*\n"


@pytest.fixture(scope="module")
def _played(_starter, tmp_path_factory):
    game = Game(shutil.copytree(_starter.root, tmp_path_factory.mktemp("played") / "vault"))
    game.start()
    game.turn("=-", {"item": "Bent Key"})
    game.turn("++")
    game.start("sallow-marsh")
    game.die()
    game.do(camp.new_character, "Birch")
    game.set(BIRCH, hp=60)
    game.start("greywater-ford", sealed=True)
    game.finish()
    return game


@pytest.fixture
def played(_played, tmp_path):
    return Game(shutil.copytree(_played.root, tmp_path / "played"))


def test_honest_play_is_checked_in_full_and_left_untouched(played):
    before, verdict = played.snapshot(), verify_vault(played.root)
    assert (verdict.ok, verdict.findings, verdict.unchecked, verdict.expeditions) == (True, [], [], 3)
    assert verdict.rolls_checked == verdict.rolls == verdict.turns + 2
    assert played.snapshot() == before


@pytest.mark.parametrize(
    ("path", "old", "new", "code"),
    [
        (LOG, "d20=10 = 13", "d20=20 = 23", "wrong_die"),
        (LOG, "d20=10 = 13", "d20=10 = 14", "wrong_total"),
        (LOG, "成功", "失败", "wrong_verdict"),
        (LOG, "DC 13", "DC 10", "roll_altered"),
        (LOG, "DC 13", "DC 5", "dc_out_of_range"),
        (LOG, ROLL, "", "roll_removed"),
        (LOG, ROLL, r"\g<0>\g<0>", "roll_repeated"),
        (LOG, ROLL, r"\g<0>\g<0>\g<0>", "too_many_rolls"),
        (LOG, "<!-- roll .*\n", "", "roll_removed"),
        (LOG, r"face=\d+", "face=0", "wrong_die"),
        (LOG, "## 结算", "[Luck 1 + d20=20 = 21 vs DC 10] 成功\n\n## 结算", "split_turn"),
        (LOG, "turns: 2", "turns: 4", "wrong_turns"),
        (LOG, "turns: 2", "turns: 6", "too_many_turns"),
        (LOG, "xp_gained: ", "xp_gained: 1", "wrong_xp"),
        (LOG, "tier: skirmish", "tier: saga", "record_altered"),
        (LOG, "Loot: d20=", "Loot: d20=0 ", "wrong_loot"),
        ("game/Loot/bent-key.md", "rarity: common", "rarity: uncommon", "wrong_loot"),
        (BIRCH, "\nxp: ", "\nxp: 1", "wrong_xp"),
        (BIRCH, "level: 1", "level: 2", "wrong_xp"),
        (PASS, "tallow-inn", "nowhere", "dangling_link"),
        (PASS, "danger: 2", "danger: [", "broken_card"),
        (FATAL, "status: dead", "status: survived", "dead_returned"),
        (FATAL, "xp_gained: 0", "xp_gained: 2", "wrong_xp"),
        (GRAVE, "dead]", "alive]", "dead_returned"),
        (SEALED, "seal_secret: .*", "seal_secret: other", "wrong_secret"),
        (SEALED, "seal_secret: .*\n", "", "secret_withheld"),
        (SEALED, "seal: .*\n", "", "seal_changed"),
    ],
)
def test_an_edited_record_is_found(played, path, old, new, code):
    played.edit(path, old, new)
    played.commit()
    assert code in played.findings()


def test_a_finding_names_its_line(played):
    played.edit(LOG, "d20=10 = 13", "d20=10 = 14")
    for finding in verify_vault(played.root).findings:
        assert "d20=10 = 14" in played.read(finding.path).splitlines()[finding.line - 1]
    assert played.findings() == {"wrong_total", "roll_altered"}


@pytest.mark.parametrize(("path", "code"), [(FATAL, "expedition_removed"), (GRAVE, "grave_missing")])
def test_a_removed_record_is_found(played, path, code):
    (played.root / path).unlink()
    assert code in played.findings()


@pytest.mark.parametrize("name", ["ash", "rowan"])
def test_the_dead_are_known_under_any_name(played, name):
    played.write(f"game/Characters/{name}.md", played.git("show", f"death/ash~2:{HERO}"))
    assert "dead_returned" in played.findings()


def test_an_undone_death_is_found(played):
    played.git("reset", "--hard", "death/ash~2")
    played.git("reflog", "expire", "--expire=now", "--all")
    assert played.findings() == {"history_rewritten", "dead_returned"}


def test_a_commit_amended_for_better_dice_is_found(game):
    game.start()
    game.git("commit", "--amend", "-m", "skirmish start: Ash at ember-pass, again")
    game.turn()
    assert game.findings() == {"history_rewritten"}


def test_squashed_turns_are_found_without_the_reflog(game):
    game.start()
    game.turn()
    game.turn()
    game.git("reset", "--soft", "HEAD~2")
    game.commit("turn 1: and 2")
    game.git("reflog", "expire", "--expire=now", "--all")
    assert game.findings() == {"shared_commit", "history_rewritten"}


def test_dice_from_an_older_commit_are_found(game):
    game.start()
    sha = game.turn().rolls[0].sha
    game.write(LOG, game.read(LOG).replace(sha, game.git("rev-parse", f"{sha}~")))
    game.git("commit", "-a", "--amend", "--no-edit")
    assert "wrong_commit" in game.findings()


def test_a_commit_between_turns_is_a_doubt(game):
    game.start()
    game.load_the_loot_die(20)
    game.turn("+++")
    verdict = verify_vault(game.root)
    assert verdict.ok
    assert "may have been picked" in verdict.unchecked[0]


def test_rewording_and_renaming_are_no_fault(played):
    played.write(LOG, re.sub("## Turn", "## Round", played.read(LOG)).replace("Snow falls.", "It snowed."))
    played.git("mv", LOG, "game/Expeditions/the-first.md")
    played.commit()
    played.assert_sound()


def test_a_shallow_clone_is_a_doubt(played):
    played.git("clone", "--depth=2", played.root.as_uri(), "../shallow")
    verdict = verify_vault(played.root.parent / "shallow")
    assert verdict.findings == []
    assert any("shallow clone" in doubt for doubt in verdict.unchecked)


def test_a_folder_that_is_no_vault_is_refused(tmp_path):
    with pytest.raises(NotFound, match="no vault"):
        verify_vault(tmp_path)
