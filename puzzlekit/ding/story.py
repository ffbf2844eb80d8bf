"""One game, told as a story: in words when printed, and with its cards in a notebook."""

from typing import Any, NamedTuple

from puzzlekit.ding.deck.vocabulary import Card
from puzzlekit.ding.game import Game
from puzzlekit.ding.position import Position
from puzzlekit.text.words import counted


class StoryLine(NamedTuple):
    moment: int
    text: str
    why: str
    position: Position
    concerned: tuple[Card, ...] = ()  # for a call: the cards that it was judged by


class Story:
    """The events of a game from moment `start` up to, but not including, `stop`."""

    def __init__(self, game: Game, start: int = 0, stop: int | None = None) -> None:
        self.game = game
        self.lines = [self._line(moment) for moment in range(len(game.log))[start:stop]]

    def _line(self, moment: int) -> StoryLine:
        game, position = self.game, self.game.positions[moment]
        event = position.event
        text, why = event.describe(game.names), event.why
        if event.drew:
            drawn = position.hands[event.seat][-event.drew :]
            text += f" Drawn: {', '.join(map(str, drawn))}."
        if event.verdict and event.is_move and all(position.counts):
            text += f" Next: {game.names[position.turn]}."
        return StoryLine(moment, text, why, position, game.concerned(moment))

    @property
    def ending(self) -> str:
        game, turns = self.game, counted(self.game.turns, "turn")
        if not game.over or not self.lines or self.lines[-1].moment < game.moment:
            return "The game goes on."
        if game.winner is None:
            return f"Nobody had won after {turns}, so the game is unfinished."
        return f"{game.names[game.winner]} won, after {turns}."

    def __repr__(self) -> str:
        told = [
            f"{line.moment:3}  {line.text}" + (f"\n       {line.why}" if line.why else "")
            for line in self.lines
        ]
        return "\n".join([*told, self.ending])

    def plot(self) -> Any:
        from puzzlekit.pictures.ding.story import plot_story

        return plot_story(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.plot()._repr_mimebundle_(**options)
