"""Build the site in a hidden folder, and put it in place only when it is whole."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from puzzlekit import saving
from puzzlekit.classroom.desktop import choice, folder, lab
from puzzlekit.classroom.desktop.commands import module_command
from puzzlekit.classroom.site import packing, pyodide
from puzzlekit.classroom.site.words import WORDS

HERE = Path(__file__).parent
RECORD = "puzzlekit-site.json"  # It marks a folder as ours to replace.
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "jupyterlab_pygments"]
KERNELS_WHEELS = ["ipykernel", "piplite", "pyodide_kernel"]
#: The kernel would install each of these in turn, unless it is told that they are there.
INSTALLED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
DISABLED = [
    "@jupyterlab/logconsole-extension",  # It warns of what kernel/files.js mends.
    "@jupyterlab/statusbar-extension",  # Our own bar stands there.
]


def is_site(place: Path) -> bool:
    return (place / RECORD).is_file()


def visible(place: Path) -> list[Path]:
    """Hidden files, such as .git, are left alone."""
    return [path for path in place.iterdir() if not path.name.startswith(".")]


def check_target(place: Path) -> None:
    if place.exists() and not is_site(place) and (place.is_file() or visible(place)):
        raise ValueError(f"{place} is in use, and holds no puzzlekit site. Name a new folder.")
    if is_site(place):
        ours = json.loads((place / RECORD).read_bytes())["holds"]
        for path in visible(place):
            if path.name not in ours:
                raise ValueError(f"{path} is not part of the site. Move it away first.")
    if not find_spec("jupyterlite_pyodide_kernel"):
        install = module_command(sys.executable, 'pip install ".[site]"')
        raise ValueError(f"Building needs more tools. In a copy of the project, type: {install}")
    saving.check_writable(place / RECORD)


def extension_folder(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    own = Path(sys.prefix, "share", "jupyter", "labextensions")
    for place in [own, *map(Path, jupyter_path("labextensions"))]:
        if (place / name / "package.json").is_file():
            return place / name
    raise ValueError(f"The JupyterLab extension {name} is missing. The command `doctor` can help.")


def lite_settings() -> dict[str, Any]:
    kernel = {
        "pyodideUrl": "./puzzlekit/classroom/site/kernel/start.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": INSTALLED},
    }
    return {
        "appName": "puzzlekit",
        "exposeAppInBrowser": True,  # for page/page.js
        "disabledExtensions": DISABLED,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": json.loads((lab.SETTINGS / "overrides.json").read_bytes()),
    }


def build_lite(work: Path, site: Path) -> None:
    """JupyterLite itself, with the files that are in work/files."""
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": lite_settings()}
    options = {
        "apps": ["lab"],
        "federated_extensions": [str(extension_folder(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site),
    }
    put(work, {"jupyter-lite.json": settings, "build.json": {"LiteBuildConfig": options}})
    done = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build", "--config=build.json"],
        cwd=work,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        said = done.stdout.decode(errors="replace")[-1500:]
        raise ValueError(f"JupyterLite could not build the site. It said:\n{said}")
    page = site / "lab" / "index.html"
    ours = b'<link rel="stylesheet" href="../puzzlekit/classroom/site/page/page.css">\n'
    ours += b'<script type="module" src="../puzzlekit/classroom/site/page/page.js"></script>\n'
    text = page.read_bytes().replace(b"</head>", ours + b"</head>")
    saving.write(page, text.replace(b"Loading JupyterLite...", WORDS["loading_lab"].encode()))


def python_files(copy: Path | None) -> dict[str, Any]:
    """Pyodide and the packages. packages.json tells kernel/start.js when to load each."""
    found, at_start, on_demand = pyodide.gather(copy)
    wheels = extension_folder(KERNEL) / "static" / "pypi"
    extra = {p.name: p.read_bytes() for name in KERNELS_WHEELS for p in wheels.glob(f"{name}-*")}
    kit = packing.kit_zip()
    extra[f"kit-{pyodide.sha256(kit)[:12]}.zip"] = kit
    return (
        found | extra | {"packages.json": {"atStart": at_start + [*extra], "onDemand": on_demand}}
    )


def our_files() -> dict[str, Any]:
    """They keep their places in the package, so that their imports hold."""
    package = HERE.parents[1]
    paths = [*HERE.glob("page/*.*"), *HERE.glob("kernel/*.*")]
    paths += [package / "widgets/shared/dom.js", package / "widgets/lab_extension/tabs.js"]
    found = {path.relative_to(package).as_posix(): path.read_bytes() for path in paths}
    return found | {"classroom/site/words.json": WORDS}


def put(place: Path, contents: dict[str, Any]) -> None:
    """Write bytes as they are, and anything else as JSON."""
    for name, content in contents.items():
        is_bytes = isinstance(content, bytes)
        saving.write(place / name, content if is_bytes else json.dumps(content).encode())


def course_for(
    old: Path, new: Path, for_class: bool, lessons: Sequence[str], own: Mapping[str, bytes]
) -> None:
    """Fill `new` with the site's notebooks: those that `old` had, and any that are asked for."""
    had = folder.lessons_in(old)
    if had and (lessons or choice.read_choice(old) is not None):
        choice.write_choice(new, had)
    earlier = {path.name: path.read_bytes() for path in old.glob("exercises/*.ipynb")}
    earlier = {name: data for name, data in earlier.items() if b"use_exercises(" in data}
    folder.init(new, for_class or (old / folder.CLASS_MARK).exists(), lessons, {**earlier, **own})
    (new / folder.RECORD).unlink()
    shutil.rmtree(new / folder.OWN, ignore_errors=True)


def build(
    place: Path,
    for_class: bool = False,
    copy: Path | None = None,
    lessons: Sequence[str] = (),
    own: Mapping[str, bytes] | None = None,
) -> None:
    """Build the site in `place`, with Pyodide from `copy`. The rest is as for `folder.init`."""
    check_target(place)
    folder.lessons_meant(lessons)  # A slip is found before anything is downloaded.
    place = place.resolve()
    python = python_files(copy)
    place.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=place, prefix=".building-") as scratch:
        work, site, old = Path(scratch, "work"), Path(scratch, "site"), Path(scratch, "old")
        course_for(place / "files", work / "files", for_class, lessons, own or {})
        build_lite(work, site)
        put(site / "python", python)
        put(site / "puzzlekit", our_files())
        put(site, {".nojekyll": b""})  # GitHub Pages would hide names that begin with _.
        put(site, {RECORD: {"holds": [RECORD, *(path.name for path in visible(site))]}})
        old.mkdir()
        for path in visible(place):
            if path.name != RECORD:
                path.replace(old / path.name)
        (site / RECORD).replace(place / RECORD)
        for path in list(site.iterdir()):
            path.replace(place / path.name)
