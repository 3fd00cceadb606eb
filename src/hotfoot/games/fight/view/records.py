"""The shape of a fight's view. A key that is not required is there only for the seats that may know it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hotfoot.core.shapes import Json
from hotfoot.core.view import Board, Heading, Health
from hotfoot.games.fight.changes import Until
from hotfoot.games.fight.combatant import StandingAnswer, Status, VehicleFate
from hotfoot.games.fight.state import AskDodge, Initiative
from hotfoot.games.fight.tables import CharacterType, Pool, Role, Side


class WeaponView(TypedDict):
    name: str
    damage: int
    mook_bonus: int
    attack: NotRequired[str]
    reload: NotRequired[int]
    reload_cost: NotRequired[int]


class EffectView(TypedDict):
    name: str
    changes: str | None
    amount: int
    sequence: int
    shot: int
    # An effect that the keys above do not describe has these too.
    do: NotRequired[list[Json]]
    until: NotRequired[Until]
    side: NotRequired[Side]
    words: NotRequired[str]


class NowView(TypedDict):
    attack: int
    defense: int
    toughness: int
    speed: int
    damage: int


class VehicleNumbers(TypedDict, total=False):
    acceleration: int
    handling: int
    squeal: int
    frame: int
    crunch: int
    chase_points: int
    condition_points: int


class VehicleView(VehicleNumbers):
    name: str
    role: Role
    out: VehicleFate | None


class CombatantNumbers(TypedDict, total=False):
    wounds: int
    impairment: int
    fortune: int
    count: int
    marks: int
    attack: int
    defense: int
    toughness: int
    speed: int
    damage: int
    max_fortune: int
    weapons: list[WeaponView]
    skills: dict[str, int]
    boosts: dict[str, int]
    effects: list[EffectView]
    now: NowView
    attacks: dict[str, int]
    pool: Pool
    wound_limit: int
    schticks: list[Json]
    # These three are left out while they are empty.
    reactions: dict[str, StandingAnswer]
    spent: list[str]
    empty: list[str]


class CombatantView(CombatantNumbers):
    id: str
    name: str
    type: CharacterType
    shot: int | None
    status: list[Status]
    condition: Literal["unhurt", "hurt", "down"]
    health: NotRequired[Health]
    dead: NotRequired[bool]
    vehicle: NotRequired[VehicleView]
    hidden: NotRequired[bool]
    rides_with: NotRequired[str]


class SettingsView(TypedDict):
    initiative: Initiative
    ask_dodge: AskDodge
    ask_boss_roll: bool
    show_numbers: bool
    ask_fortune: bool


class NearPair(TypedDict):
    pursuer: str
    evader: str


class EscapeView(TypedDict):
    runner: str
    eligible: list[str]  # in shot order


class CheckView(TypedDict):
    actor: str
    skill: str
    difficulty: int


class FightAction(TypedDict):
    label: str
    cost: int | None
    command: Json


class FightBoard(Board):
    sequence: int
    next: str | None
    awaited: list[str]
    settings: SettingsView
    near: list[NearPair]
    combatants: list[CombatantView]
    escapes: list[EscapeView]
    checks: list[CheckView]
    actions: list[FightAction]


class FightView(Heading, FightBoard):
    """What one seat sees of a fight."""
