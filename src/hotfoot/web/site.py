"""Where this server can be reached."""

import ipaddress
import re
import socket
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from starlette.types import Scope

from hotfoot.core.refusal import Refusal
from hotfoot.web.lan import LanAddress, lan_addresses

_USUAL_PORTS = {"http": 80, "https": 443}


def public_url(text: str) -> str:
    """A proxy's address, written as a browser writes it in `Origin`."""
    try:
        parts = urlsplit(text.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        extra = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if parts.scheme in _USUAL_PORTS and re.fullmatch(r"[\w.:-]+", name) and not extra:
            return address_url(parts.scheme, name, None if port == _USUAL_PORTS[parts.scheme] else port)
    except ValueError:
        pass
    raise Refusal("bad_url", "--url is where players reach the proxy, with no path: like https://games.example.org.")


def address_url(scheme: str, name: str, port: int | None) -> str:
    return f"{scheme}://{f'[{name}]' if ':' in name else name}{'' if port is None else f':{port}'}"


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


@dataclass(frozen=True)
class Site:
    url: str
    lan: bool = False
    proxied: bool = False  # `url` is a proxy's, or a tunnel's
    everywhere: bool = False  # it listens on all of this computer's addresses, and `url` has the likeliest
    vault: str | None = None  # as `--vault` names it

    @property
    def address(self) -> str:
        return urlsplit(self.url).hostname or ""

    def choices(self) -> list[LanAddress]:
        """The addresses that links could use. They are read afresh, since a laptop may change its network."""
        return lan_addresses() if self.everywhere else []

    def at(self, picked: str | None) -> "Site":
        """With links to the address that was picked, or else the one in `url`, or else the likeliest that is left."""
        usable = [choice.ip for choice in self.choices()]
        address = next((ip for ip in (picked, self.address, *usable) if ip and ip in usable), None)
        return replace(self, url=address_url("http", address, urlsplit(self.url).port)) if address else self

    def link(self, token: str) -> str:
        return f"{self.url}/s/{token}"

    def trusts(self, origin: str, host: str) -> bool:
        """Whether `origin` is ours. Behind HTTPS, anybody could forge a plain HTTP page of our name."""
        direct = not (self.proxied and _name_in(host) == urlsplit(self.url).hostname)
        return origin.lower() == self.url or (direct and origin.lower() == f"http://{host.lower()}")

    def as_sent(self, scope: Scope) -> Scope:
        """A request as it reached the proxy, so that cookies and redirects need no X-Forwarded header."""
        if not self.proxied:
            return scope
        scheme, _, host = self.url.partition("://")
        headers = [(b"host", host.encode()), *(header for header in scope["headers"] if header[0] != b"host")]
        return {**scope, "headers": headers, "scheme": scheme if scope["type"] == "http" else f"ws{scheme[4:]}"}

    def answers_to(self, host: str) -> bool:
        """Refusing other names stops a web page from pointing its own name at this server (DNS rebinding)."""
        name = _name_in(host)
        if name in ("localhost", urlsplit(self.url).hostname):
            return True
        try:
            return ipaddress.ip_address(name).is_loopback or self.lan
        except ValueError:
            return self.lan and name.removesuffix(".local") == socket.gethostname().lower().removesuffix(".local")
