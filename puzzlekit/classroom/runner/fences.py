"""Keep a pupil's code from waiting for a person or reaching out. This stops accidents only."""

import builtins
import getpass
import re
import socket
import sys
from typing import Any, NoReturn

#: Commands that install, download or open something.
REACHES_OUT = re.compile(
    r"(?i)(?<![\w.-])(pip[\dx.]*|ensurepip|uvx?|conda|mamba|micromamba|poetry|apt|apt-get|brew"
    r"|winget|npm|sudo|curl|wget|gdown|git|ssh|scp|ping|jupyter[\w-]*|xdg-open|explorer)"
    r"(\.exe)?(?![\w./\\-])"
)
#: Python's audit events: see https://docs.python.org/3/library/audit_events.html
COMMANDS = {"subprocess.Popen": 2, "os.system": 1, "os.exec": 2, "os.posix_spawn": 2, "os.spawn": 3}
SENDING = {"socket.connect", "socket.sendto"}
NEVER = {"socket.getaddrinfo", "socket.gethostbyname", "webbrowser.open", "os.startfile"}


class Withheld(OSError):
    """The pupil may have had this, but marking does not."""


def put_up() -> None:
    """Fence this process in, for good."""
    builtins.input = getpass.getpass = _nobody_types
    sys.modules["tkinter"] = None  # type: ignore[assignment]
    sys.addaudithook(_audit)


def check_command(command: str) -> None:
    if REACHES_OUT.search(command):
        raise Withheld("Marking installs nothing and does not use the network.")


def _nobody_types(*prompt: object, **options: object) -> NoReturn:
    raise Withheld("Nobody is there to type during marking.")


def _audit(event: str, details: tuple[Any, ...]) -> None:
    if event in COMMANDS:
        check_command(str(details[: COMMANDS[event]]))
    elif event in NEVER or (event in SENDING and _is_network(details[0])):
        raise Withheld("Marking does not use the network or open other programs.")


def _is_network(connection: socket.socket) -> bool:
    # On Windows, `await` needs a pair of sockets that are joined to each other.
    paired = sys._getframe(2).f_code.co_name.endswith("socketpair")
    return connection.family in (socket.AF_INET, socket.AF_INET6) and not paired
