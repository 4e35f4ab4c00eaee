"""Connecting to a Dask scheduler, and checking that its cluster can play our match.

Dask is an optional extra, so it is imported only when a cluster is asked for.
"""

import asyncio
import socket
import ssl
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.pool import ThreadPool
from typing import Any, Final
from urllib.parse import urlsplit

from pr_cli.util.errors import InputError
from pr_cli.util.output import print_notice, warn
from pr_cli.util.spelling import quoted
from pr_cli.util.text import safe

_CONNECT_SECONDS: Final = 10.0  # long enough for a scheduler that is still starting
_SECONDS_BEFORE_NOTICE: Final = 2.0
_EXAMPLE: Final = "such as tcp://127.0.0.1:8786"
_TLS_SETTINGS: Final = (
    "DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ...__CLIENT__CERT and ...__CLIENT__KEY"
)


@contextmanager
def open_client(typed: str) -> Iterator[Any]:
    """Yield a Dask `Client` that is connected to the scheduler at the address `typed`.

    Raise InputError, with the cause, if there is none to be reached. Leaving the block closes the
    client, which cancels the tasks that it has submitted.
    """
    try:
        distributed = import_module("distributed")
    except ImportError:
        install = "in a checkout of pr-cli, run pip install '.[cluster]'"
        raise InputError(f"--cluster needs Dask: {install}") from None
    if not typed.strip():
        raise InputError(f"--cluster needs the scheduler's address, {_EXAMPLE}")
    try:
        address = _checked_address(distributed, typed.strip())
        _wait_for_answer(distributed, address)
        # Dask would print a table of every package that differs; `check_versions` says less.
        with warnings.catch_warnings(
            action="ignore", category=distributed.versions.VersionMismatchWarning
        ):
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask's errors have no common base class.
        cause = safe(str(error)) or "what answers there is not a scheduler"
        raise InputError(f"cannot reach a Dask scheduler at {quoted(typed)}: {cause}") from None
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close()


def check_versions(versions: Any) -> None:
    """Raise InputError if the scheduler or a worker runs another minor version of Python than ours.

    Tasks are sent as bytecode, which can crash another Python. Another version of Dask only gets a
    warning. `versions` is the result of `Client.get_versions`.
    """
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
    """Return the address `typed` as `scheme://host:port`, after checking its form and its host."""
    scheme, location = distributed.comm.parse_address(typed)
    scheme = scheme.lower()
    if scheme in ("http", "https"):
        raise InputError(f"that is a web address, not the scheduler's own, {_EXAMPLE}")
    address = f"{scheme}://{location.rstrip('/')}"
    if scheme not in ("tcp", "tls"):  # Dask checks the addresses of its other transports.
        return address
    try:
        url = urlsplit(address)
        is_complete = url.hostname and url.port and not url.path
    except ValueError:
        is_complete = False
    if not is_complete:
        raise InputError(f"the address must be a host and a port, {_EXAMPLE}")
    socket.getaddrinfo(url.hostname, url.port)  # Dask would keep retrying an unknown host.
    return address


def _wait_for_answer(distributed: Any, address: str) -> None:
    """Open one connection to `address` and close it again. Raise InputError if that fails.

    `Client` does not apply its timeout to the handshake, so it would wait for ever on a port where
    some other server accepts the connection and says nothing.
    """
    is_tls = address.startswith("tls://")
    arguments = _tls_arguments(distributed) if is_tls else {}

    async def connect() -> None:
        # The outer limit is the longer one, so that it ends only a wait for the handshake.
        async with asyncio.timeout(_CONNECT_SECONDS + 1):
            connection = await distributed.comm.connect(address, _CONNECT_SECONDS, **arguments)
            await connection.close()

    # Connect in another thread, because this one may already run an event loop, as in a notebook.
    with ThreadPool(1) as thread:
        attempt = thread.apply_async(asyncio.run, [connect()])
        attempt.wait(_SECONDS_BEFORE_NOTICE)
        if not attempt.ready():
            print_notice(f"No scheduler has answered yet; waiting up to {_CONNECT_SECONDS:g} s.")
        try:
            attempt.get()
        # Dask takes the first bytes received for a size, so other servers cause MemoryError.
        except (distributed.comm.CommClosedError, TimeoutError, MemoryError) as error:
            if isinstance(cause := error.__cause__, ssl.SSLCertVerificationError):
                reason = f"the CA file does not vouch for its certificate ({cause.verify_message})"
            else:
                doubt = "refuses this certificate, or needs tcp://" if is_tls else "needs tls://"
                reason = f"what listens there is not a scheduler, or {doubt}"
            raise InputError(reason) from None
        except OSError:
            raise InputError(f"nothing accepted a connection in {_CONNECT_SECONDS:g} s") from None


def _tls_arguments(distributed: Any) -> dict[str, Any]:
    """Return the arguments for a TLS connection, with the certificates in Dask's configuration."""
    security = distributed.Security()
    try:
        arguments: dict[str, Any] = security.get_connection_args("client")
    except OSError as error:
        files = filter(
            None, (security.tls_ca_file, security.tls_client_cert, security.tls_client_key)
        )
        raise InputError(
            f"cannot load the TLS files {', '.join(map(quoted, files))}: {error}"
        ) from None
    if arguments["ssl_context"] is None:
        raise InputError(f"tls:// needs certificates; name their files in {_TLS_SETTINGS}")
    return arguments
