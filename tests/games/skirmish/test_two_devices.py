"""Play that travels between two copies of a vault, honestly and otherwise."""

import pygit2
import pytest

from hotfoot.games.skirmish import camp
from hotfoot.games.skirmish.vault.repository import Repository
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import LOG, Game


@pytest.fixture
def other(game):
    """A second device, with an edit that the first has not pulled."""
    game.git("clone", game.root.as_uri(), "../other")
    other = Game(game.root.parent / "other")
    add_note(other, "tower")
    return other


def add_note(game, name):
    game.write(f"game/{name}.md", "An idea.\n")
    game.commit(f"a note on the {name}")


def pull(game, source, how="--rebase"):
    game.git("pull", how, "--tags", source.root.as_uri(), "main")


def live_and_die(game):
    game.start()
    game.turn("+-")
    game.turn("++")
    game.start("sallow-marsh", sealed=True)
    game.finish()
    game.start("greywater-ford")
    game.die()
    game.do(camp.new_character, "Birch")


def test_rebased_play_cannot_be_checked_on_either_device(game, other):
    live_and_die(game)
    for note in ("well", "gate"):
        pull(game, other)
        add_note(other, note)
    pull(game, other)
    pull(other, game)
    game.git("clone", "--no-tags", game.root.as_uri(), "../third")
    for root in (game.root, other.root, game.root.parent / "third"):
        verdict = verify_vault(root)
        assert (verdict.findings, verdict.rolls_checked) == ([], 0)
        assert any(doubt.startswith(f"{verdict.rolls} rolls") and "rebased" in doubt for doubt in verdict.unchecked)


def test_a_rebase_within_a_second_of_a_turn_is_known_by_the_older_commits(game, other, monkeypatch):
    for second, act in ((0, game.start), (60, game.turn), (60, game.turn)):
        signature = pygit2.Signature("Test", "test@localhost", 2_000_000_000 + second, 0)
        monkeypatch.setattr(Repository, "_signature", lambda _, signature=signature: signature)
        act()
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2000000060 +0000")
    pull(game, other)
    pull(other, game)
    verdict = verify_vault(other.root)
    assert (verdict.findings, verdict.rolls_checked) == ([], 0)


def test_merged_play_is_checked_in_full_on_both_devices(game, other):
    live_and_die(game)
    pull(other, game, "--no-rebase")
    pull(game, other, "--no-rebase")
    for device in (game, other):
        verdict = verify_vault(device.root)
        assert (verdict.findings, verdict.unchecked, verdict.rolls_checked) == ([], [], verdict.rolls)


def test_play_after_a_rebase_is_checked(game, other):
    game.start()
    game.turn("-")
    pull(game, other)
    game.turn("+++")
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.rolls, verdict.rolls_checked) == ([], 4, 3)


def test_a_character_who_was_rolled_before_a_rebase_is_not_accused(game):
    game.start()
    game.die()
    game.git("clone", game.root.as_uri(), "../other")
    add_note(other := Game(game.root.parent / "other"), "tower")
    game.do(camp.new_character, "Birch")
    pull(game, other)
    verdict = verify_vault(game.root)
    assert verdict.findings == []
    assert verdict.unchecked[0].startswith("4 attribute rolls")


def test_an_amend_that_keeps_the_message_is_no_rebase(game, other):
    game.start()
    pull(game, other)
    game.git("-c", "user.name=Another", "commit", "--amend", "--no-edit")
    game.turn()
    assert game.findings() == {"history_rewritten"}


def test_a_turn_that_is_undone_and_played_again_after_a_rebase_is_found(game, other):
    game.start()
    game.turn("-")
    game.git("reset", "--hard", "HEAD~")
    (game.root / ".git/hotfoot/turn.json").unlink()
    pull(game, other)
    game.turn("+")
    assert game.findings() == {"history_rewritten"}


def test_a_die_that_is_changed_under_cover_of_a_rebase_is_found(game, other):
    game.start()
    game.turn("=")
    pull(game, other)
    game.edit(LOG, "d20=10 = 13", "d20=20 = 23")
    game.git("commit", "-a", "--amend", "--no-edit")
    assert game.findings() == {"wrong_die", "history_rewritten"}


def test_a_made_up_sha_is_found_where_nothing_was_rebased(game):
    game.start()
    sha = game.turn().rolls[0].sha
    game.write(LOG, game.read(LOG).replace(sha, "1" * 40))
    game.git("commit", "-a", "--amend", "--no-edit")
    game.git("reflog", "expire", "--expire=now", "--all")
    assert "history_rewritten" in game.findings()


def test_attributes_taken_from_an_older_commit_are_found(game):
    game.start()
    game.die()
    sha, card = game.git("rev-parse", "HEAD"), "game/Characters/birch.md"
    game.do(camp.new_character, "Birch")
    game.write(card, game.read(card).replace(sha, game.git("rev-parse", f"{sha}~")))
    game.git("commit", "-a", "--amend", "--no-edit")
    assert "wrong_commit" in game.findings()


def test_a_detached_head_says_that_its_reflog_is_not_checked(game):
    game.git("switch", "--detach")
    assert "detached HEAD" in verify_vault(game.root).unchecked[0]
