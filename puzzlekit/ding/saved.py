"""A game that people played, as a file: its deal and its events. docs/playing.md has the format.

Loading plays every event again, so the file needs no rule and no hand of its own.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from puzzlekit.ding.events import FALSE, TOO_LATE, UPHELD, Event
from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.simulation import simulate
from puzzlekit.ding.rules import Rules, house_rules
from puzzlekit.text.arguments import whole
from puzzlekit.text.words import counted

FORMAT, VERSION = "puzzlekit DING! game", 1
FILES = "ding-*.json"
MOST_BYTES = 1_000_000


class SavedGame(Game):
    """A game from `load_games`. People had its first `people` seats, and bots the rest."""

    people = 1

    def beside_bots(self, games: int = 200, seed: int | None = 1) -> None:
        """Print what the people did, beside what bots in their seats do by the same rules."""
        results = simulate(whole("games", games, 2), self.players, self.rules, seed)
        simulated = [figures(results.game(number), self.people) for number in range(games)]
        people = counted(self.people, "person", "people")
        print(f"{people} and {counted(self.players - self.people, 'bot')}. {self.story(-1).ending}")
        print(f"{'':22}{'People':>8}{'Bots':>8}   95% of {games:,} games by bots")
        for label, value in figures(self, self.people).items():
            values = [each[label] for each in simulated]
            low, *_, high = quantiles(values, n=40, method="inclusive")
            print(f"{label:22}{value:8.0f}{median(values):8.0f}   {low:.0f} to {high:.0f}")


def figures(game: Game, seats: int) -> dict[str, float]:
    """What happened in the first so many seats."""
    events = [event for event in game.log if event.seat < seats]
    verdicts, laid = [event.verdict for event in events], sum(event.laid for event in events)
    return {
        "Turns": sum(event.kind in ("play", "draw") for event in events),
        "Upheld calls": verdicts.count(UPHELD),
        "False calls": verdicts.count(FALSE),
        "% of cards by a call": 100 * verdicts.count(UPHELD) / max(1, laid),
    }


def as_file(game: Game, names: Sequence[str], people: int) -> bytes:
    about = {"format": FORMAT, "version": VERSION, "names": names, "people": people}
    deal = {"rules": house_rules(game.rules), "seed": str(game.seed), "number": game.number}
    return json.dumps(about | deal | {"events": list(map(as_data, game.log))}, indent=1).encode()


def as_data(event: Event) -> dict[str, Any]:
    data = {"kind": event.kind, "seat": event.seat, "card": event.card and str(event.card)}
    data |= {"verdict": event.verdict, "target": event.target, "hoping_for": event.hoping_for}
    return {name: value for name, value in data.items() if value is not None}


def load_games(path: str | Path = ".") -> list[SavedGame]:
    """The games that were saved by `puzzlekit play ding`: one file, or all those in a folder."""
    path = Path(path).expanduser()
    if not path.exists():
        raise FileNotFoundError(f"There is no file or folder {path.absolute()}.")
    files = sorted(path.glob(FILES)) if path.is_dir() else [path]
    return [load_game(file) for file in files]


def load_game(file: Path) -> SavedGame:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise ValueError(f"It has over {MOST_BYTES:,} bytes.")
        return played_again(json.loads(file.read_bytes()))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        why = error if isinstance(error, ValueError) else "It is damaged, or of another kind."
        raise ValueError(f"{file} cannot be opened as a game of DING!. {why}") from None


def played_again(data: dict[str, Any]) -> SavedGame:
    if data["format"] != FORMAT:
        raise ValueError("It is a file of another kind.")
    if whole("Its version", data["version"], 1) > VERSION:
        raise ValueError(f"It has version {data['version']!r}, which needs a newer puzzlekit.")
    game = SavedGame(data["names"], Rules(**data["rules"]), int(data["seed"]), data["number"])
    game.people = whole("people", data["people"], 1, game.players)
    for moment, event in enumerate(data["events"]):
        seat = event["seat"]
        match event["kind"]:
            case "play":
                game.play(seat, event["card"])
            case "draw":
                game.draw(seat)
            case "call":
                game.call(seat, event["card"], 0 if event["verdict"] == TOO_LATE else moment)
            case "provoke":  # If it worked, the next event says so.
                game.provoke(seat, event["target"], event["hoping_for"], works=False)
            case happening if moment:
                game.happen(seat, happening, event.get("target"))
        if as_data(game.log[-1]) != event:
            raise ValueError(f"Event {moment} does not follow from those before it.")
    if not game.over:
        raise ValueError("Its events stop before the end of the game.")
    return game
