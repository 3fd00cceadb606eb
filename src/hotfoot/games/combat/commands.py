"""What can be asked of a combat."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Discriminator

from hotfoot.core.shapes import AnyCase, Flag, Name, Record, Remark
from hotfoot.games.combat.entries import Entry
from hotfoot.games.combat.state import RoundsAway
from hotfoot.games.cthulhu.commands import SharedCommand
from hotfoot.games.cthulhu.events import AnyManeuver, Defense
from hotfoot.games.cthulhu.guns import Shots
from hotfoot.games.cthulhu.numbers import Armor, Build, MaxHitPoints, Rounds, Score, Skills
from hotfoot.games.cthulhu.tables import Range, skill_name

_AnySpelling = BeforeValidator(lambda given: skill_name(given[:80]) if isinstance(given, str) else given)


@dataclass(slots=True, kw_only=True)
class Acting(Record):
    actor_id: Name


@dataclass(slots=True, kw_only=True)
class Targeting(Acting):
    target_id: Name


@dataclass(slots=True, kw_only=True)
class Melee(Targeting):
    """Strike somebody, or try a `maneuver` on them. With no `defense_kind`, they are asked."""

    weapon: Name | None = None
    maneuver: Annotated[AnyManeuver, AnyCase] | None = None
    defense_kind: Annotated[Defense, AnyCase] | None = None
    type: Literal["melee"] = "melee"


@dataclass(slots=True, kw_only=True)
class Fire(Targeting):
    """Fire a gun. More `shots` than its own limit are bullets of automatic fire.

    With no `dive`, the target is asked whether they dive for cover. With no `into_melee`, Hotfoot works it out.
    """

    weapon: Name | None = None
    shots: Shots = 1
    range: Annotated[Range, AnyCase] = "base"
    cover: Flag = False
    into_melee: Flag | None = None
    dive: Flag | None = None
    type: Literal["fire"] = "fire"


@dataclass(slots=True, kw_only=True)
class TakeAim(Targeting):
    """Spend a turn aiming, for a bonus die on the next turn's shots at them."""

    type: Literal["aim"] = "aim"


@dataclass(slots=True, kw_only=True)
class Ready(Acting):
    """Spend a turn readying a gun, to act at DEX + 50. Lowering it, with `readied` false, is free."""

    readied: Flag = True
    type: Literal["ready"] = "ready"


@dataclass(slots=True, kw_only=True)
class FirstAid(Targeting):
    """Treat somebody: First Aid gives 1 hit point and Medicine 1D3, and either steadies the dying."""

    skill: Annotated[Literal["First Aid", "Medicine"], _AnySpelling] = "First Aid"
    type: Literal["first_aid"] = "first_aid"


@dataclass(slots=True, kw_only=True)
class PickUp(Acting):
    """Spend a turn picking up whatever they have dropped."""

    type: Literal["pick_up"] = "pick_up"


@dataclass(slots=True, kw_only=True)
class Release(Acting):
    """Let go of whoever they hold. It is free."""

    type: Literal["release"] = "release"


@dataclass(slots=True, kw_only=True)
class Flee(Acting):
    """Run. The Keeper can then turn the combat into a chase."""

    type: Literal["flee"] = "flee"


@dataclass(slots=True, kw_only=True)
class Delay(Acting):
    """Put off the turn. They may step in at any point, and otherwise act last."""

    type: Literal["delay"] = "delay"


@dataclass(slots=True, kw_only=True)
class EndTurn(Acting):
    """Pass, or spend the turn on something that is only narrated, which `note` records."""

    note: Remark | None = None
    type: Literal["end_turn"] = "end_turn"


@dataclass(slots=True, kw_only=True)
class GiveUp(Acting):
    """Surrender. Somebody who has not yet arrived stays away instead."""

    type: Literal["give_up"] = "give_up"


@dataclass(slots=True, kw_only=True)
class AddParticipant(Record):
    """Bring somebody in, written as in the scenario. They act in this round."""

    participant: Entry
    type: Literal["add_participant"] = "add_participant"


@dataclass(slots=True, kw_only=True)
class Reveal(Acting):
    """Show a hidden foe to the players, or with `hidden`, hide one. Attacking shows them too."""

    hidden: Flag = False
    type: Literal["reveal"] = "reveal"


@dataclass(slots=True, kw_only=True)
class BeginRound(Record):
    """End the round now. Otherwise the next begins when everybody has acted."""

    type: Literal["begin_round"] = "begin_round"


@dataclass(slots=True, kw_only=True)
class Correct(Acting):
    """The Keeper sets any of somebody's numbers or conditions, or brings them `back` into the combat."""

    hp: Score | None = None
    hp_max: MaxHitPoints | None = None
    dex: Score | None = None
    con: Score | None = None
    luck: Score | None = None
    san: Score | None = None
    build: Build | None = None
    armor: Armor | None = None
    major_wound: Flag | None = None
    insane: Flag | None = None
    bout: Rounds | None = None
    readied: Flag | None = None
    cover: Flag | None = None
    prone: Flag | None = None
    arrives_in: RoundsAway | None = None
    skills: Skills | None = None
    back: Flag = False
    type: Literal["correct"] = "correct"


Turn = Melee | Fire | TakeAim | Ready | FirstAid | PickUp | Release | Flee | Delay | EndTurn | GiveUp
Keeping = AddParticipant | Reveal | BeginRound | Correct
Command = Annotated[Turn | Keeping | SharedCommand, Discriminator("type")]
