"""Pack a search tree for the explorer's page.

A big tree repeats the same few moves and sentences, so each is sent once, and then by number.
"""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.tiling.trees.tree import SearchTree, narrate

Thing = TypeVar("Thing", bound=Hashable)


def numbered(things: Iterable[Thing]) -> tuple[list[Thing], list[int]]:
    """Each different thing once, and for every thing its place in that list.

    >>> numbered("abba")
    (['a', 'b'], [0, 1, 1, 0])
    """
    numbers: dict[Thing, int] = {}
    places = [numbers.setdefault(thing, len(numbers)) for thing in things]
    return list(numbers), places


def board_and_tray(scene: BoardScene) -> dict[str, Any]:
    return {"board": scene.empty, "tray": [scene.tile(label) for label in scene.puzzle.tiles]}


def page_data(tree: SearchTree) -> dict[str, Any]:
    """Everything that the page draws. A step that takes a tile back has its node negated."""
    nodes, scene = tree.nodes, BoardScene(tree.puzzle)
    moves, move_numbers = numbered(node.move for node in nodes)
    looks, look_numbers = numbered((n.solved, n.why, n.choice, n.untried) for n in nodes)
    sentences, words = numbered(sentence for step in narrate(tree) for sentence in step)
    return {
        "title": tree.title(),
        "ending": [tree.ending(), *tree.findings()[len(tree.faults) :]],
        "cutOff": tree.cut_off,
        "puzzle": board_and_tray(scene),
        "start": [scene.tile(*pair) for pair in tree.start.placed.items()],
        "tiles": [move and scene.tile(*move) for move in moves],
        "looks": [
            {
                "solved": solved,
                "why": why and why.short,
                "marks": scene.marks(why.cells) if why and why.cells else None,
                "chosen": scene.shape([choice]) if isinstance(choice, tuple) else None,
                "untried": untried,
            }
            for solved, why, choice, untried in looks
        ],
        "parent": [node.parent for node in nodes],
        "tile": move_numbers,
        "look": look_numbers,
        "unfinished": [number for number, node in enumerate(nodes) if node.unfinished],
        "steps": [-node if event == "back" else node for event, node in tree.steps],
        "sentences": sentences,
        "words": words,
        "faults": [{"node": f.node, "kind": f.kind, "sentence": f.sentence} for f in tree.faults],
    }
