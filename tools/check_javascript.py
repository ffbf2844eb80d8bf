"""Lint and type-check what the browser gets, with Deno. `--format` first lays the files out.

Name folders to check only those. The settings are in deno.json, and nothing is downloaded.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from deno import find_deno_bin

ROOT = Path(__file__).resolve().parents[1]


def deno(command: str, *arguments: str | Path) -> int:
    settings = ["--quiet", "--config", ROOT / "deno.json"]
    offline = os.environ | {"DENO_NO_UPDATE_CHECK": "1"}
    return subprocess.call([find_deno_bin(), command, *settings, *arguments], env=offline)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT / "puzzlekit"])
    parser.add_argument("--format", action="store_true")
    options = parser.parse_args()
    files = [file for folder in options.folders for file in sorted(folder.rglob("*.js"))]
    files = [file for file in files if "vendor" not in file.parts]  # other people's libraries
    if not files:
        parser.error("There is no JavaScript in these folders.")
    failures = [
        deno("fmt", *([] if options.format else ["--check"]), *files),
        deno("lint", *files),
        deno("check", "--no-remote", "--no-npm", *files),
    ]
    return int(any(failures))


if __name__ == "__main__":
    sys.exit(main())
