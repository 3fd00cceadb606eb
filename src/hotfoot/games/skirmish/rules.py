"""The arithmetic of a turn. No I/O."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from hotfoot.core.refusal import BadInput
from hotfoot.core.words import slug
from hotfoot.games.skirmish.dice import Dice, Die
from hotfoot.games.skirmish.gm_protocol import (
    Check,
    Declaration,
    Ending,
    Hero,
    Narration,
    Roll,
    Situation,
    Standing,
    Verdict,
)
from hotfoot.games.skirmish.tables import (
    DRAINS,
    HARM,
    KNACKS,
    NOTORIETY,
    ROLLS,
    SCENE_TURNS,
    SEVERITIES,
    TIERS,
    TOUCHES,
    XP,
    Knack,
    Tier,
)

SUCCESS, FAILURE = "成功", "失败"
_NUMBERED = ("attack", "defend")
_BLEEDING = ("bleeding", "流血")
_USUAL_NPC = 3  # for an attribute that their card lacks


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


def drain_of(status: list[str]) -> int:
    """The HP that these statuses cost a turn."""
    return sum(DRAINS.get("-".join(_words(each)).removesuffix("-perm"), 0) for each in status)


def knacks_of(hero: Hero) -> list[Knack]:
    return [KNACKS[name] for name in dict.fromkeys(hero.knacks) if name in KNACKS]


def effect_of(use: str) -> tuple[str, int]:
    """An item's `use`, such as `heal 6`, as a word and a number. The word is empty if it is none that play knows."""
    found = re.fullmatch(r"(heal|cure|bonus)[\s:+]*(\d{1,2})?", use)
    return (found[1], int(found[2] or 0)) if found else ("", 0)


def after_using(hero: Hero, use: str) -> tuple[int, list[str]]:
    """HP and statuses once an item has taken effect."""
    effect, amount = effect_of(use)
    hp = _healed(hero, hero.hp, amount) if effect in ("heal", "cure") else hero.hp
    return hp, list(filter(is_permanent, hero.status)) if effect == "cure" else hero.status


def _healed(hero: Hero, hp: int, amount: int) -> int:
    return max(hp, min(hp + amount, hero.hp_max))


def use_of(situation: Situation, declaration: Declaration) -> str:
    return next((gear.use for gear in situation.pack if gear.slug == declaration.uses), "")


def _value(situation: Situation, declaration: Declaration, check: Check) -> int:
    hero, use = situation.hero, use_of(situation, declaration)
    effect, amount = effect_of(use)
    bonus = declaration.bonus + amount * (effect == "bonus") + sum(check.kind in k.checks for k in knacks_of(hero))
    return value_of(hero, check.attribute, after_using(hero, use)[1]) + bonus


def _dc(situation: Situation, check: Check) -> int:
    is_harder = check.kind == "talk" and situation.notoriety >= NOTORIETY["harder"]
    return min(check.dc + is_harder, situation.tier.dc[1])


def _opposing_value(situation: Situation, declaration: Declaration) -> int:
    npc = situation.person(declaration.opposed or "")
    own = npc.attributes.get(declaration.checks[0].attribute, _USUAL_NPC) if npc else _USUAL_NPC
    return own + (situation.notoriety >= NOTORIETY["harder"])


def chances(situation: Situation, declaration: Declaration) -> list[Fraction]:
    """The chance that each check succeeds."""

    def meets(check: Check, dc: int) -> Fraction:
        return Fraction(min(max(21 + _value(situation, declaration, check) - dc, 0), 20), 20)

    found = [meets(check, _dc(situation, check)) for check in declaration.checks]
    if declaration.opposed:
        theirs = _opposing_value(situation, declaration)
        found[0] = Fraction(sum(meets(declaration.checks[0], theirs + face + 1) for face in range(1, 21)), 20)
    return found


def roll_line(attribute: str, value: int, d20: int, dc: int) -> str:
    total = value + d20
    return f"[{attribute.title()} {value} + d20={d20} = {total} vs DC {dc}] {SUCCESS if total >= dc else FAILURE}"


def xp_for(turns: int, successes: int, discoveries: int) -> int:
    return turns * XP["turn"] + successes * XP["success"] + discoveries * XP["discovery"]


def drops(tier: Tier, roll: Callable[[str, int], int], label: str = "loot-drop") -> Iterator[str]:
    """What the loot table gives: `rumor`, or the rarity of an item. `roll` gives a die by its label and sides."""
    face = roll(label, 20)
    for index, drop in enumerate(next(found for highest, found in tier.loot if face <= highest)):
        choices = drop.split("|")
        if drop in TIERS:
            yield from drops(TIERS[drop], roll, "loot-extra")
        else:
            yield choices[roll(f"loot-rarity-{index}", len(choices)) - 1] if choices[1:] else drop


def must_be_fair(situation: Situation, declaration: Declaration) -> None:
    """Refuses checks that the tier does not allow, and stakes that win progress in danger without a matching risk."""
    checks, danger, tier = declaration.checks, situation.place.danger, situation.tier
    fewest, most = tier.boss_rolls if situation.is_boss_turn(situation.standing.turns + 1) else ROLLS
    if not fewest <= len(checks) <= most:
        raise BadInput("bad_value", f"has {len(checks)} entries, and this turn has {fewest} to {most}.", ("checks",))
    for index, check in enumerate(checks):
        if not tier.dc[0] <= check.dc <= tier.dc[1]:
            raise BadInput("bad_value", f"must be from {tier.dc[0]} to {tier.dc[1]}.", ("checks", index, "dc"))
        if danger and check.gain == 2 and check.risk != "heavy":
            raise BadInput("unfair_stakes", "a gain of 2 needs a heavy risk.", ("checks", index, "risk"))
    if danger and all(check.risk == "none" for check in checks):
        raise BadInput("unfair_stakes", f"At danger {danger}, at least one check a turn must risk harm.")
    if declaration.opposed and not tier.is_long:
        raise BadInput("unfair_stakes", "A skirmish has no opposed checks.")
    if declaration.spends > max(situation.hero.gold, 0) or (declaration.uses and not use_of(situation, declaration)):
        raise BadInput("not_carried", "The character does not have what this would use up.")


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


def roll_of(d20: Die, attribute: str, value: int, dc: int) -> Roll:
    return Roll(
        sha=d20.sha,
        turn=d20.turn,
        label=d20.label,
        attribute=attribute,
        value=value,
        d20=d20.face,
        total=value + d20.face,
        dc=dc,
        success=value + d20.face >= dc,
        line=roll_line(attribute, value, d20.face, dc),
    )


def _rolled(situation: Situation, declaration: Declaration, index: int, counts: dict[str, int], dice: Dice) -> Roll:
    check = declaration.checks[index]
    value = _value(situation, declaration, check)
    if index or not declaration.opposed:
        return roll_of(dice.roll(_label(check, counts)), check.attribute, value, _dc(situation, check))
    label = f"oppose-{slug(declaration.opposed, 'npc', limit=48)}-{check.kind}"
    theirs = dice.roll(f"{label}-npc")
    # The NPC wins a tie, so the DC is one more than their total.
    roll = roll_of(dice.roll(label), check.attribute, value, _opposing_value(situation, declaration) + theirs.face + 1)
    roll.opposing_die = theirs
    return roll


def _scene_ending(situation: Situation, progress: int, turn: int) -> Ending | None:
    standing = situation.standing
    if progress >= standing.needed:
        return "won"
    return "time" if turn >= min(standing.began + SCENE_TURNS, situation.tier.max_turns) else None


def resolve(situation: Situation, declaration: Declaration, dice: Dice) -> Verdict:
    """Roll a turn. A status that it inflicts counts from the next turn."""
    hero, standing, knacks = situation.hero, situation.standing, knacks_of(situation.hero)
    hp, status = after_using(hero, use_of(situation, declaration))
    draining, progress, counts, rolls = status, standing.progress, dict(standing.counts), []
    for index, check in enumerate(declaration.checks):
        rolls.append(roll := _rolled(situation, declaration, index, counts, dice))
        if roll.success:
            progress += check.gain
            if not index and declaration.heals:
                hp = _healed(hero, hp, declaration.heals + sum(knack.healing for knack in knacks))
            if not index and declaration.bandages:
                draining = status = [s for s in status if is_permanent(s) or _words(s)[0] not in _BLEEDING]
            continue
        if check.status:
            status = _afflicted(status, check.status)
        if check.risk != "none":
            sides, plus = HARM[situation.place.danger][check.risk]
            roll.harm_die = dice.roll(f"harm-{roll.label}", sides)
            roll.harm = max(roll.harm_die.face + plus - sum(knack.armour for knack in knacks), 1)
            hp -= roll.harm
            if hp <= 0:
                break
    bled = drain_of(draining) if hp > 0 else 0
    hp -= bled
    lost = bled + sum(roll.harm for roll in rolls)
    verdict = Verdict(
        turn=dice.turn, rolls=rolls, bled=bled, hp=hp, status=status, progress=progress, counts=counts, ending=None
    )
    verdict.fell_low = lost > 0 and hp * 3 < hero.hp_max
    ending = "dead" if hp <= 0 else _scene_ending(situation, progress, dice.turn)
    if ending == "dead" or situation.is_last_scene(standing.began):
        verdict.ending = ending
    elif ending:
        verdict.scene_ending = ending
        verdict.hp = _healed(hero, hp, round(hero.hp_max * situation.tier.breather[ending != "won"]))
        verdict.status = [s for s in status if is_permanent(s) or _weight(s) > 1]  # a breather ends the light ones
    verdict.healed = verdict.hp - (hero.hp - lost)
    return verdict


def standing_after(standing: Standing, verdict: Verdict, narration: Narration) -> Standing:
    """How the outing stands once a turn is told, in the next scene if this one is over."""
    after = replace(
        standing,
        turns=verdict.turn,
        progress=verdict.progress,
        counts=verdict.counts,
        discoveries=list(standing.discoveries),
        present=list(standing.present),
        told=narration.text,
        options=[] if verdict.ending else narration.options,
        memo=standing.memo if narration.memo is None else narration.memo,
        pick_ups=standing.pick_ups + bool(narration.item),
        sha=verdict.rolls[0].sha,
    )
    if verdict.fell_low and after.hurt_in is None:
        after.hurt_in = standing.goal
    if opening := narration.next_scene:
        after.scenes = [*standing.scenes, (standing.goal, verdict.scene_ending == "won")]
        after.began, after.progress, after.needed, after.goal = verdict.turn, 0, opening.needed, opening.goal
        after.told, after.options, after.memo = opening.scene, opening.options, opening.memo
    return after
