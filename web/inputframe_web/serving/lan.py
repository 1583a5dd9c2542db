"""Local network addresses and QR codes for `inputframe play --lan`."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

from inputframe_web.errors import BuildError

# Sort order by first octet: home routers assign 192.168.x.x, and containers use 172.x.x.x.
_RANK_BY_FIRST_OCTET = {192: 0, 10: 1}
# A light module and a dark one.
_ANSI_MODULES = ("\x1b[107m  ", "\x1b[40m  ")


def find_local_addresses() -> list[str]:
    """Return this machine's private IPv4 addresses, home networks first. Raises `BuildError`."""
    addresses = {
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    private_addresses = [
        ip for ip in addresses if ip.is_private and not (ip.is_loopback or ip.is_link_local)
    ]
    if not private_addresses:
        raise BuildError("--lan found no local network. Join one, such as the phone's Wi-Fi.")
    return [
        str(ip)
        for ip in sorted(
            private_addresses, key=lambda ip: (_RANK_BY_FIRST_OCTET.get(ip.packed[0], 2), ip)
        )
    ]


def render_qr_code(url: str) -> str:
    """Return a QR code for `url` in Unicode block characters, to display white on black."""
    text = io.StringIO()
    segno.make_qr(url).terminal(text, compact=True)
    return text.getvalue().rstrip("\n")


def render_ascii_qr_code(url: str) -> str:
    """Return a QR code for `url` as spaces with ANSI background colors.

    The result is twice the size of the result of `render_qr_code`.
    """
    rows = segno.make_qr(url).matrix_iter(border=4)
    return "\n".join("".join(_ANSI_MODULES[module] for module in row) + "\x1b[0m" for row in rows)
