"""A schtick, or an effect, read back as one sentence."""

from collections.abc import Collection, Iterator

from hotfoot.core.words import counted, isolated, listed, signed
from hotfoot.games.fight.changes import Change, Until, When, counts_in, name_of
from hotfoot.games.fight.combatant import Combatant, called
from hotfoot.games.fight.schticks import Moment, Part, Schtick, given
from hotfoot.games.fight.tables import TEMPLATES, UNARMED_NAME, UNTRAINED

MOMENTS: dict[Moment, str] = {
    "attacked": "when you are attacked",
    "hit": "when you hit",
    "miss": "when you miss",
    "was_hit": "when you are hit",
    "was_missed": "when an attack misses you",
    "sequence_start": "at the start of a sequence",
    "up_check": "when you make an Up Check",
    "ally_down": "when an ally goes down",
    "escape": "when you or an enemy cheeses it",
}
RUNNERS = {"self": "when you cheese it", "enemy": "when an enemy cheeses it"}
ENDINGS: dict[Until, str] = {
    "action": "for the next action",
    "next_attack": "for the next attack",
    "keyframe": "until this shot of the next sequence",
    "sequence": "until the end of the sequence",
    "fight": "for the rest of the fight",
    "source_down": "until you are out of the fight",
}


def _foe(when: When) -> str:
    if when.target is None:
        return f"against an {'' if when.target_impaired else 'un'}impaired target"
    impaired = {True: "impaired ", False: "unimpaired ", None: ""}[when.target_impaired]
    label = TEMPLATES[when.target].label
    if when.target == "mook":
        return f"against {impaired}mooks"
    return f"against {'an' if (impaired + label)[0] in 'iuAU' else 'a'} {impaired}{label}"


def conditions_words(when: When) -> str:
    """Empty if there are none."""
    words = [
        when.attack and f"in a {isolated(when.attack)} attack",
        when.weapon and f"with {isolated(when.weapon)}",
        when.about_the_target and _foe(when),
        when.several_targets is not None and f"with {'several targets' if when.several_targets else 'a single target'}",
        when.sequence and f"in sequence {when.sequence}",
    ]
    return " ".join(word for word in words if isinstance(word, str) and word)


def _size(number: int | str | None, noun: str) -> str:
    return f"x {noun}s" if isinstance(number, str) else counted(abs(number or 0), noun)


def _falls(number: int | str | None) -> bool:
    return number == "-x" or (isinstance(number, int) and number < 0)


def _becomes(part: Part) -> str:
    times = (
        "halved"
        if part.times == 0.5
        else f"multiplied by {part.times if part.times == 'x' else format(part.times or 0, 'g')}"
    )
    added = f"{'x' if isinstance(part.add, str) else abs(part.add or 0)} {'lower' if _falls(part.add) else 'higher'}"
    steps = [(part.set, f"set to {part.set}"), (part.times, times), (part.add, added)]
    return ", then ".join(words for number, words in steps if number is not None)


def _people(schtick: Schtick, part: Part) -> tuple[str, str, str]:
    """Whom a part is about: their name, its possessive, and the ending of a verb."""
    target = "the target"
    if schtick.after == "escape":
        target = "each pursuer" if schtick.when.runner == "self" else "the runner"
    elif schtick.moment in ("attacked", "was_hit", "was_missed", "ally_down"):
        target = "the attacker"
    return {
        "self": ("you", "your", ""),
        "target": (target, f"{target}'s", "s"),
        "allies": ("your allies", "your allies'", ""),
        "mooks": ("all mooks", "all mooks'", ""),
    }[part.who]


def _counts_at_once(schtick: Schtick, part: Part) -> bool:
    if schtick.after == "up_check":
        return part.who == "self" and counts_in("up_check", part.change or "", True)
    if part.who not in ("self", "target") or schtick.outside_attacks or not schtick.counts_in_the_roll(part):
        return False
    if schtick.is_ticked and schtick.after is None and part.who == "self":
        return not part.guards  # it is offered only in the actions in which it counts
    attacks = schtick.is_ticked or schtick.after in ("hit", "miss")
    return counts_in("attack", part.change or "", attacks == (part.who == "self"))


def _does(schtick: Schtick, part: Part, pool: str) -> list[str]:
    who, whose, s = _people(schtick, part)
    words = []
    if part.change:
        until = schtick.lasts(part)
        in_this_action = until == "action" and _counts_at_once(schtick, part)
        ending = "" if schtick.simply_holds else " for this action" if in_this_action else f" {ENDINGS[until]}"
        words.append(f"{whose} {isolated(name_of(part.change))} is {_becomes(part)}{ending}")
    if part.heals_with:
        words.append(f"you heal {'yourself' if part.who == 'self' else who} with {isolated(part.heals_with)}")
    if part.heals_by is not None:
        words.append(f"{who} heal{s} {_size(part.heals_by, 'wound')}")
    if part.wounds is not None:
        words.append(f"{who} take{s} {_size(part.wounds, 'wound')}")
    for number, noun in (
        (part.points, f"{pool} point" if pool and part.who == "self" else "point"),
        (part.shots, "shot"),
    ):
        if number is not None:
            words.append(f"{who} {'lose' if _falls(number) else 'gain'}{s} {_size(number, noun)}")
    if part.counterattack:
        words.append(f"you make a free attack on {_people(schtick, Part(who='target'))[0]}")
    return words


def price_words(schtick: Schtick, pool: str) -> str:
    """Empty if it is free."""
    cost = schtick.cost
    shots = _size(cost.shots, "extra shot" if schtick.is_ticked else "shot")
    points = f"{cost.points} {pool}" if pool else _size(cost.points, "point")
    return listed([points] * bool(cost.points) + [shots] * bool(cost.shots))


def _results(schtick: Schtick, pool: str) -> str:
    return listed([words for part in schtick.do for words in _does(schtick, part, pool)])


def sentence(schtick: Schtick, pool: str = "") -> str:
    """What a schtick does, said to its owner. `pool` is the name of their points, if it has an owner."""
    when, price, results = schtick.when, price_words(schtick, pool), _results(schtick, pool)
    if schtick.simply_holds and not (results or schtick.only_pays):
        return "A note, which changes no number."
    moment = None if schtick.is_passive else schtick.after or schtick.moment
    opening = [
        {"action": "as an action", "option": "as an option"}.get(schtick.use),
        "at any time" if schtick.only_pays else None,
        moment and RUNNERS.get(when.runner or "", MOMENTS[moment]),
        conditions_words(when),
        when.ask and f"if “{isolated(when.ask)}” holds",
        schtick.once and f"once a {schtick.once}",
    ]
    may = "may " * (schtick.use == "reaction" or not results)
    deed = f"you {may}pay {price}" if price else "you may use it" if may else ""
    words = ", ".join(filter(None, [*opening, deed])) or "always"
    return f"{words[0].upper()}{words[1:]}{(': ' if deed else ', ') + results if results else ''}."


def misfit(
    schtick: Schtick, attacks: Collection[str], weapons: Collection[str], skills: Collection[str], points: float
) -> str:
    """A warning if it needs something that the sheet lacks. When its owner is attacked, the attack is another's."""
    if given(schtick.cost.points, 0) > points:
        return f"This sheet has {'too few' if points else 'no'} points to pay for it."
    for skill in filter(None, (part.heals_with for part in schtick.do)):
        if not called(skill, [*attacks, *skills, "Medicine"]):
            return f"This sheet has no skill called “{isolated(skill)}”, so it heals with {UNTRAINED}."
    if schtick.moment in ("attacked", "was_hit", "was_missed") or any(part.guards for part in schtick.do):
        return ""
    when = schtick.when
    for noun, wanted, names in (("attack", when.attack, attacks), ("weapon", when.weapon, [*weapons, UNARMED_NAME])):
        if wanted and not called(wanted, names):
            return f"This sheet has no {noun} called “{isolated(wanted)}”, so it never applies."
    return ""


def misfits(owner: Combatant) -> Iterator[str]:
    attacks = [*owner.attacks, *filter(None, (weapon.attack for weapon in owner.weapons))]
    for schtick in owner.schticks:
        if warning := misfit(
            schtick, attacks, [weapon.name for weapon in owner.weapons], owner.skills, owner.max_fortune
        ):
            yield f"{owner}, {isolated(schtick.name)}: {warning}"


def offer_words(schtick: Schtick, pool: str, points_left: int) -> str:
    """The question for the owner of a reaction."""
    price, results = price_words(schtick, pool), _results(schtick, pool) or schtick.text[:200].rstrip(".")
    fact = f"If “{isolated(schtick.when.ask)}” holds, use" if schtick.when.ask else "Use"
    left = f" ({points_left} {pool} left)" if schtick.cost.points else ""
    asked = f"{fact} {isolated(schtick.name)}{price and f' for {price}'}{left}?"
    return f"{asked} {results[0].upper()}{results[1:]}." if results else asked


def change_words(change: Change) -> str:
    """Short, as in "+2 Attack"."""
    name = isolated(name_of(change.change))
    if change.only_adds:
        return f"{signed(change.add)} {name}"
    steps = [
        (change.set, f"= {change.set}"),
        (change.times, f"×{change.times or 0:g}"),
        (change.add or None, signed(change.add)),
    ]
    return f"{name} {', then '.join(words for number, words in steps if number is not None)}"
