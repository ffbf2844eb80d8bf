"""The teacher's server gives one folder, to read."""

import os
from http.client import HTTPConnection

import pytest
from site_driver import served

from puzzlekit.classroom.site import serving


@pytest.fixture
def ask(tmp_path):
    for name in ["marks.csv", "site/index.html", "site/python/a.wasm", "site/.git/config"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name, encoding="utf-8")
    if os.name != "nt":
        (tmp_path / "site" / "link").symlink_to(tmp_path / "marks.csv")

    def request(path, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request(method, path, headers=headers)
        return connection.getresponse()

    with served(tmp_path / "site") as port:
        yield request


def test_a_file_comes_with_its_type_and_is_not_sent_twice(ask):
    reply = ask("/python/a.wasm")
    assert (reply.read(), reply.headers["Content-Type"]) == (
        b"site/python/a.wasm",
        "application/wasm",
    )
    again = ask("/python/a.wasm", **{"If-Modified-Since": reply.headers["Last-Modified"]})
    assert again.status == 304


@pytest.mark.parametrize(
    "path", ["/../marks.csv", "/%2e%2e/marks.csv", "/link", "/.git/config", "/python/"]
)
def test_nothing_else_can_be_read(ask, path):
    assert ask(path).status == 404


@pytest.mark.parametrize("method", ["PUT", "POST", "DELETE"])
def test_nothing_can_be_changed(ask, method):
    assert ask("/index.html", method).status == 501
    assert ask("/").read() == b"site/index.html"


def test_it_listens_on_this_computer_unless_asked_for_the_room(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "Server", lambda address, handler: address)
    assert serving.open_server(tmp_path) == ("127.0.0.1", 8000)
    assert serving.open_server(tmp_path, room=True) == ("", 8000)


def test_a_port_in_use_is_not_swapped_for_another(tmp_path):
    with served(tmp_path) as port, pytest.raises(ValueError, match="--port"):
        serving.open_server(tmp_path, port=port)


def test_the_rooms_address_is_shown_large_and_fits_a_terminal(monkeypatch):
    monkeypatch.setattr(serving, "room_addresses", lambda: ["192.168.100.200", "10.0.0.7"])
    text = serving.invitation(8000, room=True)
    assert serving.large("192.168.100.200:8000") in text and "http://10.0.0.7:8000/" in text
    assert max(map(len, text.splitlines())) < 80
