"""Plays thirty outings in a real vault, following the leads, and counts the sentences that were told before.

Run from the repository's root: python -m benchmarks.repeats [RUNS], or with `--read en` to print one run's story.
"""

import re
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.players import thoughtful
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json
from hotfoot.games.skirmish import camp, gear, solo, summary, trade
from hotfoot.games.skirmish.characters import living
from hotfoot.games.skirmish.tables import Lang
from hotfoot.games.skirmish.vault.vault import Vault, opened

OUTINGS = 30
#: By plan: the tier of each outing that is not a skirmish, and whether leads are followed.
PLANS: dict[str, tuple[dict[int, str], bool]] = {
    "following leads": ({}, True),
    "with 3 expeditions and a saga": ({8: "expedition", 15: "expedition", 22: "expedition", 28: "saga"}, True),
    "ignoring leads": ({}, False),
}
_SENTENCE = re.compile(r"[^.!?。！？\n]+")
#: The closing lines that only keep the score.
_SCORE = re.compile(r"\d|^(What next|接下来)")


@dataclass
class Run:
    told: list[str] = field(default_factory=list)  # every scene, narration and closing line
    transcript: list[str] = field(default_factory=list)
    deaths: int = 0
    stories: int = 0  # that reached an ending

    def sentences(self) -> Iterator[str]:
        found = (sentence.strip(" 「」,，").casefold() for text in self.told for sentence in _SENTENCE.findall(text))
        return (sentence for sentence in found if re.search(r"\w", sentence))

    @property
    def repeated(self) -> float:
        sentences = list(self.sentences())
        return 1 - len(set(sentences)) / len(sentences)

    def note(self, report: Json) -> None:
        closing = report["closing"]["lines"] if report["closing"] else []
        self.told += [report["narration"], *(line for line in closing if not _SCORE.search(line))]
        heading = f"> {report['action']}" if report["turn"] else f"\n# {report['place']} ({report['tier']})"
        self.transcript += [heading, report["narration"], *filter(None, [" · ".join(report["changes"])]), *closing]
        self.deaths += report["status"] == "dead"


def _prepare(vault: Vault) -> None:
    """Rests, learns what there is to learn, and spends the gold on potions and gear."""
    hero = camp.rest(vault).character if living(vault) else camp.new_character(vault)
    for knack in gear.knacks_offered(hero)[:1]:
        gear.learn(vault, knack)
    wares = [ware.item.slug for ware in trade.wares(vault, hero) if ware.item.mechanical]
    has_potion = any(item["use"].startswith("heal") for item in summary.inventory_of(vault)["items"])
    with suppress(Refusal):
        trade.buy(vault, wares[0] if has_potion and wares else "healing-potion")


def _destination(vault: Vault, number: int, follows_leads: bool) -> str:
    leads = summary.leads_of(vault)["leads"]
    if leads and follows_leads:
        return str(leads[0]["location"])
    led_to = {lead["location"] for lead in leads}
    places = [place["slug"] for place in summary.places(vault) if place["danger"] and place["slug"] not in led_to]
    return str(places[number % min(len(places), 4)] if places else "ember-pass")


def _action(vault: Vault, report: Json) -> str:
    potions = [item for item in summary.inventory_of(vault)["items"] if item["use"].startswith("heal")]
    return "drink a potion" if potions and report["character"]["hp"] <= 4 else thoughtful(report)


def play(folder: Path, lang: Lang, plan: str = "following leads", outings: int = OUTINGS) -> Run:
    where, run, (tiers, follows_leads) = (folder / "vault", folder / "secrets"), Run(), PLANS[plan]
    camp.init_vault(where[0], lang, where[1])
    with opened(*where) as vault:
        for number in range(1, outings + 1):
            _prepare(vault)
            place = _destination(vault, number, follows_leads)
            run.note(report := summary.told(vault, solo.begin(vault, place, tier=tiers.get(number, "skirmish"))))
            while not report["closing"]:
                run.note(report := summary.told(vault, solo.take_turn(vault, _action(vault, report))))
        run.stories = sum(bool(story["ending"]) for story in summary.leads_of(vault)["stories"])
    return run


def _played(lang: Lang, plan: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        return play(Path(folder), lang, plan)


def main() -> None:
    if sys.argv[1:2] == ["--read"]:
        print("\n".join(_played("zh" if "zh" in sys.argv else "en", "following leads").transcript))
        return
    count, langs = int(sys.argv[1]) if sys.argv[1:] else 5, list[Lang](["en", "zh"])
    print(f"{count} runs a row, of {OUTINGS} outings each. The target is at most 15% of sentences repeated.")
    for plan in PLANS:
        for lang in langs:
            runs = [_played(lang, plan) for _ in range(count)]
            shares = [run.repeated for run in runs]
            sentences, deaths, stories = (
                statistics.mean(numbers)
                for numbers in zip(*((len(list(r.sentences())), r.deaths, r.stories) for r in runs), strict=True)
            )
            print(
                f"{plan}, {lang}: mean {statistics.mean(shares):.1%}, worst {max(shares):.1%}, of {sentences:.0f}"
                f" sentences; {deaths:.1f} deaths, {stories:.1f} stories ended",
                flush=True,
            )


if __name__ == "__main__":
    main()
