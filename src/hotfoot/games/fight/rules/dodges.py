"""Dodging: the target's choice, made before the attack is rolled."""

from collections.abc import Callable

from hotfoot.core.play import Option, Play, Question
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import AI, Seat
from hotfoot.core.words import counted
from hotfoot.games.fight.arithmetic import Terms, sum_of
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Attack, Dodge
from hotfoot.games.fight.events import Dodged
from hotfoot.games.fight.rules.turns import controlled, cost_of, spend
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import FortuneChoice, check_dice, fortune_die
from hotfoot.games.fight.tables import DODGE


def fortune_in(answer: Dodge) -> FortuneChoice:
    return answer if isinstance(answer, int) else "roll" if answer == "fortune" else 0


def dodge_terms(fortune: int = 0) -> Terms:
    return sum_of(("Dodge", DODGE), ("Fortune", fortune))


def check_dodges(fight: Fight, targets: list[Combatant], command: Attack, seat: Seat) -> None:
    for target in targets:
        cost_of(target, "dodge", command.dodge_cost, seat)
        if (answer := (command.dodge or {}).get(target.id)) is None:
            continue
        controlled(fight, target.id, seat)
        if answer != "no" and target.type == "mook":
            raise Refusal("mooks_cannot_dodge", f"{target} are mooks, and mooks cannot dodge.")
        check_dice(target, None, fortune_in(answer), seat)


def is_asked(fight: Fight, target: Combatant, seat: Seat) -> bool:
    """Whether `target` is asked to dodge. Whoever runs the game answers for the foes in their own attack command."""
    if target.type == "pc":
        return fight.ask_dodge != "nobody"
    return fight.ask_dodge == "everyone" and target.type != "mook" and not seat.runs_the_game


def _ask(target: Combatant, threat: str, cost: int, play: Play) -> Dodge:
    options = [Option("no", "Don't dodge"), Option("yes", f"Dodge (+{DODGE})")]
    if target.can_spend_fortune:
        options.append(Option("fortune", f"Dodge + Fortune ({target.fortune} left)"))
        if play.seat != AI:  # An AI is not offered this, since it could neither type the die nor cancel the prompt.
            options.append(Option("typed", "Dodge + my own Fortune die"))
    text = f"{threat} Dodge for {counted(cost, 'shot')}?"
    answer: Dodge | str = play.choose(Question(f"dodge:{target.id}", target.id, text, options=options))
    if answer == "typed":
        return play.typed(f"fortune:{target.id}", target.id, f"What does {target}'s Fortune die show?", 1, 6)
    return "no" if answer == "no" else "yes" if answer == "yes" else "fortune"


def dodge(fight: Fight, target: Combatant, threat: Callable[[], str], command: Attack, play: Play) -> Terms:
    """Returns what a dodge adds to `target`'s Defense. If they must be asked, `threat` describes the attack to them."""
    cost = cost_of(target, "dodge", command.dodge_cost, play.seat)
    answer = (command.dodge or {}).get(target.id)
    if answer is None:
        answer = _ask(target, threat(), cost, play) if is_asked(fight, target, play.seat) else "no"
    if answer == "no":
        return []
    fortune = fortune_in(answer)
    die = fortune_die(target, fortune, play) if fortune else 0
    play.emit(Dodged(target.id, DODGE, die, isinstance(answer, int)))
    play.emit(spend(fight, target, cost, "dodge", interrupt=True))
    return dodge_terms(die)
