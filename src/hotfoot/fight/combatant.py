"""One entry on the shot counter."""

from dataclasses import dataclass, field
from typing import Literal

from hotfoot.core.shapes import Record
from hotfoot.core.words import isolated
from hotfoot.fight.tables import COSTS, TEMPLATES, CharacterType, Role, Template

Status = Literal["cheesing_it", "cheesed_it", "up_check_required", "out_of_fight"]

#: The shot (negated) and then the tie order, so that the smaller place acts first.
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
    role: Role | None = None  # left out, heroes evade and foes pursue
    chase_points: int = 0
    condition_points: int = 0

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def template(self) -> Template:
        return TEMPLATES[self.type]

    @property
    def is_hero(self) -> bool:
        return self.type in ("pc", "ally")

    @property
    def impairment(self) -> int:
        return sum(self.wounds >= threshold for threshold in self.template.impaired_at)

    @property
    def at_limit(self) -> bool:
        return self.count == 0 if self.type == "mook" else self.wounds >= self.template.limit

    @property
    def present(self) -> bool:
        """Still in the fight, if perhaps on the way out."""
        return not (self.hidden or "out_of_fight" in self.status or "cheesed_it" in self.status)

    @property
    def able(self) -> bool:
        return self.present and "cheesing_it" not in self.status

    @property
    def has_shots(self) -> bool:
        return self.shot is not None and self.shot > 0

    @property
    def place(self) -> Place:
        return (-(self.shot or 0), self.template.tie, self.impairment - self.speed, self.name.casefold(), self.id)

    def shot_cost(self, action: str) -> int:
        return self.template.costs.get(action, COSTS[action])

    def mark(self, status: Status) -> None:
        if status not in self.status:
            self.status.append(status)

    def clear(self, *statuses: Status) -> None:
        self.status = [status for status in self.status if status not in statuses]
