"""Kills a process at random moments of skirmish turns, and checks the vault after each.

Run from the repository's root: python -m benchmarks.kills_skirmish [--kills N] [--seed N]
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from hotfoot.games.skirmish import camp, engine, expedition
from hotfoot.games.skirmish.characters import living
from hotfoot.games.skirmish.gm_protocol import Met
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import PASS, Game, check, declaration, narration

KILLS = 200
KILLS_A_VAULT = 10  # each check reads the whole history, so a new vault keeps them quick
IN_A_TURN = ("began", "declared")


def mark_of(skirmish: engine.Skirmish) -> str:
    """A word for this turn alone, which it leaves in a commit, the expedition, the location and an NPC's card."""
    return f"mark{len(skirmish.vault.paths('game/Expeditions'))}x{skirmish.standing.turns + 1}x"


def narrate(skirmish: engine.Skirmish) -> None:
    mark = mark_of(skirmish)
    skirmish.narrate(narration(text=mark, brief=mark, event=mark, met=[Met(name=mark)]))


def play_on(game: Game) -> None:
    """The process that is killed. It tells each step only once the engine has."""

    def tell(step: str, **facts: object) -> None:
        print(json.dumps({"step": step, "at": time.monotonic(), **facts}), flush=True)

    while True:
        if not game.do(expedition.current):
            game.do(camp.rest if game.do(living) else camp.new_character)
            game.start(sealed=random.random() < 0.3, needed=4)
        tell("began")
        with game.open() as vault:
            skirmish = engine.Skirmish(vault)
            mark, checks = mark_of(skirmish), [check(risk="heavy"), check(subject=str(random.random()))]
            rolls = skirmish.declare(declaration(*checks)).verdict.rolls
            tell("declared", mark=mark, dice=[f"`{roll.line}`\n<!-- roll sha={roll.sha}" for roll in rolls])
            narrate(skirmish)
        tell("played", mark=mark)


def kill_one(game: Game, chance: random.Random) -> list[dict]:
    """All that it had told. Its first turns show how long one takes, and the kill falls within about that."""
    command = [sys.executable, "-m", "benchmarks.kills_skirmish", "--play", str(game.root)]
    told: list[dict] = []
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True) as player:
        try:
            for _ in range(3 * chance.randint(1, 2) + 1):
                told.append(json.loads(player.stdout.readline()))
            lasted = statistics.mean(b["at"] - a["at"] for a, b in zip(told[::3], told[2::3], strict=False))
            time.sleep(chance.uniform(0, lasted * 1.3))
        finally:
            player.kill()
        return told + [json.loads(line) for line in player.stdout if line.endswith("\n")]


def check_whole(game: Game) -> set[str]:
    """Every turn is everywhere once, or nowhere. Gives the marks of those that are played."""
    subjects = game.subjects()
    logs = [game.card(path) for path in game.root.glob("game/Expeditions/*.md")]
    committed = Counter(subject.split()[-1] for subject in subjects if subject.startswith("turn "))
    assert set(committed.values()) <= {1}, "a turn is applied twice"
    assert committed == Counter(mark for log in logs for mark in re.findall(r"(?m)^mark\w+$", log.body))
    assert committed == Counter(event.split()[-1] for event in game.card(PASS).items("events"))
    assert committed == Counter(path.stem for path in game.root.glob("game/World/npcs/mark*"))
    deaths = sum(subject.startswith("death:") for subject in subjects)
    assert deaths == len(game.git("tag").split()) == len(list(game.root.glob("game/Graveyard/*.md")))
    under_way = [log for log in logs if log.text("status") == "in-progress"]
    assert len(logs) - len(under_way) == deaths + sum(subject.startswith("skirmish end:") for subject in subjects)
    for log in under_way:
        hero, harm = game.do(engine.Skirmish).situation.hero, sum(map(int, re.findall(r"−(\d+) HP", log.body)))
        assert hero.hp == hero.hp_max - harm, "the harm on the card is not the harm that was rolled"
    game.assert_sound()
    return set(committed)


def run(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Where the kills fell. Raises an `AssertionError` at the first fault."""
    game, chance, fell, acknowledged = Game.new(folder / "vault"), random.Random(seed), Counter(), set()
    while fell.total() - fell["between turns"] < kills:
        told = kill_one(game, chance)
        last, journalled = told[-1], (game.root / ".git/hotfoot/landing.json").exists()
        acknowledged |= {step["mark"] for step in told if step["step"] == "played"}
        assert not (found := verify_vault(game.root).findings), f"as the kill left it: {found}"
        under_way = game.do(expedition.current)  # opening it is all the recovery there is
        played = check_whole(game)
        assert acknowledged <= played, "an acknowledged turn is lost"
        if last["step"] not in IN_A_TURN:
            fell["between turns"] += 1
        elif last["step"] == "began":
            fell["before the dice were shown"] += 1
        elif last["mark"] in played:
            fell["after the commit, while files were written" if journalled else "after the files were written"] += 1
        else:
            fell["after the dice, before the commit"] += 1
            game.do(lambda vault: narrate(engine.Skirmish(vault)))
            assert all(dice in game.read(under_way.card.path) for dice in last["dice"]), "it resumed with other dice"
            acknowledged.add(last["mark"])
    assert acknowledged <= check_whole(game)
    game.git("fsck", "--strict")
    return fell


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS, help="how many must fall inside a turn")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--play", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.play:
        play_on(Game(options.play))
    fell, kinds = Counter(), Counter()
    for done in range(0, options.kills, KILLS_A_VAULT):
        with tempfile.TemporaryDirectory() as folder:
            fell += run(Path(folder), min(KILLS_A_VAULT, options.kills - done), options.seed + done)
            kinds.update(subject.split()[0] for subject in Game(Path(folder, "vault")).subjects())
        print(f"{fell.total()} kills so far", file=sys.stderr)
    print(f"{fell.total()} kills in {kinds['turn']} turns, with {kinds['death:']} deaths:")
    for where, count in fell.most_common():
        print(f"{count:6} {where}")
    print("No acknowledged turn was lost, none was applied twice, and none was half applied.")


if __name__ == "__main__":
    main()
