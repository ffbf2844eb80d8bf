"""Run the kit's server on loopback, and talk to it as a page does."""

import asyncio
import itertools
import json
import threading
from contextlib import contextmanager
from http.client import HTTPConnection

from websocket import create_connection

from puzzlekit.classroom.web.server import THIS_COMPUTER, Server


@contextmanager
def running(routes, port=0, key="", **settings):
    """Gives a Server that answers in a thread of its own, whose event loop is its `loop`."""
    server, started = Server(THIS_COMPUTER, port, key), threading.Event()

    async def serve():
        server.loop, server.stopping = asyncio.get_running_loop(), asyncio.Event()
        listener = server.listen(routes, **settings)
        started.set()
        await server.stopping.wait()
        listener.stop()
        await listener.close_all_connections()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    assert started.wait(60)
    try:
        yield server
    finally:
        server.loop.call_soon_threadsafe(server.stopping.set)
        thread.join(60)


def fetch(port, path, method="GET", body=None, **headers):
    """The reply, with what it held as `body`."""
    connection = HTTPConnection(THIS_COMPUTER, port, timeout=60)
    connection.request(method, path, body, headers)
    reply = connection.getresponse()
    reply.body = reply.read()
    connection.close()
    return reply


def hosts_cookie(server):
    return f"puzzlekit-key-{server.port}={server.key}"


class Refused(Exception):
    pass


class Client:
    """What link.js does. `heard` keeps all that the server has sent."""

    def __init__(self, port, path, **options):
        self.socket = create_connection(f"ws://{THIS_COMPUTER}:{port}{path}", 60, **options)
        self.heard, self.unread, self.questions = [], [], itertools.count(1)

    def wait_for(self, type, test=lambda message: True):
        """The first such message that has not been waited for yet."""
        while True:
            for at, message in enumerate(self.unread):
                if message["type"] == type and test(message):
                    return self.unread.pop(at)
            self.heard.append(json.loads(self.socket.recv()))
            self.unread.append(self.heard[-1])

    def ask(self, type, **message):
        question = next(self.questions)
        self.socket.send(json.dumps({"type": type, "question": question, **message}))
        reply = self.wait_for("reply", lambda reply: reply.get("question") == question)
        if "refusal" in reply:
            raise Refused(reply["refusal"])
        return reply["result"]

    def shown(self):
        """All that a game's page has been told to show, up to now."""
        self.ask("ping")
        parts = (each for each in self.heard if each["type"] == "show")
        return {key: part for each in parts for key, part in each.items()}

    def close(self):
        self.socket.close()
