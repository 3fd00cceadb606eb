"""The lines that the odds of several commands share."""

from hotfoot.core.seat import Seat
from hotfoot.core.words import counted, signed
from hotfoot.games.fight.arithmetic import Terms, total, written
from hotfoot.games.fight.rules.declaring import Declared
from hotfoot.games.fight.swerve import FortuneChoice


def need(needed: int, swerve: int | None, fortune: FortuneChoice, pool: str) -> str:
    words = f"Needs {f'Swerve + {pool}' if fortune else 'a Swerve'} of {signed(needed)} or more"
    return f"{words}, and has {signed(swerve + fortune)}" if swerve is not None and fortune != "roll" else words


def outcome_plus(terms: Terms, noun: str) -> str:
    margin = total(terms)
    return f"Outcome {'−' if margin < 0 else '+'} {abs(margin)} {noun} ({written(terms)})"


def price(declared: Declared, seat: Seat, always: bool = False) -> list[str]:
    """No line, unless something changes the cost."""
    terms, points = declared.usual_cost.seen_by(seat), sum(using.points for using in declared.schticks)
    worked_out = f" ({written(terms)})" if len(terms) > 1 and total(terms) == declared.cost else ""
    paid = f" and {points} {declared.actor.pool_name}" if points else ""
    if points and not (declared.cost or worked_out):
        return [f"Costs {points} {declared.actor.pool_name}"]
    return [f"Costs {counted(declared.cost, 'shot')}{worked_out}{paid}"] if always or worked_out or paid else []
