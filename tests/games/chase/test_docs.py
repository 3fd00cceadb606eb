import re
from pathlib import Path

from hotfoot.chase import ChaseSession
from hotfoot.games.chase.tables import ALIASES, VEHICLES

PAGE = Path(__file__).parents[3] / "docs" / "chases.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.finditer(r"```python\n(.*?)```", TEXT, re.DOTALL):
        lines_above = "\n" * TEXT.count("\n", 0, example.start(1))  # so that a failure names the page's line
        exec(compile(lines_above + example[1], str(PAGE), "exec"), names)
    assert ChaseSession.load("campaign").chase_id == "coast-road"


def test_every_method_and_vehicle_is_on_the_page():
    public = [name for name in vars(ChaseSession) if not name.startswith("_")]
    assert [name for name in [*public, *VEHICLES, *ALIASES] if not re.search(rf"[`.(]{name}\b", TEXT)] == []
