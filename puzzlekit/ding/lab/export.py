"""Games as CSV, one row for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlekit import saving
from puzzlekit.text.arguments import one_of
from puzzlekit.text.spreadsheet import csv_text, for_excel

if TYPE_CHECKING:
    from puzzlekit.ding.lab.comparison import Comparison
    from puzzlekit.ding.lab.results import Results

Row = Iterable[object]


def export(
    answer: Results | Comparison,
    path: str | Path | None = None,
    overwrite: bool = False,
    *,
    delimiter: str = ",",
) -> str | None:
    """Write the games with all that it takes to play them again. With no path, return the text."""
    return write_csv(rows_of(answer.recipe_columns()), path, overwrite, delimiter)


def rows_of(columns: dict[str, Iterable]) -> Iterator[Row]:
    return chain([list(columns)], zip(*columns.values(), strict=True))


def write_csv(
    rows: Iterable[Row], path: str | Path | None, overwrite: bool, delimiter: str
) -> str | None:
    one_of("delimiter", delimiter, (",", ";", "\t"))
    if path is None:
        return csv_text(rows, delimiter)
    if Path(path).exists() and not overwrite:
        raise FileExistsError(f"{path} exists. Choose another name, or say overwrite=True.")
    write = saving.write if overwrite else saving.write_new
    write(Path(path), for_excel(csv_text(rows, delimiter)))
    return None
