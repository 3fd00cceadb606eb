import os
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno

from hotfoot.cli.links import Seating
from hotfoot.cli.server_discovery import Address, announced, running
from tests.cli.processes import HOTFOOT, serving, started, visit
from tests.table.story import YARD

LINK = re.compile(r"http://\S+/s/[\w-]+")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_new_finds_a_running_server_and_is_not_misled_by_a_killed_one(hotfoot):
    with serving(*HOTFOOT, "serve") as served:
        assert served["links"] == {"host": f"{served['url']}/s/{served['seats']['host']}"}
        game_master, player, _ = LINK.findall(hotfoot("new", "fight.yaml").out)
        assert game_master.startswith(served["url"])
        assert "Uncle Lo" in visit(game_master)
        assert "Uncle Lo" not in visit(player)
    printed = hotfoot("new", "fight.yaml").out
    assert "Run `hotfoot serve`" in printed
    assert served["url"] not in printed


def test_links_printed_for_a_later_lan_server_are_ones_that_a_phone_can_reach(hotfoot, monkeypatch):
    adapters = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert "no network" in hotfoot("new", "fight.yaml", "--lan").err
    assert hotfoot("list", "--json").json == {"encounters": []}
    adapters.append(ifaddr.Adapter("eth0", "eth0", [ifaddr.IP("192.168.7.2", 24, "eth0")]))
    printed = hotfoot("new", "fight.yaml", "--lan", "--port", "9000").out
    assert {urlsplit(link).netloc for link in LINK.findall(printed)} == {"192.168.7.2:9000"}
    assert "`hotfoot serve --port 9000 --lan`" in printed


def test_the_demo_keeps_its_links_and_prints_the_game_masters_first(hotfoot):
    with serving(*HOTFOOT, "demo", "--no-browser") as served:
        hotfoot("do", "demo-fight", '{"type": "cheese_it", "actor": "mei"}')
    with started(*HOTFOOT, "demo", "--port", "0", "--no-browser", env=os.environ | {"COLUMNS": "20"}) as demo:
        link = next(found[0] for line in demo.stdout if (found := LINK.search(line)))
        assert link.endswith(served["seats"]["gm"])
    assert hotfoot("show", "demo-fight", "--json").json["seq"] == 2


def test_a_port_in_use_gets_a_sentence_and_creates_nothing(hotfoot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        refused = hotfoot("demo", "--port", port, "--no-browser")
    assert refused.status == 1
    assert port in refused.err
    assert hotfoot("list", "--json").json == {"encounters": []}


@posix_only
def test_new_at_a_terminal_serves_and_opens_the_browser(hotfoot, tmp_path):
    browser, opened = tmp_path / "browser", Path("opened")
    browser.write_text('#!/bin/sh\nprintf %s "$1" > draft && mv draft opened\n')
    browser.chmod(0o755)
    screen, terminal = os.openpty()
    options = {"stdin": terminal, "stdout": terminal, "env": os.environ | {"BROWSER": str(browser)}}
    with started(*HOTFOOT, "new", "fight.yaml", "--port", "0", **options) as process, open(screen) as lines:
        os.close(terminal)
        link = next(found[0] for line in lines if (found := LINK.search(line)))
        assert "Uncle Lo" in visit(link)
        hint = next(line for line in lines if "carry on" in line or "Ctrl+C" in line)
        assert hint.endswith(f"hotfoot serve --port {urlsplit(link).port}\n")
        while not opened.exists() and process.poll() is None:
            time.sleep(0.02)
        assert "Uncle Lo" in visit(opened.read_text())


@posix_only
def test_a_text_mode_browser_is_never_opened(tmp_path):
    lynx = tmp_path / "lynx"
    lynx.write_text("#!/bin/sh\necho opened\n")
    lynx.chmod(0o755)
    code = (
        "import threading; from hotfoot.cli.links import open_browser; open_browser('about:blank')\n"
        "for thread in threading.enumerate()[1:]: thread.join()"
    )
    with started(sys.executable, "-c", code, env=os.environ | {"BROWSER": str(lynx)}) as process:
        assert (process.stdout.read(), process.wait()) == ("", 0)


def test_the_qr_code_is_the_join_link(capsys, table):
    Seating.of(table, table.create(YARD, id_="yard"), "http://127.0.0.1:1").show_qr_code()
    printed = capsys.readouterr().out
    segno.make_qr(f"http://127.0.0.1:1/s/{table.store.seats('yard')['join']}").terminal(
        sys.stdout, border=2, compact=True
    )
    assert capsys.readouterr().out in printed


def test_processes_that_look_for_a_server_do_not_take_each_other_for_one(home):
    with announced(Address("http://127.0.0.1:1", lan=False), None):
        with announced(Address("http://127.0.0.1:2", lan=True), None):
            assert running(None).url == "http://127.0.0.1:2"
        assert running(None).url == "http://127.0.0.1:1"
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(running, [None] * 100)) == {None}
