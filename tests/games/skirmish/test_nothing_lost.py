"""Kills, Ctrl-C, a full disk, and other processes."""

import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import kills_skirmish
from hotfoot.core.refusal import Refusal, StorageTrouble
from hotfoot.games.skirmish import engine, expedition
from hotfoot.games.skirmish.vault import repository
from tests.games.skirmish.scripted import HERO, LOG, Game, foreseen

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
#: The calls that change what is on disk. A draft is whole before each rename.
WRITES = {"replace", "unlink", "create_commit", "create_reference_direct", "create_tag"}


def _kill():
    os.kill(os.getpid(), signal.SIGKILL)


def _ctrl_c():
    raise KeyboardInterrupt


def stopped_at(step, stop, act):
    """Whether `act`, in a process of its own, came to that write."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    steps, code = itertools.count(), 1

    def watch(_frame, event, called):
        is_write = event == "c_call" and called.__name__ in WRITES and not isinstance(called.__self__, str)
        if is_write and next(steps) == step:
            stop()

    try:
        sys.setprofile(watch)
        act()
        code = 0
    finally:
        os._exit(code)


@pytest.fixture
def doomed(game):
    """A fatal turn is declared. It makes two commits, moves a card and adds a tag."""
    game.start()
    game.set(HERO, hp=1)
    with game.open() as vault:
        skirmish = engine.Skirmish(vault)
        return game, skirmish.declare(foreseen(skirmish, "-")).verdict.rolls[0]


def assert_died_once(game, roll):
    assert not game.findings()
    if game.do(expedition.current):
        assert "## Turn" not in game.read(LOG)
        game.turn()
    assert game.read(LOG).count(f"`{roll.line}`\n<!-- roll sha={roll.sha}") == 1
    assert game.subjects()[-3:] == [
        "skirmish start: Ash at ember-pass",
        "turn 1: the wolf waits",
        "death: Ash fell in ember-pass (turn 1)",
    ]
    assert game.git("tag") == "death/ash"
    game.assert_sound()


@forks
@pytest.mark.parametrize("stop", [_kill, _ctrl_c])
def test_a_turn_that_is_stopped_at_each_write_resumes_with_the_same_dice(doomed, tmp_path, stop):
    for step in range(50):
        game = Game(shutil.copytree(doomed[0].root, tmp_path / str(step)))
        was_stopped = stopped_at(step, stop, game.turn)
        assert_died_once(game, doomed[1])
        if not was_stopped:
            break
    assert 10 < step < 49


def test_a_kill_between_the_reflog_and_the_branch_is_no_rewrite(game):
    """Git logs a move before it makes it."""
    game.start()
    before = game.git("rev-parse", "HEAD")
    game.turn(told={"brief": "logged, and never landed"})
    game.write(".git/refs/heads/main", f"{before}\n")
    game.git("read-tree", "--reset", "-u", "HEAD")
    game.assert_sound()
    game.turn()
    game.assert_sound()


def test_kills_at_random_moments(tmp_path):
    assert kills_skirmish.run(tmp_path, kills=3, seed=1).total() >= 3


@pytest.mark.parametrize("writes_left", [0, 2])
def test_a_full_disk_loses_nothing(doomed, monkeypatch, writes_left):
    writes, replace = itertools.count(), os.replace

    def filling(*paths):
        if next(writes) >= writes_left:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(*paths)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", filling)
        with pytest.raises(StorageTrouble, match="No space left") as refused:
            doomed[0].turn()
    assert ("is committed" in refused.value.message) == bool(writes_left)
    assert_died_once(*doomed)


def test_processes_on_one_vault_take_turns(game):
    game.start(needed=8)
    script = "import sys, pathlib, tests.games.skirmish.scripted as s; g = s.Game(pathlib.Path(sys.argv[1]))\n"
    script += "print(flush=True); input(); print(g.turn().turn, g.turn().turn)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": Path(__file__).parents[3]}
    players = [subprocess.Popen([sys.executable, "-c", script, game.root], **pipes) for _ in range(2)]
    for player in players:
        player.stdout.readline()
    for player in players:
        print(file=player.stdin, flush=True)
    turns = [turn for player in players for turn in player.communicate(timeout=60)[0].split()]
    assert sorted(turns) == ["1", "2", "3", "4"]
    game.assert_sound()


def test_a_vault_that_stays_busy_is_refused(game, monkeypatch):
    monkeypatch.setattr(repository, "LOCK_WAIT_SECONDS", 0)
    with game.open(), pytest.raises(StorageTrouble, match="Another Hotfoot"):
        game.start()


@pytest.mark.parametrize("name", ["index.lock", "refs/heads/main.lock", "MERGE_HEAD"])
def test_no_turn_is_played_while_git_is_at_work(game, name):
    game.start()
    before = game.snapshot()
    game.write(f".git/{name}", game.git("rev-parse", "HEAD"))
    with pytest.raises(Refusal, match=r"Git is at work|merge or rebase"):
        game.turn()
    assert game.snapshot() == before
    assert (game.root / ".git" / name).exists()


@pytest.mark.parametrize("name", ["turn.json", "landing.json"])
@pytest.mark.parametrize("content", ["{", '{"format": 1, "tip": 3}'])
def test_a_damaged_journal_is_named(game, name, content):
    game.start()
    game.write(f".git/hotfoot/{name}", content)
    with pytest.raises(StorageTrouble, match=f"{name} is damaged"):
        game.turn()
