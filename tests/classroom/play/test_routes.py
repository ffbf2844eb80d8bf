"""The games' pages and sockets, on loopback."""

import json
import re
import subprocess
import sys

import pytest
from games_driver import new_games, serving
from web_driver import Client, Refused, fetch, hosts_cookie
from websocket import WebSocketBadStatusException


@pytest.fixture
def server():
    with serving(new_games("ding")) as server:
        yield server


def player(server, secret="", language="en"):
    client = Client(server.port, f"/play/socket?language={language}")
    client.ask("hello", secret=secret)
    return client


def test_the_hosts_page_and_socket_need_the_key(server):
    assert fetch(server.port, "/games").status == 403
    assert fetch(server.port, "/games", Cookie=hosts_cookie(server)).status == 200
    with pytest.raises(WebSocketBadStatusException):
        Client(server.port, "/games/socket")
    with pytest.raises(Refused):
        player(server).ask("order", action="start")


def test_a_secret_gives_the_seat_back_in_any_language_and_nothing_else_does(server):
    ada, host = player(server), Client(server.port, "/games/socket", cookie=hosts_cookie(server))
    secret = ada.ask("join", name="Ada")
    assert ada.ask("join", name="Ada again") == secret
    host.ask("order", action="start")
    hand = [card["name"] for card in ada.shown()["scene"]["hand"]]
    ada.close()

    stranger = player(server, "żadne", "pl")
    with pytest.raises(Refused, match="Imię ada jest zajęte"):
        stranger.ask("join", name="ada")
    assert stranger.shown()["view"] == "join" and "Ada" not in json.dumps(stranger.heard)

    again = player(server, secret, "pl")
    scene = again.shown()["scene"]
    assert [card["name"] for card in scene["hand"]] == hand and "Gotowe" in scene["prompt"]
    assert secret not in json.dumps(host.shown())
    host.ask("order", action="forget", values=[host.shown()["tables"][0]["people"][0]["id"]])
    assert again.shown()["view"] == player(server, secret).shown()["view"] == "join"


@pytest.mark.parametrize(
    "move",
    [{}, {"type": 3}, {"type": "call", "card": [], "seen": "x"}, {"type": "play", "card": None}],
)
def test_a_bad_move_is_refused_and_the_game_goes_on(server, move):
    ada = player(server)
    ada.ask("join", name="Ada")
    server.do(server.games.start)
    table = ada.shown()["table"]
    ada.ask("move", move={"type": "ready", "table": table})
    server.wait(3)
    server.do(setattr, server.games.tables[1].game, "turn", 0)
    with pytest.raises(Refused):
        ada.ask("move", move=move | {"table": table})
    assert ada.shown()["view"] == "ding" and server.games.tables[1].live.problem is None


def test_the_command_serves_the_game_in_the_language_given():
    command = ["play", "ding", "--language", "pl", "--host", "127.0.0.1", "--port", "0"]
    command = [sys.executable, "-m", "puzzlekit", *command, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stdout if "Your own page" in line)
            port, path = re.search(r":(\d+)(/\S+)", line).groups()
            assert fetch(int(port), path).status == 302
            assert fetch(int(port), "/").getheader("Location") == "/play"
            assert b'lang="pl"' in fetch(int(port), "/play").body
            assert b'lang="en"' in fetch(int(port), "/play?language=en").body
        finally:
            process.terminate()
