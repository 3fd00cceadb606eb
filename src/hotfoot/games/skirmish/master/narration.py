"""Telling what the dice did."""

import re
from dataclasses import replace

from hotfoot.core.shapes import MAX_NAME
from hotfoot.games.skirmish.gm_protocol import Declaration, Narration, Roll, Rumor, Situation, Verdict
from hotfoot.games.skirmish.lore import make_rumor
from hotfoot.games.skirmish.lore.book import joined, pick
from hotfoot.games.skirmish.master.options import offered, option_texts
from hotfoot.games.skirmish.master.plot import Plot
from hotfoot.games.skirmish.master.script import TAKEN_OVER, encounters, script
from hotfoot.games.skirmish.vault.text import one_line, without_controls


def _fresh(plot: Plot, name: str, phrases: list[str]) -> str:
    """Picks the phrase that this skirmish has used least."""
    keys = [f"{name}.{n}" for n in range(len(phrases))]
    least = min(map(plot.used.count, keys))
    key = pick(plot.seed, name, [key for key in keys if plot.used.count(key) == least])
    plot.used.append(key)
    return phrases[int(key.rpartition(".")[2])]


def _by_verb(plot: Plot, key: object, roll: Roll) -> str:
    """A turn that another game master declared is told by its attribute alone."""
    verbs = script("verbs")["verbs"]
    if not isinstance(key, str) or key not in verbs:
        key = script("verbs")["plain"][roll.attribute]
    verb, result = verbs[key], "win" if roll.success else "lose"
    facing = script("table")["kinds"][plot.story.kind]["facing"] and f"{result}_facing" in verb
    if not roll.success and not roll.harm:
        return _fresh(plot, "harmless", script("verbs")["harmless"])
    return _fresh(plot, f"{key}-{result}", verb[f"{result}_facing" if facing else result])


def _further(plot: Plot, roll: Roll) -> str:
    """Narrates a turn's later roll with the encounter's own phrases, or with general ones once those are used."""
    name = "gains" if roll.success else "hurts"
    own = getattr(plot.story, name)
    if all(f"{name}.{n}" in plot.used for n in range(len(own))) and (roll.success or roll.harm):
        return _fresh(plot, f"plain-{name}", getattr(encounters()[TAKEN_OVER], name))
    return _fresh(plot, name, own)


def _rallied(situation: Situation, plot: Plot, phrase: str) -> str:
    text = plot.fill(situation, phrase[:1].lower() + phrase[1:])  # lowered before any name is filled in
    return plot.tell(situation, _fresh(plot, "rally", script("table")["rallies"]), text=text)


def _outcome(situation: Situation, plot: Plot, declaration: Declaration, verdict: Verdict) -> list[str]:
    story, (first, *further) = plot.story, verdict.rolls
    move = next((move for move in story.moves + story.shared if move.id == declaration.memo.get("move")), None)
    named = declaration.memo.get("verbs")
    verbs = named if isinstance(named, list) and named else [None]
    if move:
        plot.used.append(move.id)
        phrase = move.win if first.success else move.lose
    else:
        phrase = _by_verb(plot, verbs[0], first)
    told = [plot.tell(situation, phrase)]
    if further:
        worst = min(further, key=lambda roll: roll.success)
        phrase = _by_verb(plot, verbs[1], worst) if len(verbs) > 1 else _further(plot, worst)
        rallies = worst.success and not first.success
        told.append(_rallied(situation, plot, phrase) if rallies else plot.tell(situation, phrase))
    return told


def _close(situation: Situation, plot: Plot, verdict: Verdict, narration: Narration) -> None:
    words, story, lang = script("table"), plot.story, situation.lang
    goal = situation.standing.goal.rstrip(".。")[:150] if situation.standing else ""
    killer = plot.fill(situation, story.foe)[:MAX_NAME]
    event = words["events"][verdict.ending if goal or verdict.ending == "dead" else "aimless"]
    narration.event = plot.tell(situation, event, goal=goal[:1].lower() + goal[1:])
    if verdict.ending == "dead":
        last = [story.death or words["plain_death"], pick(situation.seed, "sight", words["last_sights"])]
        narration.ending = joined([plot.tell(situation, phrase) for phrase in last], lang)
        narration.killed_by = killer or None
        narration.last_words = plot.tell(situation, pick(situation.seed, "words", words["last_words"]))
    elif verdict.ending == "won" and (lead := words["kinds"][story.kind].get("rumor")):
        teller = plot.subject if story.foe.startswith("{who}") else None
        narration.rumor = Rumor(text=make_rumor(f"{situation.seed}:won", lang).text, heard_from=teller)
        narration.ending = plot.tell(situation, lead, rumor=narration.rumor.text)


def _brief(action: str) -> str:
    """Shortens the action for a commit's subject. A journal from an earlier Hotfoot may hold any characters."""
    brief = one_line(without_controls(action)) or "…"
    return brief if len(brief) <= MAX_NAME else f"{brief[: MAX_NAME - 1].rsplit(' ', 1)[0]}…"


def narrate(situation: Situation, declaration: Declaration, verdict: Verdict) -> Narration:
    before, words = Plot.at(situation), script("table")
    plot = replace(before, used=list(before.used), passed=before.passed + [move.id for move in offered(before)])
    story, told = plot.story, _outcome(situation, plot, declaration, verdict)
    if verdict.ending == "dead":
        then = words["bled_out"] if verdict.bled else pick(situation.seed, "fall", words["falls"])
    elif verdict.ending:
        then = story.won if verdict.ending == "won" else story.lost
    else:
        then = story.beats[min(verdict.turn, len(story.beats)) - 1]
    text = joined([*told, plot.tell(situation, then)], situation.lang)
    narration = Narration(
        text=re.sub("」 ?「", "」\n\n「", text),  # two speeches, and perhaps two speakers
        brief=_brief(declaration.action),
        options=[] if verdict.ending else option_texts(situation, plot),
        memo=plot.memo,
    )
    if verdict.ending:
        _close(situation, plot, verdict, narration)
    return narration
