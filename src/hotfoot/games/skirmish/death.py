"""A death, and its grave."""

import re
from contextlib import suppress

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish.characters import best_of, death_tag, read_hero
from hotfoot.games.skirmish.gm_protocol import Narration, Standing, Verdict
from hotfoot.games.skirmish.lore import Life, make_epitaph
from hotfoot.games.skirmish.outing import Cards, Closing
from hotfoot.games.skirmish.readme import refresh_readme
from hotfoot.games.skirmish.vault.text import LINK, folded, link, markdown, one_line, target
from hotfoot.games.skirmish.vault.vault import GRAVEYARD, NPCS, Vault
from hotfoot.games.skirmish.words import said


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


def die(cards: Cards, standing: Standing, verdict: Verdict, narration: Narration) -> Closing:
    vault, card, character, lang = cards.vault, cards.expedition.card, cards.character, cards.vault.lang
    hero, place = read_hero(vault, character), cards.place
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
    cards.expedition.write(standing, "## DEATH", markdown(fall))

    grave = vault.free_slug(f"{hero.slug}-died-{vault.today}")
    if isinstance(character.values.get("tags"), str):
        character.set("tags", list(character.tags))
    character.append("tags", "dead")
    character.keep("tags", lambda tag: tag.casefold().lstrip("#") != "alive")
    character.set("died_on", vault.today)
    character.set("died_in", link(place.slug))
    character.set("killed_by", killer)
    if narration.killer and vault.find(NPCS, narration.killer):
        character.set("killer", link(narration.killer))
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
