"""An AI host: a real MCP client, and a game master who always takes the first move."""

import json
import sys
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

FIGHT = {
    "request_id": "f1",
    "name": "Dockside",
    "combatants": [
        {"id": "mei", "name": "Mei Ling", "type": "pc", "speed": 30, "attack": 18, "skills": {"Medicine": 9}},
        {"id": "razor", "type": "featured_foe", "wounds": 20},
        {"id": "thugs", "type": "mook", "count": 2},
    ],
}
CHASE = {
    "request_id": "c1",
    "name": "Cannery",
    "participants": [
        {"id": "nell", "side": "quarry", "player": True, "dex": 70, "luck": 50, "skills": {"Jump": 35}},
        {"id": "watchman", "side": "pursuer", "dex": 50},
    ],
    "locations": ["Floor", "Dock", "Yard", {"label": "Steps", "hazard": {"skill": "Jump"}}, "Alley", "Ferry"],
}
OPENING = {"request_id": "s1", "location": "ember-pass", "scene": "Ash falls.", "goal": "Cross the pass"}
CHECK = {"kind": "attack", "subject": "wolf", "attribute": "body", "dc": 12}


class Host:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client
        self.heard = []  # the text of every reply

    def ask(self, method, *arguments):
        return self.portal.call(getattr(self.client, method), *arguments)

    def attempt(self, tool, arguments):
        result = self.ask("call_tool", tool, arguments)
        self.heard.append(result.content[0].text)
        reply = json.loads(result.content[0].text)
        assert reply == result.structured_content
        assert bool(result.is_error) == ("error" in reply)
        return reply

    def __call__(self, tool, /, **arguments):
        reply = self.attempt(tool, arguments)
        assert "error" not in reply, reply
        return reply

    def refusal(self, tool, /, **arguments):
        return self.attempt(tool, arguments)["error"]

    def act(self, reply, command):
        return self("act", **after(reply, command))

    def play_out(self, reply):
        for _ in range(2000):
            if reply.get("ended"):
                return reply
            reply = self.act(reply, reply["moves"][0]["command"])
        raise AssertionError(f"It never ends: {reply}")

    def finish_skirmish(self, turn=1, check=CHECK, **more):
        while True:
            rolled = self("declare_turn", **declaring(turn, check))
            told = self("narrate_turn", **closing(rolled) | (more if rolled.get("ending") == "dead" else {}))
            if "ending" in rolled:
                return told
            turn += 1


def after(reply, command):
    return {"encounter": reply["encounter"], "seq": reply["seq"], "command": command}


def closing(rolled):
    """The narration of a declared turn, with an ending if it needs one."""
    return narrating(rolled["turn"]) | ({"ending": "It is over."} if "ending" in rolled else {})


def declaring(turn, check=CHECK):
    return {"turn": turn, "action": "I strike", "checks": [check]}


def narrating(turn):
    return {"turn": turn, "text": "Steel rings.", "brief": "a blow"}


@contextmanager
def connected(server, **options):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server, **options)) as client:
        yield Host(portal, client)


def process(home, *arguments):
    command = ["-m", "hotfoot", "mcp", *arguments]
    return StdioServerParameters(command=sys.executable, args=command, env={"HOTFOOT_HOME": str(home)}, cwd=home.parent)
