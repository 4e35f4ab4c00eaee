"""The addresses that a host answers to, and the links that it gives out."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from yarl import URL

from pr_cli.util.errors import InputError
from pr_cli.util.spelling import quoted

_DEFAULT_PORTS = {"http": 80, "https": 443}
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

Origin = tuple[str, str, int]  # scheme, host and port


def origin_of(url: str) -> Origin | None:
    """Return the scheme, host and port of `url`, or None if it is no valid HTTP or HTTPS address.

    The host name is in ASCII, as a browser sends it. An address with a user name gives None.
    """
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.username is None:
            host = parts.hostname if parts.hostname.isascii() else str(URL(url).raw_host)
            return parts.scheme, host, parts.port or _DEFAULT_PORTS[parts.scheme]
    return None


def checked_public_url(url: str) -> str:
    """Return the `--public-url` value `url` as a browser would send it, ending in one slash.

    Raise InputError if it is not a plain HTTP or HTTPS address.
    """
    url = url.strip()
    if origin_of(url) and url.isprintable() and not any(mark in url for mark in "?#{} "):
        with suppress(ValueError):
            return str(URL(url)).rstrip("/") + "/"
    example = "https://example.org/puerto-rico/"
    raise InputError(f"--public-url: expected one such as {example}, found {quoted(url)}")


class Addresses:
    """The names under which one host may be reached, and the address that it gives out.

    Requests are checked against these names, so that a page from another site cannot use a
    visitor's browser to reach the host. `url` is the base of every link, and `path` is its path.
    `is_private` is true if only this machine can connect.
    """

    def __init__(self, bind: str, ip: str, port: int, public_url: str | None) -> None:
        """Collect the names under which the socket at `ip` and `port` may be reached.

        `bind` is the address as the user typed it, and `public_url` the value of `--public-url`.
        """
        bound = ipaddress.ip_address(ip)
        names = {bind.lower(), ip, *_LOOPBACK_NAMES}
        shown = ip if bound.is_loopback else bind
        if bound.is_unspecified:
            machine = socket.gethostname().lower()
            names |= {machine, f"{machine}.local"}
            shown = _network_address(machine)
        self.url = public_url or f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"
        self.path = URL(self.url).path_safe  # as aiohttp's router sees it
        self.is_private = bound.is_loopback and public_url is None
        self._port = port
        self._origins = {("http", name, port) for name in names}
        self._origins.update(filter(None, [origin_of(self.url)]))

    def has_origin(self, origin: str, local_ip: str) -> bool:
        """Return whether `origin`, the value of an Origin header, is one of this host's own.

        `local_ip` is the address at which the request arrived, which counts as one of them.
        """
        found = origin_of(origin)
        reached = local_ip.removeprefix("::ffff:")  # an IPv4 address, on a socket for both kinds
        return found in self._origins or found == ("http", reached, self._port)

    def has_host(self, host: str, local_ip: str) -> bool:
        """Return whether `host`, the value of a Host header, is one of this host's names."""
        return any(self.has_origin(f"{scheme}://{host}", local_ip) for scheme in _DEFAULT_PORTS)


def _network_address(machine: str) -> str:
    """Return the address at which others on the network can most likely reach `machine`."""
    with suppress(OSError):
        for address in socket.gethostbyname_ex(machine)[2]:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    return machine if "." in machine else f"{machine}.local"
