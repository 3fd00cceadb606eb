"""The arithmetic of a turn. No I/O."""

import re
from fractions import Fraction

from hotfoot.core.refusal import BadInput
from hotfoot.core.words import slug
from hotfoot.games.skirmish.dice import Dice
from hotfoot.games.skirmish.gm_protocol import Check, Declaration, Ending, Hero, Roll, Standing, Verdict
from hotfoot.games.skirmish.tables import DRAINS, HARM, SEVERITIES, SKIRMISH, TOUCHES, XP

SUCCESS, FAILURE = "成功", "失败"
_NUMBERED = ("attack", "defend")


def _words(status: str) -> list[str]:
    return re.split(r"[-_\s]+", status.strip().casefold())


def is_permanent(status: str) -> bool:
    return _words(status)[-1] == "perm"


def _weight(status: str) -> int:
    return max(SEVERITIES.get(word, 0) for word in _words(status)[-2:])


def value_of(hero: Hero, attribute: str, status: list[str] | None = None) -> int:
    """The attribute after every modifier."""
    statuses = hero.status if status is None else status
    touching = [s for s in statuses if next((TOUCHES[w] for w in _words(s) if w in TOUCHES), None) == attribute]
    return max(hero.attributes.get(attribute, 0) - sum(map(_weight, touching)), 0)


def chance(hero: Hero, check: Check) -> Fraction:
    return Fraction(min(max(21 + value_of(hero, check.attribute) - check.dc, 0), 20), 20)


def roll_line(attribute: str, value: int, d20: int, dc: int) -> str:
    total = value + d20
    return f"[{attribute.title()} {value} + d20={d20} = {total} vs DC {dc}] {SUCCESS if total >= dc else FAILURE}"


def xp_for(turns: int, successes: int, discoveries: int) -> int:
    return turns * XP["turn"] + successes * XP["success"] + discoveries * XP["discovery"]


def loot_for(d20: int) -> str:
    """`rumor`, `nothing`, or a rarity."""
    return next(result for highest, result in SKIRMISH.loot if d20 <= highest)


def must_be_fair(declaration: Declaration, danger: int) -> None:
    """Refuses stakes that would win progress in a dangerous place without a matching risk."""
    checks = declaration.checks
    for index, check in enumerate(checks):
        if danger and check.gain == 2 and check.risk != "heavy":
            raise BadInput("unfair_stakes", "a gain of 2 needs a heavy risk.", ("checks", index, "risk"))
    if danger and all(check.risk == "none" for check in checks):
        raise BadInput("unfair_stakes", f"At danger {danger}, at least one check a turn must risk harm.")


def _afflicted(status: list[str], new: str) -> list[str]:
    """The worse of two temporary statuses of one kind replaces the other."""
    same = [old for old in status if not is_permanent(old) and _words(old)[:-1] == _words(new)[:-1]]
    if any(_weight(old) >= _weight(new) for old in same):
        return status
    return [old for old in status if old not in same] + [new]


def _label(check: Check, counts: dict[str, int]) -> str:
    label = f"{check.kind}-{slug(check.subject, 'it', limit=48)}"
    if check.kind not in _NUMBERED:
        return label
    counts[label] = counts.get(label, 0) + 1
    return f"{label}-{counts[label]}"


def resolve(hero: Hero, danger: int, standing: Standing, declaration: Declaration, dice: Dice) -> Verdict:
    """Roll a turn. A status that it inflicts counts from the next turn."""
    hp, status, progress, counts = hero.hp, hero.status, standing.progress, dict(standing.counts)
    rolls = []
    for check in declaration.checks:
        d20, value = dice.roll(_label(check, counts)), value_of(hero, check.attribute)
        roll = Roll(
            sha=d20.sha,
            turn=d20.turn,
            label=d20.label,
            attribute=check.attribute,
            value=value,
            d20=d20.face,
            total=value + d20.face,
            dc=check.dc,
            success=value + d20.face >= check.dc,
            line=roll_line(check.attribute, value, d20.face, check.dc),
        )
        rolls.append(roll)
        if roll.success:
            progress += check.gain
            continue
        if check.status:
            status = _afflicted(status, check.status)
        if check.risk != "none":
            sides, plus = HARM[danger][check.risk]
            roll.harm_die = dice.roll(f"harm-{roll.label}", sides)
            roll.harm = roll.harm_die.face + plus
            hp -= roll.harm
            if hp <= 0:
                break
    drains = sum(DRAINS.get("-".join(_words(s)).removesuffix("-perm"), 0) for s in hero.status)
    bled = drains if hp > 0 else 0
    hp -= bled
    ending: Ending | None = None
    if hp <= 0:
        ending = "dead"
    elif progress >= standing.needed:
        ending = "won"
    elif dice.turn >= SKIRMISH.max_turns:
        ending = "time"
    return Verdict(
        turn=dice.turn, rolls=rolls, bled=bled, hp=hp, status=status, progress=progress, counts=counts, ending=ending
    )
