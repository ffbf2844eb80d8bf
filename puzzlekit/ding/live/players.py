"""The bots that a learner can choose from, at the table and in the panel."""

from collections.abc import Collection, Sequence

from puzzlekit.ding.bots import BOTS, Bot
from puzzlekit.ding.game import Game
from puzzlekit.ding.lab.seating import Player, as_bot
from puzzlekit.text.arguments import whole
from puzzlekit.text.words import counted

REGULARS = ("cheeky", "sleepy", "hasty", "planner", "random", "sharp")


def chosen_bots(bots: int | Sequence[Player] | None, game: Game | None = None) -> list[Bot]:
    """The bots that were asked for. A number means that many of the regulars."""
    if bots is None:
        bots = game.players - 1 if game else 3
    if not isinstance(bots, list | tuple):
        bots = REGULARS[: whole("bots (unless it is a list of bots)", bots, 1, 6)]
    whole("The number of bots", len(bots), 1, 6)
    if game and len(bots) != game.players - 1:
        seats = counted(game.players - 1, "bot")
        raise ValueError(f"That game has seats for {seats}, not {len(bots)}.")
    return [as_bot(bot) for bot in bots]


def own_bots(players: Sequence[Player], taken: Collection[str] = ()) -> dict[str, Bot]:
    """Each of these bots, under a name that none of ours has and that is not `taken`."""
    bots: dict[str, Bot] = {}
    for bot in map(as_bot, players):
        if any(bot is each for each in bots.values()):
            continue
        name = str(bot)
        while name in (*bots, *BOTS, *taken):
            name = f"{name} (yours)"
        bots[name] = bot
    return bots
