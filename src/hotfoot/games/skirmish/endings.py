"""How a skirmish closes: with a survivor's rewards, or with a death and a grave."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Record
from hotfoot.games.skirmish.characters import best_of, death_tag, gain_xp, read_hero
from hotfoot.games.skirmish.dice import CLOSING_TURN, Dice, Die, digest
from hotfoot.games.skirmish.expedition import Expedition, die_comment
from hotfoot.games.skirmish.gm_protocol import Narration, Rumor, Standing, Verdict
from hotfoot.games.skirmish.loot import give_item, item_name
from hotfoot.games.skirmish.lore import Life, make_epitaph, make_rumor
from hotfoot.games.skirmish.readme import refresh_readme
from hotfoot.games.skirmish.rules import loot_for, xp_for
from hotfoot.games.skirmish.tables import XP
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import LINK, folded, link, markdown, one_line, target
from hotfoot.games.skirmish.vault.vault import GRAVEYARD, LOCATIONS, Vault
from hotfoot.games.skirmish.words import said
from hotfoot.games.skirmish.world import hear


@dataclass(slots=True)
class Find(Record):
    slug: str
    name: str
    rarity: str
    mechanical: str
    lines: list[str]

    @classmethod
    def of(cls, item: Card) -> "Find":
        name = item_name(item)
        return cls(
            item.slug, name, item.word("rarity"), item.text("mechanical"), [name, *item.body.strip().splitlines()[1:]]
        )


@dataclass(slots=True, kw_only=True)
class Closing(Record):
    """What the player is told at the end."""

    goal_won: bool = False
    lines: list[str]
    xp_gained: int = 0
    loot_d20: int | None = None
    loot: list[Find] = field(default_factory=list)
    rumor: str | None = None
    grave: str | None = None


@dataclass
class Scene:
    """The cards that a skirmish is played on."""

    vault: Vault
    expedition: Expedition
    character: Card
    place: Card


def _rumor_on_dry_roll(scene: Scene, die: Die, seed: str) -> tuple[Card, str]:
    vault = scene.vault
    others = [path for path in vault.paths(LOCATIONS) if path != scene.place.path]
    about = None
    with suppress(Refusal):  # a broken card far away need not stop this ending
        about = vault.card(others[die.face % len(others)]).name if others else None
    hearsay = make_rumor(seed, vault.lang, about)
    return hear(vault, scene.place, Rumor(text=hearsay.text), hearsay.slug), hearsay.text


def survive(scene: Scene, standing: Standing, verdict: Verdict, narration: Narration, secret: str | None) -> Closing:
    vault, card, character, lang = scene.vault, scene.expedition.card, scene.character, scene.vault.lang
    sha, seal, hero = verdict.rolls[0].sha, card.text("seal"), read_hero(scene.vault, scene.character)
    outcome = said(lang, verdict.ending or "time", goal=standing.goal).rstrip(" :：")
    lines = [narration.ending or "", outcome, said(lang, "tally", turns=verdict.turn, hp=hero.hp, hp_max=hero.hp_max)]
    closing = Closing(goal_won=verdict.ending == "won", lines=[line for line in lines if line])
    written = list(map(markdown, closing.lines))

    def tell(key: str, linked: Card | None = None, /, **values: object) -> None:
        closing.lines.append(said(lang, key, **values))
        written.append(markdown(closing.lines[-1]) + (f" {link(linked.slug)}" if linked else ""))

    dice = Dice(sha, CLOSING_TURN, secret)
    drop = dice.roll("loot-drop")
    closing.loot_d20, result = drop.face, loot_for(drop.face)
    written.append(f"{said(lang, 'loot_roll', d20=drop.face)}\n{die_comment(drop, seal)}")
    if not card.items("loot_gained"):
        card.set("loot_gained", [])
    if result == "rumor":
        die = dice.roll("rumor")
        rumor, closing.rumor = _rumor_on_dry_roll(scene, die, digest(sha, CLOSING_TURN, "rumor", secret))
        standing.discoveries.append(rumor.slug)
        tell("heard", rumor, rumor=closing.rumor)
        written[-1] += f"\n{die_comment(die, seal)}"
    elif result == "nothing":
        tell("nothing")
    else:
        item = give_item(vault, character, digest(sha, CLOSING_TURN, "loot-0", secret), result, scene.place)
        card.append("loot_gained", link(item.slug))
        closing.loot.append(Find.of(item))
        tell("found", item, item=item_name(item))

    counted = {
        "turns": verdict.turn,
        "successes": len(scene.expedition.successes),
        "discoveries": len(standing.discoveries),
    }
    closing.xp_gained = xp_for(**counted)
    tell("xp", xp=closing.xp_gained, **counted, **XP)
    levels = gain_xp(vault, character, closing.xp_gained)
    closing.lines += [*levels, said(lang, "next")]
    character.set("expeditions_survived", hero.expeditions_survived + 1)
    card.set("status", "survived")
    card.set("outcome", one_line(outcome))
    card.set("xp_gained", closing.xp_gained)
    card.set("discoveries", [link(found) for found in standing.discoveries])
    scene.expedition.write(standing, "## 结算", *written, *levels)
    refresh_readme(vault)
    vault.draft_commit(f"skirmish end: {hero.name} survived {scene.place.slug} (turn {verdict.turn})")
    return closing


def _point_links(vault: Vault, old: str, new: str) -> None:
    def repointed(found: re.Match[str]) -> str:
        if folded(target(found[0])) != folded(old):
            return found[0]
        rest = re.search(r"\\?[|#].*", found[1])
        return link(new + (rest[0] if rest else ""))

    for path in vault.notes():
        with suppress(Refusal):  # a file that is not text holds no link
            note = vault.card(path)
            if (text := LINK.sub(repointed, note.whole())) != note.whole():
                note.rewrite(text)


def die(scene: Scene, standing: Standing, verdict: Verdict, narration: Narration) -> Closing:
    vault, card, character, lang = scene.vault, scene.expedition.card, scene.character, scene.vault.lang
    hero, place = read_hero(vault, character), scene.place
    killer = one_line(narration.killed_by or said(lang, "unknown"))
    fall = narration.ending or said(lang, "fell", name=hero.name, place=place.name)
    last_words = said(lang, "last_words", words=narration.last_words.strip("「」")) if narration.last_words else ""
    life = Life(
        name=hero.name,
        calling=hero.calling,
        place=place.name,
        killed_by=killer,
        expeditions_survived=hero.expeditions_survived,
        turns=verdict.turn,
        level=hero.level,
        best=best_of(hero.attributes),
        item=hero.inventory[-1] if hero.inventory else None,
    )
    epitaph = make_epitaph(verdict.rolls[0].sha, lang, life)

    card.set("status", "dead")
    card.set("outcome", one_line(said(lang, "fell", name=hero.name, place=place.name)))
    card.set("xp_gained", 0)
    scene.expedition.write(standing, "## DEATH", markdown(fall))

    grave = vault.free_slug(f"{hero.slug}-died-{vault.today}")
    if isinstance(character.values.get("tags"), str):
        character.set("tags", list(character.tags))
    character.append("tags", "dead")
    character.keep("tags", lambda tag: tag.casefold().lstrip("#") != "alive")
    character.set("died_on", vault.today)
    character.set("died_in", link(place.slug))
    character.set("killed_by", killer)
    character.set("turns_survived", verdict.turn)
    character.set("final_hp", verdict.hp)
    character.set("epitaph", one_line(epitaph))
    character.add(
        f"## {said(lang, 'epitaph')}", f"> {markdown(one_line(epitaph))}", markdown(last_words), link(card.slug)
    )
    vault.move(character, f"{GRAVEYARD}/{grave}.md")
    _point_links(vault, hero.slug, grave)
    refresh_readme(vault)
    vault.draft_commit(f"death: {hero.name} fell in {place.slug} (turn {verdict.turn})", tag=death_tag(hero.slug))
    return Closing(lines=[line for line in (fall, last_words, epitaph) if line], grave=grave)
