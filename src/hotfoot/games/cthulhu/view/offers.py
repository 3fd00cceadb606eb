"""An action on offer, and the odds of the rolls that both games make."""

from dataclasses import dataclass
from typing import cast

from hotfoot.core.game import Odds
from hotfoot.core.seat import Seat
from hotfoot.core.shapes import Json
from hotfoot.core.words import counted, isolated, percent
from hotfoot.games.cthulhu.asked_rolls import rolls_asked
from hotfoot.games.cthulhu.commands import AskCheck, AskSanity
from hotfoot.games.cthulhu.contests import Contest
from hotfoot.games.cthulhu.dice import Dice
from hotfoot.games.cthulhu.events import Defense
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.guns import Aim
from hotfoot.games.cthulhu.melee import VERBS, Attack, melee_dice, melee_weapon
from hotfoot.games.cthulhu.scene import Scene
from hotfoot.games.cthulhu.view.records import Action


@dataclass(slots=True)
class Prospect(Odds):
    cost: int = 0


@dataclass(slots=True)
class Offer:
    label: str
    command: Json  # The command is complete, and will be accepted as it stands.
    prospect: Prospect
    deed: str = ""  # The action without its target. A screen shows the offers that share one as a single choice.

    def plain(self) -> Json:
        odds = self.prospect
        chance = None if odds.chance is None else float(odds.chance)
        return {"label": self.label, "cost": odds.cost, "chance": chance, "lines": odds.lines, "command": self.command}

    def action(self) -> Action:
        chance = self.prospect.chance
        more = {"percent": None if chance is None else percent(chance), "of": self.prospect.of, "deed": self.deed}
        return cast(Action, self.plain() | more)


def opposed(of: str, chosen: Contest, fighting_back: Contest | None, *lines: str) -> Prospect:
    """The odds of an opposed roll. Until the defender has chosen, the main chance assumes that they dodge."""
    other = [f"{percent(fighting_back.chance)} if they fight back"] if fighting_back else []
    return Prospect(chosen.chance, f"{of}, if they dodge" if other else of, [str(chosen), *other, *lines], 1)


def _deals(dice: Dice, armor: int, armor_dice: str | None) -> str:
    worn = "+".join(str(each) for each in (armor_dice, armor) if each)
    return f"Deals {dice.text}" + (f" less armour {worn}" if worn else "")


def melee_odds(attack: Attack, defense: Defense | None) -> Prospect:
    attacker, defender = attack.attacker, attack.defender
    other = None if defense or defender.unconscious else attack.met("fight_back").contest()
    deals = (
        []
        if attack.maneuver
        else [
            _deals(melee_dice(attacker, melee_weapon(attacker, attack.weapon)[1]), defender.armor, defender.armor_dice)
        ]
    )
    verb = VERBS[attack.maneuver] if attack.maneuver else "hit"
    return opposed(f"to {verb} {defender}", attack.met(defense or "dodge").contest(), other, *deals)


def gun_odds(aim: Aim, armor: int, armor_dice: str | None, cost: int, *lines: str) -> Prospect:
    """The chance is that of the first attack roll."""
    first, *later = aim.volleys
    told = [f"{first.check}. {_deals(aim.dice, armor, armor_dice)}"]
    if first.bullets > 1:
        told += [f"{counted(each.bullets, 'bullet')}: {percent(each.check.chance)}" for each in aim.volleys]
        told[1:] = [f"Volleys of {'; '.join(told[1:])}"]
    if aim.gun.ammo is not None:
        told.append(f"{isolated(aim.name)}: {aim.gun.ammo} loaded")
    of = "to hit with the first volley" if later and first.bullets > 1 else "to hit with each" if later else "to hit"
    return Prospect(first.check.chance, of, [*told, *lines], cost)


def asked_odds(scene: Scene[Fighter], command: AskCheck | AskSanity, seat: Seat) -> Prospect:
    rolls = rolls_asked(scene, command, seat)
    lines = [f"{who}: {check}, {percent(check.chance)}" for who, check in rolls]
    return Prospect(rolls[0][1].chance, "to pass", lines) if len(rolls) == 1 else Prospect(lines=lines)
