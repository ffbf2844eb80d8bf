"""A saved game opens as it was played, or is refused with the cause."""

import json
from pathlib import Path

import pytest

from puzzlekit import ding
from puzzlekit.ding.saved import as_file

STORED = Path(__file__).with_name("saved-game-1.json")  # Bots played it. Never make it again.


def test_a_file_of_version_1_still_opens():
    [game] = ding.load_games(STORED)
    assert (game.names, game.people, game.over) == (("Zoë", "Łucja", "Fox"), 2, True)
    assert {event.verdict for event in game.log} == {None, "upheld", "false", "too late"}
    assert json.loads(as_file(game, game.names, 2)) == json.loads(STORED.read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_folder_gives_its_games_however_an_editor_saved_them(tmp_path, encoding):
    assert ding.load_games(tmp_path) == []
    text = json.dumps(json.loads(STORED.read_bytes()), ensure_ascii=False, indent=2)
    (tmp_path / "ding-1 (1).json").write_text(text, encoding, newline="\r\n")
    (tmp_path / "key.json").write_text("{}")
    assert [game.log for game in ding.load_games(tmp_path)] == [ding.load_games(STORED)[0].log]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer puzzlekit"),
        ({"version": "1"}, "version must be a whole number"),
        ({"events": json.loads(STORED.read_bytes())["events"][:5]}, "stop before the end"),
        ({"format": "quiz"}, "another kind"),
        ({"number": 999}, "Event 0 does not follow"),
        ({"events": None}, "damaged"),
        ({"rules": {"jokers": 2}}, "damaged"),
        ({"people": 4}, "from 1 to 3"),
        ({"names": ["x" * 10**6, "y", "z"]}, "over 1,000,000 bytes"),
    ],
)
def test_a_file_that_cannot_be_played_again_is_refused(tmp_path, change, cause):
    (tmp_path / "ding-1.json").write_text(json.dumps(json.loads(STORED.read_bytes()) | change))
    with pytest.raises(ValueError, match=f"ding-1.json cannot be opened.*{cause}"):
        ding.load_games(tmp_path)


def test_a_path_may_begin_at_home_and_a_missing_one_is_named(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    with pytest.raises(FileNotFoundError, match="There is no file or folder .*Downloads"):
        ding.load_games("~/Downloads")
    (tmp_path / "Downloads").mkdir()
    assert ding.load_games("~/Downloads") == []


def test_only_the_peoples_seats_are_set_beside_the_bots(capsys):
    ding.load_games(STORED)[0].beside_bots(games=20)
    rows = {line[:22].strip(): line[22:].split() for line in capsys.readouterr().out.splitlines()}
    events = [each for each in json.loads(STORED.read_bytes())["events"] if each["seat"] < 2]
    verdicts = [each.get("verdict") for each in events]
    assert rows["Upheld calls"][0] == str(verdicts.count("upheld"))
    assert rows["False calls"] == [str(verdicts.count("false")), "0", "0", "to", "0"]
