"""What an action leads to: free attacks, and the schticks of those whose ally went down.

This cannot go on for ever. A free attack gives no other, nobody goes down twice, and each schtick that is set off here
is used at most once in a command.
"""

from hotfoot.core.play import Play
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.events import FreeAttack, WentOut
from hotfoot.games.fight.rules.attacks import free_attack
from hotfoot.games.fight.rules.triggers import set_off
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.values import Situation


def aftermath(fight: Fight, culprit: Combatant | None, shot: int, play: Play) -> None:
    """`culprit` is whoever acted, and `shot` is where the counter stood."""
    # Each event waits its turn with whoever caused it, and with whether a free attack did.
    waiting, seen = [(event, culprit, False) for event in play.events], len(play.events)
    for event, cause, is_free in waiting:
        if isinstance(event, FreeAttack):
            cause, is_free = fight.find(event.actor), True
            free_attack(fight, event, shot, play)
        elif isinstance(event, WentOut):
            fallen = fight.find(event.actor)
            enemies = [cause] if cause and cause.present and cause.side != fallen.side else []
            for ally in fight.combatants:
                if ally.side == fallen.side and not fallen.hidden:
                    set_off(fight, ally, "ally_down", Situation(ally, enemies, shot, is_free=is_free), play, enemies)
        waiting += [(new, cause, is_free) for new in play.events[seen:]]
        seen = len(play.events)
