"""How often a new character dies in one skirmish, and what the survivors earn. The built-in game master and the real
rules and dice, without a vault.

Run from the repository's root: python -m benchmarks.deaths [SKIRMISHES]
"""

import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace

from hotfoot.games.skirmish import master
from hotfoot.games.skirmish.dice import CLOSING_TURN, Dice, die, digest
from hotfoot.games.skirmish.gm_protocol import Hero, Place, Situation, Standing
from hotfoot.games.skirmish.rules import chance, loot_for, resolve, xp_for
from hotfoot.games.skirmish.tables import ATTRIBUTES, BASE_HP, HARM

Player = Callable[[Situation], int]  # gives the index of an option
USUAL_XP = range(15, 36)


def sensible(situation: Situation) -> int:
    """Goes for the most progress, but for the least harm once below half HP."""
    hero, harm = situation.hero, HARM[situation.place.danger]

    def worth(choice: master.Choice) -> float:
        odds = [(float(chance(hero, check)), check) for check in choice.checks]
        if hero.hp * 2 >= hero.hp_max or not situation.place.danger:
            return sum(p * check.gain for p, check in odds)
        return -sum((1 - p) * ((harm[check.risk][0] + 1) / 2 + harm[check.risk][1]) for p, check in odds)

    worths = list(map(worth, master.choices(situation)))
    return worths.index(max(worths))


PLAYERS: dict[str, Player] = {"sensible": sensible, "careful": lambda _: 0, "steady": lambda _: 1, "bold": lambda _: 2}


@dataclass
class Result:
    ending: str
    turns: int
    xp: int  # on a first visit, when the place is a discovery


def play(number: int, danger: int, player: Player) -> Result:
    sha = digest("deaths", number, "start")
    attributes: dict[str, int] = {name: die(sha, 0, name, 5) for name in ATTRIBUTES}
    hp = BASE_HP + attributes["body"]
    hero = Hero(
        slug="a", name="A", calling="", level=1, xp=0, xp_to_next=1, hp=hp, hp_max=hp, attributes=attributes, status=[],
        inventory=[],
    )  # fmt: skip
    situation = Situation(lang="en", seed=sha, hero=hero, place=Place(slug="pass", name="Pass", danger=danger))
    opening = master.open_scene(situation)
    standing, successes = Standing(goal=opening.goal, needed=opening.needed, memo=opening.memo), 0
    while True:
        sha = digest(sha, standing.turns, "commit")
        situation = replace(situation, seed=sha, hero=hero, standing=standing)
        declaration = master.judge(situation, str(player(situation) + 1))
        verdict = resolve(hero, danger, standing, declaration, Dice(sha, standing.turns + 1))
        narration = master.narrate(situation, declaration, verdict)
        successes += sum(roll.success for roll in verdict.rolls)
        if verdict.ending:
            rumors = bool(narration.rumor) + (loot_for(die(sha, CLOSING_TURN, "loot-drop")) == "rumor")
            return Result(verdict.ending, verdict.turn, xp_for(verdict.turn, successes, 1 + len(opening.met) + rumors))
        hero = replace(hero, hp=verdict.hp, status=verdict.status)
        standing = replace(standing, turns=verdict.turn, progress=verdict.progress, memo=narration.memo or {})


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 2000
    print(f"{count:,} skirmishes a row. XP is the survivors', on a first visit; a later one gives at least 5 less.")
    print("player    danger   died    won  turns  XP 5% / median / 95%  in 15-35")
    for name, player in PLAYERS.items():
        for danger in range(len(HARM)) if player is sensible else [2]:
            results = [play(number, danger, player) for number in range(count)]
            died, won = (sum(result.ending == end for result in results) / count for end in ("dead", "won"))
            xp = [result.xp for result in results if result.ending != "dead"]
            low, *_, high = statistics.quantiles(xp, n=20)
            turns = statistics.mean(result.turns for result in results)
            usual = sum(gained in USUAL_XP for gained in xp) / len(xp)
            print(
                f"{name:9} {danger:6} {died:6.1%} {won:6.1%} {turns:6.1f}"
                f" {low:6.0f} / {statistics.median(xp):6.0f} / {high:3.0f} {usual:9.0%}"
            )


if __name__ == "__main__":
    main()
