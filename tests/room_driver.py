"""Open a room, and act in it as the pupils' and the teacher's pages do."""

import itertools
import json
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import quote

from web_driver import Client, fetch, hosts_cookie, running

from puzzlekit.classroom.room import routes
from puzzlekit.classroom.room.state import Room
from puzzlekit.classroom.site import building, pyodide
from puzzlekit.classroom.web.server import Server
from puzzlekit.cli import main

CHECKS = "exercises/.puzzlekit-checks.json"
LOOPBACK = ["--host", "127.0.0.1", "--no-browser"]
moments = itertools.count(1)


def prepare(folder, *options):
    """Run the command up to where it would serve, with a site that lacks JupyterLite and Python."""

    def stand_in(work, site):
        building.put(site, {"lab/index.html": b"</head>"})

    with (
        patch.object(pyodide, "gather", lambda copy: ({}, [], {})),
        patch.object(building, "build_lite", stand_in),
        patch.object(Server, "run", lambda server, *_, **__: server.sockets[0].close()),
    ):
        return main(["room", str(folder), *LOOPBACK, "--port", "0", *map(str, options)])


@contextmanager
def opened(folder):
    """The room's server in a thread. It has the `room`, and its `teacher` is a page's socket."""
    with (
        closing(Room(folder)) as room,
        running(routes.routes(room), key=room.key, **routes.settings(room)) as server,
    ):
        server.room, server.teacher = room, Teacher(server)
        yield server


@contextmanager
def started(folder, *options, port=0, command=(sys.executable, "-m", "puzzlekit"), **popen):
    """The real command, which is killed at the end. Gives its `process`, `port` and `key`."""
    words = [*command, "room", folder, *LOOPBACK, "--port", port, *options]
    with subprocess.Popen(map(str, words), stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            links = (re.search(r":(\d+)/teacher\?key=(\w+)", line) for line in process.stdout)
            link = next(filter(None, links))
            yield SimpleNamespace(process=process, port=int(link[1]), key=link[2])
        finally:
            process.kill()


class Teacher(Client):
    def __init__(self, server):
        self.port, self.cookie = server.port, hosts_cookie(server)
        super().__init__(server.port, "/teacher/socket", cookie=self.cookie)

    def view(self, title=""):
        """What the page shows now."""
        self.ask("show", title=title)
        return next(each for each in reversed(self.heard) if each["type"] == "room")

    def id_of(self, name):
        return next(row["id"] for row in self.view()["rows"] if row["name"] == name)

    def code_of(self, name):
        return self.ask("pupil", pupil=self.id_of(name))["code"]

    def fetch(self, path, method="GET", body=None):
        return fetch(self.port, quote(f"/teacher/{path}", "/?"), method, body, Cookie=self.cookie)


class Browser(Client):
    """A pupil's page. It signs in if it is given a code."""

    def __init__(self, server, code=None, clock_error=0):
        super().__init__(server.port, "/pupil")
        self.port, self.place, self.clock_error = server.port, f"place {next(moments)}", clock_error
        if code:
            self.ask("code", code=code)
            self.come_in()

    def come_in(self):
        self.me = self.wait_for("welcome")
        now = 1000 * (time.time() + self.clock_error)
        self.ask("hello", token=self.me["token"], time=now)
        self.state = self.wait_for("state")

    def file(self, path, method="GET", content=None, changes=None):
        version = json.dumps(changes or {self.place: next(moments)})
        headers = {"X-Token": self.me["token"], "X-Changes": version}
        return fetch(self.port, quote(f"/work/{path}"), method, content, **headers)

    def save(self, path, content, changes=None):
        return self.file(path, "PUT", content, changes)

    def record(self, entries, path=CHECKS):
        assert self.save(path, json.dumps(entries).encode()).status == 200

    def handed_out(self, path):
        cookie = f"puzzlekit-reader-{self.port}={self.me['reader']}"
        return fetch(self.port, quote(f"/{path}"), Cookie=cookie)


def failing(since, last=None, hints=0, cause="", message="It is wrong."):
    """An entry of the record of checks."""
    failure = {
        "cell": "def f(): ...",
        "message": message,
        "rows": [["Call", "f()"]],
        "cause": cause,
    }
    return {
        "passed": False,
        "time": last or since,
        "since": since,
        "hints": hints,
        "failure": failure,
    }


def passed(when):
    return {"passed": True, "time": when, "since": when, "failure": None}
