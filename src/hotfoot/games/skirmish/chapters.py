"""The chapters of a saga: a pause to take stock, in a commit of its own."""

from hotfoot.games.skirmish.characters import read_hero
from hotfoot.games.skirmish.gm_protocol import Lead, Standing
from hotfoot.games.skirmish.outing import Cards
from hotfoot.games.skirmish.vault.text import markdown
from hotfoot.games.skirmish.words import said, term

#: About as many scenes as a chapter's ten turns hold.
_RECALLED = 3


def write_chapter(cards: Cards, standing: Standing, lead: Lead | None) -> list[str]:
    """Gives its title, and then its lines."""
    vault, lang = cards.vault, cards.vault.lang
    hero, number = read_hero(vault, cards.character), cards.tier.chapters.index(standing.turns) + 1
    recent = standing.scenes[-_RECALLED:]
    title = recent[-1][0] if recent else standing.goal
    deeds = [said(lang, "deed_won" if won else "deed_lost", goal=goal) for goal, won in recent]
    status = ", ".join(term(lang, status) for status in hero.status) or said(lang, "no_status")
    lines = [
        said(lang, "chapter_state", hp=hero.hp, hp_max=hero.hp_max, status=status),
        said(lang, "chapter_past", deeds=said(lang, "semicolon").join(deeds)),
        said(lang, "chapter_ahead", goal=standing.goal, turns=cards.tier.max_turns - standing.turns),
        *([said(lang, "chapter_lead", rumor=lead.text)] if lead else []),
    ]
    cards.expedition.write(standing, f"## 章节 {number}", f"**{markdown(title)}**", *map(markdown, lines))
    vault.draft_commit(f"saga chapter {number}: {title}")
    return [said(lang, "chapter", number=number, title=title), *lines]
