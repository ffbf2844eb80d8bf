"""The scratch folder that a pupil's code runs in."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

#: These come of a file's name. Any other error is a fault of the machine.
BAD_NAME = {errno.ENAMETOOLONG, errno.EINVAL, errno.EILSEQ, errno.ENOTDIR, errno.EEXIST}


def fill(folder: Path, files: dict[str, bytes]) -> None:
    """Write the files that the folder lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
        except OSError as error:
            too_long_for_windows = error.errno == errno.ENOENT and os.name == "nt"
            if error.errno not in BAD_NAME and not too_long_for_windows:
                raise OSError(error.errno, error.strerror, str(folder)) from None


def remove(folder: Path) -> None:
    """Delete a folder, even if the pupil's code made parts of it read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in [".", *folders, *files]):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)
