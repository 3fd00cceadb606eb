"""Coming back to a fight after being changed somewhere else."""

from hotfoot.core.play import Play
from hotfoot.core.shapes import Json
from hotfoot.games.fight.entries import ENTRY, combatant_of, lasting
from hotfoot.games.fight.events import Arrived
from hotfoot.games.fight.rules.initiative import enter_the_order, shot_in_play
from hotfoot.games.fight.rules.turns import turn_kept
from hotfoot.games.fight.rules.wounds import face_the_limit, put_out
from hotfoot.games.fight.state import Fight


def arrive(fight: Fight, id_: str, sheet: Json, play: Play) -> None:
    """Marks of Death from elsewhere call for no death check here. Somebody who was healed gets up again."""
    who = fight.anyone(id_)
    before = lasting(who)
    now = combatant_of(ENTRY.read({"id": id_, "type": who.type, "max_fortune": who.max_fortune} | sheet), set())
    keys = [key for key in before if key in sheet and key not in ("id", "type")]
    in_play, was_down, was_at_limit = shot_in_play(fight), who.at_limit or who.dead, who.at_limit
    with turn_kept(fight):
        for key in keys:
            setattr(who, key, getattr(now, key))
        who.empty = [weapon.name for weapon in who.weapons if weapon.name in who.empty]
        who.old_marks = max(who.old_marks + who.marks - before["marks"], 0) if who.owes_death_check else who.old_marks
        numbers = [(key, before[key], sheet[key]) for key in keys if type(before[key]) is type(sheet[key]) is int]
        play.emit(Arrived(id_, numbers, who.dead))
        if who.dead:
            if "out_of_fight" not in who.status:
                put_out(fight, who, play)
        elif not who.at_limit:
            who.clear("up_check_required")
            if was_down and "out_of_fight" in who.status:
                who.clear("out_of_fight")
                if who in fight.combatants:
                    enter_the_order(fight, who, in_play, play, typed=False)
        elif not was_at_limit:
            face_the_limit(fight, who, play)
