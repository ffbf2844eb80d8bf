"""Makes a browser's kernel fit for the course. start.js runs this file's text, before any cell."""

import builtins
import importlib
import io
import re
import site
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

import _site  # what start.js offers

NEVER_RUN = re.compile(r"/tests/|\.(pyi|h)$")  # most of numpy's files
MOST_PRINTS = 20_000  # in one cell. Many more would freeze the page, with its way to stop the cell.
FLOOD = "This cell printed a flood of text, so it was stopped. Is there a loop that never ends?"
NO_TYPING = "input() cannot wait for typing at this address. Put the value in a variable instead."


class OnDemand:
    """Fetches a big package, such as matplotlib, when it is first imported."""

    wheels: dict[str, str] = _site.onDemand.to_py()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.wheels:
            return None
        content = _site.fetchNow(name, self.wheels[name])
        if content is None:
            raise ImportError(f"{name} could not be fetched. Check the connection, and try again.")
        with zipfile.ZipFile(io.BytesIO(content.to_bytes())) as wheel:
            wanted = [file for file in wheel.namelist() if not NEVER_RUN.search(file)]
            wheel.extractall(site.getsitepackages()[0], wanted)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


class Flood(BaseException):
    """It is no `Exception`, so `except Exception` lets it by."""

    def _render_traceback_(self) -> list[str]:
        return [FLOOD]


class Printing:
    """Counts what a cell prints."""

    count = 0

    def limited(self, write: Callable[[str], Any]) -> Callable[[str], Any]:
        def write_unless_flooding(text: str) -> Any:
            self.count += 1 + len(text) // 200
            if self.count > MOST_PRINTS:
                raise Flood
            return write(text)

        return write_unless_flooding


def refuse_input(prompt: object = "") -> str:
    raise RuntimeError(NO_TYPING)


def set_up() -> None:
    import pyodide_kernel

    kernel, shell = pyodide_kernel.kernel_instance, pyodide_kernel.ipython_shell
    shell.Completer.use_jedi = False  # The simpler completer saves everyone a download.
    sys.meta_path.append(OnDemand())
    result, show_result = shell.displayhook, shell.displayhook.finish_displayhook
    # A result that shows nothing, as that of `check`, would leave an empty line with a number.
    result.finish_displayhook = lambda: result.data and show_result()
    printing, run = Printing(), kernel.run
    for stream in (pyodide_kernel.stdout_stream, pyodide_kernel.stderr_stream):
        stream.write = printing.limited(stream.write)

    async def run_cell(code: str) -> Any:
        await _site.beforeCell(kernel._parent_header["header"]["session"])
        importlib.invalidate_caches()  # The pupil may have made a module.
        if not _site.canAsk:
            builtins.input = refuse_input
        try:
            return await run(code)
        finally:
            printing.count = 0

    kernel.run = run_cell


if __name__ == "__main__":
    set_up()
