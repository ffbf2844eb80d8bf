"""Imports in a browser: fetch a big package when it is first needed, and compile each module once.

A kernel starts with an empty disk, so Python's own `__pycache__` is of no use there.
"""

import importlib
import io
import marshal
import re
import site
import sys
import zipfile
from importlib import machinery
from importlib.util import source_hash
from types import CodeType
from typing import Any
from zipimport import zipimporter

import _site  # what start.js offers

NEVER_RUN = re.compile(r"/tests/|\.(pyi|h)$")  # most of numpy's files


class OnDemand:
    """The last finder to be asked. It fetches a package, such as matplotlib, from the site."""

    archives: dict[str, str] = _site.onDemand.to_py()

    def find_spec(
        self, name: str, path: Any = None, target: Any = None
    ) -> machinery.ModuleSpec | None:
        if name not in self.archives:
            return None
        content = _site.packageNow(name, self.archives[name])
        if content is None:
            raise ImportError(f"{name} could not be fetched. Check the connection, and try again.")
        with zipfile.ZipFile(io.BytesIO(content.to_bytes())) as archive:
            wanted = [file for file in archive.namelist() if not NEVER_RUN.search(file)]
            archive.extractall(site.getsitepackages()[0], wanted)
        importlib.invalidate_caches()
        return machinery.PathFinder.find_spec(name)


def compiled_once(source: bytes, path: str) -> CodeType:
    """The browser keeps the code of a library's module, for all later kernels."""
    stamp = source_hash(source)  # It differs between versions of Python too.
    found = _site.recall(path)
    kept = found.to_bytes() if found else b""
    if kept.startswith(stamp):
        return marshal.loads(kept[len(stamp) :])
    code = compile(source, path, "exec", dont_inherit=True)
    if path.startswith("/lib/"):
        _site.remember(path, stamp + marshal.dumps(code))
    return code


class FileLoader(machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compiled_once(self.get_data(self.path), self.path)


class ZipLoader(zipimporter):
    """Pyodide has the standard library's source in a zip."""

    def get_filename(self, fullname: str) -> str:
        """The usual one compiles the module to find out."""
        ending = "/__init__.py" if self.is_package(fullname) else ".py"
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"

    def get_code(self, fullname: str) -> CodeType:
        path = self.get_filename(fullname)
        return compiled_once(self.get_data(path), path)


def install() -> None:
    files = machinery.FileFinder.path_hook(
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (FileLoader, machinery.SOURCE_SUFFIXES),
    )
    sys.path_hooks[:0] = [ZipLoader, files]
    sys.path_importer_cache.clear()
    sys.meta_path.append(OnDemand())
