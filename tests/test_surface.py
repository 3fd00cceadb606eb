"""What outside programs may rely on. Add a line to `surface.txt` for each new thing; never take one out."""

import ast
import inspect
from pathlib import Path
from typing import get_args, get_origin

import typer

import hotfoot
from hotfoot import chase, combat
from hotfoot.cli.app import app
from hotfoot.core.shapes import alternatives, keys_of, tag_of
from hotfoot.games import KINDS, game_of
from hotfoot.mcp.tools import TOOLS
from hotfoot.table.commands import command_shape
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


def commands(command, path="hotfoot"):
    yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def options(command):
    return {word for parameter in command.params for word in (*parameter.opts, *parameter.secondary_opts)}


def command_line():
    for path, command in commands(typer.main.get_command(app)):
        yield from (path, *(f"{path} {word}" for word in options(command) - {"--json"}))


def nested_keys(type_, path=""):
    """The dotted path of every key of a record, and of the records inside it."""
    for member in alternatives(type_):
        if get_origin(member) in (list, dict):
            yield from nested_keys(get_args(member)[-1], path)
        for key, inner in keys_of(member).items():
            yield path + key
            yield from nested_keys(inner, f"{path}{key}.")


def keys(path, record):
    return [path, *(f"{path} {key}" for key in nested_keys(record) if key != "type")]


def games():
    for kind in KINDS:
        game = game_of(kind)
        yield from keys(f"{kind} scenario", game.scenario.type)
        yield from keys(f"{kind} view", game.view_type)
        for noun, shape in (("command", command_shape(kind)), ("event", game.event)):
            for record in alternatives(shape.type):
                for tag in tag_of(record):
                    yield from keys(f"{kind} {noun} {tag}", record)


def tools():
    for name, tool in TOOLS.items():
        yield from (f"mcp {name} {argument}".strip() for argument in ("", *tool.schema.get("properties", {})))


def refusal_codes():
    """The first argument wherever the source makes a refusal, or a subclass passes one on."""
    files = Path(hotfoot.__file__).parent.rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    bases = {node.name: set(map(ast.unparse, node.bases)) for node in nodes if isinstance(node, ast.ClassDef)}
    makers = {"Refusal", "super().__init__"}
    while more := {name for name in bases if bases[name] & makers} - makers:
        makers |= more
    for node in nodes:
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func) in makers:
            first = node.args[0]
            for code in (first.body, first.orelse) if isinstance(first, ast.IfExp) else [first]:
                if isinstance(code, ast.Constant) and str(code.value).isidentifier():
                    yield f"refusal {code.value}"


def surface(table):
    routes = [route for route in routes_of(table) if route.split()[1].startswith(PUBLIC_PATHS)]
    return {*library(), *command_line(), *routes, *games(), *tools(), *refusal_codes()}


def test_the_public_surface_is_the_pinned_one(table):
    pinned, found = set(PINNED.read_text("utf-8").splitlines()), surface(table)
    assert sorted(pinned - found) == [], "a program that uses these would break"
    assert sorted(found - pinned) == [], "pin these, or keep them private"


def test_every_command_takes_json():
    without = [path for path, command in commands(typer.main.get_command(app)) if "--json" not in options(command)]
    assert sorted(without) == ["hotfoot mcp", "hotfoot vault"]  # a protocol, and a group of commands
