"""`hotfoot forecast`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from hotfoot.cli.console import Line, console, report, styled, table_at, warn
from hotfoot.cli.options import AsJson, Db
from hotfoot.core.refusal import NotFound, Refusal
from hotfoot.core.shapes import Json
from hotfoot.core.words import isolated, percent
from hotfoot.files.text import encoding_warnings, read_file
from hotfoot.games import game_of

app = typer.Typer()

QUIET_SECONDS = 0.7  # a forecast that is done by then shows no progress bar
_WIDTH = 36
_INK = {"escaped": ("█", "green"), "split": ("▒", "yellow"), "captured": ("░", "red"), "undecided": ("?", "")}


@contextmanager
def _progress_bar(runs: int) -> Iterator[Callable[[int], bool]]:
    """Yields the forecast's callback. The bar is drawn on standard error, and only at a terminal."""
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    parts = BarColumn(_WIDTH), "{task.completed:,} of {task.total:,},", TimeRemainingColumn(compact=True), "left"
    bar = Progress(*parts, console=console(err=True), transient=True, disable=not sys.stderr.isatty())
    task, due = bar.add_task("", total=runs), time.monotonic() + QUIET_SECONDS

    def advance(done: int) -> bool:
        bar.update(task, completed=done)
        if time.monotonic() >= due:
            bar.start()
        return True

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


def _chart(result: Json) -> Iterator[Line]:
    from hotfoot.games.chase.forecast.words import LABELS, endings, rounds_of

    shown = endings(result)
    tallest = max(sum(bar[ending] for ending in shown) for bar in result["chart"])
    yield ["Round   ", *(styled(f"{_INK[ending][0]} {LABELS[ending]}  ", _INK[ending][1]) for ending in shown)]
    for bar in result["chart"]:
        parts = [styled(_INK[e][0] * round(bar[e] / tallest * _WIDTH), _INK[e][1]) for e in shown]
        yield [f"{rounds_of(bar):>6}  ", *parts, f" {percent(sum(bar[ending] for ending in shown))}"]


def _lines(result: Json) -> Iterator[Line]:
    from hotfoot.games.chase.forecast.words import LABELS, average, basis, endings, give_or_take, remarks, with_margin

    yield [styled(isolated(result["name"]), "bold"), f": {basis(result)}"]
    yield ""
    rows = [(LABELS[ending], result[ending]) for ending in endings(result)]
    for label, chance in rows:
        yield [f"{label:<12}", styled(f"{percent(chance['chance']):>6}", "bold"), f" {give_or_take(chance)}"]
    yield from ("", *remarks(result), "", *_chart(result), "")
    yield f"{'Escapes':<13}{'HP lost':<12}{'Down':<13}"
    for who in result["participants"]:
        escape = with_margin(who["escape"]) if who["escape"] else "-"
        yield f"{escape:<13}{average(who['harm']):<12}{with_margin(who['down']):<13}{isolated(who['name'])}"
    yield ""
    yield from (styled(line, "dim") for line in ("Margins are at 95% confidence.", *result["policy"]))


def _must_be_a_chase(kind: object, name: str) -> None:
    if kind != "chase":
        raise Refusal("not_a_chase", f"{name} is a {kind}, and only a chase has a forecast.")


@app.command()
def forecast(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario, a chase.json, or an encounter's id.")],
    runs: Annotated[int, typer.Option(metavar="N", help="How often to play it; at most 1,000,000.")] = 2000,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed rolls other dice.")] = 1,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """The chances of escape, capture and a wreck, before or during a chase."""
    from hotfoot.games.chase.forecast import simulation as forecasting
    from hotfoot.games.chase.library.saving import save_path
    from hotfoot.sheets.scenario import MAX_SAVED_BYTES, opening

    forecasting.check_runs(runs)
    saved = os.path.isdir(file) and os.path.exists(save_path(file))
    with _progress_bar(runs) as progress:
        if saved or (os.path.exists(file) and not os.path.isdir(file)):
            source = read_file(save_path(file) if saved else file, MAX_SAVED_BYTES)
            warn(encoding_warnings(source, file))
            with opening(source, file, lambda kind: game_of(kind).scenario) as written:
                _must_be_a_chase(written.get("kind"), file)
                result = forecasting.forecast(game_of("chase").scenario.read(written), runs, seed, progress)
        else:
            with table_at(db) as table:
                try:
                    head = table.head(file)
                except NotFound:
                    raise NotFound("unknown_file", f"There is no file or encounter {file}.") from None
            _must_be_a_chase(head.step.kind, file)
            result = forecasting.forecast(head.state, runs, seed, progress)
    report(result, as_json, _lines)
