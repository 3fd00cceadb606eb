"""A forecast in words, for the terminal and the page alike."""

from hotfoot.core.shapes import Json
from hotfoot.core.words import percent

LABELS = {"escaped": "Escape", "split": "Some escape", "captured": "Capture", "undecided": "Undecided"}


def give_or_take(chance: Json) -> str:
    return f"±{max(chance['margin'] * 100, 0.1):.1f}"


def with_margin(chance: Json) -> str:
    return f"{percent(chance['chance'])} {give_or_take(chance)}"


def average(spread: Json) -> str:
    return f"{spread['mean']:.1f}" + ("" if spread["margin"] is None else f" ±{max(spread['margin'], 0.1):.1f}")


def endings(result: Json) -> list[str]:
    """Escape and capture, and whichever other endings came up."""
    return [ending for ending in LABELS if ending in ("escaped", "captured") or result[ending]["chance"]]


def rounds_of(bar: Json) -> str:
    return str(bar["first"]) if bar["first"] == bar["last"] else f"{bar['first']}–{bar['last']}"


def basis(result: Json) -> str:
    start = f"from round {result['round']}" if result["round"] else "from the start"
    runs = "1 run" if result["runs"] == 1 else f"{result['runs']:,} runs"
    return f"{runs} {start}{', if you run it anyway' if result['run_anyway'] else ''}"


def remarks(result: Json) -> list[str]:
    rounds = result["rounds"]
    likely = rounds_of({"first": rounds["low"], "last": rounds["high"]})
    lines = [f"Expect it to end in round {likely}, as at least 8 runs in 10 did. The average is {average(rounds)}."]
    if result["outran"]["chance"]:
        lines.append(f"{with_margin(result['outran'])} of runs are an escape at the speed roll, shown as round 0.")
    if result["wreck"]:
        lines.append(f"However it ends, {with_margin(result['wreck'])} of runs have a wreck along the way.")
    return lines
