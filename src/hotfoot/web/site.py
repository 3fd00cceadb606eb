"""Where this server can be reached."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Site:
    url: str
    lan: bool = False

    def link(self, token: str) -> str:
        return f"{self.url}/s/{token}"

    def answers_to(self, host: str) -> bool:
        """Refusing other names stops a web page from pointing its own name at this server (DNS rebinding)."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if name in ("localhost", urlsplit(self.url).hostname):
            return True
        try:
            return ipaddress.ip_address(name).is_loopback or self.lan
        except ValueError:
            return self.lan and name.removesuffix(".local") == socket.gethostname().lower().removesuffix(".local")
