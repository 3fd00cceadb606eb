"""Setting a scene: how the character comes to it, what the place's card says, and who remembers them."""

import re
from dataclasses import replace

from hotfoot.core.words import slug
from hotfoot.games.skirmish.gm_protocol import Lead, Met, Opening, Situation, Verdict
from hotfoot.games.skirmish.lore.book import joined, pick
from hotfoot.games.skirmish.master.casting import cast_parts, cast_who, choose
from hotfoot.games.skirmish.master.options import option_texts
from hotfoot.games.skirmish.master.places import packs_at, terrain_of
from hotfoot.games.skirmish.master.plot import TAKEN_OVER, Plot
from hotfoot.games.skirmish.master.script import script
from hotfoot.games.skirmish.master.stage import Stage, short
from hotfoot.games.skirmish.tables import NEEDED
from hotfoot.games.skirmish.vault.text import one_line, plain_text

_MAX_QUOTED = 160
_CHINESE = re.compile("[\u4e00-\u9fff]")


def _sentences(situation: Situation, written: str) -> list[str]:
    """Those that are short plain prose in the vault's language, without their full stops."""
    lines = (line.strip() for line in plain_text(written).splitlines())
    text = " ".join(line for line in lines if not line.startswith(("#", "|", "- ", "<", "!", "`")))
    sentences = map(str.strip, re.split(r"[.!?](?:\s|$)|[。！？]", re.sub(r"[*>]", "", text).strip()))
    fitting = (s for s in sentences if 0 < len(s) <= _MAX_QUOTED and s.count("「") == s.count("」"))
    return [sentence for sentence in fitting if bool(_CHINESE.search(sentence)) == (situation.lang == "zh")]


def _recalled(stage: Stage, entry: str) -> str:
    """An entry of a card's `events` or `memories` as a clause, with the character's own name turned into "you"."""
    event = "".join(_sentences(stage.situation, re.sub(r"^[\d-]+\s*[:：]?", "", entry))[:1])
    return re.sub(rf"^{re.escape(short(stage.situation.hero.name))}(?= [a-z]+ed |[要想在])", stage.words["you"], event)


def _of_the_place(stage: Stage) -> str:
    """Something from the card that has not been told yet: its last event, its prose or its state. Else its terrain."""
    place, words, plot = stage.situation.place, stage.words, stage.plot
    event = _recalled(stage, place.events[-1]) if place.events and not stage.situation.standing.turns else ""
    prose = [sentence for sentence in _sentences(stage.situation, place.prose) if not plot.staleness(sentence)]
    if stage.entry.story and place.events:  # the story itself says what has happened here
        return ""
    if event and not plot.staleness(event):
        plot.hear(event)
        return stage.tell(stage.fresh(words["memories"]), event=event)
    if prose := prose[: 1 if place.events or place.triggers else 2]:
        for sentence in prose:
            plot.hear(sentence)
        return joined([stage.tell(words["quoted"], text=sentence) for sentence in prose], stage.situation.lang)
    state = "".join(_sentences(stage.situation, place.state)[:1])
    if state and place.events and not stage.situation.standing.turns and not plot.staleness(f"{place.slug}: {state}"):
        plot.hear(f"{place.slug}: {state}")
        return stage.tell(stage.fresh(words["states"]), text=state)
    return stage.tell(stage.fresh(words["terrains"][terrain_of(place)]["air"]))


def _arrival(stage: Stage, lead: Lead | None, is_again: bool) -> str:
    situation, scene, words = stage.situation, stage.scene, stage.words
    bridge = (scene.after_loss if lead and lead.after_loss else None) or scene.after_win
    if lead and scene.occasion == "hearsay":
        return stage.tell(stage.fresh(words["quotings"]), text=lead.text.replace("「", "“").replace("」", "”"))
    if lead and bridge:
        return stage.tell(stage.fresh(words["retries"]) if is_again else bridge)
    if situation.standing.turns:
        return stage.tell(stage.fresh(words["last_scenes" if lead or scene.occasion == "climax" else "onward"]))
    is_hearsay = lead and scene.occasion != "revenge"
    return stage.tell(
        stage.fresh(words["departures" if situation.tier.is_long else "followings" if is_hearsay else "arrivals"])
    )


def _greeting(stage: Stage, met: Met | None) -> str:
    """Somebody who has a memory of the character, or of a forebear, is never met as a stranger."""
    person = stage.situation.person(met.slug) if met and met.slug else None
    event = _recalled(stage, person.memory) if person else ""
    if not (person and event):
        return ""
    mood = "cold" if person.disposition in ("hostile", "wary") else "warm"
    return stage.tell(stage.fresh(stage.words["greetings"][mood if person.known else "second_hand"]), event=event)


def _needed(situation: Situation, lead: Lead | None) -> int:
    """More is asked of the strong, and after a lost chapter, of the wanted, and once most scenes have been lost."""
    table, standing = script("table"), situation.standing
    is_last = situation.is_last_scene(standing.turns)
    needed: int = table["needed"][situation.place.danger] + table["tiers"][situation.tier.name]["needed"][is_last]
    needed += bool(lead and lead.after_loss) or situation.place.state.casefold() == "hostile"
    needed += max(sum(situation.hero.attributes.values()) - table["usual_strength"], 0) // table["strength_a_point"]
    if is_last and standing.scenes:
        lost = sum(not won for _, won in standing.scenes) / len(standing.scenes)
        needed += (lost >= 0.5) - (lost == 0)
    return min(max(needed, NEEDED[0]), NEEDED[1])


def _last_plot(situation: Situation) -> Plot:
    """The latest that the built-in game master wrote. Memos of the first version remember only their own scene."""
    plots = [plot for plot in map(Plot.of, situation.earlier) if plot.encounter != TAKEN_OVER]
    last = replace(plots[-1]) if plots else Plot()
    for plot in plots if not last.heard else ():
        last.hear(plot.encounter)
    return last


def open_scene(situation: Situation, before: Plot | None = None) -> Opening:
    """`before` is the plot of the scene that has just ended, in a longer outing. A lead is met in the last scene."""
    before, place, seed = before or _last_plot(situation), situation.place, situation.seed
    is_last = situation.is_last_scene(situation.standing.turns)
    lead = situation.lead() if is_last else None
    occasion = lead.occasion if lead else "climax" if is_last and situation.tier.is_long else "any"
    entry = choose(situation, before, occasion, lead)
    met = cast_who(situation, entry, before, lead)
    pack = pick(seed, "pack", packs_at(place) or script("places")["terrains"][terrain_of(place)]["packs"])
    plot = Plot(encounter=entry.id, seed=seed[:12], who=met.name if met else "", pack=pack, heard=before.heard)
    cast = cast_parts(Stage(situation, plot, entry), lead)

    stage = Stage(situation, plot, entry)
    foe = {"who": met and (met.slug or met.name), "leader": pack, "killer": lead and lead.person}
    plot.subject = slug(foe.get(stage.foe_key, stage.foe_key) or entry.key, "trouble")
    arrival, greeting = _arrival(stage, lead, bool(plot.staleness(entry.id))), _greeting(stage, met)
    setting = [arrival] if greeting or entry.scene.occasion == "hearsay" else [arrival, _of_the_place(stage)]
    for key, figure in entry.book.people.items() if entry.story else ():
        if key in entry.scene.people and not figure.beast and stage.slug_of(key) != key:
            setting.append(stage.tell(stage.words["stands_in"], thing=figure.name, text=stage.names[key]))
    for line in (entry.id, f"{entry.id}@{place.slug}", *([met.slug] if met and met.slug else [])):
        plot.hear(line)
    hook = joined([stage.tell(entry.scene.hook), *filter(None, [greeting])], situation.lang)
    return Opening(
        scene=f"{joined(setting, situation.lang).strip()}\n\n{hook}",
        goal=one_line(stage.tell(entry.scene.goal))[:300],
        needed=_needed(situation, lead),
        met=[met] if met else [],
        cast=cast,
        options=option_texts(stage),
        memo=plot.memo,
        follows_lead=True,
    )


def next_scene(situation: Situation, verdict: Verdict, before: Plot | None = None) -> Opening | None:
    """The opening that follows a turn, if that turn ends a scene but not the outing."""
    standing, place = situation.standing, situation.place
    if not verdict.scene_ending:
        return None
    scenes = [*standing.scenes, (standing.goal, verdict.scene_ending == "won")]
    # The cards do not show this scene's changes yet, so nobody in it has a part in the next.
    others = [person for person in place.inhabitants if person.slug not in standing.present]
    onward = replace(situation, place=replace(place, inhabitants=others))
    onward.standing = replace(standing, turns=verdict.turn, began=verdict.turn, scenes=scenes, present=[])
    return open_scene(onward, before or Plot.of(standing.memo))
