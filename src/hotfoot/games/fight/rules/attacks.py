"""Rolling an attack, and what it does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, repeat

from hotfoot.core.play import Play
from hotfoot.core.words import percent
from hotfoot.games.fight.arithmetic import Terms, Value, total
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Attack
from hotfoot.games.fight.events import Attacked, Event, FreeAttack, MooksAttacked
from hotfoot.games.fight.rules.aim import Aim, aim_at, take_aim
from hotfoot.games.fight.rules.declaring import acting
from hotfoot.games.fight.rules.dodges import dodge, dodge_terms
from hotfoot.games.fight.rules.effects import use_up
from hotfoot.games.fight.rules.fortune import second_chance
from hotfoot.games.fight.rules.triggers import Reactions
from hotfoot.games.fight.rules.using import Using, carry_out, join_the_roll
from hotfoot.games.fight.rules.weapons import check_ammunition, weapon_called
from hotfoot.games.fight.rules.wounds import drop_mooks, wound
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import Roll, chance, roll_swerve


def attack(fight: Fight, command: Attack, play: Play) -> None:
    aim, declared = take_aim(fight, command, play.seat)
    blow = _Blow(aim, command, [using for using in declared.schticks if using.schtick.after], play)
    with acting(fight, declared, play):
        blow.strike()
    blow.follow_through()


def free_attack(fight: Fight, given: FreeAttack, shot: int, play: Play) -> None:
    """It is dropped if its maker or its targets have gone since it was given."""
    actor = fight.find(given.actor)
    targets = [target for target in map(fight.find, given.targets) if target.present and target is not actor]
    if not (actor.able and targets):
        return
    aim = aim_at(fight, actor, targets[: actor.count] if actor.type == "mook" else targets, {})
    aim.situation.shot, aim.situation.is_free = shot, True
    if given.weapon not in actor.empty:
        aim.situation.attack = given.attack or actor.main_attack
        aim.situation.weapon = weapon_called(actor, given.weapon) if given.weapon else None
    blow = _Blow(
        aim, Attack(actor=actor.id, targets=given.targets, swerve=given.swerve, fortune=given.fortune), [], play
    )
    blow.strike()
    use_up(fight, actor, aim.situation, play)
    blow.follow_through()


def _threat(aim: Aim, volley: list[Combatant], target: Combatant, dodges: dict[str, Terms]) -> str:
    """Describes an attack to its target. The odds ignore a typed Swerve, so that they do not give it away."""
    standing, dodging = (
        percent(chance(aim.defense(volley, dodges | {target.id: added}).total - aim.attack(volley).total))
        for added in ([], dodge_terms(target))
    )
    if aim.actor.type == "mook":
        return f"{aim.heads[target.id]} of {aim.actor} go for {target}: {standing} each to hit, {dodging} if dodged."
    return f"{aim.actor} attacks {target}: {standing} to hit, {dodging} if dodged."


class _Blow:
    """One attack as it happens. `riders` are the options that were ticked, and wait for a hit or a miss."""

    def __init__(self, aim: Aim, command: Attack, riders: list[Using], play: Play) -> None:
        self._aim, self._command, self._riders, self._play = aim, command, riders, play
        self._reactions = Reactions(aim.fight, aim.situation, play)
        self._dodges: dict[str, Terms] = {}
        self._hit: list[Combatant] = []
        self._missed: list[Combatant] = []

    def strike(self) -> None:
        aim, command, play = self._aim, self._command, self._play
        first = len(play.events)
        for volley in aim.volleys:
            for target in volley:
                self._reactions.during(target, "attacked", [aim.actor])
                threat = partial(_threat, aim, volley, target, self._dodges)
                self._dodges[target.id] = dodge(aim.fight, target, threat, aim.situation, command, play)
        asides = len(play.events) - first
        swerves = command.swerves or repeat(command.swerve)
        rolls = (roll_swerve(aim.actor, swerve, command.fortune, play) for swerve in swerves)
        for volley in aim.volleys:
            self._volley(volley, rolls)
        # The log tells of the attack first, and then of how its targets braced for it.
        play.events[first:] = play.events[first + asides :] + play.events[first : first + asides]
        check_ammunition(aim.fight, aim.actor, aim.situation, play)
        aim.actor.boosts.pop("attack", None)
        for target in aim.targets:
            target.boosts.pop("defense", None)
            use_up(aim.fight, target, aim.situation, play)

    def _sums(self, volley: list[Combatant]) -> tuple[Value, Value]:
        return self._aim.attack(volley), self._aim.defense(volley, self._dodges)

    def _volley(self, volley: list[Combatant], source: Iterator[Roll]) -> None:
        aim, play, fight = self._aim, self._play, self._aim.fight
        by_mooks, first, sums = aim.actor.type == "mook", len(play.events), self._sums(volley)
        needed, modifiers = sums[1].total - sums[0].total, len(aim.situation.modifiers)
        rolls = list(islice(source, aim.heads[volley[0].id] if by_mooks else 1))
        second_chance(fight, aim.actor, rolls[0], needed, "attack", play)
        self._react(volley, [roll.total - needed for roll in rolls])
        if len(aim.situation.modifiers) > modifiers:  # a schtick has joined the roll
            sums = self._sums(volley)

        attack, defense = (value.counted(fight.sequence) for value in sums)
        outcomes = [total(attack) + roll.total - total(defense) for roll in rolls]
        weapon, ids = aim.situation.weapon, [target.id for target in volley]
        told: Event = MooksAttacked(aim.actor.id, ids[0], attack, rolls, defense, outcomes)
        if not by_mooks:
            told = Attacked(aim.actor.id, ids, attack, rolls[0], defense, outcomes[0], weapon.name if weapon else None)
        play.events.insert(first, told)

        aim.situation.outcome = max(outcomes) if len(aim.volleys) == 1 else None
        hits = [outcome for outcome in outcomes if outcome >= 0]
        (self._hit if hits else self._missed).extend(volley)
        aim.situation.threatened.clear()
        for target, damage, toughness in [(t, aim.damage(volley, t), aim.toughness(t)) for t in volley if hits]:
            if target.type == "mook":
                drop_mooks(fight, target, len(hits) if by_mooks else aim.heads[target.id], play)
            else:
                wound(fight, target, hits, damage, toughness, play, aim.actor.id)

    def _react(self, volley: list[Combatant], outcomes: list[int]) -> None:
        """Lets in the changes that count in this roll. They may yet turn a hit into a miss, or a miss into a hit."""
        aim, hits = self._aim, max(outcomes) >= 0
        aim.situation.outcome = max(outcomes)
        for rider in self._riders:
            is_first = not (self._hit if hits else self._missed)
            if is_first and rider.schtick.after == ("hit" if hits else "miss"):
                join_the_roll(aim.fight, rider)
        self._reactions.during(aim.actor, "hit" if hits else "miss", volley)
        for target in volley:
            if hits and target.type != "mook" and "was_hit" in target.schticks.waiting:
                margin = aim.damage(volley, target).total - aim.toughness(target).total
                aim.situation.threatened[target.id] = sum(max(each + margin, 0) for each in outcomes if each >= 0)
            self._reactions.during(target, "was_hit" if hits else "was_missed", [aim.actor])

    def follow_through(self) -> None:
        actor, reactions = self._aim.actor, self._reactions
        for rider in self._riders:
            if targets := self._hit if rider.schtick.after == "hit" else self._missed:
                carry_out(self._aim.fight, replace(rider, targets=targets), self._play, joined_the_roll=True)
        reactions.finish()
        if self._hit:
            reactions.after(actor, "hit", self._hit)
        if self._missed:
            reactions.after(actor, "miss", self._missed)
        for target in self._hit:
            reactions.after(target, "was_hit", [actor])
        for target in self._missed:
            reactions.after(target, "was_missed", [actor])
