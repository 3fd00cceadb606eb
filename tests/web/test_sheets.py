"""Real sheets in a campaign: what carries over, the library, and players' own edits."""

import pytest

from tests.web.season import fight

BRACE = {
    "name": "Brace",
    "use": "reaction",
    "after": "was_hit",
    "cost": {"points": 1},
    "do": [{"change": "toughness", "add": 2}],
}
SECRET = {"name": "Zzsecret", "do": [{"change": "defense", "add": 1}]}
COLT = {"name": "Colt", "damage": 11, "mook_bonus": 0, "attack": "Guns", "reload": 6}


def kept(season):
    return {row["entry"]["name"]: row["entry"] for row in season.whole()["library"]}


def as_seat(season, seat, method, path, body=None):
    return season.server.call(method, path, season.whole()["seats"][seat], json=body)


def test_a_whole_sheet_goes_from_fight_to_fight_but_what_was_used_or_empty_does_not(season):
    sheet = {"attacks": {"Guns": 15}, "pool": "chi", "wound_limit": 50, "weapons": [COLT], "schticks": [BRACE]}
    docks = season.start(fight("Docks"))
    docks.do("edit", actor="mei", attack=15, **sheet | {"weapons": [COLT | {"reload": 7}]})
    docks.do("adjust", sequence=2)
    docks.do("attack", actor="mei", targets=["thugs"], weapon="Colt")
    docks.do("react", "mei", actor="mei", schtick="Brace", answer="never")
    assert docks.combatant("mei")["empty"] == ["Colt"]
    season.ok("PATCH", "/characters/mei", {"weapons": [COLT], "attacks": {"Guns": 16}})
    mei = season.start(fight("Roof")).combatant("mei")
    assert {key: mei[key] for key in sheet} == sheet | {"attacks": {"Guns": 16}}
    assert (mei["attack"], mei["reactions"], "empty" in mei) == (16, {"Brace": "never"}, False)

    season.ok("PATCH", "/characters/mei", {"schticks": []})
    season.ok("PATCH", "", {"playing": docks.id})
    assert (docks.combatant("mei")["schticks"], docks.combatant("mei")["now"]["attack"]) == ([], 16)
    assert season.ok("GET", f"{docks.path}/verdict")["findings"] == []


def test_what_a_schtick_does_as_a_fight_starts_reaches_the_roster(season):
    mend = {"name": "Mend", "after": "sequence_start", "cost": {"points": 1}, "do": [{"heal": 4}]}
    season.ok("PATCH", "/characters/mei", {"wounds": 10, "schticks": [mend]})
    season.prepare(fight("Later"))
    assert season.sheet("mei")["wounds"] == 10
    started = season.ok("POST", f"/api/encounters?campaign={season.id}", fight("Docks"))
    assert (season.sheet("mei")["wounds"], season.sheet("mei")["fortune"], "warnings" in started) == (6, 5, False)


def test_the_library_keeps_whatever_is_written_and_follows_only_edits(season):
    season.enrol(name="Kit", type="pc", weapons=[COLT])
    season.prepare(fight("Finale", {"name": "Lo", "type": "boss", "schticks": [SECRET]}))
    docks = season.start(fight("Docks", {"name": "Cop", "type": "boss", "weapons": [{"name": "colt", "damage": 1}]}))
    docks.do("add", combatant={"name": "Ox", "type": "boss", "schticks": [BRACE]})
    assert kept(season) == {"Brace": BRACE, "Zzsecret": SECRET, "Colt": COLT}
    docks.do("edit", actor="ox", schticks=[BRACE | {"once": "fight"}])
    season.ok("DELETE", "/characters/kit")
    season.ok("DELETE", "/library/fight/schticks?name=ZZSECRET")
    assert kept(season) == {"Brace": BRACE | {"once": "fight"}, "Colt": COLT}
    assert season.call("DELETE", "/library/fight/schticks?name=Zzsecret").status_code == 404


def test_a_sheet_that_is_refused_leaves_nothing_in_the_library(season):
    refused = season.call("PATCH", "/characters/mei", {"weapons": [COLT], "schticks": [BRACE | {"use": "action"}]})
    assert (refused.json()["error"]["field"], kept(season)) == (["schticks", 0, "after"], {})


def test_a_player_is_offered_only_the_heroes_part_of_the_library(season):
    season.enrol(name="Lo", type="boss", schticks=[SECRET])
    season.ok("PATCH", "/characters/dutch", {"schticks": [BRACE]})
    path, body = f"/fight/writer/choices?campaign={season.id}", {"owner": {}, "shelf": "schticks"}
    seen = {seat: as_seat(season, seat, "POST", path, body).text for seat in ("gm", "mei", "spectator")}
    assert [("Brace" in html, "Zzsecret" in html) for html in seen.values()] == [
        (True, True),
        (True, False),
        (False, False),
    ]


def test_a_player_edits_their_own_sheet_only_when_allowed_and_between_encounters(season):
    def edit(changes, query=""):
        return as_seat(season, "mei", "PATCH", f"{season.api}/sheet{query}", changes)

    assert edit({"defense": 14}).json()["error"]["code"] == "sheet_locked"
    season.ok("PATCH", "", {"players_edit": True})
    assert edit({"defense": 14, "schticks": [BRACE]}).json()["sheet"]["defense"] == 14
    assert edit({"defense": 15}, "?as=dutch").status_code == 403
    docks = season.start(fight("Docks"))
    docks.do("correct", actor="mei", wounds=9)
    assert "between encounters" in edit({"defense": 15}).json()["error"]["message"]
    docks.do("end")
    assert as_seat(season, "mei", "GET", f"{season.api}/sheet").json()["locked"] is None
    assert edit({"max_fortune": 3}).json()["sheet"]["fortune"] == 3
    before = season.whole()
    for changes in ({"wounds": 0}, {"wounds": None}, {"fortune": 9}, {"type": "boss"}):
        assert edit(changes | {"weapons": [COLT]}).status_code == 403
    assert season.whole() == before


@pytest.mark.parametrize(
    "blanks",
    [{"do": [{"type": "attack", "amount": "inf"}]}, {"do": [{"type": "attack", "how": "times", "amount": "nan"}]}],
)
def test_the_writer_refuses_what_only_looks_like_a_number(season, blanks):
    reply = as_seat(season, "mei", "POST", "/fight/writer/sentence", {"owner": {}, "blanks": blanks})
    assert reply.json()["error"]["field"] == ["do", 0, "amount"]


def test_starting_a_fight_warns_of_a_schtick_that_names_what_its_sheet_lacks(season):
    typos = [
        {"name": "Aim", "when": {"attack": "Gnus"}, "do": [{"change": "attack", "add": 1}]},
        {"name": "Mend", "use": "action", "do": [{"heal": "Sorcry"}]},
    ]
    lo = {"name": "Lo", "type": "boss", "attacks": {"Guns": 16, "Sorcery": 14}, "schticks": typos}
    assert season.ok("POST", f"/api/encounters?campaign={season.id}", fight("Docks", lo))["warnings"] == [
        "Lo, Aim: This sheet has no attack called “Gnus”, so it never applies.",
        "Lo, Mend: This sheet has no skill called “Sorcry”, so it heals with 7.",
    ]
