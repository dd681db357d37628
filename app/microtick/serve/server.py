"""Serves a site from memory, on loopback. No path of a request ever meets the disk."""

import errno
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from ..build.archives import Files
from ..build.media_types import media_type
from ..build.problems import Problem

DEFAULT_PORT = 8642
HEADERS = {
    # Isolation gives performance.now() its fine resolution.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# An app may show images from other sites, as it will once it is built.
APP_HEADERS = HEADERS | {"Cross-Origin-Embedder-Policy": "credentialless"}


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, files: Callable[[], Files], port: int, headers: dict[str, str]) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = files
        self.headers = headers
        self.sent_bytes = 0
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab that was closed or reloaded
            sys.excepthook(*sys.exc_info())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)[1:]
        if not path or path.endswith("/"):
            path += "index.html"
        body = self.server.files().get(path)
        status, kind = 200, media_type(path)
        if body is None:
            status, kind, body = 204 if path == "favicon.ico" else 404, "text/plain", b""
        tag = f'"{zlib.crc32(body):x}-{len(body)}"'
        if status == 200 and self.headers["If-None-Match"] == tag:
            status = 304
        self.send_response(status)
        # A style sheet may declare its own encoding, which a header would overrule.
        is_utf8 = kind.startswith("text/") and kind != "text/css"
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if is_utf8 else kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()
        if status == 200 and self.command == "GET":
            self.server.sent_bytes += len(body)
            self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, format: str, *args: object) -> None:
        pass


def listen(
    files: Callable[[], Files], port: int | None, headers: dict[str, str] = HEADERS
) -> Server:
    """A server on `port`, or on the first free one from the default up."""
    for candidate in [*range(DEFAULT_PORT, DEFAULT_PORT + 50), 0] if port is None else [port]:
        try:
            return Server(files, candidate, headers)
        except OSError as error:
            if port is not None or candidate == 0:
                why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
                raise Problem(
                    f"cannot listen on port {candidate}: {why}. Choose another, or omit --port."
                ) from None
    raise AssertionError("port 0 either works or raises")


@contextmanager
def in_background(files: Files, headers: dict[str, str] = HEADERS) -> Iterator[Server]:
    with listen(lambda: files, 0, headers) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
