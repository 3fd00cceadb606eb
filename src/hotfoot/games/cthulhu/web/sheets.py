"""A sheet in a few words, and what the panels need to know of one."""

from hotfoot.core.shapes import Json
from hotfoot.games.cthulhu.entries import USUAL_DEX
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.tables import BASE_SKILLS, BASES_WHEN_ASKED, USUAL_MOV

#: What a form shows in grey.
USUAL = {"dex": USUAL_DEX, "mov": USUAL_MOV}
SKILLS = sorted({"DEX", "Dodge", *BASE_SKILLS})
SKILLS_WHEN_ASKED = sorted({*SKILLS, *BASES_WHEN_ASKED})


def type_of(sheet: Json) -> str:
    return "Investigator" if sheet["player"] else "Foe"


def summary(sheet: Json) -> str:
    labels = {"hp": "HP", "luck": "Luck", "san": "SAN", "mov": "MOV", "dex": "DEX"}
    notes = {key: f"{label} {sheet[key]}" for key, label in labels.items() if sheet.get(key) is not None}
    if "hp" in notes and sheet.get("hp_max"):
        notes["hp"] += f" of {sheet['hp_max']}"
    states = [word for key, word in (("dead", "Dead"), ("major_wound", "Major wound")) if sheet.get(key)]
    return " · ".join([*states[:1], *["Insane"] * bool(sheet.get("insane")), *notes.values()])


def scores_of(who: Fighter) -> dict[str, int]:
    """Their skills, and the weapons that have a chance of their own."""
    return who.skills | dict(who.skill_with(weapon, "") for weapon in who.weapons if weapon.chance is not None)
