import json
from dataclasses import dataclass

import pytest

from hotfoot.cli import run

FIGHT = """\
kind: fight
name: Dockside
combatants:
  - {id: mei, name: "[bold]Mei[/x] 梅", type: pc, speed: 7, shot: 12}
  - {id: razor, name: Razor, type: featured_foe, speed: 7, shot: 11}
  - {id: lo, name: Uncle Lo, type: boss, hidden: true}
"""


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def hotfoot(home, capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in a folder that holds fight.yaml."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fight.yaml").write_text(FIGHT, encoding="utf-8")
    return lambda *arguments: Ran(run(list(arguments)), *capsys.readouterr())


@pytest.fixture
def fight(hotfoot):
    return hotfoot("new", "fight.yaml", "--json").json["id"]
