"""A campaign with a roster, on a real server."""

from tests.web.harness import Encounter

HEROES = [{"id": "mei", "shot": 15}, {"id": "dutch", "shot": 14}]
THUGS = {"name": "Thugs", "type": "mook", "count": 3, "shot": 2}


def fight(name, *more):
    return {"kind": "fight", "name": name, "combatants": [*HEROES, *(more or [THUGS])]}


class Season:
    def __init__(self, server, name="Tuesdays"):
        self.server = server
        made = server.call("POST", "/api/campaigns", server.host, json={"name": name}).json()
        self.id, self.gm = made["id"], made["seats"]["gm"]
        self.api, self.page = f"/api/campaigns/{self.id}", f"{server.url}/campaigns/{self.id}"
        for hero in ("Mei", "Dutch"):
            self.enrol(name=hero, type="pc")

    def call(self, method, path, body=None):
        """As the game master. `path` is the campaign's own, unless it starts with /api."""
        return self.server.call(method, path if path.startswith("/api") else self.api + path, self.gm, json=body)

    def ok(self, method, path, body=None):
        reply = self.call(method, path, body)
        assert reply.is_success, reply.text
        return reply.json()

    def whole(self):
        return self.ok("GET", "")

    def names(self, key):
        return [row["name"] for row in self.whole()[key]]

    def sheet(self, id_):
        return next(who["sheet"] for who in self.whole()["characters"] if who["id"] == id_)

    def link(self, seat):
        return f"{self.server.url}/s/{self.whole()['seats'][seat]}"

    def enrol(self, kind="fight", **sheet):
        return self.ok("POST", "/characters", {"kind": kind, "sheet": sheet})["id"]

    def start(self, scenario):
        return self.encounter(self.ok("POST", f"/api/encounters?campaign={self.id}", scenario)["id"])

    def prepare(self, scenario):
        return self.ok("POST", "/prepared", scenario)["id"]

    def encounter(self, id_=None):
        whole = self.whole()
        return Encounter(self.server, id_ or whole["playing"], whole["seats"])

    def open(self, sit, path="", **options):
        """The game master's browser, which agrees to whatever it is asked."""
        page = sit(self.link("gm"), live=False, **options)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(self.server.url + path if path else self.page)
        return page
