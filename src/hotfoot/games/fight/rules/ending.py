"""The end of a fight: the checks that are still owed, and the escapes that are still open."""

from hotfoot.core.play import Option, Play, Question
from hotfoot.core.words import counted, percent
from hotfoot.games.fight.arithmetic import total
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.rules.death import difficulty, owes_a_check, roll_death_check
from hotfoot.games.fight.rules.escapes import complete_escapes
from hotfoot.games.fight.rules.running_totals import note_later_changes
from hotfoot.games.fight.rules.up_checks import roll_up_check
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import MAX_SWERVE, FortuneChoice, chance
from hotfoot.games.fight.tables import UP_CHECK_DIFFICULTY
from hotfoot.games.fight.values import Values


def _ask_for_dice(hero: Combatant, check: str, text: str, needed: int, play: Play) -> tuple[int | None, FortuneChoice]:
    """Asks how a hero rolls a check, and returns their Swerve (None if Hotfoot rolls it) and their Fortune.

    The plain roll is the first option, since `end` takes the first when it does not ask the players.
    """
    options = [Option("roll", f"Roll for me ({percent(chance(needed))})"), Option("typed", "My own dice")]
    if hero.can_spend_fortune:
        odds = percent(chance(needed, fortune="roll"))
        options.append(Option("fortune", f"Roll + {hero.pool_name} ({odds}, {hero.fortune} left)"))
        options.append(Option("typed_fortune", f"My own dice + {hero.pool_name}"))
    key = f"{check}:{hero.id}"
    answer = play.choose(Question(key, hero.id, text, options=options))
    if answer in ("roll", "fortune"):
        return None, "roll" if answer == "fortune" else 0
    swerve = play.typed(f"{key}:swerve", hero.id, f"What is {hero}'s Swerve?", -MAX_SWERVE, MAX_SWERVE)
    if answer == "typed":
        return swerve, 0
    return swerve, play.typed(f"{key}:fortune", hero.id, f"What does {hero}'s {hero.pool_name} die show?", 1, 6)


def finish(fight: Fight, play: Play) -> None:
    # No roll is shown until all are made, so the question about a death check tells a hero how their Up Check went.
    news = {}
    for hero in fight.everyone:
        if "up_check_required" in hero.status:
            text = f"{hero} still owes an Up Check. It gives a Mark of Death, or two with {hero.pool_name}."
            needed = UP_CHECK_DIFFICULTY - Values(fight, hero).of("up_check").total
            roll_up_check(fight, hero, *_ask_for_dice(hero, "up_check", text, needed, play), play)
            news[hero.id] = "Up Check failed. " if hero.gone else "Up Check passed. "
    complete_escapes(fight, "fight_ended", play)
    for hero in filter(owes_a_check, fight.everyone):
        against, toughness = total(difficulty(hero)), Values(fight, hero).of("death_check").total
        text = f"Death check for {hero}, with {counted(hero.marks, 'Mark')}: Toughness {toughness} against {against}."
        dice = _ask_for_dice(hero, "death_check", news.get(hero.id, "") + text, against - toughness, play)
        roll_death_check(fight, hero, *dice, play)
    note_later_changes(play.events)
