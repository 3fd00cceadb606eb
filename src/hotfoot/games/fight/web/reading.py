"""A sheet's schticks and weapons in words, from the plain JSON in which pages have them."""

from hotfoot.core.shapes import Json
from hotfoot.games.fight.schticks import SCHTICK
from hotfoot.games.fight.sentences import misfit, sentence
from hotfoot.games.fight.tables import TEMPLATES


def read_back(written: Json, sheet: Json) -> Json:
    """A schtick's `sentence`, and any `warning` that it does not fit the sheet."""
    schtick, weapons = SCHTICK.read(written), sheet.get("weapons") or []
    attacks = [*(sheet.get("attacks") or ()), *(weapon["attack"] for weapon in weapons if weapon.get("attack"))]
    given = [sheet[key] for key in ("max_fortune", "fortune") if sheet.get(key) is not None]
    points = max(given) if given else TEMPLATES[sheet["type"]].fortune
    warning = misfit(schtick, attacks, [weapon["name"] for weapon in weapons], sheet.get("skills") or (), points)
    return {"sentence": sentence(schtick, (sheet.get("pool") or "fortune").title()), "warning": warning}


def weapon_words(weapon: Json) -> str:
    notes = [f"Damage {weapon['damage']}", weapon.get("mook_bonus") and f"+{weapon['mook_bonus']} against mooks"]
    notes += [weapon.get("attack"), weapon.get("reload") and f"reload {weapon['reload']}"]
    return ", ".join(filter(None, notes))


def kept_summary(shelf: str, entry: Json) -> str:
    return weapon_words(entry) if shelf == "weapons" else sentence(SCHTICK.read(entry))
