"""Listen on this computer's networks, and invite people to its address."""

import asyncio
import ipaddress
import logging
import secrets
import socket
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import psutil
import segno
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from puzzlekit.classroom.web.handlers import Files

EVERY_NETWORK, THIS_COMPUTER = "0.0.0.0", "127.0.0.1"
USUAL_PORT = 8000
MOST_BYTES = 256 * 1024  # in a message or a request. A handler that takes files sets its own.
PACKAGE = Path(__file__).parents[2]
SCRIPTS = (r"/puzzlekit/((?:widgets|classroom)/.*\.(?:js|css))", Files, {"path": str(PACKAGE)})

Route = tuple[Any, ...]  # as tornado has it: a pattern, a handler, and perhaps its arguments


def folder_route(folder: Path, handler: type[Files] = Files) -> Route:
    return r"/(.*)", handler, {"path": str(folder.resolve()), "default_filename": "index.html"}


def network_addresses() -> list[str]:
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


class Server:
    """It takes its port at once, so that a second command fails before it does any work."""

    def __init__(self, host: str = EVERY_NETWORK, port: int | None = None, key: str = "") -> None:
        port = USUAL_PORT if port is None else port
        if not 0 <= port <= 65535:
            raise ValueError(f"A port is a number up to 65535, not {port}.")
        try:
            self.sockets = bind_sockets(port, host, backlog=1024)  # A whole class arrives at once.
        except OSError as error:
            raise ValueError(
                f"Port {port} of {host} cannot be used ({error.strerror}). Is this running in "
                "another window already? If not, choose another --port or --host."
            ) from None
        self.host, self.port = host.lower(), self.sockets[0].getsockname()[1]
        self.key = key or secrets.token_urlsafe(16)

    def link(self, host: str, path: str = "/") -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{path}"

    def addresses(self) -> list[str]:
        """Where others find this server now, the likeliest first."""
        hosts = network_addresses() if self.host == EVERY_NETWORK else [self.host]
        return [self.link(host) for host in hosts or [THIS_COMPUTER]]

    def invitation(self) -> list[dict[str, str]]:
        """Each address with its QR code, for `invitation` in link.js."""
        return [
            {"address": each, "picture": segno.make_qr(each).svg_data_uri(border=2, light="white")}
            for each in self.addresses()
        ]

    def listen(self, routes: Sequence[Route], **settings: Any) -> HTTPServer:
        """Begin to answer, in the running event loop. Handlers find all this in `self.settings`."""
        application = Application(
            list(routes),
            server=self,
            host=self.host,
            port=self.port,
            key=self.key,
            log_function=lambda handler: None,  # The address stays on the teacher's screen.
            websocket_max_message_size=MOST_BYTES,
            websocket_ping_interval=10,  # A socket that does not answer is closed.
            **settings,
        )
        server = HTTPServer(application, max_body_size=MOST_BYTES, idle_connection_timeout=120)
        server.add_sockets(self.sockets)
        return server

    def announce(self, hosts_page: str = "", browser: bool = False) -> None:
        """Print the addresses, and open the page that needs the key, if there is one."""
        first, *others = self.addresses()
        if first == self.link(THIS_COMPUTER):
            is_offline = self.host == EVERY_NETWORK
            print(
                "This computer is on no network." if is_offline else "Only this computer can join."
            )
        elif sys.stdout.isatty():
            segno.make_qr(first).terminal(compact=True)
        print(f"Everyone opens {first}")
        for other in others:
            print(f"If that fails, try {other}")
        if hosts_page:
            here = THIS_COMPUTER if self.host == EVERY_NETWORK else self.host
            link = self.link(here, f"{hosts_page}?key={self.key}")
            print(f"Your own page, whose key is for you alone: {link}")
            if browser:  # A browser in a terminal would not return.
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, link)
        print("Keep this window open. To stop, press Ctrl+C.", flush=True)

    def run(
        self, routes: Sequence[Route], hosts_page: str = "", browser: bool = False, **settings: Any
    ) -> None:
        """Serve until Ctrl+C."""

        async def serve() -> None:
            self.listen(routes, **settings)
            self.announce(hosts_page, browser)
            await asyncio.Event().wait()

        logging.getLogger("tornado").setLevel(logging.ERROR)  # It warns of each refused request.
        asyncio.run(serve())
