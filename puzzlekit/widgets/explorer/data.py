"""Pack a search tree for the explorer's page.

A big tree repeats the same few moves and sentences, so each is sent once, and then by number.
"""

from typing import Any

from puzzlekit.tiling.board import Move
from puzzlekit.tiling.trees.tree import SearchTree, narrate
from puzzlekit.widgets.explorer.packing import PageShapes, numbered


def page_data(tree: SearchTree) -> dict[str, Any]:
    """Everything that the page draws. A step that takes a tile back has its node negated."""
    nodes, shapes = tree.nodes, PageShapes(tree.puzzle)
    moves, move_numbers = numbered(node.move for node in nodes)
    looks, look_numbers = numbered((n.solved, n.why, n.choice, n.untried) for n in nodes)
    sentences, words = numbered(sentence for step in narrate(tree) for sentence in step)
    return {
        "title": tree.title(),
        "ending": [tree.ending(), *tree.findings()[len(tree.faults) :]],
        "cutOff": tree.cut_off,
        "puzzle": shapes.empty_board(),
        "start": [shapes.tile(Move(*pair)) for pair in tree.start.placed.items()],
        "tiles": [move and shapes.tile(move) for move in moves],
        "looks": [
            {
                "solved": solved,
                "why": why and why.short,
                "marked": shapes.loops(why.cells if why else []),
                "chosen": shapes.loops([choice] if isinstance(choice, tuple) else []),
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
