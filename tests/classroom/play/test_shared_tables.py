"""People at one table, driven by the messages that their pages send."""

import json
import re
from random import Random

import pytest
from games_driver import drops, lay_out, new_games, wait

from puzzlekit import ding
from puzzlekit.classroom.play.games import saved_game
from puzzlekit.text.language import translate
from puzzlekit.ubongo.bots import run

NAMES = ["Ada", "Ben", "Cy", "Di", "Ela", "Filip", "Gosia"]
CARD_NAME = re.compile(rf"(?:{'|'.join(ding.COLOURS)}) \d")


class Phone:
    """A person with one screen. `heard` is all that it was ever sent."""

    def __init__(self, games, name):
        self.games, self.heard = games, []
        self.person = games.people.get(name) or games.join(name)
        self.person.screens.add(self)

    def show(self, page):
        self.page = page
        self.heard += [] if page in self.heard[-1:] else [page]

    def become(self, person):
        self.person.screens.discard(self)

    def drop_out(self):
        self.person.screens.discard(self)
        self.person.left_at = self.games.clock()

    def send(self, kind=None, **message):
        usual = {"type": kind, "table": self.page["table"]}
        usual["seen"] = self.page.get("scene", {}).get("moment")
        self.games.receive(self.person, usual | message)
        return self.page.get("scene")

    def solve(self):
        table = self.person.table
        for drop in drops(table.mats[table.people.index(self.person)].board.puzzle):
            self.send(**drop)


def seated(kind, people, hands=None, **options):
    games = new_games(kind, options)
    phones = [Phone(games, name) for name in NAMES[:people]]
    games.start()
    if hands:
        lay_out(games.tables[1], hands)
    begin(games, phones)
    return games, games.tables[1], phones


def begin(games, phones):
    for phone in phones:
        phone.send("ready")
    wait(games, 3)


def told(table):
    return [(event.seat, event.verdict or event.kind) for event in table.game.log[1:]]


def play_at_random(games, phones, rng):
    """Right and wrong moves, votes and waits, until the game is over."""
    table = phones[0].person.table
    while not table.over:
        game = table.game
        phone = rng.choice([rng.choice(phones), *phones[game.turn : game.turn + 1] * 2])
        view = game.view(table.people.index(phone.person))
        if ballot := phone.page["ballot"]:
            if ballot["answers"]:
                phone.send(**rng.choice(ballot["answers"])[0])
        elif view.callable or rng.random() < 0.03:
            seen = max(0, game.moment - rng.choice([0, 0, 2]))
            phone.send("call", card=str(rng.choice(view.callable or view.hand)), seen=seen)
        elif table.live.players and rng.random() < 0.05:
            phone.send("provoke", target=game.players - 1, what="point")
        elif view.playable:
            phone.send("play", card=str(view.playable[0]))
        else:
            phone.send("draw")
        wait(games, 1)
    return table.game


# DING!


@pytest.mark.parametrize(("people", "bots"), [(1, 0), (2, 0), (3, 6)])
def test_each_screen_gets_only_what_its_seat_may_see_and_the_file_gives_the_game(
    people, bots, tmp_path
):
    games, table, phones = seated("ding", people, bots=str(bots), pace="fast")
    projector = Phone.__new__(Phone)
    projector.heard = []
    games.host_screens.add(projector)
    game = play_at_random(games, phones, Random(people))
    assert game.players == max(2, min(7, people + bots)) and table.live.problem is None
    assert not CARD_NAME.findall(json.dumps(projector.heard)) and projector.heard
    for seat, phone in enumerate(phones):
        called = set()
        for page in phone.heard:
            past = game.positions[: page["scene"]["moment"] + 1]
            called |= {page["ballot"]["face"]["name"]} if page["ballot"] else set()
            known = {str(p.event.card) for p in past} | {
                str(c) for p in past for c in p.hands[seat]
            }
            text = json.dumps(page)
            assert set(CARD_NAME.findall(text)) <= known | called
            assert str(game.seed) not in text

    (tmp_path / table.file_name).write_bytes(table.file())
    [saved] = ding.load_games(tmp_path)
    assert saved.positions == game.positions and saved.people == people
    assert [event[:6] for event in saved.log] == [event[:6] for event in game.log]


def test_a_move_is_always_for_the_senders_own_seat():
    _, table, (_, ben) = seated("ding", 2, ["blue 2, red 3", "blue 5, pink 1"])
    assert "not your turn" in ben.send("play", card="blue 2", seat=0)["remark"]
    assert "not in your hand" in ben.send("call", card="red 3", seat=0)["remark"]
    assert "stay hidden" in ben.send("go", step=0)["remark"] and not ben.page["replay"]
    for kind in ("deal", "coach", "pace", "seat", "do"):
        with pytest.raises(ValueError, match="type must be"):
            ben.send(kind)
    with pytest.raises(ValueError, match="stay hidden"):
        saved_game(table)
    assert told(table) == []


def test_nobody_moves_before_the_start_and_it_comes_even_if_one_is_never_ready():
    games = new_games("ding")
    ada, _ = Phone(games, "Ada"), Phone(games, "Ben")
    games.start()
    assert "not started" in ada.send("draw")["remark"]
    wait(games, 100)
    assert not games.tables[1].begun
    ada.send("ready")
    wait(games, 29)
    assert not games.tables[1].begun
    wait(games, 1)
    assert games.tables[1].begun and not ada.page["scene"]["remark"]


def test_ruling_a_call_stops_the_table_and_the_second_of_two_is_only_too_late():
    hands = ["red 5, pink 1, pink 4", "red 2, red 3, red 6, red 1", "grey 2"]
    games, table, (ada, ben, cy) = seated("ding", 3, hands)
    ada.send("call", card="red 5")
    for card in ("red 2", "red 3", "red 1"):  # One is true, one needs a vote, and one is false.
        assert ben.send("call", card=card, seen=0)["remark"].startswith("Too late: Ada")
    assert "stopped the table" in ben.send("play", card="red 3")["remark"]
    assert "stopped the table" in ben.send("call", card="red 2")["remark"]
    assert told(table) == [(0, "upheld")] and table.game.counts == (2, 4, 1)
    wait(games, 2)
    assert not ben.page["scene"]["remark"] and not cy.page["scene"]["held"]
    assert ben.send("call", card="red 2")["verdict"]["verdict"] == "upheld"


@pytest.mark.parametrize(
    ("is_slow", "verdict", "cards"), [(True, "too late", 2), (False, "false", 3)]
)
def test_ruling_a_call_is_judged_by_the_moment_that_its_player_saw(is_slow, verdict, cards):
    hands = ["blue 8, blue 2, pink 4", "blue 5, grey 2", "red 1, pink 1"]
    _, table, (ada, ben, cy) = seated("ding", 3, hands)
    seen = ada.send("play", card="blue 8")["moment"]  # The top card is 1 higher.
    ben.send("play", card="blue 5")
    cy.send("draw")
    cy.send("call", card="red 1", **{"seen": seen} if is_slow else {})
    assert (told(table)[-1], table.game.counts[2]) == ((2, verdict), cards + 1)


def test_a_turn_that_a_call_overtook_is_not_played_on_a_table_that_nobody_saw():
    games, table, (ada, ben) = seated("ding", 2, ["blue 2, red 3", "red 1, pink 1"])
    ben.send("call", card="red 1")
    wait(games, 2)
    assert "Look again" in ada.send("play", card="blue 2", seen=0)["remark"]
    assert told(table) == [(1, "false")]


def coughing(people=4):
    hands = ["white 3, blue 2", "pink 1", "pink 4", "pink 7"][:people]
    games, table, phones = seated("ding", people, hands)
    phones[0].send("call", card="white 3")
    return games, table, phones


@pytest.mark.parametrize(
    ("votes", "upheld"),
    [("yyn", True), ("ynn", False), ("yn-", True), ("n--", False), ("---", True)],
)
def test_ruling_the_others_vote_on_a_real_cough_and_a_tie_upholds_the_call(votes, upheld):
    games, table, (ada, *others) = coughing()
    others[0].send("vote", yes=False)  # There is nothing to vote on yet.
    others[0].send("name", seat=3)
    ada.send("name", seat=2)
    ada.send("vote", yes=True)
    assert "stopped the table" in ada.send("play", card="blue 2")["remark"]
    assert others[0].send("call", card="pink 1")["remark"].startswith("Too late")
    for phone, vote in zip(others, votes, strict=True):
        if vote != "-":
            phone.send("vote", yes=vote == "y")
            phone.send("vote", yes=vote != "y")
    assert bool(table.ballot) == ("-" in votes)
    wait(games, 20)
    assert told(table) == ([(2, "cough"), (0, "upheld")] if upheld else [(0, "false")])
    assert table.game.counts[0] == (1 if upheld else 3) and table.game.turn == 1
    assert ada.page["scene"]["verdict"]["why"].startswith("The table said no.") != upheld


def test_a_verdict_gives_way_to_a_ballot_or_a_move_and_stays_in_the_log():
    games, _, (ada, ben) = seated("ding", 2, ["white 3, blue 2", "pink 1, blue 5, red 1"])
    ada.send("call", card="white 3")
    ada.send("name", seat=1)
    assert ben.send("vote", yes=False)["verdict"]
    wait(games, 2)
    assert not ben.send("call", card="pink 1")["verdict"]
    wait(games, 20)
    scene = ben.send("play", card="blue 5")
    assert not scene["verdict"] and "not explained" not in scene["prompt"]
    assert scene["log"][1]["why"] == "The table said no. Votes: 0 for, 1 against."


def test_a_caller_may_admit_a_false_call_but_pays_nothing_for_dropping_out():
    _, table, (ada, _) = coughing(2)
    ada.send(**ada.page["ballot"]["answers"][-1][0])
    assert told(table) == [(0, "false")]
    games, table, (ada, ben) = coughing(2)
    ada.drop_out()
    wait(games, 20)
    assert (told(table), ben.page["ballot"]) == ([], None)
    assert ben.page["scene"]["prompt"].startswith("The call was not explained")


def test_a_call_on_a_real_cough_that_a_play_overtook_is_only_too_late():
    _, table, (ada, ben) = seated("ding", 2, ["blue 2, red 1", "white 3, pink 1"])
    ada.send("play", card="blue 2")
    assert ben.send("call", card="white 3", seen=0)["remark"].startswith("Too late")
    assert (told(table), table.ballot) == ([(0, "play")], None)


def test_a_bots_cough_needs_no_vote():
    _, table, (ada, _) = seated("ding", 2, ["white 3, blue 2", "pink 1", "pink 4"], bots="1")
    table.game.happen(2, "cough")
    assert ada.send("call", card="white 3")["verdict"]["verdict"] == "upheld"


@pytest.mark.parametrize(("drops_out", "seconds"), [(True, 10), (False, 45)])
def test_a_bot_takes_the_turns_of_whoever_is_gone_or_idle_until_they_are_back(drops_out, seconds):
    games, table, (ada, ben) = seated("ding", 2, ["blue 2, blue 4, red 3", "blue 5, red 6, red 9"])
    if drops_out:
        ada.drop_out()
    wait(games, seconds)
    assert told(table) == []
    wait(games, 3)
    assert told(table) == [(0, "play")] and ben.page["scene"]["styles"] == ["bot sits in", ""]
    wait(games, 500)  # Ben keeps nobody waiting.
    ada.person.screens.add(ada)
    ada.send("back")
    ben.send("play", card="blue 5")
    wait(games, 30)
    assert told(table) == [(0, "play"), (1, "play")] and ada.page["scene"]["yourTurn"]


def test_a_new_name_replaces_the_old_one_everywhere():
    games, _, (ada, ben) = coughing(2)
    ada.send("name", seat=1)
    ben.send("vote", yes=True)
    games.rename(ben.person.id, "{name} <i>")
    text = json.dumps(translate(ada.page, "pl"))
    assert "Ben" not in text and "{name} <i> kaszle" in text


def test_playing_again_takes_in_a_latecomer_and_leaves_out_who_has_gone():
    games, table, (ada, ben, cy) = seated("ding", 3, ["blue 2", "pink 1", "pink 4"])
    ada.send("play", card="blue 2")
    di = Phone(games, "Di")
    cy.drop_out()
    wait(games, 11)
    assert "next game" in games.page(di.person)["news"]
    ben.send("go", step=0)
    assert (ben.page["replay"]["reader"], ben.page["warning"]) == (1, "")
    ada.send("ready")
    assert (ada.page["warning"], ben.page["warning"]) == ("", "The next game is dealt in 30 s.")
    ben.send("ready")
    wait(games, 0.5)
    assert games.tables[1].game.names == ("Ada", "Ben", "Di") and di.page["view"] == "ding"
    ada.send("ready", table=table.id)
    assert not games.tables[1].ready


# Ubongo


@pytest.mark.parametrize(
    ("variant", "scores"), [("standard", [1, 3, 0, 0]), ("advanced", [0, 1, 0, 0])]
)
def test_all_solve_at_once_and_the_match_scores(variant, scores):
    games, table, (ada, ben, cy) = seated("ubongo", 3, variant=variant, bots="slow bot")
    cards = table.match.round.cards
    assert [phone.page["scene"]["name"] for phone in (ada, ben, cy)] == [cards[n] for n in range(3)]
    wait(games, 10)
    ben.solve()
    wait(games, 20)
    ada.solve()
    wait(games, 0.5)
    cy.solve()
    assert table.match.scores == scores and not any(cy.page["state"]["spots"])
    assert not [name for name in (cards[0], cards[1]) if f'"{name}"' in json.dumps(cy.heard)]


def test_no_card_is_sent_before_all_are_turned_over():
    games = new_games("ubongo")
    ada = Phone(games, "Ada")
    games.start()
    ada.send("ready")
    wait(games, 2.5)
    assert [page["scene"]["name"] for page in ada.heard] == [""] * len(ada.heard)
    assert games.tables[1].match.seats[1].bot == "slow bot"


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_bot_solves_the_card_of_whoever_is_gone_unless_they_come_back(comes_back):
    games, table, (ada, ben) = seated("ubongo", 2)
    ada.drop_out()
    wait(games, 15)
    ben.send("give_up")
    if comes_back:
        ada.person.screens.add(ada)
        ada.send("back")
        ada.solve()
    else:
        ben.send("skip_the_wait")
    bots_time = run("slow bot", table.match.round.cards[0]).seconds
    assert table.match.scored[0].time(0) == (15 if comes_back else bots_time)


def test_a_round_ends_although_one_player_never_stirs():
    games, table, (_, ben) = seated("ubongo", 2)
    wait(games, 300)
    assert not table.away
    ben.send("give_up")
    wait(games, 122)
    assert table.match.scores == [2, 0]


def test_the_race_counts_moves_and_names_only_those_who_finished():
    games, race, (ada, ben, _) = seated("ubongo", 3, variant="race")
    di = Phone(games, "Di")
    wait(games, 7)
    assert di.page["scene"] == ada.page["scene"] and "seed" not in json.dumps(di.page)
    first = drops(race.card)[0]
    for message in (first, first | {"spot": None}):
        di.send(**message)
    di.solve()
    ada.solve()
    ben.send(**first)
    ben.send("show_solution")
    assert sum(map(bool, ben.page["state"]["spots"])) == 1
    games.stop_race()
    ben.solve()
    summary = race.summary()
    assert summary["finished"] == [["Di", "0:07"], ["Ada", "0:07"]]
    assert summary["others"] == [0.25, 0]
    assert [moves for _, moves in summary["moves"]] == [4, 4, 4.5, 5, race.solver_moves]


def test_a_race_that_nobody_finished_still_has_moves_to_compare():
    games, race, (ada, _) = seated("ubongo", 2, variant="race")
    ada.send(**drops(race.card)[0])
    games.stop_race()
    assert race.summary()["news"].startswith("The race is over")
    assert race.summary()["moves"][1] == ("Our median, without finishing", 1)


# The people


@pytest.mark.parametrize(
    ("kind", "people", "sizes"),
    [("ubongo", 5, [3, 2]), ("ubongo", 4, [4]), ("ding", 7, [7]), ("ding", 15, [5, 5, 5])],
)
def test_tables_are_as_even_as_can_be(kind, people, sizes):
    games = new_games(kind)
    for number in range(people):
        games.join(f"P{number}")
    games.start()
    assert [len(table.people) for table in games.tables.values()] == sizes


@pytest.mark.parametrize("name", ["", "  ", "x" * 21, "a\u202eb", " ADA ", "you", "Ty"])
def test_a_name_must_be_short_plain_and_free(name):
    games = new_games("ubongo")
    games.join("Ada")
    with pytest.raises(ValueError, match="Type a name|is taken"):
        games.join(name)


@pytest.mark.parametrize("name", ["fast", "Robot bot", "slow bot"])
def test_no_name_makes_a_person_a_bot(name):
    games = new_games("ubongo")
    games.join(name)
    games.start()
    assert games.tables[1].match.seats[0] == (name, None)


def test_in_a_room_each_pupil_keeps_their_game_without_a_classmates_name(tmp_path):
    kept = []
    games = new_games("ubongo", by_name=False, keep=lambda *file: kept.append(file))
    links = games.deal("ding", {"a": "Ada", "b": "Ben"})
    with pytest.raises(ValueError, match="your own page"):
        games.join("Eve")
    phones = [Phone(games, pupil) for pupil in links]
    games.start()
    games.forget("b")
    assert games.find(links["b"].partition("#")[2]) is None and games.link("b") is None
    assert "Ben" not in json.dumps([phones[0].page, games.host_page()])
    assert games.deal(None, {"a": "Ada", "b": "Ben"}) == links | {"b": games.link("b")} != links
    phones[1].person.screens.add(phones[1])
    begin(games, phones)
    game = play_at_random(games, phones, Random(1))
    wait(games, 5)
    assert [pupil for pupil, _, _ in kept] == ["a", "b"]
    _, name, content = kept[1]
    (tmp_path / name).write_bytes(content)
    replay = ding.replay(tmp_path / name, step=-1)
    assert replay.game.names == ("Player 1", "You") and replay.game.hands == game.hands
