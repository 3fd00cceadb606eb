"""Telling what the dice did."""

import re
from math import ceil

from hotfoot.core.shapes import MAX_NAME
from hotfoot.games.skirmish.gm_protocol import Declaration, Narration, Roll, Situation, Verdict
from hotfoot.games.skirmish.lore.book import joined
from hotfoot.games.skirmish.master.intent import SPEECH
from hotfoot.games.skirmish.master.opening import next_scene
from hotfoot.games.skirmish.master.options import offered, option_texts
from hotfoot.games.skirmish.master.outcome import add_outcome, add_prizes
from hotfoot.games.skirmish.master.plot import TAKEN_OVER
from hotfoot.games.skirmish.master.script import script
from hotfoot.games.skirmish.master.stage import Stage
from hotfoot.games.skirmish.scenes.library import Library
from hotfoot.games.skirmish.vault.text import one_line, without_controls


def _by_verb(stage: Stage, key: object, roll: Roll, has_thing: bool) -> str:
    """A turn that another game master declared is told by its attribute alone."""
    vocabulary, result = script("vocabulary"), "win" if roll.success else "lose"
    if not isinstance(key, str) or key not in vocabulary["verbs"]:
        key = vocabulary["plain"][roll.attribute]
    lines = stage.words["verbs"][vocabulary["verbs"][key].get("told_as", key)]
    if not roll.success and not roll.harm:
        return stage.fresh(stage.words["harmless"])
    facing = script("table")["kinds"][stage.scene.kind]["facing"] and f"{result}_facing" in lines
    return stage.fresh(lines[f"{result}_thing" if has_thing else f"{result}_facing" if facing else result])


def _further(stage: Stage, roll: Roll) -> str:
    """Tells a turn's later roll in the scene's own words, or in general ones if it has none."""
    name, spare = "gains" if roll.success else "hurts", Library(stage.situation.lang).entry(TAKEN_OVER)
    assert spare
    return stage.fresh(getattr(stage.scene, name) or getattr(spare.scene, name))


def _first_roll(stage: Stage, declaration: Declaration, verbs: list[object], roll: Roll) -> str:
    memo = declaration.memo
    key, sort, thing = (str(memo.get(name) or "") for name in ("move", "sort", "thing"))
    if move := stage.moves.get(key):
        stage.plot.used.append(key)
        stage.plot.hear(move.text)
        return stage.tell(move.win if roll.success else move.lose)
    if sort in ("care", "supply", "item", "bribe", "aside") and (roll.success or roll.harm or sort == "supply"):
        lines = stage.words[sort]["lose" if roll.harm else "win"]
        return stage.tell(stage.fresh(lines), thing=thing)
    # The lines for a thing call it "it", and handle it as one.
    if memo.get("is_person") and verbs[0] not in SPEECH and (roll.success or roll.harm):
        return stage.tell(stage.fresh(stage.words["person"]["win" if roll.success else "lose"]), thing=thing)
    return stage.tell(_by_verb(stage, verbs[0], roll, bool(thing)), thing=thing)


def _outcome(stage: Stage, declaration: Declaration, verdict: Verdict) -> list[str]:
    """One sentence for the first roll, and one for the further roll that mattered most, if any did."""
    (first, *further), named = verdict.rolls, declaration.memo.get("verbs")
    verbs = named if isinstance(named, list) and named else [None]
    told = [_first_roll(stage, declaration, verbs, first)]
    gained = [roll for roll, check in zip(further, declaration.checks[1:], strict=False) if roll.success and check.gain]
    is_safe = not stage.situation.place.danger
    telling = [roll for roll in further if roll.harm] or gained or further * is_safe
    for roll in (gained if verdict.ending == "won" and gained else telling)[:1]:
        phrase = _by_verb(stage, verbs[1], roll, False) if verbs[1:] else _further(stage, roll)
        if roll.success and not first.success and phrase[0] != "「":
            text = stage.fill(phrase[:1].lower() + phrase[1:])  # lowered before any name is filled in
            told.append(stage.tell(stage.fresh(stage.words["rallies"]), text=text))
        else:
            told.append(stage.tell(phrase))
    return told


def _story_beats(stage: Stage, verdict: Verdict) -> list[str]:
    """A story's beats carry its plot, so they are told faster when the goal is being won faster."""
    beats, plot, needed = stage.scene.beats, stage.plot, stage.situation.standing.needed
    due = min(max(plot.beats + 1, ceil(len(beats) * verdict.progress / needed)), plot.beats + 2)
    told, plot.beats = beats[plot.beats : due], min(due, len(beats))
    return told or [stage.fresh(stage.words["late_beats"])]


def _then(stage: Stage, verdict: Verdict) -> list[str]:
    """How things stand after the rolls."""
    scene, words, situation = stage.scene, stage.words, stage.situation
    ending = verdict.ending or verdict.scene_ending
    if ending == "dead":
        return [words["bled_out"] if verdict.bled else stage.fresh(words["falls"])]
    if ending:
        untold = scene.beats[stage.plot.beats :][:1] if stage.entry.story else []
        return [*untold, scene.won if ending == "won" else scene.lost]
    beat = scene.beats[min(verdict.turn - situation.standing.began, len(scene.beats)) - 1]
    beats = _story_beats(stage, verdict) if stage.entry.story else [beat]
    return [*beats, stage.fresh(words["bosses"])] if situation.is_boss_turn(verdict.turn + 1) else beats


def _add_death(stage: Stage, narration: Narration) -> None:
    words = stage.words
    last = [stage.scene.death or words["plain_death"], stage.fresh(words["last_sights"])]
    narration.ending = joined(list(map(stage.tell, last)), stage.situation.lang)
    narration.killed_by = stage.names["foe"][:MAX_NAME] or None
    narration.killer = stage.slug_of(stage.foe_key) or None
    narration.last_words = stage.tell(stage.fresh(words["last_words"]))


def _brief(action: str) -> str:
    """Shortens the action for a commit's subject. A journal from an earlier Hotfoot may hold any characters."""
    brief = one_line(without_controls(action)) or "…"
    return brief if len(brief) <= MAX_NAME else f"{brief[: MAX_NAME - 1].rsplit(' ', 1)[0]}…"


def narrate(situation: Situation, declaration: Declaration, verdict: Verdict) -> Narration:
    stage = Stage.at(situation)
    plot = stage.plot
    plot.passed += offered(stage)
    plot.is_set_up = declaration.memo.get("stake") == "careful" and verdict.rolls[0].success
    rolled, then = _outcome(stage, declaration, verdict), _then(stage, verdict)
    is_crowded = len(then) > (1 if verdict.ending or verdict.scene_ending else 2)  # a turn has four sentences at most
    told = [*rolled[: 1 if is_crowded else None], *map(stage.tell, then)]
    narration = Narration(
        text=re.sub("」 ?「", "」\n\n「", joined(told, situation.lang)),  # two speeches, and perhaps two speakers
        brief=_brief(declaration.action),
    )
    add_prizes(stage, declaration, verdict, narration)
    if verdict.ending or verdict.scene_ending:
        add_outcome(stage, verdict, narration)
    else:
        narration.options = option_texts(stage)
    if verdict.ending == "dead":
        _add_death(stage, narration)
    narration.memo = plot.memo
    narration.next_scene = next_scene(situation, verdict, plot)
    return narration
