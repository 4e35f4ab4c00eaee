"""The addresses that a host answers to, and the links that it gives out."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

_USUAL_PORTS = {"http": 80, "https": 443}
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

Origin = tuple[str, str, int]  # scheme, host and port


def origin_of(url: str) -> Origin | None:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _USUAL_PORTS and parts.hostname and parts.username is None:
            return parts.scheme, parts.hostname, parts.port or _USUAL_PORTS[parts.scheme]
    return None


def checked_public_url(url: str) -> str:
    """With one slash at its end."""
    url = url.strip()
    if not origin_of(url) or not url.isprintable() or any(mark in url for mark in "?#{} "):
        example = "https://example.org/puerto-rico/"
        raise InputError(f"--public-url: expected one such as {example}, found {quoted(url)}")
    return url.rstrip("/") + "/"


class Addresses:
    def __init__(self, bind: str, ip: str, port: int, public_url: str | None) -> None:
        """`bind` is as the user gave it, and `ip` what the socket is bound to."""
        bound = ipaddress.ip_address(ip)
        names = {bind.lower(), ip, *_LOOPBACK_NAMES}
        shown = ip if bound.is_loopback else bind
        if bound.is_unspecified:
            machine = socket.gethostname().lower()
            names |= {machine, f"{machine}.local"}
            shown = _network_address(machine)
        self.url = public_url or f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"
        self.path = urlsplit(self.url).path
        self.is_private = bound.is_loopback and public_url is None
        self._port = port
        self._origins = {("http", name, port) for name in names}
        self._origins.update(filter(None, [origin_of(self.url)]))

    def has_origin(self, origin: str, local_ip: str) -> bool:
        """Whether a page from there is ours. The request came in at `local_ip`."""
        found = origin_of(origin)
        return found in self._origins or found == ("http", local_ip, self._port)

    def has_host(self, host: str, local_ip: str) -> bool:
        return any(self.has_origin(f"{scheme}://{host}", local_ip) for scheme in _USUAL_PORTS)


def _network_address(machine: str) -> str:
    """What others on the network are likeliest to reach this machine by."""
    with suppress(OSError):
        for address in socket.gethostbyname_ex(machine)[2]:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    return machine if "." in machine else f"{machine}.local"
