"""Makes a browser's kernel fit for the course. There this folder is the package `site_kernel`.

Three functions here wrap parts of pyodide-kernel 0.8.8, which pyproject.toml pins. Each says why.
"""

import builtins
import importlib
import sys
from typing import Any

import _site  # what start.js offers
from pyodide.ffi import jsnull
from pyodide_kernel import ipython_shell as shell
from pyodide_kernel import kernel_instance as kernel
from pyodide_kernel.comm import Comm
from site_kernel.printing import ShortOutput

NO_TYPING = "input() cannot wait for typing at this address. Put the value in a variable instead."
NO_SUCH_NAME = (
    "Check the spelling. If a cell above makes or imports this name, run that cell first."
)
DISPLAY_LINES = 10  # A picture or other display counts as this many lines towards a flood.


def swapped(value: Any, old: object, new: object) -> Any:
    """A copy of a message, with `new` wherever it has `old`."""
    if isinstance(value, dict):
        return {key: swapped(each, old, new) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [swapped(each, old, new) for each in value]
    return new if value is old else value


def translate_null() -> None:
    """Pyodide turns None into `undefined`, which a message loses, and `null` into `jsnull`."""
    send, receive = Comm.publish_msg, Comm.handle_msg

    def publish_msg(comm: Comm, kind: str, data: Any = None, **rest: Any) -> None:
        send(comm, kind, swapped(data or {}, None, jsnull), **rest)

    Comm.publish_msg = publish_msg
    Comm.handle_msg = lambda comm, message: receive(comm, swapped(message, jsnull, None))


def tidy_outputs(printed: ShortOutput) -> None:
    """The kernel shows things without a thought for printed text that is still waiting."""
    pictures, result = shell.display_pub, shell.displayhook
    publish, clear, show_result = pictures.publish, pictures.clear_output, result.finish_displayhook

    def publish_after_text(*arguments: Any, **options: Any) -> None:
        printed.count(DISPLAY_LINES)
        printed.send()
        publish(*arguments, **options)

    def clear_output(wait: bool = False) -> None:
        printed.count(1)
        printed.waiting, printed.height = [], 0
        clear(wait)

    def finish_displayhook() -> None:
        printed.send()
        if result.data:  # That of `check` has none, and would leave an empty line with a number.
            show_result()

    pictures.publish, pictures.clear_output = publish_after_text, clear_output
    result.finish_displayhook = finish_displayhook


def refuse_input(prompt: object = "") -> str:
    raise RuntimeError(NO_TYPING)


def explain_name_error(result: Any) -> None:
    """A lesson comes with its outputs, so its cells look as if they had been run."""
    if isinstance(result.error_in_exec, NameError):
        print(NO_SUCH_NAME, flush=True)


def surround_cells(streams: list[ShortOutput]) -> None:
    """The files must come before each cell, and IPython's own events cannot wait for the page."""
    run = kernel.run

    def finish() -> None:
        _site.sendChanges()
        for stream in streams:
            stream.send()
            stream.reset()

    async def run_cell(code: str) -> Any:
        await _site.fetchChanges(kernel.get_parent()["header"]["session"])
        importlib.invalidate_caches()  # The pupil may have made a module.
        if not _site.canAsk:  # The kernel's own `input` would wait for ever.
            builtins.input = refuse_input
        try:
            return await run(code)
        finally:
            finish()

    kernel.run = run_cell
    shell.events.register("post_execute", finish)  # A widget's buttons print and write files too.


def answer_comm_info(comm: Comm, message: dict) -> None:
    """Say which widgets are alive, when page/kernels.js asks."""
    comm.close(kernel.comm_info(message["content"]["data"].get("target_name", "")))


def install() -> None:
    shell.Completer.use_jedi = False  # The simpler completer saves everyone a download.
    kernel.comm_manager.register_target("comm_info", answer_comm_info)
    sys.stdout, sys.stderr = streams = [ShortOutput(sys.stdout), ShortOutput(sys.stderr)]
    shell.events.register("post_run_cell", explain_name_error)
    translate_null()
    tidy_outputs(streams[0])
    surround_cells(streams)
