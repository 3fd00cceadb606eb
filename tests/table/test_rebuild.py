import json
from typing import Annotated, Literal

import pytest

from hotfoot.core.limits import between
from hotfoot.core.play import Option
from hotfoot.core.rebuild import Unsure, rebuild
from hotfoot.fight.game import FIGHT
from hotfoot.table.step import STEP
from tests.table.story import play_story


def test_every_kind_of_step_is_rebuilt_as_pydantic_reads_it(table):
    steps = table.store.steps(play_story(table), 1, 11)
    assert len(steps) == 11
    for step in steps:
        for shape, text in ((STEP, STEP.dump(step)), (FIGHT.state, step.state)):
            assert repr(rebuild(shape.type, json.loads(text))) == repr(shape.adapter.validate_json(text))


@pytest.mark.parametrize(
    ("type_", "data"),
    [
        (int, True),
        (int | None, "1"),
        (Literal[1], True),
        (list[str], "ab"),
        (tuple[int, int], [1]),
        (tuple[int, ...], [1, 2]),
        (dict[int, str], {"1": "a"}),
        (list[int] | tuple[int], [1]),
        (Annotated[int, between(0, 1)], 2),
        (Option, {"value": "a"}),
        (Option, {"value": "a", "label": "b", "more": "c"}),
    ],
)
def test_anything_doubtful_is_left_to_pydantic(type_, data):
    with pytest.raises(Unsure):
        rebuild(type_, data)
