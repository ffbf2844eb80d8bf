"""Run the lessons and solutions, save their outputs, and generate the exercises and contents.

python3 start.py refresh              every lesson
python3 start.py refresh 02 05        only those whose names start so
"""

import argparse
import copy
import hashlib
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from puzzlekit.course.cells import SOLUTION_TAG, blanked

ROOT = Path(__file__).resolve().parents[1]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


class OwnKernel(AsyncKernelManager):
    """Starts a kernel in this environment, whatever other kernels are installed."""

    def _kernel_spec_manager_default(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run every cell, and keep the outputs in a form that shows without a kernel."""
    NotebookClient(
        notebook,
        kernel_manager_class=OwnKernel,
        timeout=600,
        startup_timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    ).execute(env=os.environ | {"PYTHONPATH": str(ROOT)})  # This checkout, and no installed copy.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def exercises_from(solutions: NotebookNode) -> NotebookNode:
    """The notebook that the learner gets: no answers, no outputs, no cells tagged "solution"."""
    notebook = copy.deepcopy(solutions)
    notebook.cells = [c for c in notebook.cells if SOLUTION_TAG not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(source=blanked(cell.source), outputs=[], execution_count=None)
    return normalised(notebook)


def normalised(notebook: NotebookNode) -> NotebookNode:
    """Drop what differs between machines, and name each cell after its text."""
    notebook.update(metadata=nbformat.from_dict(METADATA), nbformat_minor=5)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
    return notebook


def save(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    execute(normalised(notebook), path.parent)
    save(normalised(notebook), path)
    if path.parent.name == "solutions":
        save(exercises_from(notebook), path.parents[1] / "exercises" / path.name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as 02 or 05-backtracking")
    paths = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")])
    names = tuple(name.zfill(2) for name in parser.parse_args().names)
    for name in names:
        if not any(path.name.startswith(name) for path in paths):
            parser.error(f"no lesson's name starts with {name}")
    failures = 0
    for path in (path for path in paths if path.name.startswith(names or "")):
        started = time.monotonic()
        try:
            refresh(path)
            print(f"{path.relative_to(ROOT)}: {time.monotonic() - started:.0f} s", flush=True)
        except CellExecutionError as error:
            failures += 1
            print(f"{path.relative_to(ROOT)} failed, and is unchanged:\n{error}", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "tools.contents"], cwd=ROOT, check=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
