"""`join` behind a proxy, which here is a socket of the test's own."""

import os
import socket

import pytest
from support.hosting import PATIENCE

from pr_cli.client.channel import Channel
from pr_cli.server.proxies import proxy_for


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


def test_the_variables_hold_except_for_loopback(monkeypatch):
    monkeypatch.setenv("http_proxy", "proxy.invalid:3128")
    monkeypatch.setenv("no_proxy", "near.invalid")
    assert proxy_for("http://far.invalid:8493/") == "http://proxy.invalid:3128"
    for host in "near.invalid", "localhost", "127.0.0.2", "[::1]":
        assert proxy_for(f"http://{host}:8493/") is None
    assert proxy_for("https://far.invalid/") is None


@pytest.mark.parametrize(("scheme", "verb"), [("http", "GET"), ("https", "CONNECT")])
def test_a_refusal_names_the_proxy_and_no_password_gets_out(monkeypatch, tmp_path, scheme, verb):
    (tmp_path / "netrc").write_text("default login ann password private")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.settimeout(PATIENCE)
        address = f"127.0.0.1:{proxy.getsockname()[1]}"
        monkeypatch.setenv(f"{scheme}_proxy", f"http://ann:secret@{address}")
        channel = Channel(f"{scheme}://table.invalid/socket", {})
        with proxy.accept()[0] as asker:
            request = asker.recv(10_000).decode()
            asker.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            lost = channel.events.get(timeout=PATIENCE)
        channel.close()
    assert request.startswith(verb) and "table.invalid" in request
    assert "\nProxy-Authorization:" in request and "\nAuthorization:" not in request
    assert lost == (f"HTTP 403; proxy: {address}", True)
