"""Percentile checks: rolling them, buying them with Luck, and their exact odds."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import get_args

from hotfoot.core.play import Option, Play, Question
from hotfoot.games.cthulhu.events import Checked, Level
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.tables import Difficulty

LEVELS: tuple[Level, ...] = get_args(Level)
RANK: dict[str, int] = {level: rank for rank, level in enumerate(LEVELS)}
SUCCESS, EXTREME = RANK["regular"], RANK["extreme"]

LEVEL_NAMES = {
    "fumble": "a fumble",
    "failure": "a failure",
    "regular": "a Regular success",
    "hard": "a Hard success",
    "extreme": "an Extreme success",
    "critical": "a critical",
}
MOST_EXTRA_DICE = 2

_DIVISOR: dict[str, int] = {"regular": 1, "hard": 2, "extreme": 5}


@dataclass(slots=True)
class Check:
    """A roll that is about to be made."""

    skill: str
    target: int
    difficulty: Difficulty = "regular"
    bonus: int = 0
    penalty: int = 0
    malfunction: int = 101  # A roll of this or more fails whatever the skill, and Luck cannot save it.

    def __post_init__(self) -> None:
        if self.bonus or self.penalty:
            net = max(-MOST_EXTRA_DICE, min(self.bonus - self.penalty, MOST_EXTRA_DICE))
            self.bonus, self.penalty = max(net, 0), max(-net, 0)

    @property
    def needed(self) -> int:
        return self.target // _DIVISOR[self.difficulty]

    def __str__(self) -> str:
        words = f"{self.skill} {self.target}"
        if self.difficulty != "regular":
            words += f", {self.difficulty.title()} ({self.needed})"
        if extra := self.bonus or self.penalty:
            words += f", {extra} {'bonus' if self.bonus else 'penalty'} {'die' if extra == 1 else 'dice'}"
        return words

    @property
    def levels(self) -> tuple[Fraction, ...]:
        """The chance of each level, the worst first."""
        return _levels(self.target, self.difficulty, self.bonus - self.penalty)

    @property
    def chance(self) -> Fraction:
        return _chance(self.target, self.difficulty, self.bonus - self.penalty, self.malfunction)


def plain_check(fighter: Fighter, skill: str, bonus: int = 0, penalty: int = 0) -> Check:
    return Check(skill, fighter.usual(skill) or 0, "regular", bonus, penalty)


def level_of(roll: int, target: int, difficulty: Difficulty) -> Level:
    if roll == 1:
        return "critical"
    if roll == 100 or (roll >= 96 and target // _DIVISOR[difficulty] < 50):
        return "fumble"
    if roll > target:
        return "failure"
    return "extreme" if roll <= target // 5 else "hard" if roll <= target // 2 else "regular"


def _with_tens(first: int, tens_die: int) -> int:
    return (tens_die - 1) * 10 + first % 10 or 100


def percentile(play: Play, key: str, bonus: int = 0, penalty: int = 0) -> tuple[int, list[int]]:
    """Returns the roll that is kept, and every candidate. Each extra tens die shares the first roll's units die."""
    first = play.roll(100, key)
    if not (bonus or penalty):
        return first, [first]
    candidates = [first, *(_with_tens(first, play.roll(10, key)) for _ in range(bonus or penalty))]
    return (min if bonus else max)(candidates), candidates


@cache
def _rolls(net: int) -> Counter[int]:
    keep = min if net > 0 else max
    throws = product(range(1, 101), product(range(1, 11), repeat=abs(net)))
    return Counter(keep([first, *(_with_tens(first, die) for die in tens)]) for first, tens in throws)


@lru_cache(maxsize=4096)
def _levels(target: int, difficulty: Difficulty, net: int) -> tuple[Fraction, ...]:
    ways = [0] * len(LEVELS)
    for roll, count in _rolls(net).items():
        ways[RANK[level_of(roll, target, difficulty)]] += count
    return tuple(Fraction(count, sum(ways)) for count in ways)


@lru_cache(maxsize=4096)
def _chance(target: int, difficulty: Difficulty, net: int, malfunction: int) -> Fraction:
    rolls = _rolls(net)
    passing = (
        roll for roll in rolls if roll < malfunction and RANK[level_of(roll, target, difficulty)] >= RANK[difficulty]
    )
    return Fraction(sum(rolls[roll] for roll in passing), rolls.total())


def typed_percentile(play: Play, key: str, asked: str, request: str, bonus: int = 0, penalty: int = 0) -> int:
    """Asks what real percentile dice showed. The roller picks among any extra tens dice."""
    extra = bonus or penalty
    how = f" Roll {extra + 1} tens dice, and keep the {'lowest' if bonus else 'highest'} result." if extra else ""
    return play.typed(key, asked, f"{request}.{how} What do you get?", 1, 100)


def roll_check(roller: Fighter, check: Check, play: Play, stake: str = "") -> Checked:
    """Rolls a check without offering Luck, which is left to the caller."""
    skill, key = check.skill, f"{check.skill}:{roller.actor_id}"
    if roller.real_dice:
        roll = typed_percentile(
            play, key, roller.actor_id, f"{roller}: roll {check}{stake}", check.bonus, check.penalty
        )
        candidates = [roll]
    else:
        roll, candidates = percentile(play, key, check.bonus, check.penalty)
    target, difficulty = check.target, check.difficulty
    level = level_of(roll, target, difficulty)
    passed = RANK[level] >= RANK[difficulty] and roll < check.malfunction
    checked = Checked(
        roller.actor_id, skill, target, difficulty, check.bonus, check.penalty, candidates, roll, level, passed
    )
    checked.typed = roller.real_dice
    play.emit(checked)
    return checked


def offer_luck(
    roller: Fighter, checked: Checked, rank: int, play: Play, stake: str = "", rival: Checked | None = None
) -> None:
    """Lets `roller` spend Luck to reach the level of that `rank`. Each point lowers the roll by one.

    In an opposed roll, `rival` is the other side's, and `stake` is what winning does.
    """
    if not (roller.spend_luck and roller.luck) or checked.skill in ("Luck", "Sanity") or checked.outcome == "fumble":
        return
    if rank > EXTREME or RANK[checked.outcome] >= rank:
        return
    needed = checked.target // _DIVISOR[LEVELS[rank]]
    price = checked.roll - needed
    if needed < 2 or price > roller.luck:  # Luck cannot buy a critical success.
        return
    if roller.spend_luck == "ask":
        text = f"{roller} rolled {checked.roll} on {checked.skill}, and needs {needed}{stake}. Spend Luck?"
        spend = f"Spend {price} of {roller.luck} Luck"
        if rival:
            against = f"The other side has {LEVEL_NAMES[rival.outcome]} on {rival.skill}"
            text = (
                f"{roller} rolled {checked.roll} on {checked.skill}. {against}, so it takes {LEVEL_NAMES[LEVELS[rank]]}"
            )
            text, spend = f"{text} ({needed}){stake}. Spend Luck?", spend + stake
        options = [Option("keep", "Take the result"), Option("spend", spend)]
        if play.choose(Question(f"luck:{roller.actor_id}", roller.actor_id, text, options=options)) == "keep":
            return
    elif price > roller.spend_luck:
        return
    roller.luck -= price
    checked.luck_spent = price
    checked.outcome = level_of(needed, checked.target, checked.difficulty)
    checked.passed = True


def make_check(roller: Fighter, check: Check, play: Play, stake: str = "") -> Checked:
    """Rolls a check, and offers Luck if it fails. `stake` tells the roller what an unexpected roll is for."""
    checked = roll_check(roller, check, play, stake)
    if not checked.passed and checked.roll < check.malfunction:
        offer_luck(roller, checked, RANK[check.difficulty], play, stake)
    return checked
