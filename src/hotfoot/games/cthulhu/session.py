"""Melee and gunfire as an object with methods."""

import random
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic import Discriminator, Strict

from hotfoot.core.dice import Rng, checked_rng
from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.shapes import AnyCase, Json, Name, Record, Shape, length
from hotfoot.games.cthulhu.commands import ExtraDice
from hotfoot.games.cthulhu.copies import warning_dict
from hotfoot.games.cthulhu.events import Blows, Defense, Exchanged, Maneuver, Shot
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.guns import Shots, gun_to_reload, reload, shoot, take_aim
from hotfoot.games.cthulhu.melee import Attack, exchange, must_be_able_to_attack
from hotfoot.games.cthulhu.sheet import Sheet
from hotfoot.games.cthulhu.tables import Range

Intent = Annotated[str, Strict(), length(None, 2000)]


@dataclass(slots=True)
class _Turn(Record):
    actor_id: Name
    declared_intent: Intent
    target_actor_id: Name
    defense_kind: Annotated[Defense, AnyCase]
    maneuver: Annotated[Maneuver, AnyCase] | None
    weapon: Name | None


@dataclass(slots=True)
class _Firing(Record):
    actor_id: Name
    target_actor_id: Name
    weapon: Name | None
    shots: Shots
    range: Annotated[Range, AnyCase]
    bonus: ExtraDice
    penalty: ExtraDice


_TURN: Shape[_Turn] = Shape(_Turn)
_SHEET: Shape[Sheet] = Shape(Sheet)
_FIGHTER: Shape[Fighter] = Shape(Fighter)
_FIRING: Shape[_Firing] = Shape(_Firing)
_NAME: Shape[str] = Shape(Name)
_EVENT: Shape[Blows | Shot] = Shape(Annotated[Blows | Shot, Discriminator("type")])


class CombatSession:
    """Resolves exchanges of blows. A `ChaseSession` enrols its own fighters; otherwise call `add_participant`."""

    def __init__(self, combat_id: str, scene_ref: str = "", started_at_turn: int = 1, rng: Rng | None = None) -> None:
        self.combat_id = combat_id
        self.scene_ref = scene_ref
        self.started_at_turn = started_at_turn
        #: What each call of `declare_and_resolve_turn` returned.
        self.turns: list[Json] = []
        self._rng = None if rng is None else checked_rng(rng)
        self._fighters: dict[str, Fighter] = {}
        self._hp_in_chase: dict[str, int] = {}  # These are the hit points that were last copied back to a chase.

    @property
    def participants(self) -> dict[str, Json]:
        """A copy of everyone's numbers, by id."""
        advice = "Give the numbers to add_participant."
        copies = {
            id_: warning_dict(_FIGHTER.plain(who), advice, "skills", "weapons") for id_, who in self._fighters.items()
        }
        return warning_dict(copies, advice)

    def add_participant(self, actor_id: str, dex: int = 50, **sheet: Any) -> Json:
        """`sheet` takes `hp`, `hp_max`, `con`, `build`, `armor`, `fight`, `dodge`, `luck`, `skills` and `weapon`."""
        fighter = Fighter(**_SHEET.read({"actor_id": actor_id, "dex": dex, **sheet}).fighter())
        if fighter.actor_id in self._fighters:
            raise Refusal("repeated_id", f"{quoted(actor_id)} is already in this combat. Give each their own id.")
        self._fighters[fighter.actor_id] = fighter
        added: Json = _FIGHTER.plain(fighter)
        return added

    def begin_round(self) -> Json:
        """Starts a round, in which nobody counts as outnumbered until they have defended once."""
        for fighter in self._fighters.values():
            fighter.begin_round()
        standing = [fighter for fighter in self._fighters.values() if not fighter.unconscious]
        return {"dex_order": [fighter.actor_id for fighter in sorted(standing, key=lambda fighter: -fighter.dex)]}

    def declare_and_resolve_turn(
        self,
        actor_id: str,
        declared_intent: str = "",
        *,
        target_actor_id: str,
        defense_kind: str = "dodge",
        maneuver: str | None = None,
        weapon: str | None = None,
    ) -> Json:
        """One attack. `declared_intent` is only narration: a grab or a trip needs `maneuver`."""
        said = {"actor_id": actor_id, "declared_intent": declared_intent, "target_actor_id": target_actor_id}
        turn = _TURN.read(said | {"defense_kind": defense_kind, "maneuver": maneuver, "weapon": weapon})
        play = Play(self._rng or random.Random())
        fighters = self._find(turn.actor_id), self._find(turn.target_actor_id)
        exchange(Attack(*fighters, turn.maneuver, turn.weapon).met(turn.defense_kind), play)
        done, *events = map(_EVENT.plain, play.events)
        result: Json = done | {"declared_intent": turn.declared_intent, "events": events}
        self.turns.append(deepcopy(result))
        return result

    def fire(
        self,
        actor_id: str,
        target_actor_id: str,
        *,
        weapon: str | None = None,
        shots: int = 1,
        range: str = "base",
        bonus: int = 0,
        penalty: int = 0,
    ) -> Json:
        """One attack with a gun. Aiming, cover and the like are yours to give, as `bonus` and `penalty` dice."""
        said = {"actor_id": actor_id, "target_actor_id": target_actor_id, "weapon": weapon, "shots": shots}
        firing = _FIRING.read(said | {"range": range, "bonus": bonus, "penalty": penalty})
        shooter, victim = self._find(firing.actor_id), self._find(firing.target_actor_id)
        must_be_able_to_attack(shooter, victim)
        aim = take_aim(shooter, firing.weapon, firing.range, firing.shots, firing.bonus, firing.penalty)
        play = Play(self._rng or random.Random())
        fired = shoot(shooter, victim, aim, play)
        totals = {"hits": sum(shot.hits for shot in fired), "damage": sum(shot.damage for shot in fired)}
        return totals | {"malfunction": fired[-1].malfunction, "events": list(map(_EVENT.plain, play.events))}

    def reload(self, actor_id: str, weapon: str | None = None) -> Json:
        """Fills the gun that is named, or else the emptiest."""
        shooter = self._find(_NAME.read(actor_id))
        name = gun_to_reload(shooter, None if weapon is None else _NAME.read(weapon))
        reloaded: Json = _EVENT.plain(reload(shooter, name, Play(random.Random())))
        return reloaded

    def _find(self, actor_id: str) -> Fighter:
        if actor_id not in self._fighters:
            others = suggest(actor_id, self._fighters)
            raise Refusal("unknown_actor", f"Nobody in this combat has the id {quoted(actor_id)}. {others}")
        return self._fighters[actor_id]


def must_be_in_step(combat: CombatSession, fighter: Fighter) -> None:
    """Refuses a fighter who was hurt in `combat` outside the chase, since enrolling them again would undo that harm."""
    id_ = fighter.actor_id
    if id_ in combat._hp_in_chase and (hp := combat._fighters[id_].hp) not in (combat._hp_in_chase[id_], fighter.hp):
        message = f"{fighter} has {hp} HP in the combat but {fighter.hp} in the chase. Call correct({id_!r}, hp={hp})."
        raise Refusal("out_of_step", message)


def through(combat: CombatSession, intent: str, attack: Attack, play: Play) -> Exchanged:
    """Runs `exchange` through `combat`: it enrols both fighters, resolves the turn, and copies the harm back."""
    attacker, defender, names = attack.attacker, attack.defender, [field.name for field in fields(Fighter)]
    # A subclass may override the method with the arguments that it had before a weapon could be named.
    weapon = {"weapon": attack.weapon} if attack.weapon else {}
    for fighter in (attacker, defender):
        combat._fighters[fighter.actor_id] = Fighter(**{name: getattr(fighter, name) for name in names})
    own_rng = combat._rng
    # A combat with no dice of its own uses the chase's, so that a seeded or reloaded chase rolls the same.
    combat._rng = own_rng or play.rng
    try:
        result = combat.declare_and_resolve_turn(
            attacker.actor_id,
            intent,
            target_actor_id=defender.actor_id,
            defense_kind=attack.defense,
            maneuver=attack.maneuver,
            **weapon,
        )
    finally:
        combat._rng = own_rng
    for fighter in (attacker, defender):
        for name in names:
            setattr(fighter, name, getattr(combat._fighters[fighter.actor_id], name))
        combat._hp_in_chase[fighter.actor_id] = fighter.hp
    done = Exchanged(**{field.name: result[field.name] for field in fields(Exchanged) if field.name in result})
    play.events += [done, *map(_EVENT.read, result["events"])]
    return done
