"""Say in plain words what happened at each step of a search tree."""

from puzzlekit.text.words import counted
from puzzlekit.tiling.trees.tree import Node, SearchTree

Sentences = tuple[str, str, str]  # What was chosen, what was done, and what came of it.


def narrate(tree: SearchTree) -> list[Sentences]:
    """Three sentences for each step. Any of them may be empty."""
    turn = {child: n for node in tree.nodes for n, child in enumerate(node.children, start=1)}
    story = []
    for event, number in tree.steps:
        node = tree.nodes[number]
        parent = tree.nodes[node.parent]
        if node.move is None:
            story.append(("", _start(tree), _outcome(node)))
        elif event == "back":
            story.append(("", f"Take tile {node.move.label} back.", _why_back(node)))
        elif event == "keep":
            story[-1] = *story[-1][:2], ""  # An older tile was lifted: that is no verdict on it.
            story.append(("", f"Tile {node.move.label} stays where it was.", _outcome(node)))
        else:
            action = f"Try tile {node.move.label}."
            if parent.options > 1:
                action = f"Try tile {node.move.label} (move {turn[number]} of {parent.options})."
            story.append((_choice(tree, parent), action, _outcome(node)))
    return story


def _start(tree: SearchTree) -> str:
    if placed := len(tree.start.placed):
        return f"Start with {counted(placed, 'tile')} placed."
    return "Start with the empty board."


def _choice(tree: SearchTree, node: Node) -> str:
    cell = tree.puzzle.geometry.cell_name
    if node.choice is None:
        return ""
    if not isinstance(node.choice, tuple):
        return f"Choose tile {node.choice}: it fits in {counted(node.options, 'place')}."
    if node.options == 1:
        return f"Choose the {cell} {node.choice}: only 1 move covers it."
    return f"Choose the {cell} {node.choice}: {node.options} moves cover it."


def _outcome(node: Node) -> str:
    if node.solved:
        return "Every cell is covered: a solution!"
    if node.why:
        return f"Dead end. {node.why.sentence}"
    return "" if node.children else "The search has not gone on from here."


def _why_back(node: Node) -> str:
    if node.solved:
        return "That was a solution, and there may be others."
    if node.why:
        return f"It made a dead end. {node.why.sentence}"
    if node.unfinished:
        return ""
    if node.solutions:
        return f"What was tried after it gave {counted(node.solutions, 'solution')}."
    if len(node.children) == 1:
        return "The only move tried after it failed."
    if len(node.children) == 2:
        return "Both moves tried after it failed."
    return f"All {len(node.children)} moves tried after it failed."
