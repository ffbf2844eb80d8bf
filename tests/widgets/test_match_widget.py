import json

import pytest

import puzzlekit as pk
from puzzlekit.widgets.match.widget import play
from puzzlekit.widgets.tiles.scene import Scene


class Table:
    """A game widget with a clock that we move, and the messages that its page would send."""

    def __init__(self, **choices):
        self.now = 0
        self.widget = play(clock=lambda: self.now, **choices)

    @property
    def shown(self):
        return self.widget.table.state["game"]

    def send(self, kind, **more):
        self.widget.table.receive({"type": kind, **more})
        assert self.widget.table.error == ""

    def wait(self, seconds):
        self.now += seconds
        self.send("tick")

    def solve(self):
        puzzle = self.widget.table.board.puzzle
        for label, cells in pk.solve(puzzle).placed.items():
            self.send(
                "drop", tile=list(puzzle.tiles).index(label), spot=Scene(puzzle).spot(label, cells)
            )


def test_the_panel_offers_the_same_choices_as_the_arguments():
    widget = play()
    panel = widget.panel
    assert (widget.children, widget.game) == ((panel,), None)
    panel.side.value = "B"
    assert panel.count.value == 30
    panel.count.value, panel.seed.value = 12, " 5 "
    panel.seats[0].name.value, panel.seats[3].who.value = "Ada", "fast bot"
    panel.start.click()
    game, same = widget.game, play("B", ["Ada", "slow bot", "fast bot"], 12, seed=5).game
    assert (game.seats, game.count, game.stack) == (same.seats, 12, same.stack)
    assert widget.children == (widget.table,)


def test_the_panel_shows_a_bad_choice_and_keeps_the_others():
    widget = play("B")
    widget.panel.seed.value = "lucky"
    widget.panel.start.click()
    assert "whole number, not 'lucky'" in widget.panel.problem.value
    assert (widget.game, widget.panel.side.value) == (None, "B")


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"side": "C"}, "no side 'C'"),
        ({"seats": 5}, "1 to 4 seats"),
        ({"seats": []}, "1 to 4 seats"),
        ({"seats": "Ada"}, "list like"),
        ({"seats": ["Ada", None]}, "needs a name"),
        ({"seats": ["Ada", "easy bot"]}, "the bots are"),
        ({"seats": ["slow bot"]}, "2 to 4 seats"),
        ({"seats": 2, "variant": "solo"}, "one person"),
        ({"variant": ["solo"]}, "the variants are"),
        ({"count": -1}, "0 to 600"),
        ({"count": float("nan")}, "0 to 600"),
        ({"count": "20"}, "0 to 600"),
        ({"seed": 1.5}, "whole number"),
        ({"clock": 0}, "function"),
    ],
)
def test_a_bad_argument_is_named(choices, cause):
    with pytest.raises(pk.PuzzleError, match=cause):
        play(**choices)


def test_before_the_reveal_the_page_knows_nothing_of_the_cards():
    for choices in {"seats": 3}, {"variant": "solo"}:
        assert len({repr(play(**choices)) for _ in range(4)}) == 1


def test_a_bot_shows_its_progress_but_not_its_card():
    table = Table(seats=2, seed=1)
    table.send("start")
    progress = []
    for _ in range(3):
        table.wait(25)
        progress.append(table.shown["seats"][1]["progress"])
    assert 0 < progress[0] < progress[1] < progress[2] < 1
    assert table.shown["seats"][1]["doing"].startswith("try 3: ")
    assert f'"{table.widget.game.round.cards[1]}"' not in json.dumps(table.widget.shown_state())


def test_a_whole_match_ends_with_the_score_table_and_the_winner():
    table = Table(seats=["Ada", "slow bot"], seed=1)
    for _ in range(8):
        table.send("start")
        table.send("start")
        table.wait(10)
        table.solve()
        table.wait(7)
        assert (table.shown["news"], table.shown["count"]) == ("Ada called “Ubongo!”", [7, 20])
        table.wait(13)
    assert table.shown["table"][1:] == [["Ada", *["2 ★"] * 8, "16"], ["Slow bot", *["0"] * 8, "0"]]
    assert table.shown["news"].startswith("The winner: Ada, with 16 cards!")
    table.send("new_game")
    assert table.widget.children == (table.widget.panel,)


def test_tiles_dropped_after_the_count_do_not_count_even_without_a_tick():
    table = Table(seats=["Ada", "fast bot"], seed=1)
    table.send("start")
    table.now += 100
    table.solve()
    assert (table.widget.table.board.placed, table.widget.game.scores) == ({}, [0, 2])


def test_the_next_person_does_not_see_their_card_before_their_clock_starts():
    table = Table(seats=["Ada", "Ben"], seed=1)
    first, second = table.widget.game.round.cards.values()
    table.send("start")
    table.solve()
    assert table.widget.table.scene["name"] == first
    assert table.shown["actions"] == [["start", "Reveal the card for Ben"]]
    table.send("start")
    assert table.widget.table.scene["name"] == second


def test_bots_alone_play_a_round():
    table = Table(seats=["fast bot", "slow bot"], variant="advanced", seed=1)
    table.send("start")
    table.wait(30)
    assert table.widget.game.scores == [1, 0]


def test_the_solo_game_ends_with_the_title():
    table = Table(side="B", variant="solo", seed=1)
    for _ in range(32):
        table.send("start")
        table.wait(30)
        table.solve()
    assert table.shown["time"] == "4:00"
    assert "you are an Ubongo master" in table.shown["news"]


def test_an_error_stays_on_the_page_while_the_clock_ticks():
    table = Table(seats=2, seed=1)
    table.send("start")
    table.widget.table.receive({"type": "drop", "tile": 99, "spot": None})
    table.widget.table.receive({"type": "tick"})
    assert "IndexError" in table.widget.table.error
