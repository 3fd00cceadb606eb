"""What a fight's panels show."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict

from hotfoot.core.shapes import Json
from hotfoot.games.fight.changes import SKILL
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.rules.checks import no_check
from hotfoot.games.fight.rules.declaring import SKILL_OF, adjustable, schtick_called, suits
from hotfoot.games.fight.rules.dodges import is_asked
from hotfoot.games.fight.rules.driving import MOVE_NAMES, gap_between, moves
from hotfoot.games.fight.rules.harm import crashes
from hotfoot.games.fight.rules.turns import controlled
from hotfoot.games.fight.rules.using import is_spent
from hotfoot.games.fight.rules.weapons import weapon_called, weapons_to_hand
from hotfoot.games.fight.schticks import given
from hotfoot.games.fight.sentences import sentence
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import BOOSTS, COSTS, CRASH_SMACKDOWN, TEMPLATES, UNTRAINED, VEHICLES
from hotfoot.games.fight.values import Values
from hotfoot.games.fight.view.offers import schtick_targets, targets
from hotfoot.games.fight.web.blanks import NUMBERS, ONE_SKILL
from hotfoot.games.fight.web.character import character
from hotfoot.games.fight.web.people import FightViewer, People, people_of

_GM_PANELS = ("add", "ask_check", "edit", "effect", "gaps", "harm", "keys", "more")
_OF_NOBODY = ("add", "ask_check", "gaps", "harm", "keys", "more")
_ACTIONS = ("attack", "chase", "heal", "boost", "cheese_it", "prevent_escape", "up_check", "reload", "use", "check")
PANELS = (*_ACTIONS, "wait", "spend", "ride", "character", *_GM_PANELS)


def _skills(of: Iterable[Combatant]) -> list[str]:
    names = {name.casefold(): name for name in (*SKILL_OF.values(), *(n for c in of for n in (*c.skills, *c.attacks)))}
    return sorted(names.values())


def _options(fight: Fight, actor: Combatant, action: str, skill: str | None) -> Iterator[Json]:
    for schtick in (schtick for schtick in actor.schticks if suits(schtick, actor, action, skill)):
        why_not = f"Used already, and it works once a {schtick.once}." if is_spent(fight, actor, schtick) else None
        if given(schtick.cost.points, 0) > actor.fortune:
            why_not = f"Not enough {actor.pool_name}."
        words = schtick.text if schtick.text and not schtick.do else sentence(schtick, actor.pool_name)
        yield {"name": schtick.name, "words": words, "why_not": why_not, "has_x": schtick.lowest_x is not None}


def _of_an_action(viewer: FightViewer, people: People, actor: Combatant, name: str, asked: Mapping[str, str]) -> Json:
    fight, seat = viewer.state, viewer.seat
    owed = (
        next((owed for owed in fight.checks if owed.actor == actor.id), None)
        if name == "check" and "owed" in asked
        else None
    )
    weapon = weapon_called(actor, asked.get("weapon", "")) if name == "reload" else None
    values: Json = {
        "options": list(_options(fight, actor, name, owed.skill if owed else None)),
        "adjustable": adjustable(name),
        "cost": Values(fight, actor).cost(name, weapon.reload_cost if weapon else None).total
        if name in COSTS
        else None,
    }
    found = list(targets(fight, actor, name)) if name in ("attack", "chase", "heal", "boost") else []
    match name:
        case "attack":
            values |= {"weapons": weapons_to_hand(actor), "dodge_cost": COSTS["dodge"]}
            values["asked"] = [target.id for target in found if is_asked(fight, target, seat)]
        case "chase":
            values["gaps"] = {target.id: gap_between(fight, actor, target) for target in found}
            values["moves"] = {target.id: {m: MOVE_NAMES[m] for m in moves(fight, actor, target)} for target in found}
        case "boost":
            values["boosts"] = BOOSTS
        case "prevent_escape":
            values["runner"] = people[fight.find(asked.get("runner", ""), seat).id]
        case "reload":
            values["weapon"] = weapon and weapon.name
        case "use":
            values["schtick"] = schtick_called(actor, asked.get("schtick", ""))
            found = list(schtick_targets(fight, actor, values["schtick"]))
        case "check":
            if "owed" in asked and not owed:
                raise no_check()
            values |= {
                "owed": asdict(owed) | {"asked": True} if owed else {},
                "skills": _skills([actor]),
                "usual_difficulty": UNTRAINED,
            }
    return values | {"targets": [people[target.id] for target in found]}


def panel(viewer: FightViewer, name: str, asked: Mapping[str, str]) -> Json:
    fight, seat = viewer.state, viewer.seat
    if name in _GM_PANELS:
        seat.must_be_gm("open that panel")
    people = people_of(viewer)
    values: Json = {"people": people, "templates": TEMPLATES, "vehicles": VEHICLES, "costs": COSTS}
    if name in ("harm", "ask_check"):
        values["present"] = [people[c.id] for c in sorted(fight.combatants, key=lambda c: not c.is_hero) if c.present]
        values["crash"] = next((crash for crash in crashes(fight) if crash.crash == asked.get("crash")), None)
        values |= {
            "skills": _skills(fight.combatants),
            "usual_difficulty": UNTRAINED,
            "usual_smackdown": CRASH_SMACKDOWN,
        }
    if name in _OF_NOBODY:
        return values
    actor = controlled(fight, asked.get("actor") or seat.character or "", seat)
    values["actor"] = people[actor.id]
    if name in _ACTIONS:
        values |= _of_an_action(viewer, people, actor, name, asked)
    elif name == "character":
        values |= character(viewer, actor)
    elif name == "ride":
        values["targets"] = [people[c.id] for c in fight.combatants if c.driving and c.present and c is not actor]
    elif name == "effect":
        skills = {SKILL + skill: skill for skill in _skills(fight.combatants)}
        values["changeable"] = {key: words for key, words in NUMBERS.items() if key != ONE_SKILL} | skills
    return values
