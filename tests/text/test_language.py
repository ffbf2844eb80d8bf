"""Each catalogue is whole and well spelt, and all that a player is shown comes out of it."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache

import polib
import pytest

import puzzlekit as pk
from puzzlekit import ding, ubongo
from puzzlekit.cli import main
from puzzlekit.course import values
from puzzlekit.ding.deck.evidence import explain
from puzzlekit.ding.live import Table
from puzzlekit.text.language import BLANK, CATALOGUES, READER, _, page_words, translate
from puzzlekit.text.words import listing, n_cards
from puzzlekit.tiling.hints import Hints
from puzzlekit.ubongo.match import Match, Solo
from puzzlekit.widgets.ding_table.session import TableSession
from puzzlekit.widgets.match.race import MatchMat
from tools.languages import english

DICTIONARIES = {"pl": "pl_PL"}
NAMES_AND_CODE = {"DING", "Ubongo", "Trigo", "puzzlekit", "Kasper", "Lapp", "JupyterLab", "Python"}
NAMES_AND_CODE |= {"Pythona", "Pythonem", "Kernel", "Esc", "Tab", "table", "ding", "play", "raise"}
# What a scene holds under these keys is for its code, and no player reads it.
CODE_KEYS = {"kind", "type", "what", "card", "verdict", "fill", "ink", "pace", "phase", "seated"}
CODE_KEYS |= {"source", "tone", "marks"}
each_language = pytest.mark.parametrize("language", CATALOGUES)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    pk.set_language("en")


@cache
def entries(language):
    return list(polib.pofile(str(CATALOGUES[language])))


def forms(entry):
    """Each form of each translation, as (its label, its text)."""
    for translation in entry.msgstr_plural.values() or [entry.msgstr]:
        usual, *others = translation.split(" | ")
        yield from [("", usual), *(other.split(": ", 1) for other in others)]


def misspelt(texts, language):
    command = ["hunspell", "-l", "-i", "utf-8", "-d", DICTIONARIES[language]]
    words = "\n".join(set(re.findall(r"[^\W\d_]{2,}", BLANK.sub("", "\n".join(texts)))))
    options = {
        "capture_output": True,
        "encoding": "utf-8",
        "env": os.environ | {"LC_ALL": "C.UTF-8"},
    }
    run = shutil.which("hunspell") and subprocess.run(command, input=f"{words}\nqqqzz", **options)
    if not run or "qqqzz" not in run.stdout:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This needs hunspell, with its dictionary {DICTIONARIES[language]}.")
    return set(run.stdout.split()) - {"qqqzz", *NAMES_AND_CODE}


def shown(data):
    """The strings in a scene that a player reads."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        has_id = data.get("kind") == "card" or "act" in data
        for key in data.keys() - ({"name", *CODE_KEYS} if has_id else CODE_KEYS) | {"verdict"}:
            if key in ("actions", "paces", "bots"):
                yield from (text for _id, text in data[key])
            elif key != "verdict" or isinstance(data.get(key), dict):
                yield from shown(data[key])
    elif isinstance(data, list):
        for each in data:
            yield from shown(each)


@each_language
def test_the_catalogue_has_all_that_is_marked_and_no_more(language):
    """After a change to the English, run tools/languages.py and translate what it adds."""
    marked = {each.id if each.pluralizable else (each.id, "") for each in english() if each.id}
    assert {(each.msgid, each.msgid_plural) for each in entries(language)} == marked
    assert [each.msgid for each in entries(language) if not each.translated()] == []
    for_pages = {m.id for m in english() if any(file.endswith(".js") for file, _n in m.locations)}
    assert page_words(language).keys() == for_pages


@each_language
def test_a_translation_has_the_blanks_of_its_english(language):
    labels = {label for entry in entries(language) for label, text in forms(entry)}
    for entry in entries(language):
        wanted = dict(BLANK.findall(entry.msgid_plural or entry.msgid))
        for label, text in forms(entry):
            found = BLANK.findall(text)
            spoken_to = {label.removeprefix("you-")} if label.startswith("you-") else set()
            left_out = wanted.keys() - dict(found)
            assert dict(found).keys() <= wanted.keys(), text
            assert left_out == spoken_to or (entry.msgid_plural and left_out == {"n"}), text
            assert all(form in (wanted[name], *labels) for name, form in found), text
    assert not [text for text in page_words(language).values() if re.search(r" \| |\{\w+:", text)]


@each_language
def test_the_spelling(language):
    texts = [text for entry in entries(language) for label, text in forms(entry)]
    assert misspelt(texts, language) == set()


def test_the_polish_gives_no_player_a_gender():
    """The past tense and the conditional have one. The present tense has none."""
    gendered = re.compile(r"ł(eś|aś|byś|abyś)\b|\{(name|target)\} (nie |się )*(?!woła)\w+ła?\b")
    assert gendered.search("{name} zagrała") and gendered.search("Wygrałeś!")
    assert [
        text for each in entries("pl") for _l, text in forms(each) if gendered.search(text)
    ] == []


@pytest.mark.parametrize(
    ("n", "noun"),
    [(1, "karta"), (2, "karty"), (5, "kart"), (12, "kart"), (21, "kart"), (22, "karty")],
)
def test_polish_has_three_plural_forms(n, noun):
    assert translate(n_cards(n), "pl") == f"{n} {noun}"


def test_one_event_is_told_in_each_readers_language():
    game = ding.arrange(["blue 2, red 1", "white 3, red 9"], "blue 7", names=["You", "Ada"])
    played, call = game.play(0, "blue 2").describe(game.names), game.call(1, "red 9")
    told = [played, call.describe(game.names), game.happen(1, "point").describe(game.names)]
    assert translate(told, "pl") == [
        "Zagrywasz niebieską 2.",
        "Ada woła DING! (czerwona 9), myli się i dobiera 1 kartę.",
        "Ada wskazuje na ciebie.",
    ]
    assert translate(call.why, "pl").startswith("„ktoś wymawia imię Ada” – to nieprawda.")
    assert translate(played, "en") == played == "You played the blue 2."


def test_a_players_name_is_neither_translated_nor_read():
    names = ["Cat", "{name} | acc: {0}", READER]
    assert translate(listing(names), "pl") == "Cat, {name} | acc: {0} i Ty"
    assert translate(_("{name} won!", name=names[1]), "pl") == "{name} | acc: {0} wygrywa!"


@each_language
def test_the_81_cards_stay_different(language):
    assert len({translate(card.condition.text, language) for card in ding.DECK}) == 81


@each_language
def test_no_english_is_left_in_a_verdict_or_at_the_table(language):
    texts, rules = [], ding.Rules(liveliness=5, hand_size=4, max_turns=30)
    for seed in range(3):
        session = TableSession(Table(6, rules, seed, pace="untimed"), coach=seed == 0)
        while not (game := session.game).over:
            card, you = str(game.hands[0][-1]), game.view(0)
            move = {"type": "play", "card": str(you.playable[0])} if you.playable else {}
            wrong = {"type": "call" if game.moment % 7 == 0 else "play", "card": card}
            for message in ({"type": "next"}, wrong, {"type": "draw"} | move):
                session.receive(message if game.hands[0] else {"type": "next"})
                texts += shown(translate(session.scene(), language))
        session.receive({"type": "go", "step": 9})
        texts += shown(translate([session.replay, session.choices()], language))
        views = [game.view(moment % 7, moment) for moment in range(0, game.moment, 9)]
        for view, card in ((view, card) for view in views if view.hand for card in ding.DECK):
            texts.append(translate(explain("false", card.condition, view, game.names), language))
    assert len(set(texts)) > 1000 and misspelt(texts, language) == set()


@each_language
def test_no_english_is_left_in_a_match_or_a_hint(language):
    now, texts = [0], []
    options = {"seed": 1, "clock": lambda: now[0]}
    seats = ["You", "fast bot", "fast bot", "Ada"]
    for game in (Match(seats, **options), Match(2, advanced=True, **options), Solo(**options)):
        mat = MatchMat(game, leave=lambda: None)
        while game.phase != "over":
            for kind in ("start", "tick", "tick", "give_up", "show_solution", "undo"):
                now[0] += 9
                mat.receive({"type": kind})
                texts += shown(translate(mat.state(), language))
    for step in pk.search(ubongo.card("A7"), "first_empty_cell"):
        hints = Hints(step.board)
        texts += translate([hints.share().text, hints.verdict().text, hints.move().text], language)
    assert len(set(texts)) > 60 and misspelt(texts, language) == set()


def test_a_widget_keeps_the_language_that_it_began_in():
    before = ding.play(seed=1)
    pk.set_language("pl")
    after, mat = ding.play(seed=1).get_state(), pk.play(ubongo.card("A1")).get_state()
    assert before.get_state()["scene"]["prompt"] == "Read your cards, then press Start."
    assert after["scene"]["prompt"] == "Przeczytaj swoje karty i naciśnij „Start”."
    assert (mat["_words"]["Undo"], mat["_language"]) == ("Cofnij", "pl")
    hands = [state["scene"]["hand"] for state in (before.get_state(), after)]
    assert [card["name"] for card in hands[0]] == [card["name"] for card in hands[1]]


def test_the_set_up_panel_still_knows_the_reader_and_the_bots():
    pk.set_language("pl")
    widget = ubongo.play()
    assert [widget.panel.seats[0].name.value, widget.panel.seats[1].who.label] == [
        "Ty",
        "powolny bot",
    ]
    widget.panel.seed.value = "x"
    widget.panel.start.click()
    assert widget.panel.problem.value.startswith("Ziarno musi być")
    widget.panel.seed.value = "1"
    widget.panel.start.click()
    assert widget.game.seats[0].name is READER and widget.game.seats[1].bot == "slow bot"


def test_values_stay_english_and_can_be_stored():
    pk.set_language("pl")
    call = ding.arrange(["white 3", "red 1"], "blue 7").call(0, "white 3")
    assert call.why.startswith("“someone coughs”") and "white 3 (false)" in repr(call)
    assert values.from_data(values.to_data(call)) == call


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="one of 'en', 'pl'.*, not 'Polish'"):
        pk.set_language("Polish")


def test_english_loads_no_catalogue():
    code = "import sys; from puzzlekit import ding; ding.simulate(2); print('polib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_rules_print_in_polish(tmp_path):
    pypdf = pytest.importorskip("pypdf")
    assert main(["print", "rules", "--language", "pl", "-o", str(tmp_path / "rules.pdf")]) == 0
    text = pypdf.PdfReader(tmp_path / "rules.pdf").pages[0].extract_text()
    assert (
        "Jak grać w DING!" in text and "kaszle" in text and not re.search(r"\b(the|card)\b", text)
    )
