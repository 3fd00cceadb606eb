"""The legal actions, each checked by its rule's own guard. Always taking the first brings a combat to its end."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json, Shape
from hotfoot.core.words import isolated
from hotfoot.games.combat.commands import Command
from hotfoot.games.combat.rules.turns import is_early
from hotfoot.games.combat.state import GUN_REACH, Combat, Combatant
from hotfoot.games.combat.view.odds import prospect
from hotfoot.games.cthulhu.dice import Dice
from hotfoot.games.cthulhu.guns import choose_gun, guns_of
from hotfoot.games.cthulhu.melee import melee_dice, melee_weapons
from hotfoot.games.cthulhu.scene import known_to
from hotfoot.games.cthulhu.tables import AID, BASE_SKILLS
from hotfoot.games.cthulhu.view.offers import Offer
from hotfoot.games.cthulhu.weapons import FISTS

MOST_TARGETS = 12  # A panel, or a command of one's own, reaches the rest.

_COMMAND: Shape[Command] = Shape(Command)


@dataclass(slots=True)
class _Idea:
    """`label` has `{}` where the target's name goes."""

    deed: str
    label: str
    command: Json
    targets: list[Combatant] | None = None


def _usable_guns(actor: Combatant) -> list[str]:
    """Every sheet has a base chance with a handgun, so only a higher skill implies one that the sheet does not list."""
    if guns := list(guns_of(actor)):
        return guns
    return [""] if actor.skills.get("Handgun", 0) > BASE_SKILLS["Handgun"] else []


def _attacks(actor: Combatant, foes: list[Combatant]) -> list[_Idea]:
    """The most telling comes first."""

    def worth(skill: tuple[str, int], dice: Dice, kind: str) -> float:
        in_vain = all(
            getattr(foe.resists, kind, None) in ("immune", "minimum") or foe.armor >= dice.highest for foe in foes
        )
        return 0 if in_vain else skill[1] * (dice.lowest + dice.highest)

    rated = []
    for name, weapon in melee_weapons(actor).items():
        with_, keys = ("", {}) if weapon is FISTS else (f" with {isolated(name)}", {"weapon": name})
        idea = _Idea(f"Strike{with_}", "Strike {}" + with_, {"type": "melee", **keys}, foes)
        rated.append((worth(actor.skill_with(weapon, "Brawl"), melee_dice(actor, weapon), "melee"), idea))
    for name in _usable_guns(actor):
        with suppress(Refusal):
            called, gun = choose_gun(actor, name or None)
            keys = {"weapon": name} if name else {}
            idea = _Idea(
                f"Fire {isolated(called)}", "Fire at {} with " + isolated(called), {"type": "fire", **keys}, foes
            )
            rated.append((worth(actor.skill_with(gun, gun.implied_skill or "Handgun"), gun.bands[0], "firearms"), idea))
    return [idea for _, idea in sorted(rated, key=lambda each: -each[0])]


def _aid(actor: Combatant, patients: list[Combatant]) -> Iterator[_Idea]:
    """Medicine is offered only to somebody who has the skill."""
    for skill in AID:
        if skill == "First Aid" or (actor.own(skill) or 0) > BASE_SKILLS[skill]:
            yield _Idea(skill, skill + " for {}", {"type": "first_aid", "skill": skill}, patients)


def _ideas(combat: Combat, actor: Combatant, seat: Seat) -> Iterator[_Idea]:
    others = [
        who for who in known_to(combat, seat).values() if not (who.dead or who.fled or who.arrives_in > GUN_REACH)
    ]
    foes = [who for who in others if who.side != actor.side and who.standing and not who.hidden]
    foes = sorted(foes, key=lambda who: who.actor_id not in (actor.held_by, actor.aiming_at, actor.engaged_with))
    foes, friends = foes[:MOST_TARGETS], [who for who in others if who.side == actor.side]
    dying = [who for who in friends if who.dying]
    if not foes:
        yield from _aid(actor, dying)
    yield from _attacks(actor, foes)
    if foes:
        yield from _aid(actor, dying)
    if actor.held_by:
        yield _Idea(
            "Break free", "Break free of {}", {"type": "melee", "maneuver": "break_free"}, [combat.find(actor.held_by)]
        )
    for maneuver in ("grab", "trip", "disarm"):
        yield _Idea(maneuver.title(), maneuver.title() + " {}", {"type": "melee", "maneuver": maneuver}, foes)
    yield from _aid(actor, [who for who in friends if not who.dying][:MOST_TARGETS])
    if _usable_guns(actor):
        yield _Idea("Aim", "Aim at {}", {"type": "aim"}, foes)
        for name in guns_of(actor):
            yield _Idea("", f"Reload {isolated(name)}", {"type": "reload", "weapon": name})
        yield _Idea("", "Ready a gun", {"type": "ready"})
    if is_early(combat, actor):
        yield _Idea("", "Lower the gun", {"type": "ready", "readied": False})
    yield _Idea("", "Pick it up", {"type": "pick_up"})
    yield _Idea("", "End turn", {"type": "end_turn"})
    if len(combat.queue) > 1:
        yield _Idea("", "Delay", {"type": "delay"})
    yield _Idea("", "Let go", {"type": "release"})
    yield _Idea("", "Flee", {"type": "flee"})
    if actor.arrives_in:
        yield _Idea("", "Stay away", {"type": "give_up"})


def moves_for(combat: Combat, actor: Combatant, seat: Seat) -> list[Offer]:
    moves = []
    for idea in _ideas(combat, actor, seat):
        for target in [None] if idea.targets is None else idea.targets:
            command = idea.command | {"actor_id": actor.actor_id} | ({"target_id": target.actor_id} if target else {})
            label = idea.label.replace("{}", str(target), 1) if target else idea.label
            with suppress(Refusal):
                moves.append(Offer(label, command, prospect(combat, _COMMAND.read(command), seat), idea.deed))
    return moves


def open_moves(combat: Combat, seat: Seat) -> list[Offer]:
    """For a player, their own character's. For the Keeper, those of whoever is up, or at the end, the players'."""
    if seat.character:
        actors = [combat.find(seat.character)]
    elif up := combat.up:
        actors = [up]
    else:
        actors = [who for who in combat.order if who.player and who.able][:MOST_TARGETS]
    return [move for actor in actors if seat.controls(actor.actor_id) for move in moves_for(combat, actor, seat)]
