"""Opening the port and running the server."""

import errno
import ipaddress
import json
import os
import socket
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import ifaddr

from hotfoot.core.refusal import Refusal
from hotfoot.web.limits import CONNECTIONS
from hotfoot.web.site import Site

if TYPE_CHECKING:
    import uvicorn
    from fastapi import FastAPI

_WORKER_SETTINGS = "HOTFOOT_WORKER"
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def lan_address() -> str:
    """The address that a phone on the same network is most likely to reach."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not str(address).startswith("192.168."), not address.is_private, str(address)))
    if not found:
        raise Refusal("no_network", "This computer is on no network that a phone could join. Connect, or drop --lan.")
    return min(found)[-1]


@dataclass
class Server:
    listener: socket.socket
    site: Site

    @property
    def url(self) -> str:
        return self.site.url

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.listener.getsockname()[1]}"

    def link(self, token: str) -> str:
        return self.site.link(token)

    def config(self, db: str | None = None, workers: int = 1) -> "uvicorn.Config":
        import uvicorn

        os.environ[_WORKER_SETTINGS] = json.dumps({"site": asdict(self.site), "db": db})
        return uvicorn.Config(
            f"{__name__}:_worker",
            factory=True,
            workers=workers,
            access_log=False,  # a link holds its token
            log_level="warning",
            server_header=False,
            limit_concurrency=CONNECTIONS,
            ws_max_size=4096,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )

    def run(self, db: str | None = None, workers: int = 1) -> None:
        import uvicorn
        from uvicorn.supervisors import Multiprocess

        config = self.config(db, workers)
        try:
            if workers > 1:
                Multiprocess(config, sockets=[self.listener]).run()
            else:
                uvicorn.Server(config).run(sockets=[self.listener])
        except KeyboardInterrupt:
            pass


def _worker() -> "FastAPI":
    from hotfoot.table.table import open_table
    from hotfoot.web.app import create_app

    settings = json.loads(os.environ[_WORKER_SETTINGS])
    return create_app(open_table(settings["db"]), Site(**settings["site"]))


def listen(port: int, lan: bool = False) -> Server:
    """Take the port now, so that links can be printed before the server starts."""
    shown = lan_address() if lan else "127.0.0.1"
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OverflowError:
        raise Refusal("bad_port", f"{port} is not a port. Pick one from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                "port_in_use", f"Port {port} is in use, perhaps by another Hotfoot. Stop that, or pick one with --port."
            ) from None
        reason = os.strerror(error.errno or 0)
        raise Refusal("bad_port", f"Cannot listen on port {port}: {reason}. Pick another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # inherited; without it replies stall for 40 ms
    return Server(listener, Site(f"http://{shown}:{listener.getsockname()[1]}", lan))
