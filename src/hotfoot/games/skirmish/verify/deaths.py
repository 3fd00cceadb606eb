"""Checks graves, death tags and the history, to confirm that no dead character came back."""

from contextlib import suppress
from dataclasses import dataclass, field

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish.characters import death_tag
from hotfoot.games.skirmish.vault.text import folded, target
from hotfoot.games.skirmish.vault.vault import CHARACTERS, EXPEDITIONS, GRAVEYARD
from hotfoot.games.skirmish.verify.history import Commit
from hotfoot.games.skirmish.verify.page import Page, line_of
from hotfoot.games.skirmish.verify.rewrites import Rewrites
from hotfoot.games.skirmish.verify.verdict import GIT, Tally


def life_of(name: str) -> str:
    """A key that is the same for a character's slug, their grave's slug, and the end of their death tag."""
    return death_tag(folded(name.rpartition("-died-")[0] or name)).removeprefix("death/")


def _tags(page: Page) -> list[str]:
    with suppress(Refusal):
        return page.card.tags
    return []


def _is_grave(page: Page) -> bool:
    return "-died-" in page.card.slug or "dead" in _tags(page)


def _walks(page: Page) -> bool:
    return "dead" not in _tags(page) and ("alive" in _tags(page) or bool(page.said("hp")))


@dataclass
class _Death:
    life: str
    path: str  # of the grave
    commit: Commit | None
    dice: set[object] = field(default_factory=set)  # those that rolled them, which a copy of the card still holds

    def is_of(self, page: Page) -> bool:
        return life_of(page.card.slug) == self.life or any(cast.key in self.dice for cast in page.casts)

    def precedes(self, commit: Commit) -> bool:
        return self.commit is not None and self.commit.order < commit.order


def _deaths(tally: Tally, rewrites: Rewrites, graves: dict[str, Page], present: set[str]) -> list[_Death]:
    history = rewrites.history
    deaths: dict[str, _Death] = {}
    for path, past in history.under(GRAVEYARD).items():
        if first := next((version for version in past.versions if _is_grave(version.page)), None):
            life, dice = life_of(first.page.card.slug), {cast.proof for cast in first.page.casts if cast.proof}
            deaths.setdefault(life, _Death(life, path, first.commit, set(dice)))
            if path not in present:
                tally.wrong("grave_missing", path, None, f"This grave was dug in {first.commit.sha:.7}, and is gone.")
    for path, page in graves.items():
        if path not in history.pasts and _is_grave(page):
            deaths.setdefault(life_of(page.card.slug), _Death(life_of(page.card.slug), path, None))
    tagged = set()
    for tag, sha in history.death_tags.items():
        tagged.add(life := life_of(tag.removeprefix("death/")))
        if sha not in history.commits and (copy := rewrites.copy_of(sha)):
            sha = copy.sha  # a rebase leaves tags on the old commits
        if sha not in history.commits and not history.git.is_shallow:
            tally.wrong("history_rewritten", GIT, None, f"The death tagged {tag} is no longer in the history.")
        elif life not in deaths:
            tally.wrong("grave_missing", GRAVEYARD, None, f"There is a tag {tag}, but no grave.")
        deaths.setdefault(life, _Death(life, GRAVEYARD, history.commits.get(sha)))
    for death in deaths.values():
        if death.life not in tagged:
            tally.doubt("death", death.path, "there is no death tag, which a push or a fetch may have left behind.")
    return list(deaths.values())


def check_deaths(tally: Tally, rewrites: Rewrites, pages: dict[str, dict[str, Page]], present: set[str]) -> None:
    """`pages` is by folder, then by path. `present` also has the files that could not be read."""
    history, deaths = rewrites.history, _deaths(tally, rewrites, pages[GRAVEYARD], present)
    for path, grave in pages[GRAVEYARD].items():
        if _is_grave(grave) and "alive" in _tags(grave) and "dead" not in _tags(grave):
            tally.wrong("dead_returned", path, line_of(grave.card, "tags"), "A grave is tagged alive.")

    for path in {*pages[CHARACTERS], *history.under(CHARACTERS)}:
        now, versions = pages[CHARACTERS].get(path), history.pasts[path].versions if path in history.pasts else []
        for death in deaths:
            later = (v for v in versions if death.precedes(v.commit) and death.is_of(v.page) and _walks(v.page))
            if now and death.is_of(now) and _walks(now):
                tally.wrong("dead_returned", path, None, f"{death.life} died, but this card has them alive.")
            elif back := next(later, None):
                tally.wrong("dead_returned", path, None, f"{death.life} died, but was alive in {back.commit.sha:.7}.")

    by_life = {death.life: death for death in deaths}
    by_life |= {life_of(death.path.rpartition("/")[2][:-3]): death for death in deaths if death.path != GRAVEYARD}
    for path, page in pages[EXPEDITIONS].items():
        versions = history.pasts[path].versions if path in history.pasts else []
        status, line = page.said("status").casefold(), line_of(page.card, "status")
        died = by_life.get(life := life_of(target(page.said("character"))))
        fatal = next((version for version in versions if version.page.said("status").casefold() == "dead"), None)
        if fatal and status and status != "dead":
            tally.wrong("dead_returned", path, line, f"This ended in death in {fatal.commit.sha:.7}, and now does not.")
        elif status == "dead" and life and died is None:
            tally.wrong("grave_missing", path, line, f"{life} died here, but has no grave.")
        if died and versions and died.precedes(versions[0].commit):
            tally.wrong("dead_returned", path, line_of(page.card, "character"), f"{life} set out after they had died.")
