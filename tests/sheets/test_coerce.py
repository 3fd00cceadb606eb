from dataclasses import dataclass
from typing import Literal

from hotfoot.files.tree import parse
from hotfoot.sheets.coerce import Coercer


@dataclass
class Puddle:
    type: Literal["deep_puddle"]
    size: int


@dataclass
class Sign:
    type: Literal["sign"]
    size: str


@dataclass
class Road:
    things: list[Puddle | Sign]
    drive_auto: dict[str, int]
    slope: float | None


def test_any_record_type_drives_the_tidying():
    text = """
    Things: [{Type: Deep Puddle, size: '3'}, {type: SIGN, size: 3}]
    Drive Auto: {Old Truck: "40"}
    slope: −0.5
    """
    coercer = Coercer()
    assert coercer.coerce(parse(text, "road.yaml"), [Road]) == {
        "things": [{"type": "deep_puddle", "size": 3}, {"type": "sign", "size": "3"}],
        "drive_auto": {"Old Truck": 40},
        "slope": -0.5,
    }
    assert coercer.line_of(("drive_auto", "absent")) == 3
