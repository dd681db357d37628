"""Serves a site from memory, on loopback. No path of a request ever meets the disk."""

import asyncio
import errno
import socket
import threading
import zlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from urllib.parse import quote

from aiohttp import web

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

# Is asked first. If it gives no response, the request is for a file.
Respond = Callable[[web.BaseRequest], Awaitable[web.StreamResponse | None]]


class Server:
    def __init__(
        self, files: Callable[[], Files], port: int, headers: dict[str, str], first: Respond | None
    ) -> None:
        self._first = first
        self._files = files
        self._headers = headers
        self.sent_bytes = 0
        self.url = f"http://127.0.0.1:{port}/"

    async def respond(self, request: web.BaseRequest) -> web.StreamResponse:
        # Under any other name, the request is from a site whose name was pointed at this machine.
        name = request.host.partition(":")[0].lower()
        if name not in ("127.0.0.1", "localhost") and not name.endswith(".localhost"):
            text = f"microtick answers only as 127.0.0.1 or localhost. Open {self.url}"
            return web.Response(status=403, text=text)
        if self._first and (answer := await self._first(request)) is not None:
            return answer
        response = _file(request, self._files())
        response.headers.update(self._headers)
        if request.method == "GET" and isinstance(response.body, bytes):
            self.sent_bytes += len(response.body)
        return response


def _file(request: web.BaseRequest, files: Files) -> web.Response:
    if request.method not in ("GET", "HEAD"):
        return web.Response(status=405, headers={"Allow": "GET, HEAD"})
    path = request.path[1:]
    if not path or path.endswith("/"):
        path += "index.html"
    if path not in files:
        if f"{path}/index.html" not in files:
            return web.Response(status=204 if path == "favicon.ico" else 404)
        query = request.rel_url.raw_query_string
        location = f"/{quote(path)}/{'?' * bool(query)}{query}"
        return web.Response(status=301, headers={"Location": location})
    body, kind = files[path], media_type(path)
    # A style sheet may declare its own encoding, which a header would overrule.
    kind += "; charset=utf-8" * (kind.startswith("text/") and kind != "text/css")
    tag = f'"{zlib.crc32(body):x}-{len(body)}"'
    headers = {"Content-Type": kind, "ETag": tag, "Accept-Ranges": "bytes"}
    if tag in request.headers.get("If-None-Match", ""):
        return web.Response(status=304, headers=headers)
    if "Range" in request.headers and request.headers.get("If-Range", tag) == tag:
        with suppress(ValueError):  # several ranges get the whole file
            part = range(len(body))[request.http_range]
            span = f"{part[0]}-{part[-1]}" if part else "*"
            headers["Content-Range"] = f"bytes {span}/{len(body)}"
            return web.Response(
                status=206 if part else 416, body=body[request.http_range], headers=headers
            )
    return web.Response(body=body, headers=headers)


def _bound(port: int | None) -> socket.socket:
    for candidate in [*range(DEFAULT_PORT, DEFAULT_PORT + 50), 0] if port is None else [port]:
        try:
            return socket.create_server(("127.0.0.1", candidate))
        except OSError as error:
            if port is not None or candidate == 0:
                why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
                raise Problem(
                    f"cannot listen on port {candidate}: {why}. Choose another, or omit --port."
                ) from None
    raise AssertionError("port 0 either works or raises")


@contextmanager
def listen(
    files: Callable[[], Files],
    port: int | None,
    headers: dict[str, str] = HEADERS,
    first: Respond | None = None,
) -> Iterator[Server]:
    """Serves from another thread, on `port` or on the first free one from the default up."""
    bound, stop = _bound(port), asyncio.Event()
    tasks = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop = tasks.get_loop()
    server = Server(files, bound.getsockname()[1], headers, first)

    async def serve() -> None:
        # For the proxy: a body goes on as it came, and a request ends when the browser leaves.
        handler = web.Server(server.respond, auto_decompress=False, handler_cancellation=True)
        runner = web.ServerRunner(handler, shutdown_timeout=0.01)
        await runner.setup()
        await web.SockSite(runner, bound).start()
        await stop.wait()
        await runner.cleanup()

    def run() -> None:
        with tasks:
            tasks.run(serve())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()


def in_background(
    files: Files, headers: dict[str, str] = HEADERS
) -> AbstractContextManager[Server]:
    return listen(lambda: files, 0, headers)
