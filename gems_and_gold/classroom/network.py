"""Where phones can find this computer. It asks the operating system, and contacts nobody."""

import os
import socket
from ipaddress import IPv4Address

import psutil

# Containers, virtual machines and VPNs, which a phone in the hall cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "vir", "vm", "vbox", "tun", "utun", "tap", "wg", "tailscale")


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to work first."""
    is_up = {name: stats.isup for name, stats in psutil.net_if_stats().items()}
    found = [
        (name.lower().startswith(_VIRTUAL), ip.is_link_local, not ip.is_private, str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if is_up.get(name, True) and address.family == socket.AF_INET
        if not (ip := IPv4Address(address.address)).is_loopback
    ]
    return [address for *_, address in sorted(found, key=lambda entry: entry[:3])]


def on_binder() -> bool:
    return any(name in os.environ for name in ("BINDER_SERVICE_HOST", "BINDER_LAUNCH_HOST"))
