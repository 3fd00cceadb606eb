"""A combat as it stands. Its history is in its events."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import Flag, Json, Name, Record, between, length
from hotfoot.games.cthulhu.commands import MAX_PARTICIPANTS
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.guns import guns_of
from hotfoot.games.cthulhu.melee import melee_weapons
from hotfoot.games.cthulhu.numbers import Mov, Rounds
from hotfoot.games.cthulhu.scene import find
from hotfoot.games.cthulhu.tables import READIED_GUN, Rollers

MOST_ROUNDS_AWAY = 10
GUN_REACH = 1  # in rounds away

Side = Literal["investigators", "foes"]
#: The side that is left standing. It is `fled` if the other ran, and `nobody` if both are down.
Outcome = Literal[Side, "fled", "nobody"]
RoundsAway = Annotated[int, between(0, MOST_ROUNDS_AWAY)]
Count = Annotated[int, between(0, 2**53)]


@dataclass(kw_only=True)
class Combatant(Fighter):
    side: Side
    mov: Mov  # only for a chase that may follow
    arrives_in: RoundsAway = 0
    fled: Flag = False
    gave_up: Flag = False

    readied: Flag = False  # They have a gun in hand, and so act early.
    aiming_at: Name | None = None
    cover: Flag = False
    prone: Flag = False
    held_by: Name | None = None
    engaged_with: Name | None = None  # with whom they last traded blows

    turn_over: Flag = False
    delayed: Count = 0  # their place among those who have put off their turn, counting from 1
    lost_attacks: Rounds = 0  # by diving for cover
    dying_since: Count = 0  # the round
    treated: tuple[str, ...] = ()  # the skills that have been tried since their last wound

    @property
    def standing(self) -> bool:
        """Whether they still count for their side, though they may not have arrived."""
        return not (self.unconscious or self.fled or self.gave_up)

    @property
    def able(self) -> bool:
        return self.standing and not self.arrives_in

    @property
    def waiting(self) -> bool:
        return self.able and not self.turn_over

    @property
    def delaying(self) -> bool:
        return bool(self.delayed) and self.waiting

    @property
    def attacks_left(self) -> int:
        return max(self.attacks_per_round - self.attacks_made - self.lost_attacks, 0)

    @property
    def initiative(self) -> int:
        return self.dex + READIED_GUN * self.readied

    @property
    def combat_skill(self) -> int:
        """Their best, which breaks a tie in DEX."""
        melee = [self.skill_with(weapon, "Brawl")[1] for weapon in melee_weapons(self).values()]
        return max(
            *melee, *(self.skill_with(gun, gun.implied_skill or "Handgun")[1] for gun in guns_of(self).values()), 0
        )


@dataclass(slots=True, kw_only=True)
class Combat(Record):
    name: Name
    participants: Annotated[dict[str, Combatant], length(None, MAX_PARTICIPANTS)] = field(default_factory=dict)
    round: Count = 0
    outcome: Outcome | None = None
    real_dice: Rollers = "nobody"
    road: Json | None = None  # where a chase from here would run

    def find(self, actor_id: str, seat: Seat = GM) -> Combatant:
        return find(self, actor_id, seat)

    @property
    def order(self) -> list[Combatant]:
        """Everybody, in this round's order."""
        return _ordered(list(self.participants.values()))

    @property
    def queue(self) -> list[Combatant]:
        """Those who have still to act. Whoever is part-way through their attacks goes first."""
        waiting = [] if self.over else [who for who in self.participants.values() if who.waiting]
        return sorted(_ordered(waiting), key=lambda who: not who.attacks_made)

    @property
    def up(self) -> Combatant | None:
        return next(iter(self.queue), None)

    @property
    def over(self) -> bool:
        """Rounds go on after the outcome for as long as a player's character is dying and a friend could save them."""
        if self.outcome is None:
            return False
        everyone = self.participants.values()
        helped = {who.side for who in everyone if who.standing}
        return not any(who.player and who.dying and who.side in helped for who in everyone)


def _ordered(people: list[Combatant]) -> list[Combatant]:
    initiatives = [who.initiative for who in people]

    def place(who: Combatant) -> tuple[int, int, int]:
        tied = initiatives.count(who.initiative) > 1  # working out a skill takes longer than looking for a tie
        return who.delayed, -who.initiative, -who.combat_skill if tied else 0

    return sorted(people, key=place)
