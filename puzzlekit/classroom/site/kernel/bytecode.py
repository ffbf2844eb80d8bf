"""Compiles each library module once for all kernels. start.js runs this file's text first of all.

A browser's kernel starts with an empty disk, so Python's own `__pycache__` is of no use there.
"""

import marshal
import zipimport
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType
from typing import Any

import _site  # what start.js offers

compile_file = SourceFileLoader.source_to_code
compile_zipped = zipimport._compile_source  # type: ignore[attr-defined]


def compiled_once(path: str, source: bytes, compile_it: Callable[[], CodeType]) -> CodeType:
    if not str(path).startswith("/lib/"):
        return compile_it()
    stamp = source_hash(source)  # It differs between versions of Python too.
    found = _site.recall(path)
    kept = found.to_bytes() if found else b""
    if kept.startswith(stamp):
        return marshal.loads(kept[len(stamp) :])
    code = compile_it()
    _site.remember(path, stamp + marshal.dumps(code))
    return code


def from_file(loader: SourceFileLoader, source: bytes, path: str, **options: Any) -> CodeType:
    return compiled_once(path, source, lambda: compile_file(loader, source, path, **options))


def from_zip(path: str, source: bytes) -> CodeType:
    return compiled_once(path, source, lambda: compile_zipped(path, source))


if __name__ == "__main__":
    SourceFileLoader.source_to_code = from_file  # type: ignore[assignment]
    zipimport._compile_source = from_zip  # type: ignore[attr-defined]
