"""One entry on the shot counter."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from hotfoot.core.shapes import Record
from hotfoot.core.words import isolated
from hotfoot.games.fight.arithmetic import Terms, sum_of, total
from hotfoot.games.fight.tables import COSTS, TEMPLATES, UNTRAINED, CharacterType, Role, Side, Stat, Template

Status = Literal["cheesing_it", "cheesed_it", "up_check_required", "out_of_fight"]
VehicleFate = Literal["crashed", "boxed_in", "left_behind"]

GONE = frozenset({"cheesed_it", "out_of_fight"})
_UNABLE = GONE | {"cheesing_it"}
IMPAIRMENT = "Impairment"

#: A place in the order of play. It holds the negated shot and then the tie order, so the smaller place acts first.
Place = tuple[int, int, int, str, str]


@dataclass(slots=True)
class Weapon(Record):
    name: str
    damage: int
    mook_bonus: int = 0


@dataclass(slots=True)
class Vehicle(Record):
    name: str
    acceleration: int
    handling: int
    squeal: int
    frame: int
    crunch: int


@dataclass(slots=True)
class Effect(Record):
    """An effect ends when the counter reaches `shot` of `sequence`. With no `changes`, it is just a note."""

    name: str
    changes: Stat | None
    amount: int
    sequence: int
    shot: int


@dataclass(slots=True, kw_only=True)
class Combatant(Record):
    id: str
    name: str
    type: CharacterType
    attack: int
    defense: int
    toughness: int
    speed: int
    damage: int
    fortune: int = 0
    wounds: int = 0
    marks: int = 0
    count: int = 1
    shot: int | None = None
    hidden: bool = False
    status: list[Status] = field(default_factory=list)
    max_fortune: int = 0
    dead: bool = False
    weapons: list[Weapon] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    vehicle: Vehicle | None = None
    role: Role | None = None  # If this is None, heroes evade and foes pursue.
    chase_points: int = 0
    condition_points: int = 0
    rammed: bool = False
    fallen: int = 0  # mooks that the group has lost
    overspent: int = 0  # These shots will come off their next initiative roll.
    owes_death_check: bool = False  # This is set once their Marks of Death have changed in this fight.
    old_marks: int = 0  # If a death check is owed, this many of their Marks are from earlier fights.
    death_checked: bool = False  # they made the check before the end of the fight
    # If they were hidden during play, their shot is the one that they left on, and not one typed for their entrance.
    hid_in_play: bool = False
    boosts: dict[str, int] = field(default_factory=dict)  # These bonuses apply to their next attack or Defense.
    effects: list[Effect] = field(default_factory=list)

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def template(self) -> Template:
        return TEMPLATES[self.type]

    @property
    def is_hero(self) -> bool:
        return self.template.side == "hero"

    @property
    def side(self) -> Side:
        return self.template.side

    @property
    def can_spend_fortune(self) -> bool:
        return self.template.has_fortune and self.fortune > 0

    @property
    def impairment(self) -> int:
        return bisect_right(self.template.impaired_at, self.wounds)

    @property
    def at_limit(self) -> bool:
        return self.count == 0 if self.type == "mook" else self.wounds >= self.template.limit

    @property
    def gone(self) -> bool:
        return not GONE.isdisjoint(self.status)

    @property
    def present(self) -> bool:
        """Whether they are in the fight, which includes somebody who is trying to escape."""
        return not (self.hidden or self.gone)

    @property
    def able(self) -> bool:
        return not self.hidden and _UNABLE.isdisjoint(self.status)

    @property
    def has_shots(self) -> bool:
        return self.shot is not None and self.shot > 0

    @property
    def place(self) -> Place:
        slowness = self.impairment - self.now("speed")
        return (-(self.shot or 0), self.template.tie, slowness, self.name.casefold(), self.id)

    @property
    def chase_role(self) -> Role:
        return self.role or ("evader" if self.is_hero else "pursuer")

    @property
    def driving(self) -> Vehicle | None:
        """The vehicle that they drive, or None once Chase Points have put it out of the chase."""
        return self.vehicle if self.chase_points < self.template.chase_limit else None

    @property
    def vehicle_fate(self) -> VehicleFate | None:
        if self.vehicle is None or self.driving:
            return None
        return "crashed" if self.rammed else "boxed_in" if self.chase_role == "evader" else "left_behind"

    def terms(self, stat: Stat) -> Terms:
        """The base value of one of their numbers, followed by everything that now modifies it."""
        effects = [(isolated(effect.name), effect.amount) for effect in self.effects if effect.changes == stat]
        impairment = self.impairment if stat in ("attack", "defense") else 0
        base = (stat.title(), getattr(self, stat))
        return sum_of(base, *effects, (IMPAIRMENT, -impairment), ("Boost", self.boosts.get(stat, 0)))

    def now(self, stat: Literal["toughness", "speed"]) -> int:
        return max(total(self.terms(stat)), 0) if self.effects else int(getattr(self, stat))

    def skill(self, name: str) -> Terms:
        value = next((value for key, value in self.skills.items() if key.casefold() == name.casefold()), UNTRAINED)
        return sum_of((name, value), (IMPAIRMENT, -self.impairment))

    def shot_cost(self, action: str) -> int:
        return self.template.costs.get(action, COSTS[action])

    def set_marks(self, marks: int) -> None:
        """Sets their Marks, and remembers how many they came with, since only a new one calls for a death check."""
        if not self.owes_death_check:
            self.old_marks, self.owes_death_check = self.marks, True
        self.marks = marks

    def mark(self, status: Status) -> None:
        if status not in self.status:
            self.status.append(status)

    def clear(self, *statuses: Status) -> None:
        self.status = [status for status in self.status if status not in statuses]


def other_side_first(actor: Combatant, others: Iterable[Combatant]) -> list[Combatant]:
    """Puts the actor's opponents before their allies, keeping the order within each side."""
    return sorted(others, key=lambda other: other.is_hero == actor.is_hero)
