"""Read and write Jupyter notebooks. This needs no nbformat, which a browser's kernel lacks."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

#: Each type of cell that a file may have, and its kind. Headings are from version 3 of the format.
KINDS = {"code": "code", "markdown": "markdown", "raw": "raw", "heading": "markdown"}
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


@dataclass
class NotebookCell:
    kind: str  # "code", "markdown" or "raw"
    source: str
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict)
    outputs: list[Any] = field(default_factory=list)

    @property
    def is_code(self) -> bool:
        return self.kind == "code"

    @property
    def tags(self) -> list[str]:
        tags = self.metadata.get("tags")
        return [str(tag) for tag in tags] if isinstance(tags, list) else []


def read_cells(content: bytes | str) -> list[NotebookCell]:
    """The cells of a notebook of version 3 or 4. Anything else raises ValueError.

    Bytes must be Unicode, as Jupyter saves them. `decode` a file that a user may have saved anew.

    >>> [cell] = read_cells(notebook_file([NotebookCell("code", "1 + 1", {"tags": ["sum"]})]))
    >>> cell.source, cell.tags
    ('1 + 1', ['sum'])
    """
    try:
        notebook = json.loads(content, strict=False)
        sheets = [notebook] if "cells" in notebook else notebook["worksheets"]
        return [_cell(cell) for sheet in sheets for cell in sheet["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("It is damaged, or is not a notebook.") from None


def _cell(cell: dict[str, Any]) -> NotebookCell:
    def part(name: str, kind: type) -> Any:
        """Damage outside the source does no harm."""
        return cell[name] if isinstance(cell.get(name), kind) else kind()

    source = re.sub(r"\r\n?", "\n", "".join(cell.get("source") or cell.get("input") or ""))
    source = source.encode("utf-8", "replace").decode()  # JSON can hold half of a character.
    parts = part("metadata", dict), part("attachments", dict), part("outputs", list)
    return NotebookCell(KINDS[cell["cell_type"]], source, *parts)


def notebook_file(cells: Iterable[NotebookCell]) -> bytes:
    """A notebook that has not been run, so without any outputs."""
    written = []
    for number, cell in enumerate(cells, start=1):
        new: dict[str, Any] = {"cell_type": cell.kind, "id": f"cell-{number}"}
        new |= {"metadata": cell.metadata, "source": cell.source.splitlines(keepends=True)}
        if cell.is_code:
            new |= {"execution_count": None, "outputs": []}
        elif cell.attachments:
            new["attachments"] = cell.attachments
        written.append(new)
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook = {"cells": written, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")
