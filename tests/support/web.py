"""A real HTTP server on loopback.

    with serve({"/a": "<p>HTML</p>", "/b": {"json": True}, "/c": reply("gone", status=404)}) as site:
        site.url("/a")
        site.routes["/a"] = redirect("/b")  # routes may change at any time
        site.paths  # what was asked for, in order

A route is a `Reply`, a body for `reply`, or a function from a `Request` to either. It is looked up by path and query,
then by path alone, then as "*".
"""

import json
import socketserver
import threading
from collections.abc import Iterable
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    path: str  # with its query; a whole URL when the server is used as a proxy
    headers: dict[str, str]  # names in lower case
    body: bytes = b""

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.path).query))


@dataclass
class Reply:
    body: bytes | Iterable[bytes] = b""  # pieces are sent one by one, and closing the connection ends them
    status: int | None = 200  # None hangs up without a word
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0  # seconds before the answer
    pause: float = 0  # seconds between pieces


def reply(body="", content_type=None, *, status=200, headers=None, delay=0):
    """Text is sent as UTF-8 HTML, a dict or a list as JSON, and bytes as they are."""
    if isinstance(body, dict | list):
        body, content_type = json.dumps(body).encode(), content_type or "application/json"
    elif isinstance(body, str):
        body, content_type = body.encode(), content_type or "text/html; charset=utf-8"
    return Reply(body, status, {"Content-Type": content_type or "text/html"} | (headers or {}), delay)


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def hang():
    return Reply(delay=3600)


def hang_up():
    return Reply(status=None)


def trickle(pause=0.02):
    return lambda request: Reply(iter(lambda: b"x", None), headers={"Content-Type": "text/plain"}, pause=pause)


def in_turn(*routes):
    """Each route answers once, and the last for ever."""
    left = list(routes)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


class Site(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, routes, host, tls):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.routes = routes
        self.host, self.port = self.server_address
        self.base = f"{'https' if tls else 'http'}://{host}:{self.port}"
        self.requests = []
        self.at_once = 0
        self.most_at_once = 0  # requests that were waiting for their answer at the same time
        self.client_left = threading.Event()  # a client closed its connection in the middle of a body
        self.closing = threading.Event()
        self._lock = threading.Lock()

    def url(self, path="/"):
        return self.base + path

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            self.at_once += 1
            self.most_at_once = max(self.most_at_once, self.at_once)
        try:
            keys = (key for key in (request.path, request.path.partition("?")[0], "*") if key in self.routes)
            route = self.routes.get(next(keys, None), reply("Not found", status=404))
            while callable(route):
                route = route(request)
            answer = route if isinstance(route, Reply) else reply(route)
            self.closing.wait(answer.delay)
            return answer
        finally:
            with self._lock:
                self.at_once -= 1


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except OSError:
            self.server.client_left.set()

    def do_GET(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.answer(Request(self.path, headers, self.rfile.read(int(headers.get("content-length", 0)))))
        if answer.status is None or self.server.closing.is_set():
            self.close_connection = True
            return
        whole = isinstance(answer.body, bytes)
        framing = {"Content-Length": str(len(answer.body))} if whole else {"Connection": "close"}
        self.send_response_only(answer.status)
        for name, value in (framing | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [answer.body] if whole else answer.body:
            self.wfile.write(piece)
            if self.server.closing.wait(answer.pause):
                break

    do_CONNECT = do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serve(routes=None, host="127.0.0.1", tls=None):
    """`host` may be any 127.0.0.x, to stand for another site; `tls` is a server's SSLContext."""
    site = Site({} if routes is None else routes, host, tls)
    threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield site
    finally:
        site.closing.set()
        site.shutdown()
        site.server_close()
