"""What everybody does in a forecast. This only chooses commands: the rules judge and settle them."""

from functools import lru_cache
from math import ceil

from hotfoot.core.seat import GM
from hotfoot.games.chase import commands as c
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.road.locations import Barrier
from hotfoot.games.chase.rules.movement import impact
from hotfoot.games.chase.rules.skills import obstacle_check
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import PEDAL_PENALTY
from hotfoot.games.chase.view.odds import chance_of_at_least
from hotfoot.games.cthulhu.checks import Check
from hotfoot.games.cthulhu.dice import Dice
from hotfoot.games.cthulhu.events import Defense
from hotfoot.games.cthulhu.guns import choose_gun, is_armed
from hotfoot.games.cthulhu.tables import IMPOSSIBLE_BUILD_GAP, Difficulty

FIRING_RANGE = 2  # locations
SAFE_SMASH = 0.9
_FURTHEST = max(PEDAL_PENALTY)

POLICY = [
    "Quarries run for the escape. Pursuers close in, then grab or ram, and get out of a car to catch somebody on foot.",
    "Drivers go flat out on clear road, and slow down for a hazard unless a passenger has helped.",
    f"Runners climb or smash a barrier, whichever is quicker. Drivers smash one that is {SAFE_SMASH:.0%} sure to go.",
    f"Anyone with a gun fires on the move at the nearest enemy within {FIRING_RANGE} locations. Other passengers help.",
    "Defenders dodge, or fight back if their Brawl is higher. A wreck's crew goes on while there is any point.",
    "Nobody hides, reloads, takes extra care or calls a hazard. Only those who spend Luck unasked spend any.",
]


@lru_cache(maxsize=4096)
def _would_smash(dice: Dice, hp: int, driving: bool, target: int, difficulty: Difficulty, penalty: int) -> bool:
    by_skill = Check("", target, difficulty, 0, penalty).chance
    if driving:
        return chance_of_at_least(dice, hp) >= max(SAFE_SMASH, float(by_skill))
    mean = (dice.lowest + dice.highest) / 2
    return mean > 0 and ceil(hp / mean) * by_skill < 1


class Habits:
    """One participant's choices. Their usual commands are made once, for all the runs."""

    def __init__(self, who: Participant) -> None:
        id_ = who.actor_id
        self.armed = is_armed(who)
        self.advance = c.Move(actor_id=id_, actions=[c.Advance(type="advance")])
        self.climb = c.Move(actor_id=id_, actions=[c.PassBarrier(type="barrier")])
        self.smash = c.Move(actor_id=id_, actions=[c.BreakBarrier(type="break_barrier")])
        self.pedal = {
            far: c.Move(actor_id=id_, actions=[c.Pedal(type="pedal_to_the_metal", locations=far)])
            for far in PEDAL_PENALTY
        }
        self.assist, self.wait = c.Assist(actor_id=id_), c.EndTurn(actor_id=id_)
        self.get_out = c.ChangeMode(actor_id=id_)

    def choice(self, chase: Chase, who: Participant) -> c.Command:
        """The next command of whoever is up."""
        may_attack = chase.options.attacks == "per_action" or who.attacks_made < who.attacks_per_round
        if self.armed and may_attack and not who.free_action_used and (shot := _shot(chase, who)):
            return shot
        if who.vehicle_id:
            return self.assist
        room = len(chase.location_chain) - 1 - who.position
        if who.side == "pursuer":
            ahead = 0
            for quarry in chase.participants.values():
                gap = quarry.position - who.position
                if quarry.side == "quarry" and gap >= 0 and quarry.vehicle_id is None and quarry.in_chase:
                    if gap:
                        ahead = min(ahead or gap, gap)
                    elif may_attack and (attack := self._attack(who, quarry)):
                        return attack
            room = ahead
        if not room:
            return self.wait
        if barrier := chase.location_chain[who.position + 1].barrier:
            return self.smash if _smashes(who, barrier) else self.climb
        return self.pedal.get(_stretch(chase, who, room), self.advance) if who.is_vehicle else self.advance

    def _attack(self, who: Participant, quarry: Participant) -> c.Command | None:
        can_move_them = quarry.build - who.build < IMPOSSIBLE_BUILD_GAP
        if quarry.is_vehicle:
            if who.is_vehicle and can_move_them and not quarry.wrecked:
                return c.Ram(actor_id=who.actor_id, target_id=quarry.actor_id, defense_kind="dodge")
            return None
        if who.is_vehicle:
            return self.get_out
        defense: Defense = "fight_back" if (quarry.usual("Brawl") or 0) > (quarry.usual("Dodge") or 0) else "dodge"
        return c.Melee(
            actor_id=who.actor_id,
            target_id=quarry.actor_id,
            defense_kind=defense,
            maneuver="grab" if can_move_them else None,
        )


def _shot(chase: Chase, who: Participant) -> c.Fire | None:
    foes = chase.running("pursuer" if who.side == "quarry" else "quarry")
    nearest = min(foes, key=lambda foe: abs(foe.position - who.position), default=None)
    if nearest is None or abs(nearest.position - who.position) > FIRING_RANGE or choose_gun(who, None)[1].ammo == 0:
        return None
    return c.Fire(actor_id=who.actor_id, target_id=nearest.actor_id)


def _smashes(who: Participant, barrier: Barrier) -> bool:
    if barrier.hp is None:
        return False
    check = obstacle_check(who, barrier, GM)
    return _would_smash(impact(who), barrier.hp, who.is_vehicle, check.target, check.difficulty, check.penalty)


def _stretch(chase: Chase, driver: Participant, room: int) -> int:
    """How far one action can take a driver without a penalty die on any hazard."""
    far, hazardous = 0, False
    for location in chase.location_chain[driver.position + 1 : driver.position + 1 + min(room, _FURTHEST)]:
        hazardous |= location.hazard is not None
        if location.barrier or (hazardous and PEDAL_PENALTY.get(far + 1, 0) > driver.assist_penalty_reduction):
            break
        far += 1
    return far


def going_on(chase: Chase) -> list[Participant]:
    """The stranded who choose to go on by foot. A pursuer does not if every quarry is still in a working vehicle."""
    stranded = [who for who in chase.participants.values() if who.stranded and who.in_chase and not who.unconscious]
    if not stranded:
        return stranded
    quarries = [who for who in chase.participants.values() if who.side == "quarry" and who.in_chase]
    within_reach = any(quarry.on_foot or quarry.stranded for quarry in quarries)
    return [who for who in stranded if who.side == "quarry" or within_reach]
