"""The numbers on a sheet, and their limits."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from hotfoot.core.shapes import AnyCase, Name, Record, between, keyword, length
from hotfoot.games.cthulhu.dice import Dice, dice_of
from hotfoot.games.cthulhu.tables import Resistance, Rollers, skill_name

MAX_SCORE = 999
MAX_SKILLS = 200
MAX_ARMOR = 99

Mov = Annotated[int, between(1, 50)]
Score = Annotated[int, between(0, MAX_SCORE)]
MaxHitPoints = Annotated[int, between(1, 999)]
Build = Annotated[int, between(-2, 99)]
Armor = Annotated[int, between(0, MAX_ARMOR)]
Attacks = Annotated[int, between(1, 20)]
Rounds = Annotated[int, between(0, 999)]
SkillName = Annotated[Name, AfterValidator(skill_name)]
Skills = Annotated[dict[SkillName, Score], length(None, MAX_SKILLS)]
DiceText = Annotated[Name, AfterValidator(lambda written: dice_of(written).text)]


def _points_or_dice(given: object) -> object:
    """A form has one box for both, so it sends points as text."""
    if isinstance(given, str):
        dice = dice_of(given.strip())
        given = dice.text if dice.dice else dice.plus
    if type(given) is int and not 0 <= given <= MAX_ARMOR:
        raise ValueError(f"must be from 0 to {MAX_ARMOR}, or dice")
    return given


#: Points, or dice that are rolled for each hit.
AnyArmor = Annotated[Armor | Name, BeforeValidator(_points_or_dice)]


def sanity_dice(loss: str) -> tuple[Dice, Dice]:
    """What is lost on a success, and on a failure. The message of its `ValueError` follows the quoted text."""
    halves = loss.replace("／", "/").split("/")
    if len(halves) != 2:
        raise ValueError("is not a Sanity loss, such as 0/1D6: one for a success, a slash, and one for a failure")
    return dice_of(halves[0].strip()), dice_of(halves[1].strip())


SanityLoss = Annotated[Name, AfterValidator(lambda written: "/".join(dice.text for dice in sanity_dice(written)))]


@dataclass(frozen=True, slots=True, kw_only=True)
class Resists(Record):
    firearms: Annotated[Resistance, AnyCase] | None = None
    melee: Annotated[Resistance, AnyCase] | None = None


def _whose(given: object) -> object:
    word = str(keyword(given)).lower()
    return {"true": "everyone", "yes": "everyone", "false": "nobody", "no": "nobody"}.get(word, keyword(given))


RealDice = Annotated[Rollers, BeforeValidator(_whose)]
