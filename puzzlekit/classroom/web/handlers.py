"""Pages, files and sockets. Each answers only to this computer's own names and pages."""

import gzip
import inspect
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any, NoReturn

from tornado.netutil import is_valid_ip
from tornado.web import Finish, HTTPError, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

Message = dict[str, Any]

#: Names that nobody on the internet can own, and so cannot point at this computer.
LOCAL_NAME = re.compile(r"[\w-]+|[\w.-]+\.(local|localhost|lan|home|home\.arpa|internal|test)")
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self' ws://{host}; frame-ancestors 'self'"
)
PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
{files}
<body data-given="{given}">
"""
#: These are sent compressed. Windows would take their types from its registry, often wrongly.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ipynb": "application/json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
#: A browser keeps these for a lesson, so that Python can restart while the Wi-Fi is away.
PROGRAMS = re.compile(r"(?!files/).*(\.(css|m?js|wasm|whl|zip)|pyodide-lock\.json)")
CHUNK = 64 * 1024


class Handler(RequestHandler):
    """The host is whoever started the server, and so has its key: a teacher, or a parent."""

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "SAMEORIGIN")
        self.set_header("Referrer-Policy", "same-origin")

    def prepare(self) -> None:
        name = self.request.host_name.strip("[]")
        if not (is_valid_ip(name) or LOCAL_NAME.fullmatch(name) or name == self.settings["host"]):
            self.refuse(403, "Open the address that was shown when this was started.")

    def refuse(self, status: int, reason: str) -> NoReturn:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        raise Finish(reason)

    @property
    def key_cookie(self) -> str:
        return f"puzzlekit-key-{self.settings['port']}"  # Cookies are shared by all ports.

    def is_key(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), self.settings["key"].encode())

    def is_host(self) -> bool:
        return self.is_key(self.get_cookie(self.key_cookie))

    def need_key(self) -> None:
        """Let only the host go on. A key in the address moves into a cookie, out of sight."""
        if self.is_key(self.get_query_argument("key", None)):
            self.set_cookie(self.key_cookie, self.settings["key"], httponly=True, samesite="Lax")
            self.redirect(self.request.path)
            raise Finish
        if not self.is_host():
            self.refuse(403, "This needs the key. Open the link in the window that started it.")

    def page(self, title: str, *files: str, language: str = "en", **given: Any) -> None:
        """A page made of the package's scripts and styles. They find `given` in link.js."""
        tags = {
            ".css": '<link rel="stylesheet" href="/puzzlekit/{}">',
            ".js": '<script type="module" src="/puzzlekit/{}"></script>',
        }
        files = ("widgets/shared/shared.css", "classroom/web/web.css", *files)
        lines = "\n".join(tags[Path(file).suffix].format(file) for file in files)
        blanks = {"title": escape(title), "given": escape(json.dumps(given))}
        self.set_header("Content-Security-Policy", POLICY.format(host=self.request.host))
        self.finish(PAGE.format(language=language, files=lines, **blanks))


class Socket(Handler, WebSocketHandler):
    """The server's half of link.js. Tornado lets no other site's page open one.

    The message {"type": "x", ...} goes to `do_x(message)`, and the page gets what that returns.
    A ValueError refuses it, with the reason.
    """

    def send(self, message: Message) -> None:
        with suppress(WebSocketClosedError):
            sent = self.write_message(message)
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())  # It left.

    async def on_message(self, text: str | bytes) -> None:
        reply: Message = {"type": "reply"}
        try:
            message = json.loads(text)
            reply["question"] = message.get("question")
            result = getattr(self, f"do_{message['type']}")(message)
            reply["result"] = await result if inspect.isawaitable(result) else result
        except (ValueError, OSError) as error:
            reply["refusal"] = str(error)
        except (AttributeError, LookupError, TypeError, RecursionError) as error:
            reply["refusal"] = f"That message was not understood: {error!r}"
        self.send(reply)

    def do_ping(self, message: Message) -> None:
        """The reply tells the page that it is still connected."""


@lru_cache(maxsize=1000)
def compressed(path: str, version: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), 6, mtime=0)


class Files(Handler, StaticFileHandler):
    """One folder, to read, without its hidden files or anything that its links lead to."""

    packed: bytes | None = None

    def validate_absolute_path(self, root: str, absolute_path: str) -> str | None:
        is_hidden = re.search(r"(^|[/\\])\.|\x00", self.path)
        if is_hidden or not Path(absolute_path).resolve().is_relative_to(Path(root).resolve()):
            raise HTTPError(404)
        found = super().validate_absolute_path(root, absolute_path)
        if found:
            self.file, facts = Path(found), Path(found).stat()
            self.version = f"{facts.st_mtime_ns}-{facts.st_size}"
            if self.file.suffix in TYPES and "gzip" in self.request.headers.get(
                "Accept-Encoding", ""
            ):
                self.packed = compressed(found, self.version)
        return found

    def compute_etag(self) -> str:
        return f'W/"{self.version}"'

    def get_content_type(self) -> str:
        return TYPES.get(self.file.suffix) or super().get_content_type()

    def set_extra_headers(self, path: str) -> None:
        is_program = PROGRAMS.fullmatch(self.request.path[1:])
        self.set_header("Cache-Control", "max-age=3600" if is_program else "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        if self.packed:
            self.set_header("Content-Encoding", "gzip")

    def get_content_size(self) -> int:
        return len(self.packed) if self.packed else super().get_content_size()

    def get_content(  # type: ignore[override]
        self, abspath: str, start: int | None = None, end: int | None = None
    ) -> Iterator[bytes]:
        if not self.packed:
            return super().get_content(abspath, start, end)
        part = memoryview(self.packed)[start:end]  # A whole class shares one copy.
        return (bytes(part[at : at + CHUNK]) for at in range(0, len(part), CHUNK))
