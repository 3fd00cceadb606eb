"""The Fortune die that a hero may add after seeing that a roll has failed."""

from hotfoot.core.play import Option, Play, Question
from hotfoot.core.seat import AI
from hotfoot.core.words import percent
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import FortuneChoice, Roll, add_fortune, chance, roll_swerve


def second_chance(fight: Fight, roller: Combatant, roll: Roll, needed: int, what: str, play: Play) -> None:
    """With `ask_fortune`, offers a die if one could bring the roll up to `needed`. `what` names the roll."""
    short = needed - roll.total
    if not (fight.ask_fortune and 1 <= short <= 6 and roller.can_spend_fortune) or roll.fortune:
        return
    pool = roller.pool_name
    options = [Option("no", "Let it fail"), Option("fortune", f"Spend {pool} ({roller.fortune} left)")]
    if play.seat != AI:  # An AI is not offered this, since it could neither type the die nor cancel the prompt.
        options.append(Option("typed", f"Spend {pool}, with my own die"))
    saves = percent(chance(short, 0, "roll"))
    text = f"{roller}'s {what} falls {short} short. A {pool} die saves it {saves} of the time."
    answer = play.choose(Question(f"second_chance:{roller.id}", roller.id, text, options=options))
    if answer == "typed":
        add_fortune(roll, roller, typed_fortune(roller, play), play)
    elif answer == "fortune":
        add_fortune(roll, roller, "roll", play)


def typed_fortune(roller: Combatant, play: Play) -> int:
    return play.typed(f"fortune:{roller.id}", roller.id, f"What does {roller}'s {roller.pool_name} die show?", 1, 6)


def attempt(
    fight: Fight, roller: Combatant, needed: int, dice: tuple[int | None, FortuneChoice], what: str, play: Play
) -> Roll:
    """Rolls to reach `needed`, with the Swerve and the Fortune that were declared."""
    roll = roll_swerve(roller, *dice, play)
    second_chance(fight, roller, roll, needed, what, play)
    return roll
