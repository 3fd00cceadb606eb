"""Taking wounds, and going out of the fight."""

from hotfoot.core.play import Play
from hotfoot.core.seat import AI
from hotfoot.games.fight.arithmetic import Value, if_changed
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.events import BossRolled, MooksDropped, UpCheckRequired, WentOut, Wounded
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import BOSS_FALLS_ON


def put_out(fight: Fight, combatant: Combatant, play: Play) -> None:
    fight.close_escape(combatant)
    combatant.clear("up_check_required", "cheesed_it")
    combatant.mark("out_of_fight")
    play.emit(WentOut(combatant.id))


def face_the_limit(fight: Fight, combatant: Combatant, play: Play) -> None:
    """Puts a combatant at the wound limit out of the fight, or makes them owe an Up Check. It rolls nothing."""
    if not combatant.at_limit or "out_of_fight" in combatant.status:
        return
    if combatant.template.at_limit == "out":
        put_out(fight, combatant, play)
    elif combatant.template.at_limit == "up_check" and "cheesed_it" not in combatant.status:
        combatant.mark("up_check_required")
        play.emit(UpCheckRequired(combatant.id))


def drop_mooks(fight: Fight, group: Combatant, heads: int, play: Play) -> None:
    dropped = min(heads, group.count)
    group.count -= dropped
    group.fallen += dropped
    play.emit(MooksDropped(group.id, dropped))
    face_the_limit(fight, group, play)


def wound(
    fight: Fight,
    target: Combatant,
    outcomes: list[int],
    damage: Value,
    toughness: Value,
    play: Play,
    attacker: str | None = None,
) -> None:
    """Toughness is subtracted from each hit separately. With no `outcomes`, the `damage` is a whole Smackdown."""
    wounds = sum(max(outcome + damage.total - toughness.total, 0) for outcome in outcomes or [0])
    terms = if_changed(damage.counted(fight.sequence)), if_changed(toughness.counted(fight.sequence))
    play.emit(Wounded(target.id, outcomes, damage.total, toughness.total, wounds, *terms, attacker))
    take_wounds(fight, target, wounds, play)


def take_wounds(fight: Fight, target: Combatant, wounds: int, play: Play) -> None:
    target.wounds += wounds
    if not wounds:
        return
    face_the_limit(fight, target, play)
    if target.at_limit and target.template.at_limit == "boss_roll":
        _boss_roll(fight, target, play)


def remove_wounds(target: Combatant, most: int) -> int:
    """Returns how many there were to remove."""
    healed = min(max(most, 0), target.wounds)
    target.wounds -= healed
    if not target.at_limit:
        target.clear("up_check_required")
    return healed


def _boss_roll(fight: Fight, boss: Combatant, play: Play) -> None:
    key = f"boss:{boss.id}"
    # An AI is not asked for the die, since it could neither answer the prompt nor cancel it.
    typed = fight.ask_boss_roll and play.seat != AI
    if typed:
        die = play.typed(key, boss.id, f"{boss} is at the limit, and falls on {BOSS_FALLS_ON}–6. Roll a die.", 1, 6)
    else:
        die = play.roll(6, key)
    play.emit(BossRolled(boss.id, die, BOSS_FALLS_ON, typed))
    if die >= BOSS_FALLS_ON:
        put_out(fight, boss, play)
