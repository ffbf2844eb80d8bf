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
            placed = len(tree.start.placed)
            start = f"{counted(placed, 'tile')} placed" if placed else "the empty board"
            story.append(("", f"Start with {start}.", _outcome(node)))
        elif event == "back":
            story.append(("", f"Take tile {node.move.label} back.", _why_back(node)))
        elif event == "keep":
            story[-1] = *story[-1][:2], ""  # An older tile was lifted: that is no verdict on it.
            story.append(("", f"Tile {node.move.label} stays where it was.", _outcome(node)))
        else:
            which = f" (move {turn[number]} of {parent.options})" if parent.options > 1 else ""
            action = f"Try tile {node.move.label}{which}."
            story.append((_choice(tree, parent), action, _outcome(node)))
    return story


def _choice(tree: SearchTree, node: Node) -> str:
    if isinstance(node.choice, tuple):
        ways = "only 1 move covers" if node.options == 1 else f"{node.options} moves cover"
        return f"Choose the {tree.puzzle.geometry.cell_name} {node.choice}: {ways} it."
    if node.choice is None:
        return ""
    return f"Choose tile {node.choice}: it fits in {counted(node.options, 'place')}."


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
    return f"All {len(node.children)} moves tried after it failed."
