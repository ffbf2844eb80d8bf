"""The server gives one folder to read, and keeps strangers and other sites' pages out."""

import gzip
import os
from functools import partial

import pytest
from web_driver import Client, Refused, fetch, hosts_cookie, running
from websocket import WebSocketBadStatusException

from puzzlekit.classroom.site import building
from puzzlekit.classroom.web import server as web
from puzzlekit.classroom.web.handlers import Handler, Socket
from puzzlekit.cli import main

WASM = bytes(range(256)) * 1000


class HostsPage(Handler):
    def get(self):
        self.need_key()
        self.page("<b>", name='"><script>')


class Halves(Socket):
    def do_halve(self, message):
        if message["number"] % 2:
            raise ValueError("It is odd.")
        return message["number"] // 2


@pytest.fixture
def server(tmp_path):
    for name in ["marks.csv", "site/index.html", "site/python/a.wasm", "site/.git/config"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(WASM if name.endswith(".wasm") else name.encode())
    if os.name != "nt":
        (tmp_path / "site" / "link").symlink_to(tmp_path / "marks.csv")
    routes = [("/host", HostsPage), ("/halves", Halves), web.SCRIPTS]
    with running([*routes, web.folder_route(tmp_path / "site")]) as server:
        yield server


@pytest.fixture
def ask(server):
    return partial(fetch, server.port)


def test_a_file_comes_with_its_type_and_is_sent_again_only_when_it_has_changed(ask, tmp_path):
    reply = ask("/python/a.wasm")
    assert (reply.body, reply.headers["Content-Type"]) == (WASM, "application/wasm")
    known = {"If-None-Match": reply.headers["Etag"]}
    assert ask("/python/a.wasm", **known).status == 304
    (tmp_path / "site/python/a.wasm").write_bytes(b"new")
    assert ask("/python/a.wasm", **known).body == b"new"


def test_a_browser_gets_it_compressed(ask, tmp_path):
    browser = {"Accept-Encoding": "gzip, deflate"}
    reply = ask("/python/a.wasm", **browser)
    assert reply.headers["Content-Encoding"] == "gzip" and len(reply.body) < len(WASM) / 10
    assert gzip.decompress(reply.body) == WASM
    (tmp_path / "site/python/a.wasm").write_bytes(b"new")
    assert gzip.decompress(ask("/python/a.wasm", **browser).body) == b"new"


@pytest.mark.parametrize(
    "path",
    [
        "/../marks.csv",
        "/%2e%2e/marks.csv",
        "/link",
        "/.git/config",
        "/python/",
        "/a%00b",
        "/puzzlekit/course/lessons/l01_ubongo.py",
        "/puzzlekit/widgets/../../deno.js",
    ],
)
def test_nothing_else_can_be_read(ask, path):
    assert ask(path).status in (403, 404)


@pytest.mark.parametrize("method", ["PUT", "POST", "DELETE"])
def test_nothing_can_be_changed(ask, method):
    assert ask("/index.html", method).status == 405
    assert ask("/").body == b"site/index.html"


@pytest.mark.parametrize(
    ("name", "status"),
    [("laptop", 200), ("laptop.local", 200), ("192.168.1.7", 200), ("rebound.example.com", 403)],
)
def test_a_name_that_a_stranger_could_point_here_is_refused(ask, name, status):
    assert ask("/", Host=f"{name}:8000").status == status


def test_the_key_moves_from_the_address_into_a_cookie(ask, server):
    assert ask("/host").status == ask("/host?key=wr%C3%B6ng").status == 403
    reply = ask(f"/host?key={server.key}")
    assert reply.headers["Location"] == "/host" and "HttpOnly" in reply.headers["Set-Cookie"]
    assert reply.headers["Set-Cookie"].startswith(hosts_cookie(server))
    page = ask("/host", Cookie=hosts_cookie(server))
    assert page.status == 200 and b"<b>" not in page.body and b"<script>" not in page.body


def test_a_socket_answers_or_refuses_and_goes_on(server):
    client = Client(server.port, "/halves")
    for message in [{"number": 3}, {"number": "x"}, {}]:
        with pytest.raises(Refused):
            client.ask("halve", **message)
    for text in ["[]", "{", '{"type": "close"}', "[" * 100_000]:
        client.socket.send(text)
        assert client.wait_for("reply")["refusal"]
    assert client.ask("halve", number=8) == 4


def test_another_sites_page_cannot_open_a_socket(server):
    with pytest.raises(WebSocketBadStatusException, match="403"):
        Client(server.port, "/halves", origin="http://127.0.0.1:1")


def test_a_site_is_for_this_computer_unless_asked_for_the_room(monkeypatch, tmp_path):
    asked = []

    def stop(*address):
        asked.append(address)
        raise KeyboardInterrupt

    monkeypatch.setattr(web, "Server", stop)
    monkeypatch.setattr(building, "is_ready", lambda *site: True)
    for option in ("--serve", "--room"):
        main(["site", str(tmp_path), option])
    assert asked == [("127.0.0.1", None), ("0.0.0.0", None)]


def test_a_port_in_use_is_not_swapped_for_another(server):
    with pytest.raises(ValueError, match="--port"):
        web.Server("127.0.0.1", server.port)


def test_each_of_the_computers_addresses_is_offered(server, monkeypatch, capsys):
    monkeypatch.setattr(web, "network_addresses", lambda: ["192.168.100.200", "10.0.0.7"])
    monkeypatch.setattr(server, "host", web.EVERY_NETWORK)  # It still listens on loopback alone.
    expected = [f"http://192.168.100.200:{server.port}/", f"http://10.0.0.7:{server.port}/"]
    assert [each["address"] for each in server.invitation()] == expected
    server.announce()
    said = capsys.readouterr().out
    assert all(address in said for address in expected) and server.key not in said
