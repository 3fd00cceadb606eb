"""One entry on the shot counter."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from hotfoot.core.shapes import Record
from hotfoot.core.words import isolated
from hotfoot.games.fight.changes import DEFENSIVE, Change, Until, When
from hotfoot.games.fight.repertoire import StoredRepertoire, no_schticks
from hotfoot.games.fight.tables import IMPAIRED_BELOW_LIMIT, TEMPLATES, CharacterType, Pool, Role, Side, Template

Status = Literal["cheesing_it", "cheesed_it", "up_check_required", "out_of_fight"]
VehicleFate = Literal["crashed", "boxed_in", "left_behind"]
StandingAnswer = Literal["always", "never"]

GONE = frozenset({"cheesed_it", "out_of_fight"})
_UNABLE = GONE | {"cheesing_it"}
_FIRST_IMPAIRED, _TWICE_IMPAIRED = IMPAIRED_BELOW_LIMIT

#: A place in the order of play. It holds the negated shot and then the tie order, so the smaller place acts first.
Place = tuple[int, int, int, str, str]


@dataclass(slots=True)
class Weapon(Record):
    name: str
    damage: int
    mook_bonus: int = 0
    attack: str | None = None  # the name of the attack value that it uses
    reload: int | None = None
    reload_cost: int | None = None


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
    """An effect that lasts until the `keyframe` ends when the counter reaches `shot` of `sequence`.

    Its first change is in `changes` and `amount` if that only adds. With no change at all, it is just a note.
    """

    name: str
    changes: str | None
    amount: int
    sequence: int
    shot: int
    more: list[Change] = field(default_factory=list)
    until: Until = "keyframe"
    when: When | None = None
    source: str | None = None  # whose schtick it came from; None if the game master added it
    side: Side | None = None  # if it covers a whole side

    @property
    def all_changes(self) -> list[Change]:
        return [Change(change=self.changes, add=self.amount), *self.more] if self.changes else self.more

    def changes_to(self, number: str) -> list[Change]:
        """`number` is in lower case."""
        if not self.more and (self.changes or "").casefold() != number:
            return []
        return [change for change in self.all_changes if change.change.casefold() == number]

    @property
    def is_defensive(self) -> bool:
        return all(change.change in DEFENSIVE for change in self.all_changes)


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
    attacks: dict[str, int] = field(default_factory=dict)
    pool: Pool = "fortune"  # what their `fortune` points are called
    wound_limit: int | None = None
    schticks: StoredRepertoire = field(default_factory=no_schticks)
    reactions: dict[str, StandingAnswer] = field(default_factory=dict)  # those about which they are not asked
    used: dict[str, int] = field(default_factory=dict)  # the sequence in which each schtick was last used
    empty: list[str] = field(default_factory=list)  # the weapons that need reloading
    rides_with: str | None = None  # a driver's id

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
    def pool_name(self) -> str:
        return self.pool.title()

    @property
    def main_attack(self) -> str | None:
        return main_of(self.attacks, self.attack)

    @property
    def limit(self) -> int:
        return self.wound_limit or self.template.limit

    @property
    def impaired_from(self) -> int:
        return max(self.limit - _FIRST_IMPAIRED, 1)

    @property
    def impairment(self) -> int:
        """What their wounds alone give. Effects and schticks may change it, as `values.py` works out."""
        if not self.wounds:
            return 0
        left = self.limit - self.wounds
        return (left <= _FIRST_IMPAIRED) + (left <= _TWICE_IMPAIRED)

    @property
    def at_limit(self) -> bool:
        return self.count == 0 if self.type == "mook" else self.wounds >= self.limit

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


def main_of(attacks: dict[str, int], attack: object) -> str | None:
    """The name of the main attack: the first that has its value. It need not have one."""
    return next((name for name, value in attacks.items() if value == attack), None)


def called(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is `name` in any letter case."""
    folded = name.casefold()
    return next((known for known in names if known.casefold() == folded), None)
