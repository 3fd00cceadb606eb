"""Opposed rolls, which settle melee, ramming and hiding."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal

from hotfoot.core.play import Option, Play, Question
from hotfoot.core.refusal import Refusal
from hotfoot.core.words import isolated, percent
from hotfoot.games.cthulhu.checks import RANK, SUCCESS, Check, make_check, offer_luck, roll_check
from hotfoot.games.cthulhu.events import Checked
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.tables import IMPOSSIBLE_BUILD_GAP

Winner = Literal["attacker", "defender", "nobody"]


@dataclass(slots=True)
class Contest:
    attack: Check
    defense: Check | None  # None if unopposed
    attacker_wins_ties: bool
    prizes: tuple[str, str] = ("win", "win")  # what winning does for each side, to follow "to"

    def winner(self, attack: int, defense: int) -> Winner:
        """Who wins, given the ranks of their levels."""
        if max(attack, defense) < SUCCESS:
            return "nobody"
        return "attacker" if attack + self.attacker_wins_ties > defense else "defender"

    @property
    def chance(self) -> Fraction:
        """The chance that the attacker wins."""
        if self.defense is None:
            return self.attack.chance
        return self.chance_for("attacker")

    def chance_for(self, winner: Winner) -> Fraction:
        """The chance of that winner, in a contest that has a defending roll."""
        pairs = product(enumerate(self.attack.levels), enumerate(self.defense.levels if self.defense else ()))
        return sum((p * q for (a, p), (d, q) in pairs if self.winner(a, d) == winner), Fraction(0))

    def __str__(self) -> str:
        return f"{self.attack} against {self.defense}" if self.defense else str(self.attack)

    def roll(self, attacker: Fighter, defender: Fighter, play: Play) -> tuple[Winner, Checked]:
        """Returns the winner and the attacker's roll. Each side gets one chance to spend Luck to win."""
        if self.defense is None:
            attack = make_check(attacker, self.attack, play)
            return "attacker" if attack.passed else "nobody", attack
        attack, defense = roll_check(attacker, self.attack, play), roll_check(defender, self.defense, play)
        needed = max(RANK[defense.outcome] + (not self.attacker_wins_ties), SUCCESS)
        offer_luck(attacker, attack, needed, play, f" to {self.prizes[0]}", defense)
        if self.winner(RANK[attack.outcome], RANK[defense.outcome]) == "attacker":
            offer_luck(
                defender, defense, RANK[attack.outcome] + self.attacker_wins_ties, play, f" to {self.prizes[1]}", attack
            )
        return self.winner(RANK[attack.outcome], RANK[defense.outcome]), attack


def build_penalty(attacker: Fighter, defender: Fighter, to: str) -> int:
    """A penalty die for each point by which the defender's Build is higher."""
    gap = defender.build - attacker.build
    if gap >= IMPOSSIBLE_BUILD_GAP:
        builds = f"Build {attacker.build} against {defender.build}"
        raise Refusal("too_big", f"It is impossible for {attacker} to {to} {defender}: {builds}.")
    return max(gap, 0)


def ask_for_defense(
    attacker: Fighter, defender: Fighter, verb: str, dodging: Contest, ways_back: Mapping[str, Contest], play: Play
) -> str | None:
    """Returns None for a dodge, or else the key in `ways_back` of the way in which the defender fights back."""
    values = {f"fight_back_{number}" if number > 1 else "fight_back": way for number, way in enumerate(ways_back, 1)}
    options = [Option("dodge", f"Dodge: {percent(1 - dodging.chance)} to avoid it")]
    for value, way in values.items():
        odds = f"{percent(1 - ways_back[way].chance)} to avoid it, {percent(ways_back[way].chance_for('defender'))}"
        how = "Ram back" if verb == "ram" else f"Fight back ({isolated(way)})" if len(values) > 1 else "Fight back"
        options.append(Option(value, f"{how}: {odds} to hit back"))
    text = f"{'Something' if attacker.hidden else attacker} tries to {verb} {defender}. Dodge, or fight back?"
    return values.get(play.choose(Question("defense", defender.actor_id, text, options=options)))
