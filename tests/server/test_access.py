"""Who gets in, and the limits."""

import asyncio
import re
import socket
from contextlib import suppress
from urllib.parse import urljoin

import aiohttp
import pytest
from support.commands import invoke
from support.hosting import clients, hosting, in_loop

from pr_cli.server.addresses import Addresses
from pr_cli.server.protocol import MAX_MESSAGE, MAX_NEWCOMERS, MAX_WATCHERS, MESSAGES_AT_ONCE


async def status(connect, url, **headers):
    async with connect.session.get(url, headers=headers) as response:
        return response.status


@in_loop
async def test_host_and_origin_are_each_checked_against_what_is_served(host):
    port = host.url.split(":")[2].rstrip("/")
    async with clients() as connect:
        assert await status(connect, host.url, Host=f"LocalHost:{port}") == 200
        assert await status(connect, host.url, Origin=host.url.rstrip("/")) == 200
        other = f"other.example:{port}"
        assert await status(connect, host.url, Host=other, Origin=f"http://{other}") == 403
        assert await status(connect, host.url, Host=other) == 403
        for origin in f"http://{other}", "http://127.0.0.1:1", f"https://127.0.0.1:{port}", "null":
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await connect.session.ws_connect(host.url + "socket", origin=origin)
        for path in "static/nothing.js", "static/..%2Fpage.py", "host.json", "a" * 16:
            assert await status(connect, host.url + path) == 404


@in_loop
async def test_an_error_is_a_page_in_the_visitors_language_with_a_way_on(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "open")
        for url, code, words, ways in (
            (host.url + "a" * 16 + "?lang=nl", 404, "Naar mijn spellen", [host.url]),
            (link[:-1], 404, "is the link complete?", [host.url]),
            (host.url + "no/such/page", 404, "is the link complete?", [host.url]),
            (f"{link}/replay", 403, "secret until the game is over", [link, host.url]),
        ):
            async with connect.session.get(url) as response:
                page = await response.text()
            assert (response.status, response.content_type) == (code, "text/html") and words in page
            assert [urljoin(url, way) for way in re.findall('<a [^>]*href="(.*?)"', page)] == ways


@in_loop
async def test_watchers_keep_no_newcomer_from_an_open_seat(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "greedy")
        watchers = [await connect(link) for _ in range(MAX_WATCHERS + MAX_NEWCOMERS)]
        ann = await connect(link, "Ann")
        assert (await watchers[MAX_WATCHERS].until("closed"))["code"] == "limit"
        assert ann.last["table"]["table"]["watchers"] == MAX_WATCHERS + MAX_NEWCOMERS - 1
        assert (await connect(link)).last["closed"]["code"] == "limit"


def test_on_all_interfaces_the_address_that_a_request_came_to_is_ours(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Attic")
    monkeypatch.setattr("socket.gethostbyname_ex", lambda name: (name, [], ["127.0.1.1"]))
    addresses = Addresses("0.0.0.0", "0.0.0.0", 8493, None)
    assert (addresses.url, addresses.is_private) == ("http://attic.local:8493/", False)
    hosts = ["192.168.1.20:8493", "attic.local:8493", "192.168.1.21:8493", "attic.example:8493"]
    assert [addresses.has_host(host, "192.168.1.20") for host in hosts] == [
        True,
        True,
        False,
        False,
    ]
    assert Addresses("::1", "::1", 80, None).has_host("[::1]", "::1")


@pytest.mark.slow
@in_loop
async def test_behind_a_proxy_the_lobby_has_a_key_and_there_are_limits(tmp_path):
    limits = {"MAX_TABLES": 2, "MAX_CONNECTIONS": 5, "MAX_WATCHERS": 1, "HEARTBEAT": 1}
    arguments = "open", "open", "--public-url", "https://example.org/pr", "--seed", 7
    with hosting(tmp_path, *arguments, limits=limits) as host:
        key = host.lines[0].partition("https://example.org/pr/?key=")[2]
        assert len(key) == 32 and host.link == f"https://example.org/pr/{host.link[-16:]}"
        (port,) = [each.laddr.port for each in host.process.net_connections()]
        url = f"http://127.0.0.1:{port}/"
        async with clients() as connect:
            proxied = {"Host": "example.org", "Origin": "https://example.org"}
            for root in url, f"{url}pr/":
                assert await status(connect, f"{root}?key={key}", **proxied) == 200
                assert await status(connect, root + host.link[-16:], **proxied) == 200
            for wrong in url, f"{url}?key=é":
                refused = await connect(wrong)
                assert refused.last["closed"]["code"] == "key"
                await refused.socket.close()
            guest = await connect(url, client="page")
            assert guest.heard == [{"type": "lobby", "tables": []}]
            assert await guest.refusal("create", seats=["open", "open"]) == "key"
            await guest.socket.close()

            for path, target in (
                (f"pr?key={key}", f"./pr/?key={key}"),
                (f"pr/{host.link[-16:]}/", f"../{host.link[-16:]}"),
            ):
                async with connect.session.get(url + path, allow_redirects=False) as response:
                    assert response.headers["Location"] == target

            lobby = await connect(f"{url}?key={key}")
            made = await lobby.do("create", seats=["open", "greedy"])
            assert await lobby.refusal("create", seats=["open", "open"]) == "limit"
            link = url + made["table"]
            await connect(link, "Ann")  # who never reads again, and so answers no ping
            watcher = await connect(link)
            assert (await connect(link)).last["closed"]["code"] == "limit"
            await watcher.until("table", lambda m: not m["table"]["seats"][0]["present"])

            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                for _ in range(6):
                    await connect(f"{url}?key={key}")
        assert "so small a seed" in host.kill()


@in_loop
async def test_bad_messages_are_refused_and_too_many_or_too_long_a_one_too(host):
    async with clients() as connect:
        link, _ = await connect.create(host.url, "open", "open", auto_start=True)
        assert (await connect(link, protocol=2)).last["closed"]["code"] == "protocol"
        ann, ben = await connect(link, "Ann", client="page"), await connect(link, "Ben")
        for text in "{", "[]", "[" * 999, '{"type": 1}', '{"type": "dance"}', '{"type":"move"}':
            await ann.socket.send_str(text)
            assert (await ann.until("refused"))["code"] == "malformed"
            del ann.last["refused"]
        for fields in {"move": None}, {"move": [1]}, {"move": "\ud800"}:
            assert await ann.refusal("move", question=1, **fields) == "illegal"
        assert await ann.refusal("preview", question=1, moves=["pass"]) == "illegal"

        for _ in range(MESSAGES_AT_ONCE * 3 // 2):
            await ann.socket.send_json({"type": "ping"})
        await ann.until("refused", lambda message: message["code"] == "too-fast")
        with pytest.raises(ConnectionError):
            await ben.ask("chat", text="x" * MAX_MESSAGE)


@in_loop
async def test_a_client_that_does_not_read_is_dropped_and_holds_up_no_one(tmp_path):
    with hosting(tmp_path, "open", "open", limits={"MESSAGES_AT_ONCE": 10**6}) as host:
        async with clients() as connect:
            ann, ben = await connect(host.link, "Ann"), await connect(host.link, "Ben")
            async with asyncio.timeout(20):
                with suppress(ConnectionError):
                    for _ in range(4_000):
                        await ben.socket.send_json({"type": "ping", "id": "x" * 15_000})
                await ann.move("role builder")
                await ann.until("table", lambda m: not m["table"]["seats"][1]["present"])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["open"], "2 to 5 seats"),
        (["open", "pipe"], "pr-cli join"),
        (["open", "champion@playouts=0"], "playouts"),
        (["open", "open", "--set", "bid.P4=1"], "P4"),
        (["open", "open", "--timer", "nan"], "--timer: expected"),
        (["--timer", 5], "name its seats"),
        (["--public-url", "example.org"], "--public-url: expected"),
        (["--webhook", "ftp://127.0.0.1/turns"], "--webhook: expected"),
    ],
)
def test_a_bad_command_line_makes_nothing(tmp_path, arguments, reason):
    code, _, err = invoke("host", "--dir", tmp_path / "tables", "--port", 0, *arguments)
    assert code == 2 and reason in err
    assert not list(tmp_path.iterdir())


def test_a_port_that_is_taken_is_an_error(host, tmp_path):
    port = host.url.split(":")[2].rstrip("/")
    code, _, err = invoke("host", "--dir", tmp_path, "--port", port)
    assert code == 2 and f"port {port}: address already in use" in err


@in_loop
async def test_a_public_url_may_have_any_letters_and_escapes(tmp_path):
    public = "https://Straße.example/año/a%20b"
    with hosting(tmp_path, "open", "open", "--public-url", public) as host:
        assert host.url == "https://xn--strae-oqa.example/a%C3%B1o/a%20b/"
        (port,) = [each.laddr.port for each in host.process.net_connections()]
        proxied = {"Host": "xn--strae-oqa.example", "Origin": "https://xn--strae-oqa.example"}
        async with clients() as connect:
            for root, code in ("", 200), ("a%C3%B1o/a%20b/", 200), ("ano/a%20b/", 404):
                for path in "catalog", host.link[-16:]:
                    url = f"http://127.0.0.1:{port}/{root}{path}"
                    assert await status(connect, url, **proxied) == code


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
@in_loop
async def test_a_host_on_every_ipv6_address_is_on_those_of_ipv4_too(tmp_path):
    with hosting(tmp_path, "--bind", "::") as host:
        (port,) = [each.laddr.port for each in host.process.net_connections()]
        async with clients() as connect:
            assert await status(connect, f"http://127.0.0.1:{port}/catalog") == 200


def test_the_address_that_a_request_came_in_at_is_ours_on_a_socket_for_both_kinds():
    assert Addresses("::", "::", 80, None).has_host("192.0.2.7", "::ffff:192.0.2.7")


@in_loop
async def test_a_number_of_thousands_of_digits_is_refused_in_our_words(host):
    async with clients() as connect:
        lobby = await connect(host.url)
        await lobby.socket.send_str(f'{{"type": "ping", "id": {"9" * 5000}}}')
        assert (await lobby.until("refused"))["message"] == "a number of 5,000 digits is too long"
