"""Which address the links use, on computers with several adapters. The adapters are mock ones."""

import socket
import threading
from contextlib import closing

import ifaddr
import pytest
import uvicorn
from playwright.sync_api import expect

from hotfoot.web.app import create_app
from hotfoot.web.lan import lan_address
from hotfoot.web.site import Site
from tests.table.story import YARD


def plug_in(monkeypatch, adapters):
    mocks = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: mocks)


@pytest.mark.parametrize(
    "real", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller", "en0", "wlp3s0"]
)
@pytest.mark.parametrize(
    "virtual",
    [
        *("VirtualBox Host-Only Ethernet Adapter", "Hyper-V Virtual Ethernet Adapter #2", "TAP-Windows Adapter V9"),
        *("VMware Virtual Ethernet Adapter for VMnet8", "Microsoft Wi-Fi Direct Virtual Adapter", "WireGuard Tunnel"),
        *("bridge100", "vmenet0", "utun3", "docker0", "virbr0", "tailscale0"),
    ],
)
def test_a_real_adapter_comes_before_a_virtual_one(monkeypatch, real, virtual):
    plug_in(monkeypatch, {virtual: "192.168.56.1", "lo": "127.0.0.1", "unplugged": "169.254.1.1", real: "10.0.0.7"})
    assert lan_address() == "10.0.0.7"


@pytest.fixture
def served(table):
    """A server that takes itself for one started with --lan, though it listens on loopback alone."""
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        app = create_app(table, Site("http://192.168.1.20:8765", lan=True, everywhere=True))
        serving = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=serving.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        serving.should_exit = True
        thread.join()


def test_the_game_master_picks_the_address_beside_the_code(monkeypatch, table, served, sit):
    plug_in(monkeypatch, {"Ethernet": "192.168.1.20", "Wi-Fi": "10.0.0.7", "bridge100": "192.168.64.1"})
    gm = sit(f"{served}/s/{table.seats(table.create(YARD, id_='yard'))['gm']}")
    gm.get_by_role("button", name="Seats").click()
    link, code = gm.locator("#seat-join a"), gm.locator("#seat-join .qr")
    expect(link).to_contain_text("http://192.168.1.20:8765/s/")
    first = code.inner_html()
    gm.get_by_label("Address for phones").select_option(label="10.0.0.7 · Wi-Fi")
    expect(link).to_contain_text("http://10.0.0.7:8765/s/")
    assert code.inner_html() != first

    gm.goto(f"{served}/campaigns/yard")
    expect(link).to_contain_text("http://10.0.0.7:8765/s/")
    plug_in(monkeypatch, {"Wi-Fi": "172.20.10.2"})  # the laptop has joined another network
    expect(link).to_contain_text("http://172.20.10.2:8765/s/")
    expect(gm.get_by_label("Address for phones")).to_have_count(0)
