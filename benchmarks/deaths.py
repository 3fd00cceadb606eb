"""How often a character dies and wins, by way of playing, danger and tier. It uses the built-in game master and the
real rules and dice, without a vault. Nobody uses an item or turns back.

Run from the repository's root: python -m benchmarks.deaths [SKIRMISHES]
"""

import statistics
import sys
from dataclasses import dataclass, replace
from functools import cache

from benchmarks.players import FIXED, Player, greedy, thoughtful
from hotfoot.games.skirmish import master
from hotfoot.games.skirmish.dice import Dice, die, digest
from hotfoot.games.skirmish.gm_protocol import Hero, Opening, Person, Place, Situation, Standing
from hotfoot.games.skirmish.odds import odds_of
from hotfoot.games.skirmish.rules import resolve, standing_after, xp_for
from hotfoot.games.skirmish.scenes.library import Library
from hotfoot.games.skirmish.tables import ATTRIBUTES, BASE_HP, HARM, SCENE_TURNS, TIERS

_library = cache(Library)


@dataclass
class Result:
    ending: str
    turns: int
    xp: int  # on a first visit, without rumors


def _hero(sha: str, is_veteran: bool) -> Hero:
    """A veteran is of level 4, with three knacks, and gear in every slot that adds 2 to each attribute."""
    attributes: dict[str, int] = {name: die(sha, 0, name, 5) for name in ATTRIBUTES}
    hp, knacks = BASE_HP + attributes["body"], []
    if is_veteran:
        attributes[max(attributes, key=attributes.__getitem__)] += 3
        attributes = {name: value + 2 for name, value in attributes.items()}
        hp, knacks = hp + 3 + 2, ["tough", "brawler", "sure-footed"]
    return Hero(
        slug="a", name="A", calling="", level=1, xp=0, xp_to_next=1, hp=hp, hp_max=hp, attributes=attributes, status=[],
        inventory=[], knacks=knacks,
    )  # fmt: skip


def _meet(people: dict[str, Person], opening: Opening) -> list[str]:
    """Stands in for the cards that the engine would write, and gives those present."""
    met = [(who.slug or who.name, who.name) for who in opening.met] + [(who.slug, who.name) for who in opening.cast]
    people.update({slug: Person(slug=slug, name=name, has_card=True) for slug, name in met})
    return [slug for slug, _ in met]


def play(number: int, danger: int, player: Player, tier: str = "skirmish", is_veteran: bool = False) -> Result:
    sha, successes = digest("deaths", number, "start"), 0
    people: dict[str, Person] = {}
    place = Place(slug="pass", name="Pass", danger=danger)
    now = Situation(lang="en", seed=sha, hero=_hero(sha, is_veteran), place=place, library=_library("en"))
    now.tier, now.person = TIERS[tier], people.get
    opening = master.open_scene(now)
    now.standing = Standing(goal=opening.goal, needed=opening.needed, options=opening.options, memo=opening.memo)
    now.standing.present = _meet(people, opening)
    while True:
        now.seed, standing = digest(now.seed, now.standing.turns, "commit"), now.standing
        seen = {"turn": standing.turns, "scene_ends": standing.began + SCENE_TURNS, "needed": standing.needed}
        seen["progress"], hero = standing.progress, now.hero
        shown = {"character": {"hp": hero.hp, "hp_max": hero.hp_max, "attributes": hero.attributes}}
        reading = master.judge(now, player(seen | shown | {"odds": [odds_of(now, c) for c in master.choices(now)]}))
        assert reading
        verdict = resolve(now, reading.choice.declaration, Dice(now.seed, standing.turns + 1))
        narration = master.narrate(now, reading.choice.declaration, verdict)
        successes += sum(roll.success for roll in verdict.rolls)
        if verdict.ending:
            discoveries = min(1 + len(people), now.tier.discoveries or 99)
            return Result(verdict.ending, verdict.turn, xp_for(verdict.turn, successes, discoveries))
        now.hero = replace(now.hero, hp=verdict.hp, status=verdict.status)
        now.standing = standing_after(standing, verdict, narration)
        if narration.next_scene:
            now.standing.present = _meet(people, narration.next_scene)


def _row(label: str, results: list[Result]) -> str:
    died, won = (sum(result.ending == end for result in results) / len(results) for end in ("dead", "won"))
    low, middle, high = statistics.quantiles([r.xp for r in results if r.ending != "dead"] * 2 or [0, 0], n=20)[::9]
    turns = statistics.mean(result.turns for result in results)
    return f"{label:34} {died:6.1%} {won:6.1%} {turns:6.1f} {low:6.0f} / {middle:3.0f} / {high:3.0f}"


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 2000
    print(f"{count:,} skirmishes a row, half as many expeditions, and a quarter as many sagas.")
    print(f"{'':34}   died    won  turns  survivors' XP 5% / median / 95%")
    for name, player in ({"thoughtful": thoughtful, "greedy": greedy} | FIXED).items():
        print(_row(f"danger 2, {name}", [play(number, 2, player) for number in range(count)]), flush=True)
    for tier, share in (("skirmish", 1), ("expedition", 2), ("saga", 4)):
        for is_veteran in (False, True):
            for danger in range(1, len(HARM)):
                results = [play(number, danger, thoughtful, tier, is_veteran) for number in range(count // share)]
                print(_row(f"{tier}, {'veteran' if is_veteran else 'new'}, danger {danger}", results), flush=True)


if __name__ == "__main__":
    main()
