"""What the commands share: exit codes, lists, and saying what was saved."""

from pathlib import Path

from puzzlekit import saving

OK, NO, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130  # exit codes


def show_list(title: str, lines: list[str]) -> None:
    if lines:
        print(title, *lines, sep="\n  ")


def save(path: Path, content: bytes) -> None:
    print(saving.wrote(path, saving.replace(path, content)))
