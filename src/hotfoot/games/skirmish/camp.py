"""Between outings: making a vault, making a character, and resting."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Record
from hotfoot.games.skirmish import world
from hotfoot.games.skirmish.characters import gain_xp, read_hero, roll_character, the_living
from hotfoot.games.skirmish.endings import Reckoning
from hotfoot.games.skirmish.engine import Skirmish
from hotfoot.games.skirmish.expedition import Expedition, current, under_way
from hotfoot.games.skirmish.gm_protocol import Hero
from hotfoot.games.skirmish.lore import starter_world
from hotfoot.games.skirmish.readme import refresh_readme
from hotfoot.games.skirmish.rules import is_permanent, xp_for
from hotfoot.games.skirmish.tables import Lang
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.repository import create_repository
from hotfoot.games.skirmish.vault.text import link, one_line, target
from hotfoot.games.skirmish.vault.vault import FOLDERS, FORMAT, SETTINGS, Vault, must_have_its_repository
from hotfoot.games.skirmish.words import said


@dataclass(slots=True)
class Rested(Record):
    character: Hero
    location: str
    place: str  # its name
    retreated: list[str]  # the expeditions that it ended
    lines: list[str]


def init_vault(root: Path, lang: Lang, secrets: Path, today: date | None = None) -> None:
    """Makes a vault in a folder that may hold other files. A README that is already there is kept."""
    must_have_its_repository(root)
    if (root / "game").exists():
        raise Refusal("vault_exists", f"{root} has a game folder already, and nothing is overwritten.")
    if root.exists() and not root.is_dir():
        raise Refusal("not_a_folder", f"{root} is a file. Name a folder for the vault.")
    if not (root / ".git").exists():
        create_repository(root)
    vault = Vault(root, secrets, today)
    files = starter_world(lang) | {SETTINGS: json.dumps({"format": FORMAT, "lang": lang}) + "\n"}
    files[".gitignore"] = ".obsidian/\n"  # Obsidian's own files must not show as changes
    files |= {f"{folder}/.gitkeep": "" for folder in FOLDERS if not any(path.startswith(folder) for path in files)}
    with vault.repository.held():
        if (root / "game").exists():  # an earlier attempt was killed, and has just been finished
            return
        for path, text in files.items():
            if not (root / path).exists():
                vault.put(Card(path, None, text))
        vault.draft_commit("vault: the starter world")
        vault.save()


def new_character(vault: Vault, name: str | None = None) -> Hero:
    with vault.saving():
        hero = read_hero(vault, roll_character(vault, name))
        refresh_readme(vault)
        vault.draft_commit(f"character: {hero.name} is rolled")
    return hero


def _give_up(outing: Skirmish) -> Reckoning:
    """Closes the scenes of an expedition that Hotfoot runs. A scar is still rolled for, and a sealed secret shown."""
    if outing.declared:
        raise Refusal("no_retreat", "A turn is rolled, and must be played first.", hint="`hotfoot resume` plays it.")
    cards, lang = outing.cards, outing.vault.lang
    seal, secret = outing.unseal(cards.expedition.card.text("seal"))
    notes = outing.keep_seal(seal)
    if secret:
        cards.expedition.card.set("seal_secret", secret)
    reckoning = Reckoning(cards, outing.standing, secret)
    reckoning.written += notes
    reckoning.scar()
    reckoning.count_discoveries()
    event = said(lang, "turned_back", name=outing.situation.hero.name)
    cards.place.append("events", f"{outing.vault.today}: {one_line(event)}")
    return reckoning


def _retreat(vault: Vault, expedition: Expedition, character: Card) -> list[str]:
    card, turns, is_theirs = expedition.card, expedition.turns, expedition.is_of(character)
    is_in_play = is_theirs and expedition.is_playable and current(vault) == expedition
    reckoning = _give_up(Skirmish(vault)) if is_in_play else None
    xp = xp_for(turns, len(expedition.successes), len(card.items("discoveries"))) // 2 if is_theirs else 0
    card.set("turns", turns)
    card.set("status", "retreated")
    card.set("outcome", said(vault.lang, "retreated"))
    card.set("xp_gained", xp)
    line = said(vault.lang, "retreat", turns=turns, xp=xp)
    card.add("## 结算", line, *(reckoning.written if reckoning else []))
    return [line, *(reckoning.closing.lines if reckoning else []), *gain_xp(vault, character, xp)]


def rest(vault: Vault, location: str | None = None) -> Rested:
    character, unfinished = the_living(vault), under_way(vault)
    for expedition in unfinished:
        if not expedition.allows_retreat and expedition.is_of(character):
            message = f"A {expedition.tier} has no retreat."
            raise Refusal("no_retreat", message, hint="`hotfoot resume` goes on with it.")
    if location is None:
        here = unfinished[-1].location if unfinished else target(character.text("last_seen_at"))
        place = world.nearest_safe_place(vault, here)
    elif not world.is_safe(place := world.location(vault, location)):
        raise Refusal("not_safe", f"{place.name} is no place to rest. Leave the location out, for the nearest that is.")
    with vault.saving():
        lines = [line for expedition in unfinished for line in _retreat(vault, expedition, character)]
        character.set("hp", read_hero(vault, character).hp_max)
        character.keep("status", is_permanent)
        character.set("last_rested", vault.today)
        character.set("last_seen_at", link(place.slug))
        refresh_readme(vault)
        hero = read_hero(vault, character)
        vault.draft_commit(f"rest: {hero.name} at {place.slug}")
        return Rested(hero, place.slug, place.name, [expedition.card.slug for expedition in unfinished], lines)
