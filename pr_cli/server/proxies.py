"""Choosing the proxy through which `join` reaches a host, and a host its webhook."""

import ipaddress
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass


def _is_loopback(host: str) -> bool:
    """Return whether `host`, a name or an address, stands for this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def proxy_for(url: str) -> str | None:
    """Return the proxy that the environment names for `url`, or None if no proxy applies.

    An address of this machine is never proxied. We do not use aiohttp's `trust_env`, since it would
    also send the other side a password from `~/.netrc`.
    """
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or _is_loopback(parts.hostname or "") or proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
