"""The shapes that both games' views have. A key that is not required is there only for the seats that may know it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from hotfoot.core.shapes import Json
from hotfoot.core.view import Health
from hotfoot.games.cthulhu.tables import Resistance

Ailment = Literal["major_wound", "unconscious", "dying", "dead", "bout", "insane", "hidden"]
Condition = Literal["unhurt", "hurt", "down"]


class WeaponView(TypedDict):
    name: str  # as a command names it
    damage: str
    kind: Literal["melee", "firearm"] | None
    impales: bool | None
    skill: str | None
    chance: int | None
    ammo: NotRequired[int]
    ammo_max: NotRequired[int]
    malfunction: NotRequired[int]
    shots: NotRequired[int]
    automatic: NotRequired[bool]


class ResistsView(TypedDict):
    firearms: Resistance | None
    melee: Resistance | None


class OwnNumbers(TypedDict, total=False):
    dex: int
    con: int | None
    hp: int
    hp_max: int
    luck: int | None
    san: int | None
    san_lost_today: int
    bout: int
    sanity_loss: str | None
    build: int
    armor: int
    armor_dice: str | None
    resists: ResistsView | None
    attacks_per_round: int
    spend_luck: int | Literal["ask"]
    real_dice: bool
    skills: dict[str, int]
    weapons: list[WeaponView]


class Shown(OwnNumbers):
    """What every seat sees of somebody, in either game."""

    id: str
    name: str
    player: bool
    monster: bool
    condition: Condition
    health: NotRequired[Health]


class Action(TypedDict):
    label: str
    deed: str  # the action without its target, or empty if it has none
    cost: int
    chance: float | None
    percent: str | None
    of: str
    lines: list[str]
    command: Json
