"""The README's lists of the living and the fallen."""

import re

from hotfoot.games.skirmish.characters import graves, living, read_hero
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import link, markdown, target
from hotfoot.games.skirmish.vault.vault import Vault
from hotfoot.games.skirmish.words import said


def _alive(vault: Vault, card: Card) -> str:
    hero = read_hero(vault, card)
    numbers = {"level": hero.level, "hp": hero.hp, "hp_max": hero.hp_max}
    return said(vault.lang, "alive", link=link(card.slug), calling=markdown(hero.calling or hero.name), **numbers)


def _fallen(vault: Vault, grave: Card) -> str:
    killer = markdown(target(grave.text("killed_by"))) or said(vault.lang, "unknown")
    return said(vault.lang, "fallen", link=link(grave.slug), died_on=markdown(grave.text("died_on")), killed_by=killer)


def refresh_readme(vault: Vault) -> None:
    file = vault.root / "README.md"
    if not file.is_file() or file.is_symlink():
        return
    readme = vault.card("README.md")
    lists = {"ALIVE": [_alive(vault, card) for card in living(vault)]}
    lists["FALLEN"] = [_fallen(vault, grave) for grave in reversed(graves(vault))]
    for marker, rows in lists.items():
        text = readme.whole()
        opening = re.search(rf"<!-- *{marker} *-->", text, re.IGNORECASE)
        closing = opening and re.compile(rf"<!-- */{marker} *-->", re.IGNORECASE).search(text, opening.end())
        if opening and closing:
            lines = [f"- {row}" for row in rows] or [said(vault.lang, "nobody")]
            readme.rewrite(readme.newline.join([text[: opening.end()], *lines, text[closing.start() :]]))
