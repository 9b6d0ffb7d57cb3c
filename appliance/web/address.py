"""The address at which a phone on the same network finds the box."""

import fcntl
import socket
import struct
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

INTERFACES = Path("/sys/class/net")
SIOCGIFADDR = 0x8915  # netdevice(7)
IFREQ = struct.Struct("16s4x4s16x")  # a name, and the address within a sockaddr_in


def listen(host: str, port: int) -> socket.socket:
    if ":" in host:
        return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=True)
    return socket.create_server((host, port))


def url_of(host: str, port: int) -> str | None:
    """Where to find a server that is bound to this address, which may be "all of them"."""
    found = own_address() if ip_address(host).is_unspecified else host
    if found is None:
        return None
    return f"http://[{found}]:{port}/" if ":" in found else f"http://{found}:{port}/"


def own_address() -> str | None:
    """Asks only the kernel, so it needs no router and works when the box is its own hotspot."""
    for interface in sorted(INTERFACES.glob("*"), key=_preference):
        with suppress(OSError):  # it has no address yet, or has just been unplugged
            if (interface / "operstate").read_text().strip() == "up":
                return interface_address(interface.name)
    return None


def interface_address(name: str) -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        answer = fcntl.ioctl(handle, SIOCGIFADDR, IFREQ.pack(name.encode(), b""))
    return socket.inet_ntoa(IFREQ.unpack(answer)[1])


def _preference(interface: Path) -> tuple[bool, bool, str]:
    """Wi-Fi, where the phones are; then Ethernet; then bridges and the like."""
    return not interface.name.startswith("wl"), not interface.name.startswith("e"), interface.name
