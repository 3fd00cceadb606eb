"""What a player is shown of an option before choosing it."""

from hotfoot.core.shapes import Json
from hotfoot.games.skirmish import master
from hotfoot.games.skirmish.gm_protocol import Situation
from hotfoot.games.skirmish.master.script import script
from hotfoot.games.skirmish.rules import after_using, drain_of, knacks_of, use_of
from hotfoot.games.skirmish.tables import HARM


def odds_of(situation: Situation, choice: master.Choice) -> Json:
    """`attribute`, `risk`, `chance` and `status` are those of the first roll. `harm` is the most that all can cost."""
    first, dice = choice.checks[0], HARM[situation.place.danger]
    armour = sum(knack.armour for knack in knacks_of(situation.hero))
    harm = sum(max(sum(dice[check.risk]) - armour, 1) for check in choice.checks if check.risk != "none")
    hp, status = after_using(situation.hero, use_of(situation, choice.declaration))
    rolls = zip(choice.checks, choice.chances, strict=True)
    return {
        "attribute": first.attribute,
        "risk": first.risk,
        "chance": float(choice.chances[0]),
        "status": first.status,
        "rolls": [{"chance": float(chance), "gain": check.gain, "risk": check.risk} for check, chance in rolls],
        "stake": choice.stake,
        "harm": harm,
        "fatal": harm + drain_of(status) >= hp,
        "bonus": choice.declaration.bonus,
        "favored": choice.is_favored,
        "sets_up": script("table")["bonuses"]["set_up"] * choice.sets_up,
        "prize": choice.prize,
        "cruel": choice.is_cruel,
        "opposed": bool(choice.declaration.opposed),
    }
