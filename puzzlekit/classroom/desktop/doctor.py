"""Why a widget does not show.

A widget has two halves: Python in the kernel, and an extension in JupyterLab. The kernel and
JupyterLab may come from different environments, so we ask each of them what it has.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from puzzlekit.classroom.desktop.commands import module_command, quoted

PROBE = Path(__file__).with_name("probe.py")
MANAGER = "@jupyter-widgets/jupyterlab-manager"
IMPORTED = {"puzzlekit", "anywidget", "ipywidgets", "matplotlib", "networkx", "numpy"}


@dataclass
class Finding:
    """Something that was checked. With a remedy, it is a problem."""

    text: str
    remedy: str = ""
    examined: bool = True  # If not, nobody knows whether there is a problem.


@dataclass
class Python:
    program: str
    env: Mapping[str, str] = field(default_factory=lambda: os.environ)

    def ask(self, about: str) -> dict[str, Any] | None:
        """What probe.py finds in this Python, or None if it does not run."""
        source = "import sys; sys.path = [p for p in sys.path if p]; exec(sys.stdin.read())"
        try:
            done = subprocess.run(
                [self.program, "-c", source, about],
                input=PROBE.read_bytes(),
                env=self.env,
                capture_output=True,
                timeout=180,
            )
            return json.loads(done.stdout.splitlines()[-1])
        except (OSError, subprocess.TimeoutExpired, IndexError, ValueError):
            return None

    def remedy(self, arguments: str) -> str:
        return f"Type: {module_command(self.program, arguments)}"


def same_environment(one: str, other: str) -> bool:
    return Path(one).parent.resolve() == Path(other).parent.resolve()


def check_versions(python: Python, versions: Mapping[str, str]) -> Iterator[Finding]:
    """Packages that are too old or too new, by the bounds that pyproject.toml gave the kit."""
    for need in map(Requirement, requires("puzzlekit") or []):
        found = versions.get(need.name.lower())
        applies = not need.marker or need.marker.evaluate({"extra": ""})
        if found and applies and not need.specifier.contains(found, prereleases=True):
            wanted = f"{need.name}{need.specifier}"
            text = f"{need.name} is version {found}, but the kit needs {wanted}."
            yield Finding(text, python.remedy(f"pip install {quoted(wanted)}"))


def check_extensions(lab: Python, facts: dict, kernel: dict[str, str]) -> Iterator[Finding]:
    """Faults in a JupyterLab's front end. `kernel` has the versions of the kernel's packages."""
    found, anywidget = facts["extensions"], kernel.get("anywidget", "")
    # For each extension: how its version must start, and the package that has such a version.
    wanted = {MANAGER: ("5.", "jupyterlab_widgets==3.*")}
    if kernel.get("ipywidgets", "").startswith("7."):
        wanted = {MANAGER: ("3.", "jupyterlab_widgets==1.*")}
    series = "".join(f"{number}." for number in anywidget.split(".")[:2] if number)
    wanted["anywidget"] = series, f"anywidget=={anywidget or '0.*'}"
    for name, (start, package) in wanted.items():
        install = lab.remedy(f"pip install --force-reinstall --no-deps {quoted(package)}")
        if name not in found:
            yield Finding(f"the extension {name} is missing.", install)
        elif not found[name].startswith(start):
            text = f"the extension {name} {found[name]} does not match the kernel's version."
            yield Finding(text, f"Delete the folder {facts['places'][name]}\n{install}")
        for plugin in (each for each in facts["disabled"] if each.partition(":")[0] == name):
            enable = lab.remedy(f"jupyterlab.labextensions enable --level user {quoted(plugin)}")
            yield Finding(f"the extension {plugin} is turned off.", enable)


def check_kernel(lab: Python, kernels: dict[str, Any]) -> tuple[list[Finding], dict[str, str]]:
    """Faults in the kernel that lessons get, and the versions of its packages."""
    own = Python(sys.executable)
    register = own.remedy("ipykernel install --user --name puzzlekit --display-name puzzlekit")
    remedy = f"{register}\nThen, in each lesson, choose Kernel > Change Kernel > puzzlekit."
    name = "puzzlekit" if "puzzlekit" in kernels else "python3"
    if name not in kernels:
        return [Finding("it has no Python kernel.", remedy)], {}
    kernel = Python(kernels[name]["python"], {**lab.env, **kernels[name]["env"]})
    facts = kernel.ask("kernel")
    runs = f"its kernel {name} ({kernels[name]['folder']}) runs {kernel.program}"
    if facts is None:
        return [Finding(f"{runs}, which does not start.", remedy)], {}
    if facts["errors"] and not same_environment(kernel.program, own.program):
        lacks = ", ".join(facts["errors"])
        return [Finding(f"{runs}, from another environment, which lacks {lacks}.", remedy)], {}
    findings = []
    for package, error in facts["errors"].items():
        remedy = kernel.remedy(f"pip install --force-reinstall {package}")
        if package == "puzzlekit":  # It is not on the package index.
            remedy = "Install the kit again, in the way that you did at first."
        findings.append(Finding(f"{package} cannot be imported ({error}).", remedy))
    findings += check_versions(kernel, facts["versions"])
    findings += [Finding("in each lesson, choose the kernel puzzlekit.")] * (name == "puzzlekit")
    return findings, facts["versions"]


def check_lab(title: str, lab: Python, facts: dict, ours: dict[str, str]) -> Iterator[Finding]:
    """Faults in one JupyterLab. `ours` has the versions in the kit's own environment."""
    findings, in_kernel = check_kernel(lab, facts["kernels"])
    if any(finding.remedy for finding in findings):
        in_kernel = ours  # The remedy will make that the kernel.
    findings += check_extensions(lab, facts, in_kernel)
    outdated = check_versions(lab, {"jupyterlab": facts["version"]})
    findings += [finding for finding in outdated if finding not in findings]
    for finding in findings or [Finding("both widget extensions are on, and its kernel works.")]:
        yield Finding(f"{title}: {finding.text}", finding.remedy)


def python_of(process: Any) -> Python:
    """The Python of a server's process.

    On Windows and macOS an environment's `python` only launches the base Python, which knows
    nothing of that environment. The launcher is then the parent, or is named in a variable.
    """
    env, words, parent = process.environ(), process.cmdline(), process.parent()
    program = env.get("__PYVENV_LAUNCHER__", words[0])
    if parent and parent.name().lower().startswith("python") and parent.cmdline()[1:] == words[1:]:
        program = parent.exe() if sys.platform == "win32" else parent.cmdline()[0]
    if Path(program).name != program:
        program = str(Path(process.cwd(), program))
    return Python(shutil.which(program, path=env.get("PATH")) or program, env)


def running_labs() -> Iterator[tuple[str, Python | None]]:
    """This user's running Jupyter servers, a JupyterHub's among them."""
    try:
        import psutil
        from jupyter_server.serverapp import list_running_servers
    except ImportError:
        yield "Any JupyterLab that is running", None
        return
    for server in list_running_servers():
        try:
            python = python_of(psutil.Process(server["pid"]))
        except (psutil.Error, IndexError):
            python = None
        yield f"The JupyterLab running at {server['url']}", python


def lab_on_path() -> Iterator[tuple[str, Python | None]]:
    """What typing `jupyter lab` would start, if that is not the kit's own."""
    script = shutil.which("jupyter-lab")
    if script and "PUZZLEKIT_COMMAND" not in os.environ:  # start.py never uses that one
        folder = Path(script).resolve().parent
        nearby = os.pathsep.join([str(folder), str(folder.parent)])
        python = shutil.which("python", path=nearby) or shutil.which("python3", path=nearby)
        if not (python and same_environment(python, sys.executable)):
            yield f"The command `jupyter lab` ({script})", Python(python) if python else None


def examine(folder: Path) -> Iterator[Finding]:
    """Check the kit's own JupyterLab, any other that is in use, and the learner's folder."""
    own = Python(sys.executable, {**os.environ, "JUPYTER_PREFER_ENV_PATH": "1"})
    ours = (own.ask("kernel") or {}).get("versions", {})
    if facts := own.ask("server"):
        yield from check_lab("The kit's JupyterLab", own, facts, ours)
    else:
        install = own.remedy("pip install --force-reinstall jupyterlab")
        yield Finding("The kit's JupyterLab does not start.", install)
    for title, lab in list(running_labs()) or lab_on_path():
        if lab and (facts := lab.ask("server")):
            yield from check_lab(title, lab, facts, ours)
        else:
            yield Finding(f"{title} could not be examined.", examined=False)
    for path in sorted([*folder.glob("*.py"), *folder.glob("*/*.py")]):
        # A learner's `random.py` beside a notebook is imported in place of the real one.
        if path.stem in IMPORTED or path.stem in sys.stdlib_module_names:
            yield Finding(f"{path} hides the real {path.stem}.", f"Rename it to my_{path.name}.")
