"""A nickname for each pupil: their own if they chose one, and never the same as another's."""

from itertools import count
from random import Random

from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.ubongo.generator import shuffled

QUALITIES = ["Bold", "Brave", "Bright", "Calm", "Cosmic", "Daring", "Jolly", "Mighty", "Swift"]
ANIMALS = ["Badger", "Falcon", "Gecko", "Heron", "Koala", "Lynx", "Otter", "Panda", "Puffin", "Yak"]


def give_nicknames(competitors: list[Competitor], seed: int) -> None:
    everything = [f"{quality} {animal}" for quality in QUALITIES for animal in ANIMALS]
    spare, taken = shuffled(Random(f"nicknames {seed}"), everything), set[str]()
    for number, competitor in enumerate(competitors):
        wish = competitor.nickname or spare[number % len(spare)]
        ways = (wish if n == 1 else f"{wish} {n}" for n in count(1))
        competitor.nickname = next(way for way in ways if way.casefold() not in taken)
        taken.add(competitor.nickname.casefold())
