"""What each seat may see of a fight. Nothing reaches a screen unless it is listed here."""

from typing import Literal, cast

from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Shape
from hotfoot.games.fight.changes import Change
from hotfoot.games.fight.combatant import Combatant, Effect
from hotfoot.games.fight.entries import written_weapon
from hotfoot.games.fight.rules.checks import owed_checks
from hotfoot.games.fight.rules.using import is_spent
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import STATS, TEMPLATES
from hotfoot.games.fight.totals import Totals
from hotfoot.games.fight.view.narration.changes import effect_words
from hotfoot.games.fight.view.offers import open_offers
from hotfoot.games.fight.view.privacy import sees_numbers
from hotfoot.games.fight.view.records import (
    CombatantView,
    EffectView,
    EscapeView,
    FightAction,
    FightBoard,
    NowView,
    WeaponView,
)

_CHANGES: Shape[list[Change]] = Shape(list[Change])


def _condition(combatant: Combatant) -> Literal["unhurt", "hurt", "down"]:
    if "out_of_fight" in combatant.status:
        return "down"
    return "hurt" if combatant.wounds or combatant.fallen else "unhurt"


def _effect(effect: Effect) -> EffectView:
    view: EffectView = {
        "name": effect.name,
        "changes": effect.changes,
        "amount": effect.amount,
        "sequence": effect.sequence,
        "shot": effect.shot,
    }
    if effect.more or effect.when or effect.side or effect.until != "keyframe":
        view.update({"do": _CHANGES.brief(effect.all_changes), "until": effect.until, "words": effect_words(effect)})
    if effect.side:
        view["side"] = effect.side
    return view


def _add_schticks(entry: CombatantView, fight: Fight, owner: Combatant, seat: Seat) -> None:
    """Even with the numbers on show, a foe's schticks are secret until they are used."""
    entry["schticks"] = owner.schticks.written
    if not (owner.is_hero or seat.runs_the_game):
        entry["schticks"] = [schtick for schtick in owner.schticks.written if schtick["name"] in owner.used]
    elif owner.reactions:
        entry["reactions"] = dict(owner.reactions)
    if owner.used and (
        spent := [schtick.name for schtick in owner.schticks if schtick.once and is_spent(fight, owner, schtick)]
    ):
        entry["spent"] = spent


def _add_numbers(entry: CombatantView, fight: Fight, combatant: Combatant, now: dict[str, int]) -> None:
    entry.update(
        {
            "wounds": combatant.wounds,
            "impairment": now["impairment"],
            "fortune": combatant.fortune,
            "count": combatant.count,
            "marks": combatant.marks,
            "attack": combatant.attack,
            "defense": combatant.defense,
            "toughness": combatant.toughness,
            "speed": combatant.speed,
            "damage": combatant.damage,
            "max_fortune": combatant.max_fortune,
            "weapons": [cast(WeaponView, written_weapon(weapon)) for weapon in combatant.weapons],
            "skills": dict(combatant.skills),
            "boosts": dict(combatant.boosts),
            "effects": [_effect(effect) for effect in fight.effects_on(combatant)],
            "now": cast(NowView, {stat: now[stat] for stat in STATS}),
            "attacks": dict(combatant.attacks),
            "pool": combatant.pool,
            "wound_limit": combatant.limit,
        }
    )
    if combatant.empty:
        entry["empty"] = list(combatant.empty)
    if vehicle := combatant.vehicle:
        entry["vehicle"].update(
            {
                "acceleration": vehicle.acceleration,
                "handling": vehicle.handling,
                "squeal": vehicle.squeal,
                "frame": vehicle.frame,
                "crunch": vehicle.crunch,
                "chase_points": combatant.chase_points,
                "condition_points": combatant.condition_points,
            }
        )


def _entry(fight: Fight, combatant: Combatant, seat: Seat, totals: Totals) -> CombatantView:
    entry: CombatantView = {
        "id": combatant.id,
        "name": combatant.name,
        "type": combatant.type,
        "shot": combatant.shot,
        "status": list(combatant.status),
        "condition": _condition(combatant),
    }
    if combatant.type == "mook":
        entry["count"] = combatant.count
    elif combatant.is_hero:
        entry["health"] = {"left": combatant.limit - combatant.wounds, "of": combatant.limit}
    if combatant.dead:
        entry["dead"] = True
    if combatant.vehicle:
        entry["vehicle"] = {"name": combatant.vehicle.name, "role": combatant.chase_role, "out": combatant.vehicle_fate}
    if combatant.rides_with:
        entry["rides_with"] = combatant.rides_with
    if sees_numbers(fight, combatant, seat):
        _add_numbers(entry, fight, combatant, totals.of(combatant))
        _add_schticks(entry, fight, combatant, seat)
    if seat.runs_the_game:
        entry["hidden"] = combatant.hidden
    return entry


def _actions(fight: Fight, seat: Seat, up: Combatant | None) -> list[FightAction]:
    return [{"label": o.label, "cost": o.cost, "command": o.command} for o in open_offers(fight, seat, up)]


def board(fight: Fight, seat: Seat) -> FightBoard:
    totals = Totals(fight)
    known = sorted(fight.known_to(seat), key=lambda c: (c.hidden, c.shot is None, fight.rank(c, totals)))
    order = fight.acting(known)  # ranking is most of a view's cost, so it is done once
    up = order[0] if order else None
    return {
        "name": fight.name,
        "sequence": fight.sequence,
        "up": up.id if up else None,
        "next": order[1].id if len(order) > 1 else None,
        "awaited": [c.id for c in fight.awaited],
        "settings": {
            "initiative": fight.initiative,
            "ask_dodge": fight.ask_dodge,
            "ask_boss_roll": fight.ask_boss_roll,
            "show_numbers": fight.show_numbers,
            "ask_fortune": fight.ask_fortune,
        },
        "near": [{"pursuer": pursuer, "evader": evader} for pursuer, evader in fight.near],
        "combatants": [_entry(fight, combatant, seat, totals) for combatant in known],
        "escapes": [
            {"runner": escape.runner, "eligible": [c.id for c in order if fight.may_stop(c, escape, totals)]}
            for escape in fight.escapes
        ],
        "checks": [{"actor": c.actor, "skill": c.skill, "difficulty": c.difficulty} for c in owed_checks(fight)],
        "actions": _actions(fight, seat, up),
    }


def own_board(fight: Fight, seat: Seat, public: FightBoard) -> FightBoard:
    """A player sees what a spectator sees, with their own numbers and their own actions."""
    own = fight.find(seat.name)
    combatants = [_entry(fight, own, seat, Totals(fight)) if c["id"] == own.id else c for c in public["combatants"]]
    up = fight.find(public["up"]) if public["up"] else None
    return {**public, "combatants": combatants, "actions": _actions(fight, seat, up)}


def stoppers(view: FightBoard, escape: EscapeView) -> list[str]:
    """The ids of those who may stop a runner, with the other side first. The view itself has them in shot order."""
    sides = {c["id"]: TEMPLATES[c["type"]].side for c in view["combatants"]}
    return sorted(escape["eligible"], key=lambda id_: sides[id_] == sides[escape["runner"]])
