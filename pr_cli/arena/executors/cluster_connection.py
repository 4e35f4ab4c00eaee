"""Reaching a Dask scheduler, and finding out first what would keep it from playing a match."""

import socket
import ssl
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, Final
from urllib.parse import urlsplit

from pr_cli.util.errors import InputError
from pr_cli.util.output import print_notice, warn
from pr_cli.util.spelling import quoted
from pr_cli.util.text import safe

_CONNECTING_TIME: Final = 10.0  # seconds, in which a scheduler may still be starting
_GREETING_TIME: Final = 4.0
_GREETING: Final = b"pickle-protocol"  # a key of the message with which Dask opens a connection
_EXAMPLE: Final = "such as tcp://127.0.0.1:8786"
_TLS_SETTINGS: Final = (
    "DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ...__CLIENT__CERT and ...__CLIENT__KEY"
)


@contextmanager
def open_client(typed: str) -> Iterator[Any]:
    """Closing it cancels whatever it has submitted. An InputError says why there is none."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError("--cluster needs Dask: pip install 'puerto-rico-cli[cluster]'") from None
    if not typed.strip():
        raise InputError(f"--cluster needs the scheduler's address, {_EXAMPLE}")
    try:
        address = _checked_address(distributed, typed.strip())
        # Dask would print a table of every package that differs; `check_versions` says less.
        with warnings.catch_warnings(
            action="ignore", category=distributed.versions.VersionMismatchWarning
        ):
            client = distributed.Client(address, timeout=_CONNECTING_TIME, set_as_default=False)
    except Exception as error:  # Dask has an error of its own for each way to fail
        cause = safe(str(error)) or "what answers there is no scheduler"
        raise InputError(f"cannot reach a Dask scheduler at {quoted(typed)}: {cause}") from None
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close()


def check_versions(versions: Any) -> None:
    """`versions` is from `Client.get_versions`. Another Python can crash on a task's bytecode."""
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    dask = versions["client"]["packages"]["distributed"]
    workers = {f"the worker {safe(address)}": its for address, its in versions["workers"].items()}
    parts = {"the scheduler": versions["scheduler"], **workers}
    for part, its in parts.items():
        python = ".".join(its["host"]["python"].split(".")[:2])
        if python != ours:
            raise InputError(f"{part} runs Python {safe(python)}, and the match runs {ours}")
    if others := {str(its["packages"]["distributed"]) for its in parts.values()} - {dask}:
        warn(f"the cluster has Dask {safe(', '.join(sorted(others)))}, and the match has {dask}")


def _checked_address(distributed: Any, typed: str) -> str:
    """Dask meets a wrong address with a long wait or a traceback, so it is tried without it."""
    scheme, _, place = typed.rpartition("://")
    scheme = scheme.lower() or distributed.comm.parse_address(place)[0]
    if scheme in ("http", "https"):
        raise InputError(f"that is a web address, as its dashboard has; give its own, {_EXAMPLE}")
    if scheme not in ("tcp", "tls"):
        distributed.comm.registry.get_backend(scheme)
        return f"{scheme}://{place}"
    try:
        url = urlsplit(f"{scheme}://{place.rstrip('/')}")
        host, port = url.hostname, url.port
    except ValueError:
        host = port = None
    if not host or not port or url.path:
        raise InputError(f"an address is a host and a port, {_EXAMPLE}")
    context = _tls_context(distributed) if scheme == "tls" else None
    with _connected(host, port) as connection:
        _await_greeting(connection, context)
    return url.geturl()


def _tls_context(distributed: Any) -> ssl.SSLContext:
    security = distributed.Security()
    try:
        context: ssl.SSLContext | None = security.get_connection_args("client")["ssl_context"]
    except OSError as error:
        files = filter(
            None, (security.tls_ca_file, security.tls_client_cert, security.tls_client_key)
        )
        raise InputError(
            f"cannot load the TLS files {', '.join(map(quoted, files))}: {error}"
        ) from None
    if context is None:
        raise InputError(f"tls:// needs certificates; name their files in {_TLS_SETTINGS}")
    return context


def _connected(host: str, port: int) -> socket.socket:
    with suppress(ConnectionRefusedError):
        return socket.create_connection((host, port), _GREETING_TIME)
    print_notice(f"Nothing listens at that address; waiting {_CONNECTING_TIME:g} s for it.")
    deadline = time.monotonic() + _CONNECTING_TIME
    while time.monotonic() < deadline:
        time.sleep(0.2)
        with suppress(ConnectionRefusedError):
            return socket.create_connection((host, port), _GREETING_TIME)
    raise InputError("nothing listens there")


def _await_greeting(connection: socket.socket, context: ssl.SSLContext | None) -> None:
    heard = b""
    try:
        with context.wrap_socket(connection) if context else connection as stream:
            while _GREETING not in heard and len(heard) < 1000 and (more := stream.recv(1000)):
                heard += more
            if _GREETING in heard:
                stream.sendall(heard)  # it logs a traceback if it is not greeted in return
    except ssl.SSLCertVerificationError as error:
        raise InputError(f"the CA file does not vouch for it ({error.verify_message})") from None
    except OSError:
        pass
    if _GREETING not in heard:
        doubt = "refuses this certificate, or is not tls://" if context else "is tls://"
        raise InputError(f"what listens there is no scheduler, or {doubt}")
