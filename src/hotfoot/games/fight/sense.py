"""Whether a schtick makes sense. One that could never do what it says is refused when it is written."""

from hotfoot.core.refusal import BadInput, Path, quoted
from hotfoot.games.fight.schticks import Cost, Part, Schtick

_OUTSIDE_ACTIONS = ("initiative", "death_check")
_NOBODY_TO_AIM_AT = ("sequence_start", "up_check")


def _fault_of_a_part(schtick: Schtick, part: Part) -> tuple[str, str] | None:
    amounts = [key for key in ("add", "set", "times") if getattr(part, key) is not None]
    if part.change and not amounts:
        return "change", f"does not say by how much {part.change!r} changes. Give it 'add', 'set' or 'times'."
    if not part.change and (amounts or part.until):
        key = [*amounts, "until"][0]
        return key, f"has {key!r} with no 'change' to go with it."
    if not (part.change or part.happens):
        return (
            "change",
            "does nothing here. Give it a 'change', 'heal', 'wounds', 'points', 'shots' or 'counterattack'.",
        )
    if part.counterattack and part.who in ("allies", "mooks"):
        return "who", "can give a free attack only to its owner."
    if (part.who == "target" or part.counterattack) and schtick.after in _NOBODY_TO_AIM_AT:
        return "who", f"has no target after {schtick.after!r}."
    if (part.heals_with or "").casefold() in ("true", "false", "yes", "no"):
        return "heal", "must name the skill or the attack that it heals with, or a number of wounds."
    in_an_action = schtick.is_passive and (schtick.when.about_the_attack or schtick.when.about_the_target)
    if part.change in _OUTSIDE_ACTIONS and (schtick.lasts(part) == "action" if schtick.is_ticked else in_an_action):
        return "change", f"counts only in an action, and {part.change!r} is part of none. Say after what it starts."
    if schtick.simply_holds and part.happens:
        return "", "always holds, so nothing sets this off. Make it an action, or say after what it happens."
    if schtick.simply_holds and part.until not in (None, "fight", "source_down"):
        return "until", "always holds, so it never wears off. Make it an action, or say after what it starts."
    return None


def _fault(schtick: Schtick) -> tuple[str, str] | None:
    when = schtick.when
    if schtick.use == "action" and schtick.after:
        return "after", "is an action, which nothing sets off. Did you mean 'reaction'?"
    if schtick.use == "option" and schtick.after not in (None, "hit", "miss"):
        return "after", "is an option, which can wait only for a 'hit' or a 'miss'. Did you mean 'reaction'?"
    if schtick.simply_holds and schtick.do and (schtick.cost != Cost() or schtick.once):
        key = "once" if schtick.cost == Cost() else "cost"
        return key, f"always holds, so it can have no {key!r}. Did you mean an 'option' or an 'action'?"
    if schtick.lowest_x is not None and schtick.use == "always" and not (schtick.only_pays or schtick.is_ticked):
        return "use", "works by itself, so nobody could type its x. Did you mean an 'option' or a 'reaction'?"
    if when.runner and schtick.after != "escape":
        return "when", "asks who runs, which is known only after an 'escape'."
    counts_targets = schtick.is_aimed and schtick.use == "action"
    of_an_attack = when.attack or when.weapon or (when.several_targets is not None and not counts_targets)
    unaimed = of_an_attack or (when.about_the_target and not schtick.is_aimed)
    if schtick.outside_attacks and unaimed and schtick.do and not any(part.change for part in schtick.do):
        return "when", "has a condition about an attack, but neither follows one nor changes one."
    return None


def must_make_sense(schtick: Schtick, path: Path = ()) -> None:
    faults: list[tuple[Path, tuple[str, str] | None]] = [((), _fault(schtick))]
    faults += [(("do", index), _fault_of_a_part(schtick, part)) for index, part in enumerate(schtick.do)]
    for place, fault in faults:
        if fault:
            key, problem = fault
            raise BadInput("bad_value", f"{quoted(schtick.name)} {problem}", (*path, *place, *filter(None, [key])))
