"""Serves a site from memory, on loopback. No path of a request ever meets the disk."""

import errno
import socket
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import quote

from werkzeug import Request, Response
from werkzeug.exceptions import Forbidden, HTTPException, MethodNotAllowed
from werkzeug.sansio.utils import host_is_trusted
from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler
from werkzeug.utils import redirect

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
# Under any other name, the request comes from a site whose name was pointed at this machine.
_OWN_NAMES = ["127.0.0.1", "localhost", ".localhost"]

# Is asked first. If it gives no response, the request is for a file.
Respond = Callable[[Request], Response | None]


class _Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, type: str, message: str, *args: object) -> None:
        pass


class Server(ThreadedWSGIServer):
    def __init__(
        self, files: Callable[[], Files], port: int, headers: dict[str, str], first: Respond | None
    ) -> None:
        self._first = first
        self._files = files
        self._headers = headers
        self.sent_bytes = 0
        # Bound here, because Werkzeug would end the process if the port were in use.
        with socket.create_server(("127.0.0.1", port), backlog=64) as bound:
            application = Request.application(self._respond)
            super().__init__("127.0.0.1", port, application, _Handler, fd=bound.fileno())
        self.url = f"http://127.0.0.1:{self.port}/"

    def _respond(self, request: Request) -> Response:
        try:
            if not host_is_trusted(request.headers.get("Host", ""), _OWN_NAMES):
                raise Forbidden(
                    f"microtick answers only as 127.0.0.1 or localhost. Open {self.url}"
                )
            if self._first and (answer := self._first(request)):
                return answer
            response = self._file(request)
        except HTTPException as refusal:
            response = Response.force_type(refusal.get_response())
        response.headers.update(self._headers)
        if request.method == "GET" and response.status_code in (200, 206):
            self.sent_bytes += response.content_length or 0
        return response

    def _file(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            raise MethodNotAllowed(["GET", "HEAD"])
        files, path = self._files(), request.path[1:]
        if not path or path.endswith("/"):
            path += "index.html"
        if path not in files:
            if f"{path}/index.html" not in files:
                return Response(status=204 if path == "favicon.ico" else 404)
            query = request.query_string.decode("latin-1")
            return redirect(f"/{quote(path)}/{'?' * bool(query)}{query}", 301)
        body, kind = files[path], media_type(path)
        # A style sheet may declare its own encoding, which a header would overrule.
        is_utf8 = kind.startswith("text/") and kind != "text/css"
        response = Response(body, content_type=f"{kind}; charset=utf-8" if is_utf8 else kind)
        response.set_etag(f"{zlib.crc32(body):x}-{len(body)}")
        response.accept_ranges = "bytes"
        # Werkzeug would refuse several ranges, or more last bytes than there are. Those get it all.
        ranges = request.range.ranges if request.range else []
        in_part = len(ranges) < 2 and all(start >= -len(body) for start, _ in ranges)
        return response.make_conditional(request, accept_ranges=in_part, complete_length=len(body))


def listen(
    files: Callable[[], Files],
    port: int | None,
    headers: dict[str, str] = HEADERS,
    first: Respond | None = None,
) -> Server:
    """A server on `port`, or on the first free one from the default up."""
    for candidate in [*range(DEFAULT_PORT, DEFAULT_PORT + 50), 0] if port is None else [port]:
        try:
            return Server(files, candidate, headers, first)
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
