"""The teacher starts a game, and the class is dealt into it."""

import json

from games_driver import lay_out
from room_driver import Browser
from web_driver import Client, fetch


def seat(server, pupil):
    """Follow the link that the room has given this pupil."""
    link = pupil.wait_for("state", lambda state: state["game"])["game"]
    screen = Client(server.port, "/play/socket")
    screen.ask("hello", secret=link.partition("#")[2])
    return screen


def test_those_who_are_here_are_dealt_in_and_so_is_a_latecomer(server, teacher, ada, bo):
    assert ada.state["game"] is None
    teacher.ask("play", game="ding")
    screens = [seat(server, ada), seat(server, bo)]
    host = Client(server.port, "/games/socket", cookie=teacher.cookie)
    host.ask("order", action="start")
    [table] = host.shown()["tables"]
    assert sorted(each["name"] for each in table["people"]) == ["Ada King", "Bo Lee"]
    assert [each.shown()["name"] for each in screens] == ["Ada King", "Bo Lee"]

    assert Browser(server, teacher.code_of("Cy <b>Day</b>")).state["game"]
    assert [each["name"] for each in host.shown()["waiting"]] == ["Cy <b>Day</b>"]

    stranger = Client(server.port, "/play/socket")
    stranger.ask("hello", secret="")
    assert "Ada" not in json.dumps(stranger.heard) and fetch(server.port, "/games").status == 403

    teacher.ask("renew", pupil=bo.me["id"])
    assert [each.shown()["view"] for each in screens] == ["ding", "join"]
    ada.unread.clear()
    teacher.ask("play", game=None)
    assert ada.wait_for("state", lambda state: state["game"] is None)
    assert screens[0].shown()["view"] == "join" and not host.shown()["tables"]


def test_a_finished_game_lands_among_a_pupils_exercises(server, teacher, ada, folder):
    teacher.ask("play", game="ding")
    screen, host = seat(server, ada), Client(server.port, "/games/socket", cookie=teacher.cookie)
    host.ask("order", action="start")
    table = server.room.games.tables[1]
    lay_out(table, [["blue 3"], ["red 1", "green 2"]])
    screen.ask("move", move={"type": "ready", "table": table.id})
    screen.wait_for("show", lambda page: page.get("scene", {}).get("yourTurn"))
    move = {"type": "play", "card": "blue 3", "seen": table.game.moment, "table": table.id}
    screen.ask("move", move=move)
    [path] = ada.wait_for("state", lambda state: state["files"])["files"]
    assert path == f"exercises/{table.file_name}"
    saved = json.loads((folder / "work" / "Ada King" / path).read_bytes())
    assert saved["names"][0] == "You" and saved["events"][1]["card"] == "blue 3"
