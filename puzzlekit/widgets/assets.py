"""Turn a widget's .js and .css files into the two strings that anywidget sends to the page."""

import json
import posixpath
import re
from importlib.resources import files

START, OUTPUTS = "jupyter/start.js", "jupyter/outputs.js"
IMPORTED_FILE = re.compile(r'^((?:import|export) [^;]*? from ")(\.[^"]+)(?=";)', re.MULTILINE)


def styles(*paths: str) -> str:
    """The shared style sheet, followed by these."""
    return "\n".join(map(_read, ["shared/shared.css", *paths]))


def script(entry: str) -> str:
    """One module that loads the file `entry`, such as "tiles/play.js", and all that it imports."""
    return "\n".join(
        [
            _read(START),
            addresses(entry, OUTPUTS),
            f'export default widget(import(address["{OUTPUTS}"]), import(address["{entry}"]));',
            "const loaded = Promise.all(Object.values(address).map((each) => import(each)));",
            "loaded.then(() => Object.values(address).forEach(URL.revokeObjectURL));",
        ]
    )


def addresses(*entries: str) -> str:
    """Code after which `import(address[entry])` loads any of these files.

    A browser cannot fetch files from a kernel. So it is sent the text of each, gives that text
    an address, and finds this address in the `import` lines in place of the file's name.
    """
    modules: dict[str, str] = {}  # Each comes after those that it imports.

    def add(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise ImportError(f"These files import each other: {', '.join(importers)}.")
        if path in modules:
            return
        source, parts, start = f"{_read(path)}//# sourceURL=puzzlekit/widgets/{path}", [], 0
        for line in IMPORTED_FILE.finditer(source):
            imported = posixpath.normpath(posixpath.join(path, "..", line[2]))
            add(imported, (*importers, path))
            parts += [json.dumps(source[start : line.end(1)]), f'address["{imported}"]']
            start = line.end()
        modules[path] = ", ".join([*parts, json.dumps(source[start:])])

    for entry in entries:
        add(entry, ())
    return "\n".join(
        [
            'const address = {}, kind = { type: "text/javascript" };',
            *(
                f'address["{path}"] = URL.createObjectURL(new Blob([{parts}], kind));'
                for path, parts in modules.items()
            ),
        ]
    )


def _read(path: str) -> str:
    return files("puzzlekit.widgets").joinpath(path).read_text(encoding="utf-8")
