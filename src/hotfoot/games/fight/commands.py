"""What can be asked of a fight."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator, Field

from hotfoot.core.shapes import AnyCase, Flag, Name, Record, Ref, Remark, between, length
from hotfoot.games.fight.changes import Amount, Change, Changeable, SequenceNumber
from hotfoot.games.fight.entries import (
    MAX_MOOKS,
    MAX_WOUNDS,
    Attacks,
    Entry,
    Numbers,
    PoolName,
    Skills,
    Value,
    VehicleEntry,
    Weapons,
)
from hotfoot.games.fight.schticks import MAX_PARTS, MAX_SCHTICKS, WrittenSchticks
from hotfoot.games.fight.state import TOP_SHOT, AskDodge, Initiative
from hotfoot.games.fight.swerve import MAX_SWERVE, FortuneChoice
from hotfoot.games.fight.tables import CharacterType, Model, Move, Role, Side

MAX_TARGETS = 30
MAX_COPIES = 30

Swerve = Annotated[int, between(-MAX_SWERVE, MAX_SWERVE)]
Fortune = Annotated[int, between(0, 6)] | Literal["roll"]
Die = Annotated[int, between(1, 6)]
Targets = Annotated[list[Ref], length(None, MAX_TARGETS)]
Heads = Annotated[dict[Ref, Annotated[int, between(1, MAX_MOOKS)]], length(None, MAX_TARGETS)]
#: `fortune` is a dodge with a Fortune die that Hotfoot rolls. A number is a dodge with that Fortune die typed in.
Dodge = Literal["no", "yes", "fortune"] | Die


@dataclass(slots=True, kw_only=True)
class Adjustment(Record):
    """Each is added, for this action alone. `defense` and `toughness` are the targets'. An attack has no `roll`."""

    attack: Amount = 0
    defense: Amount = 0
    damage: Amount = 0
    toughness: Amount = 0
    roll: Amount = 0
    cost: Amount = 0


@dataclass(slots=True, kw_only=True)
class Action(Record):
    actor: Ref
    cost: Value | None = None  # the game master's change to the usual shot cost
    schticks: Annotated[list[Name], length(None, MAX_SCHTICKS)] | None = None  # the options that are ticked
    x: Amount | None = None
    adjust: Adjustment | None = None
    why: Remark | None = None


@dataclass(slots=True, kw_only=True)
class RolledAction(Action):
    swerve: Swerve | None = None
    fortune: Fortune = 0

    @property
    def dice(self) -> tuple[int | None, FortuneChoice]:
        return self.swerve, self.fortune


@dataclass(slots=True, kw_only=True)
class CheeseIt(Action):
    """Start to run from the fight."""

    type: Literal["cheese_it"] = "cheese_it"


@dataclass(slots=True, kw_only=True)
class PreventEscape(RolledAction):
    """The one attempt to stop a runner: Speed + Swerve + Fortune against their Speed."""

    runner: Ref
    type: Literal["prevent_escape"] = "prevent_escape"


@dataclass(slots=True, kw_only=True)
class FinishEscape(Record):
    """Get away unchallenged."""

    runner: Ref
    type: Literal["finish_escape"] = "finish_escape"


@dataclass(slots=True, kw_only=True)
class Attack(RolledAction):
    """Attack one target or several. Each mook of a group rolls.

    `mooks` gives a number by target: how many of that group to drop, or how many attacking mooks go for them.
    `dodge` gives, by target, the answer that they would otherwise be asked for.
    """

    targets: Targets
    with_: Annotated[Name | None, Field(alias="with")] = None  # one of the sheet's `attacks`
    weapon: Name | None = None
    stunt: Flag = False
    mooks: Heads | None = None
    # These are typed Swerves, one for each mook. A single `swerve` is used for all of them.
    swerves: Annotated[list[Swerve], length(1, MAX_MOOKS)] | None = None
    dodge: Annotated[dict[Ref, Dodge], length(None, MAX_TARGETS)] | None = None
    dodge_cost: Value | None = None
    type: Literal["attack"] = "attack"


@dataclass(slots=True, kw_only=True)
class Heal(RolledAction):
    """Remove Medicine + Swerve + Fortune wounds."""

    target: Ref
    type: Literal["heal"] = "heal"


@dataclass(slots=True, kw_only=True)
class Boost(Action):
    """Add to an ally's next attack or Defense. A Fortune point adds more."""

    target: Ref
    to: Annotated[Literal["attack", "defense"], AnyCase] = "attack"
    fortune: Flag = False
    type: Literal["boost"] = "boost"


@dataclass(slots=True, kw_only=True)
class Chase(RolledAction):
    """Roll Driving against another driver's Driving. With no `move`, make the first move that the gap allows."""

    target: Ref
    move: Annotated[Move, AnyCase] | None = None
    stunt: Flag = False
    type: Literal["chase"] = "chase"


@dataclass(slots=True, kw_only=True)
class Ride(Record):
    """Get in with a `driver`, or with none, get out."""

    actor: Ref
    driver: Ref | None = None
    type: Literal["ride"] = "ride"


@dataclass(slots=True, kw_only=True)
class Reload(Action):
    """Reload a weapon that has run dry."""

    weapon: Name
    type: Literal["reload"] = "reload"


@dataclass(slots=True, kw_only=True)
class Use(RolledAction):
    """Use a schtick that is an action, or pay for one that has only a cost."""

    schtick: Name
    targets: Targets | None = None
    type: Literal["use"] = "use"


@dataclass(slots=True, kw_only=True)
class React(Record):
    """Say whether to `ask` about a reaction, or to use it `always` or `never`."""

    actor: Ref
    schtick: Name
    answer: Annotated[Literal["ask", "always", "never"], AnyCase]
    type: Literal["react"] = "react"


@dataclass(slots=True, kw_only=True)
class Spend(Record):
    """Pay points or shots for something that Hotfoot does not know."""

    actor: Ref
    points: Value = 0
    shots: Value = 0
    why: Remark | None = None
    type: Literal["spend"] = "spend"


@dataclass(slots=True, kw_only=True)
class Check(RolledAction):
    """Roll a skill against a difficulty. It needs no turn, unless it is given a `cost` in shots.

    With `asked`, it is refused unless it is still owed.
    """

    skill: Name
    difficulty: Value
    asked: Flag = False
    type: Literal["check"] = "check"


@dataclass(slots=True, kw_only=True)
class AskCheck(Record):
    """Ask several for a `check` at once. Each player then rolls their own, and Hotfoot rolls for the rest."""

    actors: Targets
    skill: Name
    difficulty: Value
    type: Literal["ask_check"] = "ask_check"


@dataclass(slots=True, kw_only=True)
class Harm(Record):
    """Deal a Smackdown to several at once, as an explosion or a crash does. Each takes off their Toughness.

    `mooks` gives, by group, how many it drops. `crash` names the driver whose crash this confirms.
    """

    targets: Targets
    smackdown: Value
    why: Remark | None = None
    mooks: Heads | None = None
    crash: Ref | None = None
    type: Literal["harm"] = "harm"


@dataclass(slots=True, kw_only=True)
class Waive(Record):
    """Drop the `checks` that are still owed, or the Smackdown of the `crashes`."""

    what: Literal["checks", "crashes"]
    type: Literal["waive"] = "waive"


@dataclass(slots=True, kw_only=True)
class DeathCheck(Record):
    """A hero who took a Mark of Death rolls to survive, once a fight. If they have not, ending the fight rolls it."""

    actor: Ref
    swerve: Swerve | None = None
    fortune: Fortune = 0
    type: Literal["death_check"] = "death_check"


@dataclass(slots=True, kw_only=True)
class UpCheck(RolledAction):
    """A hero at the wound limit tries to stay on their feet."""

    type: Literal["up_check"] = "up_check"


@dataclass(slots=True, kw_only=True)
class Wait(Record):
    """Let some shots go by."""

    actor: Ref
    shots: Annotated[int, between(1, 99)]
    type: Literal["wait"] = "wait"


@dataclass(slots=True, kw_only=True)
class Reveal(Record):
    """Bring a hidden combatant into the fight."""

    actor: Ref
    type: Literal["reveal"] = "reveal"


@dataclass(slots=True, kw_only=True)
class NextSequence(Record):
    """End the sequence and start the next, with the fight's usual `initiative` unless another is named.

    With `ask_players`, each player in turn is prompted for a real die, and Hotfoot rolls the others.
    """

    initiative: Initiative | None = None
    ask_players: Flag = False
    type: Literal["next_sequence"] = "next_sequence"


@dataclass(slots=True, kw_only=True)
class RollInitiative(Record):
    """Give the initiative that is awaited, from a typed `die` or a rolled one. With no `actor`, roll all the rest."""

    actor: Ref | None = None
    die: Die | None = None
    type: Literal["initiative"] = "initiative"


@dataclass(slots=True, kw_only=True)
class AddEffect(Record):
    """Change a number by an `amount`, or leave a note, until the same shot of the next sequence or a given time.

    `do` lists more changes. With a `side` in place of an `actor`, it covers everybody on that side.
    """

    actor: Ref | None = None
    side: Annotated[Side, AnyCase] | None = None
    name: Name
    changes: Changeable | None = None
    amount: Amount = 0
    do: Annotated[list[Change], length(None, MAX_PARTS)] | None = None
    until: Annotated[Literal["keyframe", "next_attack", "sequence", "fight"], AnyCase] = "keyframe"
    sequence: SequenceNumber | None = None
    shot: Annotated[int, between(0, TOP_SHOT)] | None = None
    type: Literal["effect"] = "effect"


@dataclass(slots=True, kw_only=True)
class EndEffect(Record):
    """End an effect before its time. One that covers a side ends for all of it."""

    actor: Ref | None = None
    side: Annotated[Side, AnyCase] | None = None
    name: Name
    type: Literal["end_effect"] = "end_effect"


@dataclass(slots=True, kw_only=True)
class Add(Record):
    """Bring in a combatant, or several numbered copies. With no `shot`, they come after whoever is up."""

    combatant: Entry
    copies: Annotated[int, between(1, MAX_COPIES)] = 1
    type: Literal["add"] = "add"


@dataclass(slots=True, kw_only=True)
class Remove(Record):
    """Take a combatant off the counter altogether."""

    actor: Ref
    type: Literal["remove"] = "remove"


@dataclass(slots=True, kw_only=True)
class Correction(Numbers):
    actor: Ref
    out: Flag | None = None
    escaped: Flag | None = None
    hidden: Flag | None = None


@dataclass(slots=True, kw_only=True)
class Correct(Correction):
    """The game master sets any of a combatant's numbers, or whether they are `out`, `escaped` or `hidden`."""

    type: Literal["correct"] = "correct"


@dataclass(slots=True, kw_only=True)
class Edit(Correction):
    """Change what `correct` can, and the rest of a sheet. `becomes` is a new type; a `vehicle` of `none` removes it."""

    name: Name | None = None
    becomes: CharacterType | None = None
    weapons: Weapons | None = None
    skills: Skills | None = None
    vehicle: VehicleEntry | Model | Literal["none"] | None = None
    role: Role | None = None
    attacks: Attacks | None = None
    pool: PoolName | None = None
    schticks: WrittenSchticks | None = None
    type: Literal["edit"] = "edit"


@dataclass(slots=True, kw_only=True)
class Wound(Record):
    """The game master deals that many wounds, past Toughness, or with `heal` takes them off. For mooks it is heads."""

    actor: Ref
    amount: Annotated[int, between(1, MAX_WOUNDS)]
    heal: Flag = False
    type: Literal["wound"] = "wound"


@dataclass(slots=True, kw_only=True)
class SetGap(Record):
    """The game master says how far apart a pursuer and an evader are."""

    actor: Ref
    target: Ref
    gap: Literal["near", "far"]
    type: Literal["gap"] = "gap"


@dataclass(slots=True, kw_only=True)
class Settings(Record):
    """The table's settings for a fight. Any may be left out."""

    initiative: Initiative | None = None
    ask_dodge: AskDodge | None = None
    ask_boss_roll: Flag | None = None
    show_numbers: Flag | None = None
    ask_fortune: Flag | None = None


@dataclass(slots=True, kw_only=True)
class Adjust(Settings):
    """The game master sets the sequence number, or changes a setting."""

    sequence: SequenceNumber | None = None
    type: Literal["adjust"] = "adjust"


Command = Annotated[
    Attack
    | Heal
    | Boost
    | Chase
    | Ride
    | Reload
    | Use
    | React
    | Spend
    | Check
    | AskCheck
    | Harm
    | Waive
    | CheeseIt
    | PreventEscape
    | FinishEscape
    | UpCheck
    | DeathCheck
    | Wait
    | Reveal
    | NextSequence
    | RollInitiative
    | AddEffect
    | EndEffect
    | Add
    | Edit
    | Remove
    | Correct
    | Wound
    | SetGap
    | Adjust,
    Discriminator("type"),
]
