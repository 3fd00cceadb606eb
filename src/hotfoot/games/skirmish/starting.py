"""Setting out: what a game master is shown, and the commit that opens an outing."""

from functools import cache, partial

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish import expedition as expeditions
from hotfoot.games.skirmish import world
from hotfoot.games.skirmish.characters import read_hero, the_living
from hotfoot.games.skirmish.checking import checked
from hotfoot.games.skirmish.expedition import IN_PROGRESS, Expedition
from hotfoot.games.skirmish.gm_protocol import Appearance, Hero, Met, NewPlace, Opening, Situation, Standing
from hotfoot.games.skirmish.leads import lead_at
from hotfoot.games.skirmish.loot import carried
from hotfoot.games.skirmish.notoriety import notoriety_at
from hotfoot.games.skirmish.npcs import find_person, meet
from hotfoot.games.skirmish.outing import Cards, Report
from hotfoot.games.skirmish.seals import new_seal
from hotfoot.games.skirmish.tables import NOTORIETY, SCENE_TURNS, SKIRMISH, Tier
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import LINK, Value, folded, link, markdown, one_line, target
from hotfoot.games.skirmish.vault.vault import EXPEDITIONS, LOCATIONS, Vault
from hotfoot.games.skirmish.words import said

#: The journal of a turn whose checks are fixed.
DECLARED = "turn.json"


def must_rest_first(found: Expedition) -> Refusal:
    hint = "`hotfoot rest` ends it" + (", and `hotfoot resume` goes on." if found.is_playable else ".")
    return Refusal("expedition_in_progress", f"{found.card.slug} is still in progress.", hint=hint)


def between_outings(vault: Vault) -> Card:
    """The living character, if they are not on an outing."""
    character = the_living(vault)
    if found := expeditions.current(vault):
        if found.allows_retreat or not found.is_of(character):
            raise must_rest_first(found)
        message = f"{found.card.slug} is still in progress, and a {found.tier} has no retreat."
        raise Refusal("expedition_in_progress", message, hint="`hotfoot resume` goes on.")
    return character


def situation_of(vault: Vault, character: Card, place: Card, tier: Tier) -> Situation:
    pack = carried(vault, character)
    situation = Situation(
        lang=vault.lang,
        seed=vault.head,
        hero=read_hero(vault, character, pack),
        place=world.read_place(vault, place, character.slug),
        library=vault.library,
        tier=tier,
        pack=pack,
        notoriety=notoriety_at(character, place),
        person=cache(partial(find_person, vault, character=character.slug)),
    )
    situation.place.danger = max(situation.place.danger, int(tier.is_long))  # it leads out beyond any shelter
    return situation


def report_of(cards: Cards, situation: Situation, standing: Standing, hero: Hero) -> Report:
    return Report(
        expedition=cards.expedition.card.slug,
        tier=situation.tier.name,
        location=cards.place.slug,
        place=cards.place.name,
        turn=standing.turns,
        max_turns=situation.tier.max_turns,
        scene=len(standing.scenes) + 1,
        scene_ends=min(standing.began + SCENE_TURNS, situation.tier.max_turns),
        boss_turn=situation.is_boss_turn(standing.turns + 1),
        narration=standing.told,
        goal=standing.goal,
        progress=standing.progress,
        needed=standing.needed,
        options=standing.options,
        character=hero,
    )


def _place(vault: Vault, character: Card, location: str, new_place: NewPlace | None) -> Card:
    try:
        return world.location(vault, location, generating=True)
    except Refusal as refusal:
        if refusal.code != "unknown_location":
            raise
        came_from = vault.find(LOCATIONS, target(character.text("last_seen_at")))
        lead = lead_at(vault, location)  # a rumor may name a place that has no card
        if lead and (site := world.site_of(vault, lead.location)):
            return world.open_site(vault, lead.location, site, came_from)
        if new_place is None:
            raise
        return world.make_location(vault, location, checked(new_place), came_from)


def look(
    vault: Vault, location: str, new_place: NewPlace | None = None, tier: Tier = SKIRMISH, rumor: str | None = None
) -> Situation:
    """What a game master needs to open an outing, or the reason why none can start.

    `new_place` confirms making a location that is missing. Its card is only a draft until `start` commits it.
    """
    character = between_outings(vault)
    if read_hero(vault, character).hp <= 0:
        raise Refusal("no_hp", f"{character.name} has no HP.", hint="`hotfoot rest` first.")
    place = _place(vault, character, location, new_place)
    if notoriety_at(character, place) >= NOTORIETY["wanted"]:
        world.change_state(place, "hostile")
    situation = situation_of(vault, character, place, tier)
    situation.earlier = expeditions.recent_memos(vault)
    situation.lead = cache(partial(lead_at, vault, place.slug, rumor))
    return situation


def start(vault: Vault, situation: Situation, opening: Opening, sealed: bool = False) -> Report:
    """Commits the opening. `situation` must come from a call of `look` since the vault was last opened."""
    opening = checked(opening)
    vault.repository.must_be_ready()
    with vault.saving():
        report = _draft_start(vault, situation, opening, sealed)
        vault.repository.forget(DECLARED)
        expeditions.note_as_begun(vault, f"{EXPEDITIONS}/{report.expedition}.md")
    return report


def bring_on(cards: Cards, standing: Standing, met: list[Met], cast: list[Appearance]) -> None:
    """Adds people to the scene, and to the discoveries if they are new."""
    for slug, is_new in meet(cards.vault, cards.place, cards.character, met, cast).items():
        standing.present += [slug] * (slug not in standing.present)
        standing.discoveries += [slug] * is_new


def goal_line(vault: Vault, goal: str) -> str:
    return f"*{markdown(said(vault.lang, 'goal', goal=goal))}*"


def _arrive(vault: Vault, character: Card, place: Card, hero: Hero) -> bool:
    """Says whether the place is new to the character."""
    was_first = folded(target(place.text("first_entered_by"))) == folded(character.slug)
    if not place.text("first_entered_by"):
        place.set("first_entered_by", link(character.slug))
        place.set("first_entered_on", vault.today)
    if character.text("last_played") and hero.hp < hero.hp_max:  # the road is some rest
        hero.hp = min(hero.hp + hero.hp_max // 10, hero.hp_max)
        character.set("hp", hero.hp)
    character.set("last_played", vault.today)
    character.set("last_seen_at", link(place.slug))
    return not (was_first or expeditions.has_been(vault, character.slug, place.slug))


def _draft_start(vault: Vault, situation: Situation, opening: Opening, sealed: bool) -> Report:
    character, place = between_outings(vault), world.location(vault, situation.place.slug)
    hero, tier, lead = situation.hero, situation.tier, situation.lead() if opening.follows_lead else None
    triggers = [LINK.sub(lambda found: target(found[0]), trigger) for trigger in situation.place.triggers]
    standing = Standing(
        goal=one_line(opening.goal),
        needed=opening.needed,
        discoveries=[place.slug] * _arrive(vault, character, place, hero),
        told="\n\n".join([*triggers, opening.scene]),
        options=opening.options,
        memo=opening.memo,
        number=max((number for number, _ in expeditions.in_order(vault)), default=0) + 1,
        lead=lead.rumor if lead else "",
    )
    values: dict[str, Value] = {"date": vault.today, "tier": tier.name, "character": link(character.slug)}
    values |= {"location": link(place.slug), "turns": 0, "max_turns": tier.max_turns, "status": IN_PROGRESS}
    if lead:
        values["lead"] = link(lead.rumor)
    if sealed:
        values["seal"] = new_seal(vault.secrets)[0]
    title = markdown(said(vault.lang, "title", name=hero.name, place=place.name))
    slug = vault.free_slug(f"{vault.today}-{character.slug}-{place.slug}")
    cards = Cards(vault, Expedition(vault.create(EXPEDITIONS, slug, values, f"# {title}")), character, place)
    bring_on(cards, standing, opening.met, opening.cast)
    cards.expedition.write(standing, markdown(standing.told), goal_line(vault, standing.goal))
    vault.draft_commit(f"{tier.name} start: {hero.name} at {place.slug}", f"Seal: {values['seal']}" if sealed else "")
    report = report_of(cards, situation, standing, hero)
    report.lead = lead
    return report
