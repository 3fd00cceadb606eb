"""One combatant's whole sheet, with the arithmetic of each number."""

from hotfoot.core.shapes import Json
from hotfoot.games.fight.arithmetic import Value, written
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.tables import STATS, VEHICLE_STATS
from hotfoot.games.fight.values import Values
from hotfoot.games.fight.view.narration.changes import effect_words
from hotfoot.games.fight.web.people import FightViewer

_ANSWERS = (("ask", "Ask me"), ("always", "Don't ask: use it"), ("never", "Don't ask: skip it"))


def character(viewer: FightViewer, who: Combatant) -> Json:
    """Only for a seat that controls them. Each number is a label, a total, and its sum if anything changes it."""
    fight = viewer.state
    values = Values(fight, who)

    def row(value: Value) -> tuple[str, int, str]:
        terms = value.seen_by(viewer.seat)
        return terms[0][0], value.total, written(terms) if len(terms) > 1 else ""

    mooks = who.type == "mook"
    numbers = [row(values.of(stat)) for stat in STATS if not (mooks and stat == "toughness")]
    numbers[1:1] = [row(values.attack(name)) for name in who.attacks if name != who.main_attack]
    numbers.append(("Standing", who.count, "") if mooks else ("Wounds", who.wounds, f"of {who.limit}"))
    numbers += [(who.pool_name, who.fortune, f"of {who.max_fortune}")] * bool(who.max_fortune)
    numbers += [("Marks of Death", who.marks, "")] * bool(who.marks)
    return {
        "numbers": numbers,
        "skills": [row(values.skill(name)) for name in who.skills],
        "vehicle": [row(values.of(stat)) for stat in VEHICLE_STATS] if who.vehicle else [],
        "effects": [(effect.name, effect_words(effect)) for effect in fight.effects_on(who)],
        "reactions": {
            schtick.name: [answer for answer in _ANSWERS if answer[0] != "always" or schtick.lowest_x is None]
            for schtick in who.schticks
            if schtick.asks
        },
        "free": viewer.free,
    }
