"""Serve a site from the teacher's laptop: only that folder, and only to read."""

import ipaddress
import socket
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil

USUAL_PORT = 8000
#: Large signs, for reading from the back of the room. Each is four columns wide.
SIGNS = "0123456789.:"
LARGE = """\
███  █  ███ ███ █ █ ███ ███ ███ ███ ███
█ █ ██    █   █ █ █ █   █     █ █ █ █ █      █
█ █  █  ███ ███ ███ ███ ███   █ ███ ███
█ █  █  █     █   █   █ █ █   █ █ █   █      █
███ ███ ███ ███   █ ███ ███   █ ███ ███  █"""


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = 60
    #: Windows would take these from its registry, where they are often wrong.
    extensions_map = {
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".json": "application/json",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def send_head(self) -> Any:
        try:
            inside = Path(self.translate_path(self.path)).resolve().relative_to(self.directory)
        except ValueError:  # A link leads out of the folder.
            return self.send_error(HTTPStatus.NOT_FOUND)
        if any(part.startswith(".") for part in inside.parts):
            return self.send_error(HTTPStatus.NOT_FOUND)
        return super().send_head()

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # Keep it, but ask whether it has changed.
        super().end_headers()

    def log_message(self, *message: Any) -> None:
        """The address stays on the teacher's screen."""


class Server(ThreadingHTTPServer):
    request_queue_size = 256  # A whole class arrives at once.
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.

    def handle_error(self, *request: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A pupil closed the tab.
            super().handle_error(*request)


def open_server(site: Path, room: bool = False, port: int | None = None) -> Server:
    """Listen on this computer alone, or on all its networks for a room."""
    if port is not None and not 0 <= port <= 65535:
        raise ValueError(f"A port is a number up to 65535, not {port}.")
    host, handler = "" if room else "127.0.0.1", partial(Files, directory=str(site.resolve()))
    try:
        return Server((host, USUAL_PORT if port is None else port), handler)
    except OSError as error:
        raise ValueError(
            f"The port cannot be used ({error.strerror}). Is the site being served already? "
            "If not, choose a port with --port, and keep to it: work belongs to its address."
        ) from None


def room_addresses() -> list[str]:
    """This computer's addresses. The kinds that home and school routers give come first."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda ip: (ip.is_link_local, ip.packed[0] != 192, ip.packed[0] != 10))
    return [str(address) for address in found if not address.is_loopback]


def invitation(port: int, room: bool) -> str:
    if not room:
        return f"On this computer, open http://127.0.0.1:{port}/ (for the class, add --room)."
    addresses = [f"{address}:{port}" for address in room_addresses()]
    if not addresses:
        raise ValueError("This computer is on no network. Join the room's, and try again.")
    lines = ["", large(addresses[0]), "", f"Pupils open http://{addresses[0]}/"]
    lines += [f"If that fails, try http://{other}/" for other in addresses[1:]]
    return "\n".join([*lines, "Anyone on this network can read the site. Nobody can change it."])


def large(address: str) -> str:
    """
    >>> print(large("1.7"))
     █     ███
    ██       █
     █       █
     █       █
    ███  █   █
    """
    columns = [slice(4 * at, 4 * at + (4 if at < 10 else 3)) for at in map(SIGNS.index, address)]
    rows = ["".join(row.ljust(48)[each] for each in columns) for row in LARGE.splitlines()]
    return "\n".join(row.rstrip() for row in rows)
