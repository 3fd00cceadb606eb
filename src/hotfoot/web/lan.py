"""This computer's addresses on its networks, and which of them a phone is likely to reach."""

import ipaddress
import re
from dataclasses import dataclass

import ifaddr

from hotfoot.core.refusal import Refusal

#: Adapters that lead to virtual machines, containers or a VPN. Linux and macOS give short names, such as `bridge100`.
_VIRTUAL_NAME = re.compile(
    r"docker|br-|bridge\d|veth|virbr|vmnet|vmenet|vnic|vbox|lx[cd]br|incusbr|podman|cni|u?tun|tap|wg|zt|feth|ppp|ipsec",
    re.IGNORECASE,
)
#: Windows gives a description, such as "VirtualBox Host-Only Ethernet Adapter".
_VIRTUAL_WORD = re.compile(
    r"virtual|hyper-v|vmware|parallels|host-only|loopback|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class LanAddress:
    ip: str
    adapter: str
    virtual: bool


def lan_addresses() -> list[LanAddress]:
    """The likeliest first. That is only a guess from names, so the game master may pick another."""
    found: dict[ipaddress.IPv4Address, LanAddress] = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name
        virtual = bool(_VIRTUAL_NAME.match(name) or _VIRTUAL_WORD.search(name))
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                found.setdefault(address, LanAddress(str(address), name, virtual))

    def unlikeliness(address: ipaddress.IPv4Address) -> tuple[bool, bool, bool, ipaddress.IPv4Address]:
        return found[address].virtual, not str(address).startswith("192.168."), not address.is_private, address

    return [found[address] for address in sorted(found, key=unlikeliness)]


def lan_address() -> str:
    if not (addresses := lan_addresses()):
        raise Refusal("no_network", "This computer is on no network that a phone could join. Connect, or drop --lan.")
    return addresses[0].ip
