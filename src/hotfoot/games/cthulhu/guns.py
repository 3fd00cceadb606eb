"""Choosing a gun, firing it and reloading it."""

from dataclasses import dataclass, replace
from typing import Annotated, get_args

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import between
from hotfoot.core.words import counted, isolated
from hotfoot.games.cthulhu.checks import EXTREME, MOST_EXTRA_DICE, RANK, Check, make_check
from hotfoot.games.cthulhu.dice import Dice
from hotfoot.games.cthulhu.events import Reloaded, Shot
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.tables import RANGE_DIFFICULTY, UNNAMED_FIREARM, VOLLEY, Difficulty, Range
from hotfoot.games.cthulhu.weapons import RANGES, Weapon
from hotfoot.games.cthulhu.wounds import Blow, strike

Shots = Annotated[int, between(1, 100)]

_ANY_GUN = Weapon(name="Handgun", damage=UNNAMED_FIREARM)
_DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


def is_armed(fighter: Fighter) -> bool:
    return "Handgun" in fighter.skills or any(weapon.is_gun for weapon in fighter.weapons)


def guns_of(fighter: Fighter) -> dict[str, Weapon]:
    return {name: weapon for name, weapon in fighter.arms.items() if weapon.is_gun}


def choose_gun(shooter: Fighter, wanted: str | None) -> tuple[str, Weapon]:
    """With no name, it is the first that can fire. Somebody whose sheet lists no gun is taken to have a handgun."""
    if wanted is None:
        guns = guns_of(shooter) or {name: weapon for name, weapon in shooter.arms.items() if not weapon.is_only_melee}
        if not guns:
            return _ANY_GUN.name, _ANY_GUN
        wanted = min(guns, key=lambda name: (name in shooter.dropped, guns[name].ammo == 0))
    name, gun = shooter.weapon_called(wanted)
    if gun.is_only_melee:
        raise Refusal("wrong_weapon", f"{isolated(name)} is a melee weapon, and cannot be fired.")
    return name, gun


@dataclass(slots=True)
class Volley:
    """One attack roll, and the bullets that ride on it."""

    check: Check
    bullets: int


@dataclass(slots=True)
class Aim:
    """Shots that are legal and not yet rolled. The rule and the odds both read it."""

    name: str
    gun: Weapon
    range: Range
    band: Dice  # the gun's own dice at that range
    dice: Dice  # with any damage bonus
    volleys: list[Volley]


def _band(name: str, gun: Weapon, range_: Range) -> tuple[Dice, Difficulty]:
    """A gun whose damage falls with range is no harder to hit with."""
    bands = gun.bands
    if len(bands) == 1:
        return bands[0], RANGE_DIFFICULTY[range_]
    place = RANGES.index(range_) if range_ in RANGES else 0
    if place >= len(bands):
        raise Refusal("out_of_range", f"{isolated(name)} does not reach that far.")
    return bands[place], "regular"


def _volleys(first: Check, net: int, bullets: int) -> list[Volley]:
    """Automatic fire. Each volley takes one more penalty die than the last, and past two, a higher difficulty."""
    size = max(first.target // VOLLEY["skill_per_bullet"], VOLLEY["least"])
    volleys = []
    for number, fired in enumerate(range(0, bullets, size)):
        penalty = min(-net, MOST_EXTRA_DICE) + number
        harder = _DIFFICULTIES.index(first.difficulty) + max(penalty - MOST_EXTRA_DICE, 0)
        if harder >= len(_DIFFICULTIES):
            raise Refusal(
                "too_many_shots", f"No volley can hit after the first {counted(fired, 'bullet')}. Fire fewer."
            )
        check = replace(first, difficulty=_DIFFICULTIES[harder], bonus=max(-penalty, 0), penalty=max(penalty, 0))
        volleys.append(Volley(check, min(size, bullets - fired)))
    return volleys


def take_aim(
    shooter: Fighter, wanted: str | None, range_: Range, shots: int = 1, bonus: int = 0, penalty: int = 0
) -> Aim:
    """Returns the rolls that firing calls for, or refuses. More `shots` than the gun's own are automatic fire."""
    name, gun = choose_gun(shooter, wanted)
    band, difficulty = _band(name, gun, range_)
    automatic = shots > (gun.shots or 1)
    if automatic and not gun.automatic:
        raise Refusal("too_many_shots", f"{isolated(name)} fires at most {counted(gun.shots or 1, 'shot')} a round.")
    if gun.ammo is not None and shots > gun.ammo:
        left = f"has only {counted(gun.ammo, 'shot')} left" if gun.ammo else "is empty. Reload it"
        raise Refusal("no_ammo", f"{shooter}'s {isolated(name)} {left}.")
    bonus += range_ == "point_blank"
    penalty += shots > 1 and not automatic
    skill, number = shooter.skill_with(gun, gun.implied_skill or "Handgun")
    check = Check(skill, number, difficulty, bonus, penalty, gun.malfunction or 100)
    volleys = _volleys(check, bonus - penalty, shots) if automatic else [Volley(check, 1) for _ in range(shots)]
    return Aim(name, gun, range_, band, band + gun.bonus(shooter.build, in_melee=False), volleys)


def _load(shooter: Fighter, name: str, ammo: int) -> None:
    """It makes a new list, since copies of a fighter may share the old one."""
    shooter.weapons = [replace(gun, ammo=ammo) if own == name else gun for own, gun in shooter.arms.items()]


def pull_trigger(shooter: Fighter, aim: Aim, volley: Volley, play: Play) -> list[Blow] | None:
    """Rolls one attack and spends its bullets. Returns a blow for each that lands, or None for a malfunction."""
    checked = make_check(shooter, volley.check, play)
    if checked.roll >= volley.check.malfunction:
        return None
    if aim.gun.ammo is not None:
        _load(shooter, aim.name, (shooter.arms[aim.name].ammo or 0) - volley.bullets)
    if not checked.passed:
        return []
    half = max(volley.bullets // 2, 1)
    # Where only an Extreme success hits at all, it takes a critical to do more.
    telling = EXTREME + (aim.range == "very_long" or volley.check.difficulty == "extreme")
    if RANK[checked.outcome] < telling:
        return [Blow(aim.dice)] * half
    impales = not aim.gun.is_shotgun if aim.gun.impales is None else aim.gun.impales
    return [Blow(aim.dice, True, aim.band if impales else None)] * half + [Blow(aim.dice)] * (volley.bullets - half)


def shoot(shooter: Fighter, victim: Fighter, aim: Aim, play: Play) -> list[Shot]:
    """Fires every volley at one person. A malfunction ends it."""
    shots = []
    for volley in aim.volleys:
        shots.append(shot := Shot(shooter.actor_id, victim.actor_id, aim.name, aim.range, volley.bullets))
        play.emit(shot)
        blows = pull_trigger(shooter, aim, volley, play)
        if blows is None:
            shot.malfunction = True
            break
        shot.hits, shot.impales = len(blows), sum(blow.impaling is not None for blow in blows)
        for blow in blows:
            if not victim.dead:
                shot.damage += strike(shooter, victim, blow, "firearms", victim.armor, play).damage
    return shots


def gun_to_reload(shooter: Fighter, wanted: str | None) -> str:
    """The name of the gun that would be filled, or a refusal."""
    guns = dict([shooter.weapon_called(wanted)]) if wanted else shooter.in_hand
    spent = {name: gun.ammo or 0 for name, gun in guns.items() if (gun.ammo or 0) < (gun.ammo_max or 0)}
    if not spent:
        raise Refusal(
            "nothing_to_reload", f"{shooter} has nothing to reload. No gun of theirs has room in its magazine."
        )
    return min(spent, key=spent.__getitem__)


def reload(shooter: Fighter, name: str, play: Play) -> Reloaded:
    reloaded = Reloaded(shooter.actor_id, name, shooter.arms[name].ammo_max or 0)
    _load(shooter, name, reloaded.ammo)
    play.emit(reloaded)
    return reloaded
