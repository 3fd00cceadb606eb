"""The commands of Skirmish, the solo game. Each imports the engine itself, so that other commands do not load git."""

import re
from pathlib import Path
from typing import Annotated

import typer

from hotfoot.cli.ai import indented, must_be_ai
from hotfoot.cli.console import report, say_json
from hotfoot.cli.options import AsJson, VaultDir
from hotfoot.core.refusal import BadInput, quoted
from hotfoot.games.skirmish.terminal.screen import Screen

app = typer.Typer()
vault_app = typer.Typer(help="Make a vault for Skirmish.", no_args_is_help=False)
app.add_typer(vault_app, name="vault")

Location = typer.Argument(metavar="LOCATION", help="A location's slug, such as ember-pass.")


@vault_app.command("init")
def init(
    folder: Annotated[str | None, typer.Argument(metavar="DIR", help="By default, `vault` in the data folder.")] = None,
    lang: Annotated[str, typer.Option(metavar="en|zh", help="The language of the cards and the story.")] = "en",
    as_json: AsJson = False,
) -> None:
    """Make a git repository with a starter world."""
    from hotfoot.games.skirmish.home import language, make_vault

    made = make_vault(folder, language(lang))
    report(made, as_json, Screen(made["lang"]).made)


@app.command("roll-character")
def roll_character(
    name: Annotated[str | None, typer.Option(help="Left out, the dice pick one.")] = None,
    vault: VaultDir = None,
    as_json: AsJson = False,
) -> None:
    """Roll a character. Only one is alive at a time."""
    from hotfoot.games.skirmish.camp import new_character
    from hotfoot.games.skirmish.summary import plain
    from hotfoot.games.skirmish.terminal.prompt import open_with_warnings

    with open_with_warnings(vault) as opened:
        report(plain(new_character(opened, name)), as_json, Screen(opened.lang).character)


@app.command()
def skirmish(
    location: Annotated[str, Location],
    sealed: Annotated[bool, typer.Option("--sealed", help="Use dice that cannot be foreseen.")] = False,
    generate: Annotated[bool, typer.Option("--generate", help="Make the location if it is missing.")] = False,
    as_: Annotated[str | None, typer.Option("--as", metavar="ai", help="Start it, sealed, for an AI to run.")] = None,
    vault: VaultDir = None,
    as_json: AsJson = False,
) -> None:
    """Play a skirmish of up to five turns. With --json, only start it."""
    from hotfoot.games.skirmish.solo import begin
    from hotfoot.games.skirmish.summary import told
    from hotfoot.games.skirmish.terminal.prompt import Terminal, open_with_warnings

    if as_ is not None:
        from hotfoot.games.skirmish.ai.replies import standing

        must_be_ai(as_)
        with open_with_warnings(vault) as opened:
            begin(opened, location, sealed=True, generate=generate)
            report(standing(opened), as_json, indented)
        return
    if not as_json:
        Terminal(vault).skirmish(location, sealed=sealed, generate=generate)
        return
    with open_with_warnings(vault) as opened:
        say_json(told(opened, begin(opened, location, sealed=sealed, generate=generate)))


@app.command()
def turn(
    action: Annotated[list[str], typer.Argument(metavar="ACTION", help="What you do, or an option's number.")],
    vault: VaultDir = None,
    as_json: AsJson = False,
) -> None:
    """Play one turn of the skirmish in progress."""
    from hotfoot.games.skirmish.solo import take_turn
    from hotfoot.games.skirmish.summary import told
    from hotfoot.games.skirmish.terminal.prompt import open_with_warnings

    with open_with_warnings(vault) as opened:
        report(told(opened, take_turn(opened, " ".join(action))), as_json, Screen(opened.lang).turn)


@app.command()
def resume(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Go on with an interrupted skirmish, with the same dice."""
    from hotfoot.games.skirmish import solo
    from hotfoot.games.skirmish.summary import told
    from hotfoot.games.skirmish.terminal.prompt import Terminal, open_with_warnings

    if not as_json:
        Terminal(vault).resume()
        return
    with open_with_warnings(vault) as opened:
        say_json(told(opened, solo.resume(opened)))


@app.command()
def rest(location: Annotated[str | None, Location] = None, vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Heal at a safe place: the one named, or the nearest."""
    from hotfoot.games.skirmish import camp
    from hotfoot.games.skirmish.summary import plain
    from hotfoot.games.skirmish.terminal.prompt import open_with_warnings

    with open_with_warnings(vault) as opened:
        report(plain(camp.rest(opened, location)), as_json, Screen(opened.lang).rested)


@app.command()
def state(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Show the character, any expedition in progress, and the places to go."""
    from hotfoot.games.skirmish.summary import state_of
    from hotfoot.games.skirmish.terminal.prompt import open_with_warnings

    with open_with_warnings(vault) as opened:
        report(state_of(opened), as_json, Screen(opened.lang).state)


@app.command()
def graveyard(vault: VaultDir = None, as_json: AsJson = False) -> None:
    """Show the fallen."""
    from hotfoot.games.skirmish.summary import the_fallen
    from hotfoot.games.skirmish.terminal.prompt import open_with_warnings

    with open_with_warnings(vault) as opened:
        report({"fallen": the_fallen(opened)}, as_json, Screen(opened.lang).graveyard)


@app.command()
def dice(
    sha: Annotated[str, typer.Argument(metavar="SHA", help="A commit's full hash.")],
    turn: Annotated[int, typer.Argument(metavar="TURN", min=0, max=9999)],
    label: Annotated[str, typer.Argument(metavar="LABEL", help="Such as attack-wolf-1.")],
    sides: Annotated[int, typer.Argument(metavar="[SIDES]", min=1, max=1_000_000)] = 20,
    secret: Annotated[str | None, typer.Option(help="The revealed secret of sealed dice.")] = None,
    vault: Annotated[Path | None, typer.Option(hidden=True)] = None,  # so that a script may pass it to every command
    as_json: AsJson = False,
) -> None:
    """Print the die that a commit, a turn and a label give."""
    from hotfoot.games.skirmish.dice import die

    sha, label = sha.strip().lower(), label.strip()
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", sha):
        raise BadInput("bad_sha", f"{quoted(sha)} is not a commit's full hash. `git rev-parse HEAD` prints one.")
    if not label or not (label + (secret or "")).isprintable():
        raise BadInput("bad_label", f"{quoted(label)} is not a label, such as attack-wolf-1.")
    value = die(sha, turn, label, sides, secret)
    rolled = {"sha": sha, "turn": turn, "label": label, "sides": sides, "value": value}
    report(rolled, as_json, lambda _: [str(value)])
