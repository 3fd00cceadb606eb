"""From what the player typed to the checks of a turn."""

import re
import unicodedata
from dataclasses import replace

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish.gm_protocol import Declaration, Situation
from hotfoot.games.skirmish.lore.book import say
from hotfoot.games.skirmish.master.options import checks_for, offered
from hotfoot.games.skirmish.master.plot import Plot
from hotfoot.games.skirmish.master.script import Move, mentions, script

_NUMBER = re.compile(r"(?:option|number|选项|选|第)?\s*[#(]?(\d{1,9}|one|two|three|[一二三])[.)。、个]?")
_SPELLED = {"one": 1, "two": 2, "three": 3, "一": 1, "二": 2, "三": 3}
_CLAUSE = re.compile(r"[,.;!。]|\b(?:but|instead)\b|而是")
_MAX_ACTION = 500
#: Typed text picks an option if at least this many of its words, and this share of them, are in the option.
_ECHO_WORDS, _ECHO_SHARE = 2, 0.6


def _unclear(situation: Situation, question: str) -> Refusal:
    return Refusal("unclear_action", say(script("verbs")["questions"][question], situation.lang))


def _terms(text: str) -> set[str]:
    """English words without their endings, and pairs of Chinese characters."""
    words = set(re.findall("[a-z]{3,}", text.casefold())) - set(script("verbs")["filler"].split())
    pairs = re.findall("(?=([\u4e00-\u9fff]{2}))", text.replace("我", " "))
    return {re.sub("(ing|ed|s)$", "", word) for word in words} | set(pairs)


def _echoed(situation: Situation, plot: Plot, text: str) -> Move | None:
    """The move, offered or not, that the player has put in nearly its own words."""
    typed = _terms(text)
    moves = [*offered(plot), *(move for move in plot.story.moves if move.id not in plot.used)]
    common = {move: len(typed & _terms(plot.fill(situation, move.text))) for move in moves}
    names = len(typed & _terms(plot.fill(situation, "{foe} {who} {pack} | {foe} {who} {pack}")))
    best, second, *_ = sorted(common, key=common.__getitem__, reverse=True)
    enough = common[best] >= max(_ECHO_WORDS, _ECHO_SHARE * len(typed), names + 1, common[second] + 1)
    return best if enough else None


def _affirmed(text: str) -> str:
    """The text without the parts in which the player says what they do not do."""
    clauses = _CLAUSE.split(text)
    denials = (mentions(script("verbs")["denials"], clause) for clause in clauses)
    return ", ".join(c[: found[0].start()] if found else c for c, found in zip(clauses, denials, strict=True))


def _verbs(text: str) -> list[str]:
    """The verbs in the text, in the order written. Of two words that overlap, the longer counts."""
    verbs = script("verbs")["verbs"]
    found = sorted((m.start(), -m.end(), key) for key, verb in verbs.items() for m in mentions(verb["words"], text))
    weak = {m.span() for m in mentions(script("verbs")["weak"], text)}
    named, end = [], 0
    for start, minus_end, key in found:
        if start >= end:
            end = -minus_end
            named.append((key, (start, end) in weak))
    return list(dict.fromkeys([key for key, is_weak in named if not is_weak] or [key for key, _ in named]))


def _improvised(situation: Situation, plot: Plot, action: str, text: str) -> Declaration:
    words, keys = script("verbs"), _verbs(text)
    if not keys:
        raise _unclear(situation, "what")
    stake = next((stake for stake, manner in words["manners"].items() if mentions(manner, text)), "steady")
    first, second = words["verbs"][keys[0]], words["verbs"][keys[:2][-1]]
    checks = checks_for(situation, plot, Move("", "", "", "", stake, first["attribute"]))
    for index, verb in enumerate([first, second, second][: len(checks)]):
        checks[index] = replace(checks[index], kind=verb["kind"], attribute=verb["attribute"])
    return Declaration(action=action, checks=checks, memo={"verbs": keys[:2]})


def judge(situation: Situation, text: str) -> Declaration:
    plot, action = Plot.at(situation), " ".join(text.split())[:_MAX_ACTION]
    typed = unicodedata.normalize("NFKC", action).casefold().replace("’", "'").strip("\ufeff ")
    moves = offered(plot)
    move = next((move for move in moves if plot.fill(situation, move.text).casefold() == action.casefold()), None)
    if number := _NUMBER.fullmatch(typed):
        index = _SPELLED.get(number[1]) or int(number[1])
        if not 1 <= index <= len(moves):
            raise _unclear(situation, "number")
        move = moves[index - 1]
        action = plot.tell(situation, move.text)
    elif not move and (typed.endswith("?") or typed in script("verbs")["help"]):
        raise _unclear(situation, "help")
    if move := move or _echoed(situation, plot, _affirmed(typed)):
        return Declaration(action=action, checks=checks_for(situation, plot, move), memo={"move": move.id})
    return _improvised(situation, plot, action, _affirmed(typed))
