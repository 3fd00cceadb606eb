"""Reading what is typed between outings: a command, and where to go."""

import re
from dataclasses import dataclass
from unicodedata import normalize

_COMMANDS = {
    "skirmish": "遭遇战",
    "expedition": "远征",
    "saga": "长征",
    "inventory": "背包|行囊|状态|state|inv|i$",
    "leads": "线索",
    "equip": "装备|wear",
    "use": "使用",
    "buy": "买|shop",
    "sell": "卖",
    "learn": "学",
    "rest": "休息",
    "help": r"帮助|\?$",
}
_GOING = re.compile(r"^(?:(?:i |i'll |let's )?(?:want to )?(?:go|travel|head|walk) )?(?:to |at )?(?:the )?")
_GOING_IN_CHINESE = re.compile("^我?[想要]?(?:去|到|前往|在)")


@dataclass(frozen=True)
class Destination:
    slug: str
    name: str
    rumor: str | None = None  # of the lead that is followed there


def command_in(wish: str) -> tuple[str, str]:
    """The command that the text starts with, if any, and the rest of it."""
    for command, others in _COMMANDS.items():
        if found := re.match(rf"(?:{command}|{others})(?![a-z'-])\s*", wish, re.IGNORECASE):
            return command, wish[found.end() :]
    return "", wish


def destination_of(wish: str, known: list[Destination]) -> Destination | None:
    """The one with that number or name, or the only place that has it as a part of its name."""
    typed = normalize("NFKC", wish).casefold()
    for number, place in enumerate(known, 1):
        if typed in (str(number), place.name.casefold(), place.slug):
            return place
    part = _GOING_IN_CHINESE.sub("", _GOING.sub("", typed)).strip(" .。")
    fitting = [p for p in known if part and re.search(rf"(?<![a-z]){re.escape(part)}(?![a-z])", p.name.casefold())]
    return fitting[0] if len({place.slug for place in fitting}) == 1 and not typed.isdigit() else None
