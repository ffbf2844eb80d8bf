"""Build the site in a temporary folder, and copy it into place only when it is whole."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import Any

from puzzlekit import saving
from puzzlekit.classroom.desktop import folder, lab
from puzzlekit.classroom.desktop.commands import module_command
from puzzlekit.classroom.site import catalogue, packing, pyodide

HERE = Path(__file__).parent
RECORD = "puzzlekit-site.json"  # It marks a folder as ours to replace.
FORMAT = 2  # A record lacks this if its build was cut short, or shipped every lesson's answers.
CATALOGUE = "catalogue.json"
CLASSROOM = "../puzzlekit/classroom"
KIT = "python/kit.zip"
LOADING = "Loading JupyterLab. Python comes next: the first time takes a while."
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "jupyterlab_pygments"]
KERNELS_WHEELS = ["ipykernel", "piplite", "pyodide_kernel"]
#: The kernel would install each of these in turn, unless it is told that they are there.
INSTALLED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
DISABLED = [
    "@jupyterlab/launcher-extension",  # Our table of contents stands in for it.
    "@jupyterlab/logconsole-extension",  # It warns of what kernel/files.js mends.
    "@jupyterlab/statusbar-extension",  # Our own bar says what Python is doing.
]
#: JupyterLab's settings that make it a page to work in, also on a tablet.
SETTINGS = {
    "@jupyterlab/application-extension:shell": {"dockPanelPadding": False},
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [{"id": f"jp-mainmenu-{name}", "disabled": True} for name in ("tabs", "help")]
    },
    "@jupyterlab/notebook-extension:tracker": {
        "codeCellConfig": {"lineWrap": True},
        "kernelShutdown": True,  # Closing a notebook frees the memory of its Python.
    },
    "@jupyterlab/notebook-extension:panel": {
        "toolbar": [
            *({"name": name, "disabled": True} for name in ("save", "cut", "copy", "paste")),
            {"name": "kernelName", "disabled": True},
            {"name": "run", "label": "Run"},
            {"name": "reset", "command": "puzzlekit:reset", "rank": 900},
        ]
    },
}


def is_site(place: Path) -> bool:
    return (place / RECORD).is_file()


def read_record(place: Path) -> dict[str, Any]:
    try:
        return {"holds": []} | json.loads((place / RECORD).read_bytes()) if is_site(place) else {}
    except (ValueError, TypeError):
        raise ValueError(f"{place / RECORD} is damaged. Name a new folder for the site.") from None


def has_answers(place: Path) -> bool:
    return any((place / "files" / part).exists() for part in folder.TEACHERS_PARTS)


def is_ready(place: Path, with_answers: bool) -> bool:
    """Whether a site may be served as it is."""
    return read_record(place).get("format") == FORMAT and has_answers(place) == with_answers


def visible(place: Path) -> list[Path]:
    """Hidden files, such as .git, are left alone."""
    return [path for path in place.glob("*") if not path.name.startswith(".")]


def check_target(place: Path) -> None:
    if place.exists() and not is_site(place) and (place.is_file() or visible(place)):
        raise ValueError(f"{place} is in use, and holds no puzzlekit site. Name a new folder.")
    for path in visible(place):
        if path.name not in read_record(place)["holds"]:
            raise ValueError(
                f"{path} is not part of the site. Move it away first. To hand it out, use --files."
            )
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
        "settingsOverrides": json.loads((lab.SETTINGS / "overrides.json").read_bytes()) | SETTINGS,
    }


def put(place: Path, contents: Mapping[str, Any]) -> None:
    """Write bytes as they are, and anything else as JSON."""
    for name, content in contents.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        is_bytes = isinstance(content, bytes)
        (place / name).write_bytes(content if is_bytes else json.dumps(content).encode())


def build_lite(work: Path, site: Path) -> None:
    """JupyterLite itself, with the files that are in work/files."""
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": lite_settings()}
    options = {
        "apps": ["lab"],
        "federated_extensions": [str(extension_folder(name)) for name in EXTENSIONS],
        "ignore_contents": [],  # It would leave out a teacher's Untitled.ipynb.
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


def page_with_ours(page: str, script: str) -> str:
    """JupyterLite 0.8's page, made to start our `script`, which then starts JupyterLite."""
    page = re.sub(r"\.\./config-utils\.js[^']*", f"{CLASSROOM}/{script}", page)
    styles = f'<link rel="stylesheet" href="{CLASSROOM}/site/page/page.css">'
    page = page.replace("</head>", f"{styles}\n</head>")
    page = page.replace("<title>JupyterLite", "<title>puzzlekit")
    return page.replace("Loading JupyterLite...", LOADING)


def python_files(copy: Path | None) -> dict[str, Any]:
    """Pyodide and the packages. packages.json tells kernel/start.js when to load each."""
    found, at_start, on_demand = pyodide.gather(copy)
    for name in KERNELS_WHEELS:
        [wheel] = extension_folder(KERNEL).glob(f"static/pypi/{name}-*")
        found[wheel.name] = wheel.read_bytes()
        at_start.append(wheel.name)
    for name in packing.ON_DEMAND:
        content = packing.zipped(packing.library_files(name))
        on_demand[name] = f"{name}-{pyodide.sha256(content)[:12]}.zip"
        found[on_demand[name]] = content
    return {**found, "packages.json": {"atStart": at_start, "onDemand": on_demand}}


def course_part(
    place: Path, with_answers: bool, lessons: Sequence[str], own: Mapping[str, bytes]
) -> dict[str, bytes]:
    """All of a site that depends on what is handed out: what `place` has, and these too."""
    with tempfile.TemporaryDirectory(prefix="puzzlekit-") as scratch:
        files = catalogue.course_files(place / "files", Path(scratch), with_answers, lessons, own)
        kit = packing.zipped(packing.kit_files(folder.lessons_in(Path(scratch))))
    listing = json.dumps(catalogue.catalogue(files)).encode()
    return {f"files/{name}": data for name, data in files.items()} | {KIT: kit, CATALOGUE: listing}


def our_scripts() -> dict[str, bytes]:
    """They keep their places in the package, so that their imports hold."""
    package = HERE.parents[1]
    paths = [*filter(Path.is_file, HERE.glob("page/**/*")), *HERE.glob("kernel/*.js")]
    paths += [package / "widgets/shared/dom.js", package / "widgets/lab_extension/tabs.js"]
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in paths}


def install(files: dict[str, bytes], place: Path) -> None:
    """Make `place` hold just these. At no moment does it hold anything but these and its old ones.

    A file that has not changed keeps its date, so that browsers do not fetch it again.
    """
    holds = sorted({RECORD, *(PurePosixPath(name).parts[0] for name in files)})
    both = [*holds, *(path.name for path in visible(place))]
    saving.write(place / RECORD, json.dumps({"holds": both}).encode())
    wanted = {*files, RECORD}
    for top in visible(place):
        for path in sorted([top, *top.rglob("*")], reverse=True):  # A folder follows its files.
            if path.is_dir() and not any(path.iterdir()):
                path.rmdir()
            elif path.is_file() and path.relative_to(place).as_posix() not in wanted:
                path.unlink()
    # A page that is open takes a new catalogue as the sign that its files are there.
    for name, content in sorted(files.items(), key=lambda file: file[0] == CATALOGUE):
        if not (place / name).is_file() or (place / name).read_bytes() != content:
            saving.write(place / name, content)
    saving.write(place / RECORD, json.dumps({"format": FORMAT, "holds": holds}).encode())


def build(
    place: Path,
    with_answers: bool = False,
    copy: Path | None = None,
    lessons: Sequence[str] = (),
    own: Mapping[str, bytes] | None = None,
    for_room: bool = False,
) -> None:
    """Build the site in `place`, with Pyodide from `copy`. `own` are the teacher's files."""
    check_target(place)
    for left_behind in place.glob(".building-*"):  # by an earlier release, with every answer
        shutil.rmtree(left_behind)
    course, python = course_part(place, with_answers, lessons, own or {}), python_files(copy)
    with tempfile.TemporaryDirectory(prefix="puzzlekit-") as scratch:
        work, site = Path(scratch, "work"), Path(scratch, "site")
        # JupyterLite lists the files in folders. A room's page stores them all, to work offline.
        put(work, {n: data for n, data in course.items() if n.count("/") > 1 and not for_room})
        build_lite(work, site)
        put(site / "python", python)
        script = "room/page/pupil.js" if for_room else "site/page/main.js"
        page = page_with_ours((site / "lab" / "index.html").read_text(encoding="utf-8"), script)
        put(site, {"lab/index.html": page.encode(), **our_scripts()})
        put(site, {".nojekyll": b""})  # GitHub Pages would hide names with _.
        install(catalogue.files_in(site) | course, place)


def hand_out(
    place: Path, with_answers: bool, lessons: Sequence[str], own: Mapping[str, bytes]
) -> None:
    """Add to a room's site, which takes a moment where building takes half a minute."""
    rest = {n: data for n, data in catalogue.files_in(place).items() if not n.startswith("files/")}
    del rest[RECORD]
    install(rest | course_part(place, with_answers, lessons, own), place)
