"""The cards that an outing is played on, and what the player is told of it."""

from dataclasses import dataclass, field
from typing import Literal

from hotfoot.core.shapes import Record
from hotfoot.games.skirmish.expedition import Expedition
from hotfoot.games.skirmish.gm_protocol import Hero, Lead, Roll
from hotfoot.games.skirmish.loot import Find
from hotfoot.games.skirmish.tables import TIERS, Tier
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.vault import Vault


@dataclass
class Cards:
    vault: Vault
    expedition: Expedition
    character: Card
    place: Card

    @property
    def tier(self) -> Tier:
        return TIERS[self.expedition.tier]


@dataclass(slots=True, kw_only=True)
class Closing(Record):
    """What the player is told at the end."""

    goal_won: bool = False
    lines: list[str]
    xp_gained: int = 0
    loot_d20: int | None = None
    loot: list[Find] = field(default_factory=list)
    rumor: str | None = None  # the one that the loot roll gave
    grave: str | None = None
    leads: list[Lead] = field(default_factory=list)  # those that the ending opened
    scar_roll: Roll | None = None


@dataclass(slots=True, kw_only=True)
class Report(Record):
    """What the player is told, at the start and after each turn."""

    expedition: str
    tier: str
    location: str
    place: str  # its name
    turn: int
    max_turns: int
    scene: int  # counted from 1
    scene_ends: int  # the turn after which its goal is lost
    boss_turn: bool  # whether the next turn is
    status: Literal["in-progress", "survived", "dead"] = "in-progress"
    action: str = ""
    read_as: str = ""  # how typed text was understood
    rolls: list[Roll] = field(default_factory=list)
    bled: int = 0
    healed: int = 0
    narration: str
    next_scene: str = ""  # the end of the narration, if that opens another scene
    goal: str
    progress: int
    needed: int
    options: list[str]
    character: Hero
    lead: Lead | None = None  # at the start, the one that is followed
    picked_up: list[Find] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # to the cards, each in a few words
    chapter: list[str] = field(default_factory=list)  # the title and lines of one that this turn closed
    closing: Closing | None = None
    notes: list[str] = field(default_factory=list)
