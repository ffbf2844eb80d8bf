"""What a Python environment offers. The doctor runs this file's text in other Pythons,
which may be older and may lack puzzlekit."""

from __future__ import annotations

import importlib
import json
import sys
from contextlib import suppress
from importlib.metadata import distributions
from typing import Any


def kernel() -> dict[str, Any]:
    """The packages' versions, and why any that a lesson needs cannot be imported."""
    versions: dict[str, str] = {}
    for each in distributions():  # Of two copies, the one earlier on the path counts.
        with suppress(Exception):  # An interrupted pip leaves folders without metadata.
            versions.setdefault(each.metadata["Name"].lower(), each.version)
    errors = {}
    for name in ["ipykernel", "ipywidgets", "anywidget", "matplotlib", "networkx", "puzzlekit"]:
        try:
            importlib.import_module(name)
        except Exception as error:
            errors[name] = f"{type(error).__name__}: {error}"
    return {"versions": versions, "errors": errors}


def server() -> dict[str, Any]:
    """The front-end extensions and the kernels that this Python's JupyterLab would offer."""
    import jupyterlab
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_federated_extensions, get_page_config

    folders = jupyter_path("labextensions")
    extensions = get_federated_extensions(folders)
    plain_python = ["python", "python3", f"python3.{sys.version_info[1]}"]
    kernels = {}
    for name, found in KernelSpecManager().get_all_specs().items():
        program = found["spec"]["argv"][0]
        kernels[name] = {
            "python": sys.executable if program in plain_python else program,
            "folder": found["resource_dir"],
            "env": found["spec"].get("env", {}),
        }
    return {
        "version": jupyterlab.__version__,
        "extensions": {name: each["version"] for name, each in extensions.items()},
        "places": {name: each["ext_path"] for name, each in extensions.items()},
        "disabled": get_page_config(folders)["disabledExtensions"],
        "kernels": kernels,
    }


if __name__ == "__main__":
    print("\n" + json.dumps(kernel() if sys.argv[1] == "kernel" else server()))
