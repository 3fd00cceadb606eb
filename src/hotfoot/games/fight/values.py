"""The one place for a number. The rules, the odds, the sheets and the order of play all ask here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, NamedTuple

from hotfoot.core.words import isolated
from hotfoot.games.fight.arithmetic import IMPAIRMENT, OF_IMPAIRMENT, Secrecy, Term, Value
from hotfoot.games.fight.changes import ALWAYS, COST, EVERY_SKILL, SKILL, Change, When
from hotfoot.games.fight.combatant import Combatant, Weapon, called
from hotfoot.games.fight.tables import COSTS, UNARMED_NAME, UNTRAINED, VEHICLE_STATS

if TYPE_CHECKING:  # a fight asks here who goes first
    from hotfoot.games.fight.state import Fight

HIGHEST = 999  # changes take no number further from 0 than this, however many of them multiply it

#: Each of these is another number, with changes of its own on top.
_BUILT_ON = {"initiative": "speed", "up_check": "toughness", "death_check": "toughness"}
_NEVER_NEGATIVE = frozenset({"toughness", "speed", "damage", "impairment", "reload", *_BUILT_ON})
_CHECKABLE = ("attack", "defense", "toughness", "speed")


class Modifier(NamedTuple):
    name: str
    change: Change
    origin: object = None  # A schtick's. Of those with one name, only the first origin counts, so they do not stack.
    owner: Combatant | None = None  # of a schtick that simply holds, since counting in a roll is what uses it


@dataclass(slots=True)
class Situation:
    """An action under way."""

    actor: Combatant | None = None
    targets: Sequence[Combatant] = ()
    shot: int = 0  # where the counter stood as it began
    action: str = ""
    attack: str | None = None  # the name of the attack value in use
    weapon: Weapon | None = None
    several: bool | None = None  # whether it has several targets; None unless it is an attack, or a schtick's action
    adjusted: int = 0  # what the actor adds to their roll, unless it is an attack
    outcome: int | None = None  # of the attack's best roll, once it is made
    threatened: dict[str, int] = field(default_factory=dict)  # the wounds that a hit is about to deal, by target
    is_free: bool = False  # a counterattack
    #: What counts in this action alone, with the id of its bearer: options, reactions and adjustments.
    modifiers: list[tuple[str, Modifier]] = field(default_factory=list)

    def rolled(self, value: Value) -> Value:
        """The number that the actor rolls with."""
        return value.plus("Adjustment", self.adjusted)

    def facing(self, who: Combatant) -> Sequence[Combatant]:
        """The actor faces the targets, and each target faces the actor."""
        if who is self.actor:
            return self.targets
        return [self.actor] if self.actor and any(who is target for target in self.targets) else ()


_ANY_TIME = Situation()


def _same(wanted: str | None, name: str | None) -> bool:
    return wanted is None or (name is not None and wanted.casefold() == name.casefold())


def holds(when: When, fight: "Fight", situation: Situation, targets: Sequence[Combatant]) -> bool:
    """Whether the conditions that Hotfoot can know are met. Those about a target must be met by every one."""
    if when is ALWAYS:
        return True
    if when.sequence not in (None, fight.sequence) or when.several_targets not in (None, situation.several):
        return False
    bare_handed = situation.action == "attack" and situation.actor is not None and not situation.actor.weapons
    weapon = situation.weapon.name if situation.weapon else UNARMED_NAME if bare_handed else None
    if not (_same(when.attack, situation.attack) and _same(when.weapon, weapon)):
        return False
    if not when.about_the_target:
        return True
    return bool(targets) and all(
        when.target in (None, target.type)
        and (when.target_impaired is None or when.target_impaired == (Values(fight, target).of("impairment").total > 0))
        for target in targets
    )


class Values:
    """One combatant's numbers in one situation. Without a situation, only what applies in all of them counts."""

    __slots__ = ("_effects", "_fight", "_impairment", "_leaders", "_situation", "_who")

    def __init__(self, fight: "Fight", who: Combatant, situation: Situation = _ANY_TIME) -> None:
        self._fight, self._who, self._situation = fight, who, situation
        self._effects = fight.effects_on(who)
        self._leaders = [c for c in fight.combatants if c.schticks.shared]
        self._impairment: Value | None = None

    def of(self, what: str) -> Value:
        """`what` is anything that a `change` can name, but for a skill or a cost."""
        who, situation = self._who, self._situation
        weapon = situation.weapon if who is situation.actor else None
        if what == "attack":
            named = called(situation.attack, who.attacks) if situation.attack and who is situation.actor else None
            at_mooks = all(target.type == "mook" for target in situation.targets)
            value = self.attack(named or who.main_attack).plus("Boost", who.boosts.get(what, 0))
            return value.plus("Mook bonus", weapon.mook_bonus if weapon and at_mooks else 0)
        if what == "defense":
            value = self._impaired(self._changed(Value.of("Defense", who.defense), what))
            return value.plus("Boost", who.boosts.get(what, 0))
        if what in _BUILT_ON:
            base = self.of("acceleration" if what == "initiative" and who.driving else _BUILT_ON[what])
        elif what in VEHICLE_STATS:
            base = Value.of(what.title(), getattr(who.vehicle, what))
        elif weapon and what in ("damage", "reload"):
            base = Value.of(what.title(), getattr(weapon, what))
        else:
            base = Value.of(what.title(), getattr(who, what))
        value = self._changed(base, what)
        return value.at_least(0) if what in _NEVER_NEGATIVE else value

    def skill(self, name: str) -> Value:
        """A skill, or else the attack or the number of that name. Anything that is not on the sheet is untrained."""
        who, keys = self._who, (SKILL + name.casefold(), EVERY_SKILL)
        if known := called(name, who.skills):
            return self._impaired(self._changed(Value.of(name, who.skills[known]), *keys))
        if known := called(name, who.attacks):
            return self._impaired(self._changed(Value.of(known, who.attacks[known]), *keys))
        if name.casefold() in _CHECKABLE:
            return self.of(name.casefold())
        if name.casefold() in ("fortune", who.pool) and who.max_fortune:
            return self._changed(Value.of(who.pool_name, who.fortune), keys[0])
        return self._impaired(self._changed(Value.of(name, UNTRAINED), *keys))

    def cost(self, action: str, usual: int | None = None) -> Value:
        """No change takes a cost below 1."""
        if usual is None:
            usual = self._who.template.costs.get(action, COSTS[action])
        return self._changed(Value.of("Cost", usual), COST + action).at_least(min(usual, 1))

    def attack(self, name: str | None) -> Value:
        """One of the named attacks, or with None, a main attack that has no name."""
        who = self._who
        if name is None:
            return self._impaired(self._changed(Value.of("Attack", who.attack), "attack"))
        base = Value.of(isolated(name), who.attacks[name])
        return self._impaired(self._changed(base, "attack", SKILL + name.casefold()))

    def _impaired(self, value: Value) -> Value:
        """Each term of a foe's impairment would tell the players of their wounds."""
        self._impairment = self._impairment or self.of("impairment")
        wounds, *changes = self._impairment.terms
        if not (wounds.amount or sum(change.amount for change in changes)):
            return value
        shown = self._who.is_hero or self._fight.show_numbers
        terms = [Term(IMPAIRMENT, -wounds.amount, "open" if shown else "folded")] * bool(wounds.amount)
        for label, amount, secrecy, schtick in changes:
            terms.append(Term(label + OF_IMPAIRMENT, -amount, secrecy if shown else "folded", schtick))
        return Value([*value.terms, *terms])

    def _changed(self, value: Value, *keys: str) -> Value:
        origins: dict[tuple[str, bool], object] = {}
        found = []
        for key in keys:
            for modifier in self._modifiers(key):
                namesakes = modifier.name.casefold(), modifier.change.lowers
                if modifier.origin is None or origins.setdefault(namesakes, modifier.origin) is modifier.origin:
                    found.append(modifier)
        return _applied(value, found, self._who) if found else value

    def _modifiers(self, key: str) -> Iterator[Modifier]:
        fight, who, situation = self._fight, self._who, self._situation
        facing = situation.facing(who)
        for bearer, modifier in situation.modifiers:
            if bearer == who.id and modifier.change.change.casefold() == key:
                yield modifier
        for effect in self._effects:
            for change in effect.changes_to(key):
                if not effect.when or holds(effect.when, fight, situation, facing):
                    yield Modifier(effect.name, change, effect.source and effect)
        for schtick, _, change in who.schticks.own.get(key, ()):
            if holds(schtick.when, fight, situation, facing):
                yield Modifier(schtick.name, change, who, who)
        shared = [
            Modifier(schtick.name, change, leader, leader)
            for leader in self._leaders
            if key in leader.schticks.shared
            for schtick, whom, change in leader.schticks.shared[key]
            if is_among(who, whom, leader) and leader.present and holds(schtick.when, fight, situation, facing)
        ]
        # Of two with one name, only the first counts, so the stronger goes first.
        yield from sorted(shared, key=lambda modifier: -abs(modifier.change.add))
        for other in facing:
            for schtick, _, change in other.schticks.imposed.get(key, ()):
                if holds(schtick.when, fight, situation, [who]):
                    yield Modifier(schtick.name, change, other, other)


def is_among(who: Combatant, whom: str, owner: Combatant) -> bool:
    """Whether `who` is one of the `allies` or the `mooks` that a schtick of `owner` speaks of."""
    return who.type == "mook" if whom == "mooks" else who is not owner and who.is_hero == owner.is_hero


def _applied(value: Value, modifiers: Iterable[Modifier], bearer: Combatant) -> Value:
    """Each change becomes a term of what it adds or takes away, so that the terms always sum to the total."""
    terms, total, listed = list(value.terms), value.total, list(modifiers)

    def reach(new: int, modifier: Modifier) -> None:
        nonlocal total
        new, owner = min(max(new, -HIGHEST), HIGHEST), modifier.owner
        if new != total:
            unused = owner and not owner.is_hero and modifier.name not in owner.used
            secrecy: Secrecy = ("nameless" if bearer.is_hero else "folded") if unused else "open"
            terms.append(Term(isolated(modifier.name), new - total, secrecy, (owner, modifier.name) if owner else None))
            total = new

    for modifier in listed:
        if modifier.change.set is not None:
            reach(modifier.change.set, modifier)
    for modifier in listed:
        if modifier.change.times is not None:
            reach(floor(total * Fraction(str(modifier.change.times))), modifier)
    for modifier in listed:
        reach(total + modifier.change.add, modifier)
    return Value(terms)
