import json

import pytest

import puzzlekit as pk
from puzzlekit.widgets.match.widget import play
from puzzlekit.widgets.tiles.scene import MatScene


class Evening:
    """A game widget with a clock that we move, and the messages that its page would send."""

    def __init__(self, **choices):
        self.now = 0
        self.widget = play(clock=lambda: self.now, **choices)

    @property
    def shown(self):
        return self.widget.race.state["game"]

    def send(self, kind, **more):
        self.widget.race.receive({"type": kind, **more})
        assert self.widget.race.error == ""

    def wait(self, seconds):
        self.now += seconds
        self.send("tick")

    def solve(self):
        puzzle = self.widget.race.board.puzzle
        for label, cells in pk.solve(puzzle).placed.items():
            self.send(
                "drop",
                tile=list(puzzle.tiles).index(label),
                spot=MatScene(puzzle).spot(label, cells),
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
    assert widget.children == (widget.race,)


def test_the_panel_shows_a_bad_choice_and_keeps_the_others():
    widget = play("B")
    widget.panel.seed.value = "lucky"
    widget.panel.start.click()
    assert "not 'lucky'" in widget.panel.problem.value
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
    evening = Evening(seats=2, seed=1)
    evening.send("start")
    progress = []
    for _ in range(3):
        evening.wait(25)
        progress.append(evening.shown["seats"][1]["progress"])
    assert 0 < progress[0] < progress[1] < progress[2] < 1
    assert evening.shown["seats"][1]["doing"].startswith("try 3: ")
    assert f'"{evening.widget.game.round.cards[1]}"' not in json.dumps(evening.widget.shown_state())


def test_a_whole_match_ends_with_the_score_table_and_the_winner():
    evening = Evening(seats=["Ada", "slow bot"], seed=1)
    for _ in range(8):
        evening.send("start")
        evening.send("start")
        evening.wait(10)
        evening.solve()
        evening.wait(7)
        assert (evening.shown["news"], evening.shown["count"]) == ("Ada called “Ubongo!”", [7, 20])
        evening.wait(13)
    assert evening.shown["scores"][1:] == [
        ["Ada", *["2 ★"] * 8, "16"],
        ["Slow bot", *["0"] * 8, "0"],
    ]
    assert evening.shown["news"].startswith("The winner: Ada, with 16 cards!")
    evening.send("leave")
    assert evening.widget.children == (evening.widget.panel,)


def test_tiles_dropped_after_the_count_do_not_count_even_without_a_tick():
    evening = Evening(seats=["Ada", "fast bot"], seed=1)
    evening.send("start")
    evening.now += 100
    evening.solve()
    assert (evening.widget.race.board.placed, evening.widget.game.scores) == ({}, [0, 2])
    assert "did not count" in evening.widget.race.state["note"]["text"]


def test_the_next_person_does_not_see_their_card_before_their_clock_starts():
    evening = Evening(seats=["Ada", "Ben"], seed=1)
    first, second = evening.widget.game.round.cards.values()
    evening.send("start")
    evening.solve()
    assert evening.widget.race.scene["name"] == first
    assert evening.shown["actions"] == [["leave", "Leave"], ["start", "Reveal the card for Ben"]]
    evening.send("start")
    assert evening.widget.race.scene["name"] == second


def test_bots_alone_play_a_round():
    evening = Evening(seats=["fast bot", "slow bot"], variant="advanced", seed=1)
    evening.send("start")
    evening.wait(30)
    assert evening.widget.game.scores == [1, 0]


def test_the_solo_game_ends_with_the_title():
    evening = Evening(side="B", variant="solo", seed=1)
    for _ in range(32):
        evening.send("start")
        evening.wait(30)
        evening.solve()
    assert evening.shown["time"] == "4:00"
    assert "you are an Ubongo master" in evening.shown["news"]


def test_an_error_stays_on_the_page_while_the_clock_ticks():
    evening = Evening(seats=2, seed=1)
    evening.send("start")
    evening.widget.race.receive({"type": "drop", "tile": 99, "spot": None})
    evening.widget.race.receive({"type": "tick"})
    assert "IndexError" in evening.widget.race.error


@pytest.mark.parametrize("choices", [{"seats": 2}, {"variant": "solo"}])
def test_a_game_can_be_left_and_is_still_there_until_another_begins(choices):
    evening = Evening(seed=1, **choices)
    widget, game = evening.widget, evening.widget.game
    evening.send("start")
    assert ["leave", "Leave"] in evening.shown["actions"]
    evening.send("leave")
    assert (widget.children, widget.panel.back.layout.display) == ((widget.panel,), None)
    evening.now += 7
    widget.panel.back.click()
    assert (widget.children, widget.game, game.elapsed) == ((widget.race,), game, 7)
    evening.send("leave")
    widget.panel.start.click()
    assert widget.game is not game and widget.game.phase == "ready"


def test_before_any_game_there_is_none_to_go_back_to():
    assert play().panel.back.layout.display == "none"


@pytest.mark.parametrize(
    ("choices", "gives_up", "seconds"),
    [
        ({"seats": ["Ada", "fast bot"]}, False, 100),
        ({"seats": ["Ada", "slow bot"]}, True, 0),
        ({"seats": ["Ada", "Ben"]}, True, 0),
        ({"variant": "solo"}, False, 1201),
    ],
)
def test_the_solution_is_shown_only_after_a_lost_turn_and_wins_nothing(choices, gives_up, seconds):
    evening = Evening(seed=1, **choices)
    race, offer = evening.widget.race, ["show_solution", "Show the solution"]
    evening.send("start")
    evening.send("show_solution")
    assert offer not in evening.shown["actions"] and not any(race.state["spots"])
    if gives_up:
        evening.send("give_up")
    evening.wait(seconds)
    assert offer in evening.shown["actions"]

    seats = evening.shown["seats"]
    evening.send("show_solution")
    evening.wait(0)
    puzzle = race.board.puzzle
    spots = zip(puzzle.tiles, race.state["spots"], strict=True)
    assert pk.Board(puzzle, {n: MatScene(puzzle).cells(n, spot) for n, spot in spots}).is_solved()
    assert (evening.shown["seats"], race.state["solved"]) == (seats, False)
    evening.send("hide_solution")
    assert not any(race.state["spots"])


def test_the_next_card_comes_without_the_last_ones_solution():
    evening = Evening(seats=["You", "fast bot"], seed=1)
    evening.send("start")
    evening.wait(100)
    assert evening.shown["news"] == (
        "Fast bot called “Ubongo!” and took 1 extra card. No card this round: You."
    )
    evening.send("show_solution")
    evening.send("start")
    assert not any(evening.widget.race.state["spots"])
