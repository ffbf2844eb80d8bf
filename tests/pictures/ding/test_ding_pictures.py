"""Pictures of cards, stories and results: everything is there, and nothing spills over."""

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from puzzlekit import ding
from puzzlekit.pictures import scene
from puzzlekit.pictures.picture import plot

CHARTS = ["summary", "wins", "seats", "turns", "calls", "conditions", "unfinished"]
AWKWARD = r"$\oops$ <b>"


def drawn_texts(picture):
    FigureCanvasAgg(picture).draw()
    return [text for ax in picture.axes for text in ax.texts if text.get_text()]


def assert_inside(picture):
    for text in drawn_texts(picture):
        box = text.get_window_extent()
        assert picture.bbox.contains(*box.p0) and picture.bbox.contains(*box.p1), text


@pytest.mark.parametrize("width", [83, 180])
def test_every_card_shows_number_symbol_colour_and_condition_within_its_edges(width):
    wordy = ding.Card("red", 1, ding.Condition("WHEN " * 100, bool))
    cards, height = [*ding.DECK, wordy], 1.43 * width
    faces = [scene.sized(scene.card(card), width, height) for card in cards]
    picture = plot("cards", scene.row(faces))
    texts = drawn_texts(picture)
    for i, card in enumerate(cards):
        x = i * width
        mine = [text for text in texts if x < text.get_position()[0] < x + width]
        shown = [text.get_text() for text in mine]
        assert shown[:3] == [str(card.number), card.symbol, card.colour]
        assert " ".join(shown[3:]) == str(card.condition) or card is wordy
        for line in mine[3:]:
            box = line.get_window_extent().transformed(picture.axes[0].transData.inverted())
            assert x + 0.05 * width < box.xmin < box.xmax < x + 0.95 * width, card
            assert 0.42 * width < box.ymin + height / 2 < box.ymax + height / 2 < 1.38 * width, card


def test_a_view_shows_its_own_hand_and_marks():
    view = ding.situation("blue 2, red 1", "red 7, blue 7", just=[(1, "cough")])
    plain, marked = view.plot(), view.plot(view.playable)
    assert "blue 2" in plain.description and "Seat 1 coughed" in plain.description
    assert [text.get_text() for text in drawn_texts(marked)].count("✓") == 1
    assert_inside(marked)


def test_cards_views_and_stories_show_themselves_in_a_notebook():
    game = ding.Game()
    for thing in (game.top, game.view(0), game.story()):
        data, _ = thing._repr_mimebundle_()
        assert data["image/png"] and "picture" in data["text/plain"]


def test_a_story_fits_its_page_with_seven_players_and_long_names():
    bots = [ding.Bot(name=f"a rather long name {i} {AWKWARD}", false_calls=0.1) for i in range(7)]
    story = ding.simulate(1, bots).story(0, stop=40)
    picture = story.plot()
    assert_inside(picture)
    words = " ".join(text.get_text() for text in picture.findobj(Text))
    assert words.count("DING! with") >= 3


def test_a_story_and_a_view_show_the_cards_concerned():
    game = ding.arrange(["yellow 2, red 1", "red 5"], "pink 1, blue 7, green 3")
    game.call(0, "yellow 2")
    texts = [text.get_text() for text in drawn_texts(game.story(1).plot())]
    assert texts[texts.index("Judged by:") + 1 :][:4] == ["3", "♣", "7", "●"]
    before = game.view(0, 0).plot(marked=game.concerned(1))
    assert [text.get_text() for text in drawn_texts(before)].count("✓") == 2


def test_a_comparison_draws_the_fair_share_even_beyond_its_bars():
    asleep = ding.Bot(name="asleep", attention=0)
    chart = ding.compare(asleep, asleep, 30, ["sharp"]).plot().axes[0]
    assert {x for line in chart.collections[0].get_segments() for x, _ in line} == {0.5}
    assert chart.get_xlim()[1] > 0.5 and "against sharp" in chart.get_xlabel()
    assert chart.get_yticklabels()[0].get_text() == "asleep (first)"


def test_a_very_long_story_says_where_to_go_on():
    story = ding.simulate(1, [ding.Bot(false_calls=1)] * 2, ding.Rules(max_turns=150)).story()
    assert "start=200" in story.plot().description


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("chart", CHARTS)
@pytest.mark.parametrize("games", [1, 30])
def test_each_chart_draws_awkward_results(chart, games):
    rules = ding.Rules(max_turns=30, conditions={"red 1": ding.Condition(AWKWARD, bool)})
    picture = ding.simulate(games, [ding.Bot(name=AWKWARD), "sleepy"], rules).plot(chart)
    assert_inside(picture)
    assert f"{games} game" in picture.description


def test_the_bars_are_the_results():
    results = ding.simulate(40, ["sharp", "sleepy"])
    wins, turns = results.plot().axes
    assert [bar.get_width() for bar in wins.patches] == [
        results.winners.count(s) / 40 for s in (0, 1)
    ]
    assert list(wins.lines[1].get_xdata()) == [results.win_rate(1).low, results.win_rate(1).high]
    assert sum(bar.get_height() for bar in turns.patches) == 40


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("games", [1, 20])
@pytest.mark.parametrize("measure", ["wins", "turns", "false_calls", "unfinished"])
def test_a_comparison_draws_its_verdict(games, measure):
    result = ding.compare(ding.Bot(name=AWKWARD), "sleepy", games, measure=measure)
    assert_inside(result.plot())
    assert result.verdict in result.plot().description
