"""Pyodide is Python for a browser. Get the parts of it that the course needs, and check each."""

import hashlib
import json
import ssl
import tarfile
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from puzzlekit import saving

VERSION = "314.0.8"  # the one that jupyterlite-pyodide-kernel, as pinned in pyproject.toml, is for
CORE_ADDRESS = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
PACKAGES_ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"  # It lists the packages, each with its hash.
CORE = {
    LOCK: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
AT_START = ["ipython", "micropip", "typing-extensions", "cloudpickle"]
ON_DEMAND = ["matplotlib", "networkx", "tqdm"]
UNUSED = {"setuptools"}  # Pyodide lists it for networkx, which never imports it.

Package = dict[str, Any]  # an entry of the lock file
Reader = Callable[[str, str], bytes]  # Given a file's name and its hash, gives its content.


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def download(name: str, expected: str) -> bytes:
    """A file from Pyodide's makers. It is fetched once, and checked every time."""
    cached = user_cache_path("puzzlekit") / f"pyodide-{VERSION}" / name
    if cached.is_file() and sha256(content := cached.read_bytes()) == expected:
        return content
    address = (CORE_ADDRESS if name in CORE else PACKAGES_ADDRESS) + name
    print(f"Downloading {name}", flush=True)
    import truststore  # Python from python.org has no certificates of its own on a Mac.

    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(address, timeout=60, context=certificates) as reply:
            content = reply.read()
    except (OSError, HTTPException) as error:
        raise ValueError(
            f"{address} could not be fetched ({error}). Connect to the internet, or name a copy "
            f"of Pyodide {VERSION} with --pyodide."
        ) from None
    if sha256(content) != expected:
        raise ValueError(
            f"{address} does not match its hash, and was not used. Does this network put a "
            "sign-in page or a filter in the way?"
        )
    saving.write(cached, content)
    return content


def unpack(archive: Path, folder: Path) -> None:
    try:
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as packed:
                packed.extractall(folder)
            return
        with tarfile.open(archive) as tar:
            for member in tar:  # Pyodide's files lie side by side, so no path need be trusted.
                if member.isfile() and (file := tar.extractfile(member)):
                    (folder / Path(member.name).name).write_bytes(file.read())
    except (tarfile.TarError, zipfile.BadZipFile, EOFError):
        raise ValueError(f"{archive} is not a whole zip or tar archive.") from None


def reader_of(copy: Path, scratch: Path) -> Reader:
    """Read Pyodide from a folder, or from an archive that is unpacked in `scratch`."""
    if not copy.is_dir():
        unpack(copy, scratch)
    folder = copy if copy.is_dir() else scratch
    home = next(folder.rglob(LOCK), folder / LOCK).parent

    def read(name: str, expected: str) -> bytes:
        if not (home / name).is_file():
            raise ValueError(f"{copy} lacks {name}. Give the full Pyodide {VERSION}.")
        content = (home / name).read_bytes()
        if name == "pyodide.mjs" and f'"{VERSION}"'.encode() not in content:
            raise ValueError(f"{copy} is not Pyodide {VERSION}, which the site's kernel needs.")
        if name not in CORE and sha256(content) != expected:  # The core may be built by others.
            raise ValueError(f"In {copy}, {name} is damaged: it does not match its hash.")
        return content

    return read


def with_dependencies(names: list[str], lock: dict[str, Package]) -> dict[str, Package]:
    found, waiting = {}, list(names)
    while waiting:
        name = waiting.pop().lower().replace("_", "-")
        if name not in found and name not in UNUSED:
            if name not in lock:
                raise ValueError(f"This Pyodide lacks the package {name}. Give the full one.")
            found[name] = lock[name]
            waiting += lock[name]["depends"]
    return dict(sorted(found.items()))


def gather(copy: Path | None) -> tuple[dict[str, bytes], list[str], dict[str, str]]:
    """Pyodide's files; the wheels to load at the start; and each other module with its wheel."""
    with tempfile.TemporaryDirectory() as scratch:
        read = reader_of(copy, Path(scratch)) if copy else download
        files = {name: read(name, digest) for name, digest in CORE.items()}
        lock = json.loads(files[LOCK])
        first = with_dependencies(AT_START, lock["packages"])
        needed = with_dependencies(AT_START + ON_DEMAND, lock["packages"])
        for package in needed.values():
            files[package["file_name"]] = read(package["file_name"], package["sha256"])
    files[LOCK] = json.dumps(lock | {"packages": {}}).encode()  # kernel/ loads them instead.
    later = [package for name, package in needed.items() if name not in first]
    modules = {module: package["file_name"] for package in later for module in package["imports"]}
    return files, [package["file_name"] for package in first.values()], modules
