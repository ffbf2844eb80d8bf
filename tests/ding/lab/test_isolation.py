"""A learner's bot or condition cannot alter what another sees, and its faults show as its own."""

import itertools
import sys
from contextlib import suppress

import pytest
from IPython.core.interactiveshell import InteractiveShell
from joblib.externals.loky import get_reusable_executor
from traitlets.config import Config

from puzzlekit import ding


@pytest.fixture(scope="module", autouse=True)
def no_workers_left():
    yield
    get_reusable_executor().shutdown()


def meddle(thing, depth=2):
    """Assign to or empty everything that the thing offers."""
    for name in [name for name in dir(thing) if not name.startswith("_") and name != "callable"]:
        part = getattr(thing, name)
        for inner in part[-1:] if isinstance(part, tuple) and depth else ():
            meddle(inner, depth - 1)
        if name in ("log", "condition") and depth:
            meddle(part, depth - 1)
        with suppress(AttributeError):
            part.clear()
    for name in [name for name in dir(thing) if not name.startswith("_")]:
        with suppress(AttributeError, TypeError):
            setattr(thing, name, ())


def games_with(side_effect):
    def seven(view):
        answer = view.top.number == 7
        side_effect(view)
        return answer

    def bot(view):
        card = (view.callable and view.playable[-1]) or view.playable[0]
        side_effect(view)
        return card

    conditions = dict.fromkeys(ding.DECK[::20], ding.Condition("a 7", seven))
    results = ding.simulate(
        2, [bot, "random", "hasty"], ding.Rules(conditions=conditions, max_turns=25)
    )
    return results.columns(), str(results.story(0))


def test_meddling_with_a_view_changes_nothing():
    assert games_with(meddle) == games_with(lambda view: None)


def test_meddling_with_the_rules_changes_no_game_and_no_later_run():
    def meddler(view):
        rules.rates["cough"] = 1
        return False

    def with_test(test):
        return ding.Rules(conditions=dict.fromkeys(ding.DECK[:9], ding.Condition("never", test)))

    rules = with_test(meddler)
    results = ding.simulate(5, rules=rules)
    assert results.turns == ding.simulate(5, rules=with_test(lambda view: False)).turns
    assert results.rules.rates == {}
    ding.Game().rules.rates["cough"] = 1
    assert ding.Game().rules == ding.Rules()


@pytest.mark.filterwarnings("ignore:Game . of seed")
@pytest.mark.parametrize("other", ["random", "hasty"])
def test_a_condition_that_keeps_changing_its_mind_cannot_hang_a_game(other):
    answers = itertools.cycle([True, False])
    fickle = ding.Condition("maybe", lambda view: next(answers))
    held = ding.Game(2).hands[0][-1]
    rules = ding.Rules(conditions={held: fickle}, penalty=0, max_turns=5)
    results = ding.simulate(1, ["random", other], rules)
    assert results.turns == [5] and results.false_calls[0] > 0


CELL = """\
from puzzlekit import ding
def bot(view):
    return view.playable[0].colur
def test(view):
    return view.someone("coughs")
def cheat(view):
    return view.top
class Slow(ding.Bot):
    def delay(self):
        return 1 / 0
rules = ding.Rules(conditions=dict.fromkeys(ding.DECK, ding.Condition("a cough", test)))
"""


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ("[bot, bot]", AttributeError, ["line 3", "view.playable[0].colur", "'bot'", "of seed 1"]),
        ("2, rules", ValueError, ["line 5", "Did you mean 'cough'?", "“a cough”", "of seed 1"]),
        ("[cheat, cheat]", ding.IllegalMove, ["Bot 'cheat'", "not in your hand"]),
        ("[Slow, Slow]", ZeroDivisionError, ["line 10", "1 / 0"]),
    ],
)
def test_a_notebook_shows_the_learners_line_and_no_frame_of_ours(
    arguments, kind, words, jobs, monkeypatch, tmp_path
):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # The shell replaces it.
    no_history = Config({"HistoryManager": {"enabled": False}})
    shell, shown = InteractiveShell(ipython_dir=str(tmp_path), config=no_history), []
    shell._showtraceback = lambda kind, error, lines: shown.extend(lines)
    shell.run_cell(CELL)
    result = shell.run_cell(f"ding.simulate(5, {arguments}, jobs={jobs})")
    text = "\n".join(shown)
    assert type(result.error_in_exec) is kind
    assert [word for word in words if word not in text] == []
    assert len(text.splitlines()) <= 6 and "puzzlekit" not in text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("coughs", "cough"), ("Laughed", "laugh"), ("sings", "hum"), ("drew", "draw")]
    + [("high_five", "high five"), ("touches the box", "box"), ("thank you", "thanks")],
)
def test_a_misspelt_happening_names_the_nearest(typed, meant):
    for ask in (ding.situation().someone, ding.situation().you):
        with pytest.raises(ValueError, match=f"Did you mean '{meant}'"):
            ask(typed)


HINTED = """
import dataclasses
def helper(view: Nothing, place=0) -> Nowhere: return view.playable[place]
@dataclasses.dataclass
class Hinted:
    memory: Unknown = None
    def choose(self, view: Nothing): return helper(view)
"""


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older Pythons refuse such a definition")
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_undefined_type_hint_does_no_harm(jobs):
    names = {"__name__": "__main__"}
    exec(HINTED, names)
    plain = ding.simulate(3, [lambda view: view.playable[0]] * 2)
    assert ding.simulate(3, [names["helper"], names["Hinted"]], jobs=jobs).turns == plain.turns
