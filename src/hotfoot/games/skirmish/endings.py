"""How an outing closes for a survivor: the story goes on, then come loot, new places, scars and XP."""

from hotfoot.games.skirmish import stories, world
from hotfoot.games.skirmish.characters import gain_xp, keep_hp_in_bounds, read_hero
from hotfoot.games.skirmish.dice import Dice, digest
from hotfoot.games.skirmish.expedition import die_comment, roll_block
from hotfoot.games.skirmish.gm_protocol import Narration, Standing, Verdict
from hotfoot.games.skirmish.leads import read_lead
from hotfoot.games.skirmish.loot import Find, give_item, item_name
from hotfoot.games.skirmish.lore import far_places
from hotfoot.games.skirmish.lore.book import pick
from hotfoot.games.skirmish.master.places import invent_neighbour
from hotfoot.games.skirmish.outing import Cards, Closing
from hotfoot.games.skirmish.readme import refresh_readme
from hotfoot.games.skirmish.rules import drops, roll_of, value_of, xp_for
from hotfoot.games.skirmish.tables import SCAR_DC, SCAR_EFFECTS, SCAR_LABEL, UNLOCK_DC, XP
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import link, markdown, one_line, plain_text
from hotfoot.games.skirmish.vault.vault import LOCATIONS
from hotfoot.games.skirmish.words import in_turn, said


class Reckoning:
    """The `## 结算` section as it is put together: what the player is told, and what the file says."""

    def __init__(self, cards: Cards, standing: Standing, secret: str | None) -> None:
        self.cards, self.standing, self.secret = cards, standing, secret
        self.vault, self.lang, self.seal = cards.vault, cards.vault.lang, cards.expedition.card.text("seal")
        self.dice = Dice(standing.sha, cards.tier.closing_turn, secret)
        self.closing = Closing(lines=[])
        self.written: list[str] = []

    def tell(self, line: str, linked: Card | None = None) -> None:
        self.closing.lines.append(line)
        self.written.append(markdown(line) + (f" {link(linked.slug)}" if linked else ""))

    def _seed(self, label: str) -> str:
        return digest(self.dice.sha, self.dice.turn, label, self.secret)

    def _roll(self, label: str, sides: int) -> int:
        die = self.dice.roll(label, sides)
        shown = said(self.lang, "loot_roll", d20=die.face) if label == "loot-drop" else f"{label}: d{sides}={die.face}"
        self.written.append(f"{shown}\n{die_comment(die, self.seal)}")
        if label == "loot-drop":
            self.closing.loot_d20 = die.face
        return die.face

    def heard(self, rumor: Card, key: str = "word_comes") -> str:
        text = plain_text(rumor.prose)
        self.standing.discoveries.append(rumor.slug)
        self.tell(in_turn(self.lang, key, len(self.standing.discoveries) + self.standing.number, rumor=text), rumor)
        self.closing.leads += filter(None, [read_lead(self.vault, rumor)])
        return text

    def follow_up(self, won: bool, earns_rumor: bool) -> None:
        """Settles the lead that was followed, and makes sure that some story is under way."""
        place, seed = self.cards.place, self._seed("story")
        settled = stories.settle(self.cards, self.standing.lead, won, seed)
        for line in [*settled.lines, *filter(None, [" · ".join(settled.changes)])]:
            self.tell(line)
        if rumor := settled.rumor or stories.start_story(self.vault, place, seed):
            self.heard(rumor)
        elif earns_rumor or self.cards.tier.rumor:
            self.heard(stories.new_rumor(self.vault, place, seed, next(iter(self.standing.present), None)))

    def loot(self) -> None:
        cards, card = self.cards, self.cards.expedition.card
        if not card.items("loot_gained"):
            card.set("loot_gained", [])
        dropped = list(drops(cards.tier, self._roll))
        if not dropped:
            self.tell(in_turn(self.lang, "nothing", self.standing.number))
        for index, drop in enumerate(dropped):
            if drop == "rumor":
                seed = self._seed(f"rumor-{self._roll('rumor', 20)}")
                self.closing.rumor = self.heard(stories.new_rumor(self.vault, cards.place, seed), "heard")
                continue
            item = give_item(self.vault, cards.character, self._seed(f"loot-{index}"), drop, cards.place)
            card.append("loot_gained", link(item.slug))
            self.closing.loot.append(Find.of(item))
            self.tell(said(self.lang, "found", item=item_name(item)), item)

    def new_places(self) -> None:
        vault, here, counts = self.vault, self.cards.place, self.cards.tier.new_places
        for index in range(counts[self._roll("unlock", 20) >= UNLOCK_DC] if counts else 0):
            seed = self._seed(f"unlock-{index}")
            far = [pair for pair in far_places(self.lang).items() if not vault.path_of(LOCATIONS, pair[0])]
            slug, site = pick(seed, "far", far) if far else invent_neighbour(self.lang, seed)
            place = world.open_site(vault, vault.free_slug(slug), site, here)
            self.cards.expedition.card.append("unlocked", link(place.slug))
            self.tell(said(self.lang, "unlocked", place=place.name), place)

    def scar(self) -> None:
        character = self.cards.character
        if self.standing.hurt_in is None or not self.cards.tier.is_long:
            return
        luck = value_of(read_hero(self.vault, character), "luck")
        roll = self.closing.scar_roll = roll_of(self.dice.roll(SCAR_LABEL), "luck", luck, SCAR_DC)
        self.written.append(roll_block(roll, self.seal, self.lang))
        if roll.success:
            self.tell(said(self.lang, "no_scar"))
            return
        effect = f"{SCAR_EFFECTS[self._roll('scar', len(SCAR_EFFECTS)) - 1]} -1 perm"
        cause = one_line(said(self.lang, "scar_cause", place=self.cards.place.name, goal=self.standing.hurt_in))
        character.append("scars", {"cause": cause, "effect": effect, "acquired_on": self.vault.today})
        keep_hp_in_bounds(self.vault, character)
        self.tell(said(self.lang, "scar", effect=effect))

    def count_discoveries(self) -> int:
        counted = self.standing.discoveries[: self.cards.tier.discoveries]
        self.cards.expedition.card.set("discoveries", [link(found) for found in counted])
        return len(counted)


def survive(cards: Cards, standing: Standing, verdict: Verdict, narration: Narration, secret: str | None) -> Closing:
    vault, card, character, lang = cards.vault, cards.expedition.card, cards.character, cards.vault.lang
    hero, reckoning = read_hero(vault, character), Reckoning(cards, standing, secret)
    closing = reckoning.closing
    closing.goal_won = verdict.ending == "won"
    outcome = said(lang, verdict.ending or "time", goal=standing.goal).rstrip(" :：")
    tally = said(lang, "tally", turns=verdict.turn, hp=hero.hp, hp_max=hero.hp_max)
    for line in filter(None, (narration.ending, outcome, tally)):
        reckoning.tell(line)
    if standing.lead or narration.gossips:
        reckoning.follow_up(closing.goal_won, narration.earns_rumor)
    reckoning.loot()
    reckoning.new_places()
    reckoning.scar()

    counted = {"turns": verdict.turn, "successes": len(cards.expedition.successes)}
    counted["discoveries"] = reckoning.count_discoveries()
    closing.xp_gained = xp_for(**counted)
    reckoning.tell(said(lang, "xp", xp=closing.xp_gained, **counted, **XP))
    for line in gain_xp(vault, character, closing.xp_gained):
        reckoning.tell(line)
    closing.lines.append(said(lang, "next"))
    character.set("expeditions_survived", hero.expeditions_survived + 1)
    card.set("status", "survived")
    card.set("outcome", one_line(outcome))
    card.set("xp_gained", closing.xp_gained)
    cards.expedition.write(standing, "## 结算", *reckoning.written)
    refresh_readme(vault)
    vault.draft_commit(f"{cards.tier.name} end: {hero.name} survived {cards.place.slug} (turn {verdict.turn})")
    return closing
