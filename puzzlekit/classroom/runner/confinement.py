"""Confine this process to one folder, with no programs, no network and nobody to type.

Python's audit events do that on every system, and let a refusal be explained. They do not see
what a library does in C, and code that sets out to break them can. So the system's own
confinement is added, where there is one. docs/running.md says what is left.
"""

import builtins
import ctypes
import errno
import getpass
import json
import mimetypes
import os
import signal
import socket
import ssl
import struct
import sys
import sysconfig
import tempfile
import zoneinfo
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from puzzlekit.text.blame import is_learners

KIT = Path(__file__).parents[2]

READING = "The code may not read outside its own folder here."
WRITING = "The code may not change anything outside its own folder here."
PROGRAMS = "The code may not start or stop a program here."
NETWORK = "The code may not use the network here."
SYSTEM = "The code may not reach into the operating system here."
TYPING = "Nobody is there to type."

#: The events are listed at https://docs.python.org/3/library/audit_events.html
REFUSED = {
    event: reason
    for reason, events in {
        PROGRAMS: "subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn "
        "os.startfile os.kill os.killpg webbrowser.open _winapi.CreateProcess _winapi.OpenProcess",
        NETWORK: "socket.bind socket.connect socket.sendto socket.sendmsg socket.getaddrinfo "
        "socket.gethostbyname socket.gethostbyaddr socket.getnameinfo _winapi.CreateNamedPipe",
        SYSTEM: "os.link os.symlink os.chown os.chflags os.setxattr os.removexattr syslog.syslog "
        "resource.setrlimit resource.prlimit socket.sethostname _winapi.CreateFile "
        "_winapi.CreateJunction sqlite3.enable_load_extension cpython.PyInterpreterState_New",
    }.items()
    for event in events.split()
}
#: Libraries need these while they load.
ONLY_FOR_IMPORTS = {
    *("ctypes.dlopen", "ctypes.dlsym", "ctypes.dlsym/handle", "ctypes.call_function"),
    *("ctypes.cdata", "ctypes.string_at", "ctypes.wstring_at", "ctypes.memoryview_at"),
    *("winreg.ConnectRegistry", "winreg.CreateKey", "winreg.OpenKey", "winreg.QueryValue"),
    *("winreg.DeleteKey", "winreg.DeleteValue", "winreg.SetValue", "winreg.SaveKey"),
}
#: Each with the number of its arguments that are paths.
CHANGES = {"os.rename": 2} | dict.fromkeys(
    ["os.chdir", "os.chmod", "os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.utime"], 1
)
WATCHED = {"open", "import", "os.listdir", "os.scandir", "sqlite3.connect"}.union(
    REFUSED, ONLY_FOR_IMPORTS, CHANGES
)
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
#: Deeper folders could not be measured or cleared away.
MOST_DEPTH = 100
#: Windows needs the first two, and the runner has set the last.
KEPT_VARIABLES = ("SYSTEMROOT", "WINDIR", "OPENBLAS_NUM_THREADS")
#: What Linux needs in order to load a library that is written in C.
SHARED_LIBRARIES = ["/usr", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache"]


class Refused(PermissionError):
    """The code may have been allowed this where it was written, but it is not here."""


def confine(folder: Path, most_bytes: int) -> None:
    """Confine this process for good. No file that it writes may grow past `most_bytes`."""
    readable = pythons_own()
    _forget_the_teacher(folder)
    sys.path[:] = [entry for entry in sys.path if entry in readable]
    sys.dont_write_bytecode = True
    mimetypes.knownfiles.clear()
    _remove_what_raises_no_event()
    if sys.platform == "win32":
        no_child_processes, on = 13, ctypes.c_uint32(1)
        ctypes.windll.kernel32.SetProcessMitigationPolicy(no_child_processes, ctypes.byref(on), 4)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        libraries = [str(Path(prefix, "lib")) for prefix in (sys.prefix, sys.base_prefix)]
        if sys.platform == "linux":
            landlock(folder, [*readable, *libraries, *SHARED_LIBRARIES])
        elif sys.platform == "darwin":
            seatbelt(folder, [*readable, *libraries])
    audit(folder, readable)


@cache
def pythons_own() -> list[str]:
    """The folders of Python, its libraries, the kit and their fonts and time zones."""
    standard = [sysconfig.get_path("stdlib"), str(Path(sys.base_prefix, "DLLs"))]
    libraries = [
        entry
        for entry in sys.path
        if Path(entry).name in ("site-packages", "dist-packages", "lib-dynload")
        or any(Path(entry).glob("*.dist-info"))
    ]
    # matplotlib starts a program if it has to list the fonts, so have it do that now.
    font_files = import_module("matplotlib.font_manager").fontManager.ttflist
    folders = {str(Path(font.fname).parent) for font in font_files}
    fonts = [folder for folder in folders if "font" in folder.lower()]
    return [*standard, *libraries, str(KIT), *fonts, *zoneinfo.TZPATH, "/dev/urandom"]


def _forget_the_teacher(folder: Path) -> None:
    """Leave nothing of the teacher's variables, command line or terminal."""
    kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    homes = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR"]
    if sys.platform == "win32":  # OpenSSL cannot start without them, and `urlopen` would fail.
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    os.environ.clear()
    sys.modules[os.name].environ.clear()  # On Windows, this is a copy from the start.
    os.environ.update(kept | dict.fromkeys(homes, str(folder)), PYTHONBREAKPOINT="0")
    tempfile.tempdir, sys.argv = str(folder), [""]
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")


def _remove_what_raises_no_event() -> None:
    def refusal(reason: str) -> Any:
        def refuse(*arguments: object, **options: object) -> NoReturn:
            raise Refused(reason)

        return refuse

    builtins.input = getpass.getpass = refusal(TYPING)
    if sys.platform == "win32":
        vars(import_module("_winapi")).pop("CopyFile2", None)  # `shutil` does without it.
        # `urlopen` would read the system's certificates, which is slow, and only then fail.
        vars(ssl)["enum_certificates"] = refusal(NETWORK)
    else:
        vars(import_module("_posixsubprocess"))["fork_exec"] = refusal(PROGRAMS)
    for name in ["tkinter", "psutil", *(name for name in sys.modules if name[:7] == "psutil.")]:
        sys.modules[name] = None  # type: ignore[assignment]


def audit(folder: Path, readable: list[str]) -> None:
    """Refuse through Python's audit events. No link can be made, so paths go by their text."""
    own, pythons = _prefixes([folder, os.devnull]), _prefixes(readable)
    solutions = _prefixes([KIT / "material"])

    def check_change(path: Any) -> None:
        [full] = _prefixes([path])
        if not full.startswith(own):
            raise Refused(WRITING)
        if full.count(os.sep) > MOST_DEPTH:
            raise OSError(errno.ENAMETOOLONG, "These folders lie too deep.")

    def check_read(path: Any, allowed: tuple[str, ...] = own + pythons) -> None:
        [full] = _prefixes([path])
        if not full.startswith(allowed) or full.startswith(solutions):
            raise Refused(READING)

    def hook(event: str, details: tuple[Any, ...]) -> None:
        if event not in WATCHED:
            return
        happening: tuple[Any, ...] = event, *details
        match happening:
            case "open" | "os.listdir" | "os.scandir" | "os.truncate", int(), *_:
                pass  # It is open already.
            case "open", path, mode, flags if flags & WRITE_FLAGS or set(mode or "") & set("wax+"):
                check_change(path)
            case "open" | "os.listdir" | "os.scandir", path, *_:
                check_read(path or ".")
            case "import", _, compiled_module, *_:
                if compiled_module:
                    check_read(compiled_module, allowed=pythons)
            case "sqlite3.connect", path:
                if path != ":memory:":
                    check_change(os.fsdecode(path).removeprefix("file:"))
            case _ if event in CHANGES:
                for path in details[: CHANGES[event]]:
                    check_change(os.sep if isinstance(path, int) else path)
            case _ if event in ONLY_FOR_IMPORTS:
                if not _library_is_loading(sys._getframe(1)):
                    raise Refused(SYSTEM)
            # On Windows, `await` needs a pair of sockets that are joined to each other.
            case _ if sys._getframe(1).f_code is not socket.socketpair.__code__:
                raise Refused(REFUSED[event])

    sys.addaudithook(hook)


def _prefixes(paths: Iterable[Any]) -> tuple[str, ...]:
    """Paths in a form in which whatever lies inside a folder starts with the folder's."""
    return tuple(os.path.normcase(os.path.abspath(os.fsdecode(p))) + os.sep for p in paths)  # noqa: PTH100


def _library_is_loading(frame: FrameType | None) -> bool:
    while frame and not is_learners(frame.f_code):
        if frame.f_code.co_name == "<module>":
            return True
        frame = frame.f_back
    return False


def landlock(folder: Path, readable: list[str]) -> None:
    """Linux 5.13 and later: see https://docs.kernel.org/userspace-api/landlock.html"""
    create_ruleset, add_rule, restrict_self = 444, 445, 446
    execute, write, read, list_folder, truncate = 1, 2, 4, 8, 1 << 14
    make_special = sum(1 << bit for bit in (6, 9, 10, 11, 12))  # devices, pipes and links
    libc = ctypes.CDLL(None, use_errno=True)

    def call(function: Any, *arguments: int | bytes) -> int:
        return function(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))

    call(libc.prctl, 1, signal.SIGKILL)  # PR_SET_PDEATHSIG: end if the supervisor does
    call(libc.prctl, 38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS
    version = call(libc.syscall, create_ruleset, 0, 0, 1)
    if version < 1:
        return
    files = (1 << min(12 + version, 15)) - 1
    tcp, signals_and_sockets = 3 * (version >= 4), 3 * (version >= 6)
    handled = struct.pack("QQQ", files, tcp, signals_and_sockets)
    ruleset = call(libc.syscall, create_ruleset, handled, len(handled), 0)
    rights = {path: read | list_folder * Path(path).is_dir() for path in readable}
    rights |= {os.devnull: read | write | truncate, str(folder): ~execute & ~make_special}
    for path, allowed in rights.items():
        with suppress(FileNotFoundError):
            opened = os.open(path, os.O_PATH)  # type: ignore[attr-defined]
            call(libc.syscall, add_rule, ruleset, 1, struct.pack("=Qi", allowed & files, opened), 0)
            os.close(opened)
    if call(libc.syscall, restrict_self, ruleset, 0):
        raise OSError(ctypes.get_errno(), "Landlock could not confine the process.")
    os.close(ruleset)


def seatbelt(folder: Path, readable: list[str]) -> None:
    """macOS's sandbox, in which a later rule overrides an earlier one."""

    def beneath(*paths: str | Path) -> str:
        quoted = (json.dumps(os.path.realpath(path), ensure_ascii=False) for path in paths)
        return " ".join(f"(subpath {path})" for path in quoted)

    profile = f"""(version 1) (allow default)
        (deny network* process-exec process-fork file-write*)
        (allow file-write* {beneath(folder)} (literal "/dev/null"))
        (deny file-read-data {beneath("/Users", "/Volumes", folder.parents[1])})
        (allow file-read-data {beneath(folder, *readable)})"""
    error = ctypes.c_char_p()  # It fails inside another sandbox, which leaves the audit events.
    ctypes.CDLL(None).sandbox_init(profile.encode(), ctypes.c_uint64(0), ctypes.byref(error))
