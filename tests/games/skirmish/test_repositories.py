"""Repositories in states where a commit would do harm, or that libgit2 cannot read."""

import os
import re
import shutil
import subprocess
import sys

import pygit2
import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.files import atomic
from hotfoot.games.skirmish import camp, engine
from hotfoot.games.skirmish.home import vault_folder
from hotfoot.games.skirmish.vault.repository import Repository
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import HERO, LOG, PASS, Game


def refused_turn(game, code):
    """Gives the message, once it is clear that no die was rolled and no file was changed."""
    files = {path: path.read_bytes() for path in game.root.glob("game/**/*.md")}
    head = game.git("rev-parse", "HEAD")
    with pytest.raises(Refusal) as refused:
        game.turn()
    assert refused.value.code == code
    assert not (game.root / ".git/hotfoot/turn.json").exists()
    assert (game.git("rev-parse", "HEAD"), {path: path.read_bytes() for path in files}) == (head, files)
    return refused.value.message


def follow(game, message):
    """Runs each git command that the message gives."""
    commands = re.findall(r"`git ([^`]+)`", message)
    assert commands, message
    for command in commands:
        game.git(*command.split())


def pop_a_conflict(game, path, old):
    game.edit(path, old, r"\g<0>1")
    game.git("stash")
    game.edit(path, old, r"\g<0>2")
    game.commit()
    with pytest.raises(AssertionError):
        game.git("stash", "pop")


@pytest.mark.parametrize("then", [(), ("add", "."), ("reset",)], ids=["unresolved", "added", "reset"])
@pytest.mark.parametrize(("path", "old"), [(PASS, "# Ember Pass"), ("README.md", "# ")])
def test_conflict_markers_are_never_committed(game, path, old, then):
    game.start()
    pop_a_conflict(game, path, old)
    if then:
        game.git(*then)
    assert path in refused_turn(game, "git_conflict")
    assert [finding.path for finding in verify_vault(game.root).findings] == [path]
    game.edit(path, r"(?s)<{7}.*>{7}[^\n]*", "# Settled")
    game.git("add", path)
    game.turn()
    game.assert_sound()


def test_a_conflict_in_front_matter_is_called_one(game):
    game.start()
    pop_a_conflict(game, HERO, "gold: ")
    assert re.match(rf"{HERO}, line \d+: git left a conflict", refused_turn(game, "broken_card"))


def test_nothing_is_played_on_a_detached_head(game):
    game.git("switch", "--detach")
    for attempt in (game.start, lambda: game.do(camp.rest)):
        with pytest.raises(Refusal, match="git switch main"):
            attempt()
    game.git("switch", "main")
    game.start()
    game.git("switch", "--detach")
    assert "git switch -c" in refused_turn(game, "detached_head")
    game.git("switch", "-c", "other")
    game.turn()
    game.assert_sound()


@pytest.mark.parametrize("is_inside", [False, True])
def test_cards_without_a_repository_of_their_own_are_told_how_to_get_one(game, monkeypatch, is_inside):
    shutil.rmtree(game.root / ".git")
    if is_inside:
        Game(game.root.parent).git("init")
    monkeypatch.chdir(game.root)
    assert vault_folder(None) == game.root
    for attempt in (game.start, lambda: verify_vault(game.root), lambda: Game.new(game.root)):
        with pytest.raises(Refusal, match="inside the git repository" if is_inside else "no .git folder") as refused:
            attempt()
    follow(game, refused.value.message)
    game.start()
    assert game.turn().turn == 1


def test_a_folder_inside_a_vault_points_to_the_vault(game):
    with pytest.raises(Refusal, match=re.escape(f"inside the vault at {game.root}")):
        Game(game.root / "game").start()


def add_filter(game, pattern, required="true"):
    game.git("config", "filter.crypt.clean", "tr a-z A-Z")
    game.git("config", "filter.crypt.smudge", "cat")
    game.git("config", "filter.crypt.required", required)
    game.write(".gitattributes", f"{pattern} filter=crypt\n")


@pytest.mark.parametrize("required", ["true", "false"])
@pytest.mark.parametrize("pattern", ["game/**", "ash.md", "game/Loot/*.md", "README.md"])
def test_no_card_is_committed_without_its_filter(game, pattern, required):
    game.start()
    add_filter(game, pattern, required)
    message = refused_turn(game, "git_filter")
    game.write(".gitattributes", "\n".join([game.read(".gitattributes"), *re.findall("`(.*?)`", message), ""]))
    assert game.turn().turn == 1


def test_a_filter_on_a_card_that_does_not_exist_yet_is_heeded(game):
    add_filter(game, "*-ember-pass.md")
    with pytest.raises(Refusal, match=LOG):
        game.start()


def test_a_filtered_note_is_not_even_stored(game):
    game.start()
    add_filter(game, "plans.md")
    game.write("game/plans.md", "The innkeeper did it.\n")
    assert "game/plans.md" in refused_turn(game, "git_filter")
    assert pygit2.hash(b"The innkeeper did it.\n") not in pygit2.Repository(game.root)


def test_a_filtered_picture_is_left_for_git_to_add(game):
    add_filter(game, "*.png")
    game.commit()
    game.write("game/map[1].png", "secret")
    game.write("game/ideas.md", "A tower.\n")
    game.start()
    assert game.git("status", "--porcelain") == "?? game/map[1].png"
    game.commit()
    game.turn()
    assert game.git("show", "HEAD:game/map[1].png") == "SECRET"


def test_a_history_that_a_filter_encrypted_is_not_judged(game):
    game.start()
    game.turn("-")
    game.turn("-")
    shutil.rmtree(game.root / ".git")
    game.git("init", "-b", "main")
    add_filter(game, "game/**")
    game.git("config", "filter.crypt.clean", "gzip -n")
    game.commit()
    for _ in ("encrypted", "then plain"):
        verdict = verify_vault(game.root)
        assert (verdict.findings, verdict.rolls_checked) == ([], 0)
        assert "encrypted" in verdict.unchecked[0]
        game.write(".gitattributes", "")
        game.git("add", "--renormalize", ".")
        game.commit()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
@pytest.mark.parametrize("is_committed", [False, True])
def test_a_file_name_that_is_not_unicode_is_named(game, is_committed):
    game.start()
    game.write(name := "game/Graveyard/ren\udce9-died-2020-01-01.md", "---\nname: Ren\n---\n")
    if is_committed:
        game.commit()
    with pytest.raises(Refusal, match=r"ren.*not valid UTF-8"):
        game.turn("+++")
    (game.root / name).rename(game.root / "game/Graveyard/rene-died-2020-01-01.md")
    assert game.turn("+++").status == "survived"
    game.assert_sound()


def test_a_filter_that_git_would_not_run_is_no_obstacle(game):
    game.write(".gitattributes", "*.md filter=absent\n")
    game.start()
    assert game.turn().turn == 1


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("update-index --split-index", "git_failed", "split index"),
        ("sparse-checkout set --sparse-index game/Characters game/Expeditions game/World", "git_failed", "sparse"),
        ("sparse-checkout set game/Characters game/Expeditions game/World/locations", "sparse_checkout", "npcs"),
        ("bisect start", "git_busy", "bisect"),
    ],
)
def test_the_remedy_for_a_state_of_git_works(game, command, code, cause):
    game.start()
    game.git("status")  # a sparse checkout keeps a file until git has seen that it is unchanged
    game.git(*command.split())
    message = refused_turn(game, code)
    assert cause in message
    follow(game, message)
    game.turn()
    game.assert_sound()


@pytest.mark.parametrize("content", ["junk", "junk" * 100])
def test_a_damaged_index_is_named(game, content):
    game.start()
    game.write(".git/index", content)
    message = refused_turn(game, "git_failed")
    assert "Remove .git/index" in message
    (game.root / ".git/index").unlink()
    follow(game, message)
    assert game.turn().turn == 1


def test_a_sha_256_repository_is_told_how_to_make_a_copy(game):
    shutil.rmtree(game.root / ".git")
    game.git("init", "--object-format=sha256", "-b", "main")
    game.commit()
    with pytest.raises(Refusal, match="uses SHA-256") as refused:
        game.start()
    for command in re.findall("`(.*?)`", refused.value.message):
        subprocess.run(command.replace("BRANCH", "main"), shell=True, cwd=game.root, check=True, capture_output=True)
    assert Game(game.root.parent / "copy").start().turn == 0


@pytest.mark.parametrize(("extension", "remedy"), [("refStorage", "git refs migrate"), ("novelty", "git clone")])
def test_an_extension_that_libgit2_lacks_has_a_remedy(game, extension, remedy):
    game.git("config", "core.repositoryFormatVersion", "1")
    game.write(".git/config", game.read(".git/config") + f"[extensions]\n{extension} = reftable\n")
    for attempt in (game.start, lambda: verify_vault(game.root)):
        with pytest.raises(Refusal, match=remedy):
            attempt()


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a folder away")
def test_another_users_folder_has_a_remedy(game):
    os.chown(game.root, 54321, -1)
    with pytest.raises(Refusal, match=r"another user.*safe\.directory"):
        game.start()


def test_a_partial_clone_is_not_judged_on_what_it_lacks(game):
    game.start()
    game.finish()
    game.git("config", "uploadpack.allowFilter", "true")
    game.git("clone", "--filter=blob:none", game.root.as_uri(), "../partial")
    with pytest.raises(Refusal, match="partial clone"):
        verify_vault(game.root.parent / "partial")


def test_a_tag_in_the_way_of_a_death_stops_no_other_command(game):
    game.start()
    game.git("tag", "death")
    with pytest.raises(Refusal, match="The tag death") as refused:
        game.die()
    assert game.do(engine.Skirmish).standing.turns == 0
    follow(game, refused.value.message)
    assert game.turn().status == "dead"
    game.assert_sound()


def test_a_death_that_was_committed_before_a_tag_got_in_its_way_is_finished(game, monkeypatch):
    game.start()
    game.git("tag", "death")
    with monkeypatch.context() as patch:
        patch.setattr(Repository, "_must_have_room_for", lambda *_: None)
        with pytest.raises(Refusal, match="is committed"):
            game.die()
    with pytest.raises(Refusal, match="The tag death") as refused:
        game.do(camp.new_character)
    follow(game, refused.value.message)
    game.do(camp.new_character)
    game.assert_sound()


def test_a_repository_among_the_cards_is_named_before_any_roll(game):
    game.start()
    game.git("init", "game/maps")
    game.write("game/maps/north.md", "Hills.\n")
    assert re.search("game/maps.*move it out", refused_turn(game, "git_failed"))


@pytest.mark.skipif(os.name == "nt", reason="Windows syncs no folder")
def test_a_commit_and_its_tag_are_fully_synced_before_they_are_acknowledged(game, monkeypatch):
    game.start()
    git, synced = pygit2.Repository(game.root), []

    def record(descriptor):
        if os.path.samestat(os.fstat(descriptor), os.stat(git.path)):
            synced.append((str(git.head.target), "refs/tags/death/ash" in git.references))

    monkeypatch.setattr(atomic, "sync_descriptor", record)
    game.die()
    assert synced == [(game.git("rev-parse", "HEAD"), True)]
