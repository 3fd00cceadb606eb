"""What outside programs may rely on. Add a line to `surface.txt` for each new thing; never take one out."""

import inspect
from pathlib import Path

import typer

from hotfoot import chase, combat
from hotfoot.cli.app import app
from hotfoot.core.shapes import alternatives, keys_of, tag_of
from hotfoot.mcp.tools import TOOLS
from hotfoot.table.commands import command_shape
from hotfoot.table.games import KINDS, game_of
from tests.web.routes import routes_of

PINNED = Path(__file__).with_name("surface.txt")
PUBLIC_PATHS = ("/api/", "/s/", "/mcp", "/healthz", "/openapi.json")


def called(name, function):
    """An argument that can be passed by position has its place pinned too."""
    yield f"python {name}"
    for place, (argument, parameter) in enumerate(inspect.signature(function).parameters.items()):
        position = f" at {place}" if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else ""
        if argument != "self":
            yield f"python {name} {argument}{position}{' required' * (parameter.default is parameter.empty)}"


def library():
    for package in (chase, combat):
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            yield from called(path, thing)
            for member in vars(thing) if inspect.isclass(thing) else ():
                if not member.startswith("_"):
                    function = getattr(thing, member)
                    yield from (
                        called(f"{path}.{member}", function) if callable(function) else [f"python {path}.{member}"]
                    )


def command_line(command, path="hotfoot"):
    yield path
    yield from (
        f"{path} {word}" for parameter in command.params for word in (*parameter.opts, *parameter.secondary_opts)
    )
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_line(inner, f"{path} {name}")


def keys(path, record):
    return [path, *(f"{path} {key}" for key in keys_of(record) if key != "type")]


def games():
    for kind in KINDS:
        yield from keys(f"{kind} scenario", game_of(kind).scenario.type)
        for record in alternatives(command_shape(kind).type):
            yield from keys(f"{kind} command {tag_of(record)[0]}", record)


def tools():
    for name, tool in TOOLS.items():
        yield from (f"mcp {name} {argument}".strip() for argument in ("", *tool.schema.get("properties", {})))


def surface(table):
    routes = [route for route in routes_of(table) if route.split()[1].startswith(PUBLIC_PATHS)]
    return {*library(), *command_line(typer.main.get_command(app)), *routes, *games(), *tools()}


def test_the_public_surface_is_the_pinned_one(table):
    pinned, found = set(PINNED.read_text("utf-8").splitlines()), surface(table)
    assert sorted(pinned - found) == [], "a program that uses these would break"
    assert sorted(found - pinned) == [], "pin these, or keep them private"
