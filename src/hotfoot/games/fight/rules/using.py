"""One use of a schtick: paying for it, and what it does. Nothing here refuses, since dice may have been rolled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hotfoot.core.play import Play
from hotfoot.games.fight.arithmetic import total
from hotfoot.games.fight.changes import ALWAYS, DEFENSIVE, Change, Until, When, counts_in
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.events import FreeAttack, Healed, SchtickUsed, Tallied
from hotfoot.games.fight.rules.effects import effect_of, renew, use_up
from hotfoot.games.fight.rules.turns import move_by
from hotfoot.games.fight.rules.wounds import drop_mooks, remove_wounds, take_wounds
from hotfoot.games.fight.schticks import Part, Schtick, given
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import FortuneChoice, roll_swerve
from hotfoot.games.fight.values import Modifier, Situation, Values, is_among


@dataclass(slots=True)
class Using:
    owner: Combatant
    schtick: Schtick
    situation: Situation
    targets: Sequence[Combatant] = ()
    x: int = 0
    dice: tuple[int | None, FortuneChoice] = (None, 0)  # as declared, for the first roll that it makes

    @property
    def points(self) -> int:
        return given(self.schtick.cost.points, self.x)

    @property
    def shots(self) -> int:
        return given(self.schtick.cost.shots, self.x)


def is_spent(fight: Fight, owner: Combatant, schtick: Schtick) -> bool:
    """Whether it can be used only once, and has been."""
    last = owner.used.get(schtick.name)
    return last is not None and (schtick.once == "fight" or (schtick.once == "sequence" and last == fight.sequence))


def conditions_of(schtick: Schtick) -> tuple[When, When | None]:
    """The conditions for using a schtick, and those that its effects keep.

    An action that buffs "with Guns" follows no attack, so that condition is tested in each later one.
    """
    when = schtick.when
    if not schtick.outside_attacks:
        return when, None
    now = When(sequence=when.sequence)
    later = replace(when, sequence=None, runner=None, ask=None)
    if schtick.is_aimed:
        now = replace(now, target=when.target, target_impaired=when.target_impaired)
        later = replace(later, target=None, target_impaired=None)
    if schtick.is_aimed and schtick.use == "action":
        now, later = replace(now, several_targets=when.several_targets), replace(later, several_targets=None)
    return now, None if later == ALWAYS else later


def pay_points(fight: Fight, using: Using) -> SchtickUsed:
    """The caller emits the returned event, and sees to the shots."""
    owner, schtick = using.owner, using.schtick
    owner.fortune -= using.points
    owner.used[schtick.name] = fight.sequence
    waits = schtick.is_ticked and schtick.after  # for a hit or a miss, so it may reach nobody
    targets = [target.id for target in using.targets] if schtick.is_aimed and not waits else []
    return SchtickUsed(owner.id, schtick.name, using.points, None if schtick.lowest_x is None else using.x, targets)


def _recipients(fight: Fight, using: Using, part: Part) -> Sequence[Combatant]:
    if part.who in ("self", "target"):
        return using.targets if part.who == "target" else [using.owner]
    return [c for c in fight.combatants if c.present and is_among(c, part.who, using.owner)]


def is_in_vain(fight: Fight, using: Using) -> bool:
    """Whether it would only heal the unhurt, give points to those who have all of theirs, or soften a harmless hit."""

    def helps(part: Part, who: Combatant) -> bool:
        points = given(part.points, using.x)
        refills = points < 0 or (points > 0 and who.fortune < who.max_fortune)
        return refills or (part.heal is not None and who.wounds > 0)

    parts = using.schtick.do
    if parts and using.situation.threatened.get(using.owner.id) == 0:
        softens = (part.change in ("toughness", "damage") and part.guards and not part.happens for part in parts)
        if all(softens) and all(using.schtick.lasts(part) == "action" for part in parts):
            return True
    if not parts or any(part.change or part.wounds or part.shots or part.counterattack for part in parts):
        return False
    return not any(helps(part, who) for part in parts for who in _recipients(fight, using, part))


def _changes(fight: Fight, using: Using, parts: Sequence[Part]) -> Iterator[tuple[Part, Combatant, Change]]:
    for part in parts:
        for recipient in _recipients(fight, using, part) if part.change else ():
            yield part, recipient, part.with_x(using.x)


def modifiers_of(fight: Fight, using: Using, parts: Sequence[Part]) -> list[tuple[str, Modifier]]:
    name, changes = using.schtick.name, _changes(fight, using, parts)
    return [(recipient.id, Modifier(name, change, using.owner)) for _, recipient, change in changes]


def join_the_roll(fight: Fight, using: Using) -> None:
    """Adds to the situation those of its changes that count at once. It changes nobody, so the odds can call it."""
    using.situation.modifiers += modifiers_of(
        fight, using, list(filter(using.schtick.counts_in_the_roll, using.schtick.do))
    )


def _has_counted(using: Using, part: Part, recipient: Combatant) -> bool:
    situation = using.situation
    took_part = recipient is situation.actor or bool(situation.facing(recipient))
    counts = counts_in(situation.action, part.change or "", recipient is situation.actor)
    return using.schtick.counts_in_the_roll(part) and took_part and counts


def carry_out(fight: Fight, using: Using, play: Play, joined_the_roll: bool = False) -> None:
    """A change that lasts for one action, and has not counted in one yet, waits for the next."""
    schtick, kept = using.schtick, conditions_of(using.schtick)[1]
    grouped: dict[str, dict[tuple[Until, bool], list[Change]]] = {}
    for part, recipient, change in _changes(fight, using, schtick.do):
        until = schtick.lasts(part)
        if not (joined_the_roll and until == "action" and _has_counted(using, part, recipient)):
            # A change to Defense waits for another attack than a change to Attack does, so they are kept apart.
            apart = until in ("action", "next_attack") and change.change in DEFENSIVE
            grouped.setdefault(recipient.id, {}).setdefault((until, apart), []).append(change)
    for id_, groups in grouped.items():
        effects = [
            effect_of(fight, schtick.name, some, until, using.situation.shot) for (until, _), some in groups.items()
        ]
        renew(fight.anyone(id_), [replace(effect, source=using.owner.id, when=kept) for effect in effects], play)
    for part in schtick.do:
        if part.happens:
            _happen(fight, using, part, _recipients(fight, using, part), play)
    if schtick.counterattacks and using.targets:
        situation, targets = using.situation, [target.id for target in using.targets]
        free = FreeAttack(using.owner.id, targets, *using.dice)
        if schtick.after in ("hit", "miss") or schtick.is_ticked:  # one more of the same
            free.attack, free.weapon = situation.attack, situation.weapon.name if situation.weapon else None
        play.emit(free)


def _happen(fight: Fight, using: Using, part: Part, recipients: Sequence[Combatant], play: Play) -> None:
    patients = [c for c in recipients if c.wounds and not c.dead]
    if part.heals_with and patients:
        _heal(fight, using, part.heals_with, patients, play)
    for recipient in recipients:
        if recipient in patients and (most := given(part.heals_by, using.x)):
            play.emit(Tallied(recipient.id, "wounds", -remove_wounds(recipient, most)))
        if recipient.present:
            _tally(fight, recipient, part, using.x, play)


def _heal(fight: Fight, using: Using, skill: str, patients: list[Combatant], play: Play) -> None:
    """One roll serves every patient."""
    healer = using.owner
    situation = Situation(healer, patients, action="heal", modifiers=using.situation.modifiers)
    value = using.situation.rolled(Values(fight, healer, situation).skill(skill))
    terms = value.counted(fight.sequence)
    roll, using.dice = roll_swerve(healer, *using.dice, play), (None, 0)
    for patient in patients:
        play.emit(Healed(healer.id, patient.id, terms, roll, remove_wounds(patient, total(terms) + roll.total)))
    if not using.schtick.counterattacks:
        use_up(fight, healer, situation, play)


def _tally(fight: Fight, recipient: Combatant, part: Part, x: int, play: Play) -> None:
    points = min(max(given(part.points, x), -recipient.fortune), recipient.max_fortune - recipient.fortune)
    if points:
        recipient.fortune += points
        play.emit(Tallied(recipient.id, "points", points))
    if shots := given(part.shots, x):
        move_by(recipient, shots)
        play.emit(Tallied(recipient.id, "shots", shots))
    if (wounds := given(part.wounds, x)) and recipient.type == "mook":
        drop_mooks(fight, recipient, 1, play)
    elif wounds:
        play.emit(Tallied(recipient.id, "wounds", wounds))
        take_wounds(fight, recipient, wounds, play)
