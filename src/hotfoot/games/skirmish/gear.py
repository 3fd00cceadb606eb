"""What a character does between outings: wearing and using things, trading, and learning a knack."""

import re
from dataclasses import dataclass

from hotfoot.core.refusal import NotFound, Refusal, quoted, suggest
from hotfoot.core.shapes import Record
from hotfoot.core.words import listed
from hotfoot.games.skirmish.characters import keep_hp_in_bounds, raise_hp_max, read_hero
from hotfoot.games.skirmish.dice import digest
from hotfoot.games.skirmish.gm_protocol import Gear, Hero
from hotfoot.games.skirmish.loot import carried, part_with
from hotfoot.games.skirmish.readme import refresh_readme
from hotfoot.games.skirmish.rules import after_using
from hotfoot.games.skirmish.starting import between_outings
from hotfoot.games.skirmish.tables import KNACKS
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import folded, link, target
from hotfoot.games.skirmish.vault.vault import Vault
from hotfoot.games.skirmish.words import said, term

_KNACKS_OFFERED = 3


@dataclass(slots=True)
class Done(Record):
    line: str  # what happened
    character: Hero


def named(written: str, names: dict[str, str], code: str, problem: str) -> str:
    """The slug that somebody typed, as a slug, a name or a part of one. `names` are by slug."""
    wanted = folded(target(written)).replace("’", "'")
    by_slug = [slug for slug in names if wanted == folded(slug)]
    by_name = [slug for slug, name in names.items() if wanted == folded(name)]
    # A part starts a word, so that "all" is not a Tally Cord. Chinese has no spaces to go by.
    part = re.compile(rf"(?<![a-z0-9]){re.escape(wanted)}" + "(?![a-z0-9'])" * (len(wanted) < 3))
    by_part = [slug for slug, name in names.items() if wanted and part.search(f"{folded(name)} {folded(slug)}")]
    if exact := by_slug or by_name:
        return exact[0]
    if len({names[slug] for slug in by_part}) > 1:
        raise Refusal("bad_value", f"{quoted(written)} could be {listed(by_part[:8], 'or')}. Say which.")
    if not by_part:
        raise NotFound(code, f"{quoted(written)} {problem} {suggest(written, names)}")
    return by_part[0]


def in_pack(pack: list[Gear], written: str) -> Gear:
    slug = named(written, {gear.slug: gear.name for gear in pack}, "not_carried", "is not carried.")
    return next(gear for gear in pack if gear.slug == slug)


def done(vault: Vault, character: Card, verb: str, what: str, **values: object) -> Done:
    """Drafts the commit, whose subject is the verb, the character and what it was done with."""
    keep_hp_in_bounds(vault, character)
    refresh_readme(vault)
    hero = read_hero(vault, character)
    vault.draft_commit(f"{verb}: {hero.name}, {what}")
    return Done(said(vault.lang, f"did_{verb}", name=hero.name, what=what, **values), hero)


def equip(vault: Vault, item: str) -> Done:
    character = between_outings(vault)
    pack = carried(vault, character)
    gear = in_pack(pack, item)
    if gear.use or not gear.slot:
        why = "is for using" if gear.use else "has no card that gives it a slot"
        raise Refusal("not_wearable", f"{gear.name} {why}, and cannot be worn.")
    if gear.worn and folded(gear.slug) in map(folded, character.slugs("worn")):
        hero = read_hero(vault, character)
        return Done(said(vault.lang, "did_equip", name=hero.name, what=gear.name), hero)
    rivals = {folded(other.slug) for other in pack if other.slot == gear.slot}
    with vault.saving():
        character.keep("worn", lambda entry: folded(target(entry)) not in rivals)
        character.append("worn", link(gear.slug))
        result = done(vault, character, "equip", gear.name)
    for other in pack:
        if other.worn and other.slot == gear.slot and other is not gear:
            result.line = said(vault.lang, "did_swap", name=result.character.name, what=gear.name, other=other.name)
    return result


def use(vault: Vault, item: str) -> Done:
    """During an outing an item is used by a turn instead, since a commit between turns would change the dice."""
    character = between_outings(vault)
    pack = carried(vault, character)
    gear, hero = in_pack(pack, item), read_hero(vault, character, pack)
    hp, status = after_using(hero, gear.use)
    if (hp, status) == (hero.hp, hero.status):
        raise Refusal("no_use", f"{gear.name} would do nothing now, so it is kept.")
    with vault.saving():
        character.set("hp", hp)
        character.keep("status", lambda kept: kept in status)
        part_with(vault, character, gear, "used_up_on")
        return done(vault, character, "use", gear.name)


def knacks_offered(hero: Hero) -> list[str]:
    """Each level after the first earns one choice of these. There are none while no choice is owed."""
    if len(hero.knacks) >= hero.level - 1:
        return []
    left = [name for name, knack in KNACKS.items() if knack.repeats or name not in hero.knacks]
    return sorted(left, key=lambda name: digest(hero.slug, len(hero.knacks), name))[:_KNACKS_OFFERED]


def learn(vault: Vault, knack: str) -> Done:
    character = between_outings(vault)
    hero = read_hero(vault, character)
    offered = {name: term(vault.lang, name) for name in knacks_offered(hero)}
    if not offered:
        raise Refusal("no_choice", f"{hero.name} has no knack to choose. Each new level brings one.")
    name = named(knack, offered, "not_offered", "is not offered at this level.")
    with vault.saving():
        character.append("knacks", name)
        if more := KNACKS[name].hp_max:
            raise_hp_max(character, more)
            character.set("hp", hero.hp + more)
        return done(vault, character, "learn", offered[name])
