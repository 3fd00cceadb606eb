import io
import re
import subprocess

import pytest

from hotfoot.games.skirmish import solo
from hotfoot.games.skirmish.home import open_vault
from hotfoot.games.skirmish.terminal.wishes import Destination, destination_of
from tests.games.skirmish.scripted import FIXTURES


def git(vault, *arguments):
    return subprocess.run(["git", "-C", vault, *arguments], check=True, capture_output=True, text=True).stdout


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


@pytest.fixture
def vault(hotfoot, tmp_path, monkeypatch):
    """The current folder, with a character in it."""
    assert hotfoot("vault", "init", "v").status == 0
    monkeypatch.chdir(tmp_path / "v")
    assert hotfoot("roll-character", "--name", "Ash [b]Vey").status == 0
    return tmp_path / "v"


def test_a_newcomer_is_offered_a_vault_and_a_character_and_plays_to_the_end(hotfoot, home, typing):
    typing("y", "", "flibber", *"12312")
    ran = hotfoot("skirmish", "ember-pass")
    assert (ran.status, ran.err) == (0, "")
    assert "Turn 1 of 5" in ran.out
    assert "成功 (success)" in ran.out or "失败 (failure)" in ran.out
    subjects = git(home / "vault", "log", "--reverse", "--format=%s").splitlines()[2:]
    turns = [f"turn {turn}" for turn in range(1, len(subjects) - 1)]
    assert [subject.split(":")[0] for subject in subjects[:-1]] == ["skirmish start", *turns]
    assert subjects[-1].startswith(("skirmish end:", "death:"))
    assert git(home / "vault", "status", "--porcelain") == ""
    assert hotfoot("verify", str(home / "vault"), "--json").json["ok"]


@pytest.mark.parametrize("answers", [["n"], []])
def test_nothing_is_made_without_a_yes(hotfoot, home, typing, answers):
    typing(*answers)
    ran = hotfoot("skirmish", "ember-pass")
    assert (ran.status, "vault init" in ran.err) == (1, True)
    assert not (home / "vault").exists()


def test_json_never_prompts(hotfoot, typing):
    typing("y")
    assert hotfoot("skirmish", "ember-pass", "--json").json["error"]["code"] == "no_vault"


def test_each_roll_of_a_turn_is_what_the_dice_command_gives(hotfoot, vault):
    started = hotfoot("skirmish", "ember-pass", "--json").json
    assert (started["turn"], len(started["options"]), len(started["odds"])) == (0, 3, 3)
    head = git(vault, "rev-parse", "HEAD").strip()
    assert hotfoot("turn", "flibber", "--json").json["error"]["code"] == "unclear_action"
    turn = hotfoot("turn", "I look around", "--json").json
    assert turn["turn"] == 1
    assert turn["rolls"]
    for roll in turn["rolls"]:
        assert roll["sha"] == head
        assert hotfoot("dice", head, "1", roll["label"]).out == f"{roll['d20']}\n"
        assert roll["success"] == (roll["total"] >= roll["dc"])


def test_leaving_and_resuming(hotfoot, vault, typing):
    typing("1", "quit")
    assert "hotfoot resume" in hotfoot("skirmish", "ember-pass").out
    assert hotfoot("state", "--json").json["expedition"]["turns"] == 1
    assert "resume" in hotfoot("skirmish", "ember-pass").err
    assert hotfoot("rest", "--json").json["error"]["code"] == "no_retreat"
    typing(*"1111")
    assert "Turn 2 of 5" in hotfoot("resume").out
    assert hotfoot("state", "--json").json["expedition"] is None


def test_a_missing_location_is_made_only_on_confirmation(hotfoot, vault, typing):
    card = vault / "game/World/locations/salt-stair.md"
    typing("")
    assert hotfoot("skirmish", "salt-stair").status == 1
    assert not card.exists()
    typing("y")
    assert hotfoot("skirmish", "salt-stair").status == 0
    assert card.exists()


def test_state_rest_and_graveyard(hotfoot, vault):
    assert "Ash [b]Vey" in hotfoot("state").out
    assert "ember-pass" in [place["slug"] for place in hotfoot("state", "--json").json["locations"]]
    assert "rests at" in hotfoot("rest").out
    assert hotfoot("graveyard", "--json").json == {"fallen": []}
    grave = vault / "game/Graveyard/bo-died-2026-01-02.md"
    grave.write_text("---\nname: Bo\nkilled_by: a wolf\nepitaph: Gone.\n---\n")
    assert all(words in hotfoot("graveyard").out for words in ("Bo", "a wolf", "Gone."))


def test_a_chinese_vault_plays_in_chinese(hotfoot, typing):
    hotfoot("vault", "init", "zh", "--lang", " ZH")
    typing("是", *"11111")
    out = hotfoot("skirmish", "ember-pass", "--vault", "zh").out
    assert "第 1/5 回合" in out
    assert "success" not in out
    assert "failure" not in out


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["dice", "abc", "1", "x"], "bad_sha"),
        (["dice", "0" * 40, "1", " "], "bad_label"),
        (["dice", "0" * 40, "1", "x", "0"], "usage"),
        (["vault", "init", "w", "--lang", "fr"], "bad_value"),
        (["vault", "init", "."], "vault_exists"),
        (["skirmish", "../../etc"], "bad_slug"),
        (["turn", "1"], "no_skirmish"),
        (["roll-character"], "already_alive"),
        (["state", "--vault", "nowhere"], "no_vault"),
    ],
)
def test_refusals(hotfoot, vault, arguments, code):
    head = git(vault, "rev-parse", "HEAD")
    ran = hotfoot(*arguments, "--json")
    assert (ran.status, ran.json["error"]["code"]) == (1, code)
    assert (git(vault, "rev-parse", "HEAD"), git(vault, "status", "--porcelain")) == (head, "")


@pytest.fixture
def afterwards(hotfoot, vault, monkeypatch):
    """Resumes a harmless skirmish at a terminal, plays it out, and then types the answers."""

    class Keyboard(io.StringIO):
        def isatty(self):
            return True

    def in_progress():
        return "status: in-progress" in next(vault.glob("game/Expeditions/*tallow*")).read_text("utf-8")

    def play(*answers, options=()):
        hotfoot("skirmish", "tallow-inn", "--json", *options)
        left = iter([*answers, "quit"])
        monkeypatch.setattr("sys.stdin", Keyboard())
        monkeypatch.setattr("builtins.input", lambda _: "2" if in_progress() else next(left))
        return hotfoot("resume").out

    return play


def test_at_a_terminal_the_next_place_is_chosen_from_a_list(afterwards):
    out = afterwards("99", "expedition", "help", "rest at the inn", "2")
    assert all(words in out for words in ("rests at Tallow Inn", "Greywater Ford · Ash"))
    assert out.count("Choose a place or a lead") == 2


def test_the_next_place_may_be_named_loosely_and_its_dice_stay_sealed(afterwards, vault):
    assert "Sallow Marsh · Ash" in afterwards("i want to go to the marsh", options=["--sealed"])
    assert "\nseal: " in next(vault.glob("game/Expeditions/*marsh*")).read_text("utf-8")


def test_two_leads_at_one_place_can_be_told_apart(hotfoot, afterwards, vault):
    lead_to(vault, "parley/hanging")
    (vault / "game/World/rumors/b.md").write_text('---\nleads_to: "[[ember-pass]]"\n---\nA second tale.\n')
    assert "ember-pass --lead b" in hotfoot("leads").out
    known = [Destination("pass", "Pass"), Destination("pass", "Pass", "a"), Destination("pass", "Pass", "b")]
    assert [destination_of(wish, known).rumor for wish in ("3", "pass")] == ["b", None]
    assert re.search(r"(\d+)  Ember Pass .*\n +A second tale", afterwards())


def test_a_list_names_the_broken_card_that_it_leaves_out(hotfoot, vault):
    (vault / "game/World/locations/sallow-marsh.md").write_text("---\nname: [oops\n---\n")
    shown = hotfoot("state")
    assert ("sallow-marsh" in shown.out, "sallow-marsh.md, line" in shown.err) == (False, True)


def test_a_card_that_is_not_unicode_is_read_with_a_warning(hotfoot, vault):
    (vault / "game/World/locations/quay.md").write_text("---\nname: 黑水码头\n---\n", "gbk")
    ran = hotfoot("state")
    assert "黑水码头" in ran.out
    assert "quay.md is not Unicode, and was read as GB18030" in ran.err


def lead_to(vault, scene):
    card = f'---\nleads_to: "[[ember-pass]]"\nscene: {scene}\n---\nThey have a rope out.\n'
    (vault / "game/World/rumors/a.md").write_text(card)


def test_a_question_gives_an_answer_with_no_rolls_and_no_commit(hotfoot, vault):
    hotfoot("skirmish", "ember-pass", "--json")
    head = git(vault, "rev-parse", "HEAD")
    asked = hotfoot("turn", "who is Nan", "--json").json
    assert ("traps" in asked["answer"], "rolls" in asked, asked["turn"]) == (True, False, 0)
    assert "traps" in hotfoot("turn", "who", "is", "Nan").out
    assert git(vault, "rev-parse", "HEAD") == head


def test_a_reading_is_shown_before_the_dice_and_a_doubtful_one_is_asked_about(hotfoot, vault, typing):
    lead_to(vault, "parley/hanging")
    typing("hp", "I cast fireball", "I surrender", "n", "I cut the rope", "I surrender", "y", "quit")
    out = hotfoot("skirmish", "ember-pass").out
    told = ["They have a rope out", "Statuses", "no spells", "Go ahead?", "Body check, on the rope", "vs DC", "Turn 3"]
    assert sorted(told, key=out.index) == told
    assert hotfoot("state", "--json").json["expedition"]["turns"] == 2
    assert hotfoot("turn", "I surrender", "--json").json["error"]["code"] == "unclear_action"


def test_a_prompt_that_another_screen_has_overtaken_plays_nothing(hotfoot, vault, monkeypatch):
    def type_after_a_turn_elsewhere(_):
        if turns_played():
            return "quit"
        with open_vault(None) as opened:
            solo.take_turn(opened, "1")
        return "3"

    def turns_played():
        return git(vault, "log", "--format=%s").count("turn ")

    monkeypatch.setattr("builtins.input", type_after_a_turn_elsewhere)
    out = hotfoot("skirmish", "ember-pass").out
    assert ("played elsewhere" in out, "Turn 2 of 5" in out, turns_played()) == (True, True, 1)


def test_leads_and_the_pedlar(hotfoot, vault):
    lead_to(vault, "parley/hanging")
    (lead,) = hotfoot("leads", "--json").json["leads"]
    assert (lead["rumor"], lead["location"]) == ("a", "ember-pass")
    assert "They have a rope out" in hotfoot("leads").out
    (card,) = vault.glob("game/Characters/*.md")
    card.write_text(card.read_text().replace("gold: 0", "gold: 40").replace("level: 1", "level: 2"))
    assert all(words in hotfoot("buy").out for words in ("Dunstan Pell", "Healing Potion", "heals 6 HP"))
    gear = hotfoot("inventory", "--json").json["wares"][3]
    assert hotfoot("buy", *gear["name"].split()).status == hotfoot("equip", gear["slug"]).status == 0
    assert "(worn)" in hotfoot("inventory").out
    assert "for 8 gold" in hotfoot("sell", gear["slug"]).out
    assert hotfoot("learn", hotfoot("learn", "--json").json["knacks"][0], "--json").json["character"]["knacks"]
    hotfoot("buy", "powder")
    assert hotfoot("use", "powder", "--json").json["error"]["code"] == "no_use"
    hotfoot("skirmish", "ember-pass", "--json")
    assert hotfoot("use", "powder", "--json").json["turn"] == 1


@pytest.mark.parametrize(("tier", "turns"), [("expedition", 15), ("saga", 40)])
def test_a_longer_outing_starts_as_a_skirmish_does(hotfoot, vault, tier, turns):
    started = hotfoot(tier, "salt-stair", "--generate", "--sealed", "--json").json
    assert (started["tier"], started["max_turns"], len(started["odds"])) == (tier, turns, 3)
    assert f"Turn 2 of {turns} (scene 1" in hotfoot("turn", "1").out


def test_an_expedition_is_given_up_at_the_prompt(hotfoot, vault, typing):
    typing("rest", "y")
    assert "rests at" in hotfoot("expedition", "ember-pass").out
    assert hotfoot("state", "--json").json["expedition"] is None


def test_scene_files_are_checked(hotfoot, vault):
    assert "no scene files" in hotfoot("scenes").out
    assert "in order. Scenes: 1" in hotfoot("scenes", str(FIXTURES / "scenes-1.en.toml")).out
    assert hotfoot("scenes", "README.md", "--json").json["error"]["code"] == "broken_scenes"
