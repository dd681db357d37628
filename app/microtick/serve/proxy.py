"""The setting `proxy`: forwards the requests under a path to an address that the app names.

Werkzeug's ProxyMiddleware would hold a streamed answer back, and does not say why a request failed.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from itertools import chain
from urllib.parse import urlsplit

from werkzeug import Request, Response
from werkzeug.http import is_hop_by_hop_header

from . import terminal

_CONNECT_SECONDS = 10


class _Answer(Response):
    default_mimetype = None  # only the API says what its answer is


def respond(request: Request, proxy: Mapping[str, str]) -> Response | None:
    """The API's answer, or None if the request is under none of the paths."""
    path = urlsplit(request.environ["RAW_URI"]).path  # as it was sent, where %2F is no slash
    under = [prefix for prefix in proxy if f"{path}/".startswith(f"{prefix.rstrip('/')}/")]
    if not under:
        return None
    address = proxy[max(under, key=len)].rstrip("/")
    if "websocket" in request.headers.get("Upgrade", "").lower():
        return _failure(501, f"proxy forwards no WebSocket. Connect to {address} directly.")
    query = request.query_string.decode("latin-1")
    try:
        return _forward(request, address, path + "?" * bool(query) + query)
    except (OSError, HTTPException, UnicodeError) as error:
        failed = f"proxy cannot forward {request.method} {path} to {address} ({error})"
        return _failure(502, f"{failed}. Is the API running there?")


def _failure(status: int, message: str) -> Response:
    terminal.show(f"microtick: {message}")
    return Response(f"microtick: {message}\n", status)


def _forward(request: Request, address: str, target: str) -> Response:
    api = urlsplit(address)
    headers = {name: value for name, value in request.headers if not is_hop_by_hop_header(name)}
    headers["Host"] = api.netloc
    if terminal.is_from_own_page(request):  # an API may compare the two, against forged requests
        headers["Origin"] = address
    has_body = request.content_length or "Transfer-Encoding" in request.headers
    connect = HTTPSConnection if api.scheme == "https" else HTTPConnection
    connection = connect(api.netloc, timeout=_CONNECT_SECONDS)
    try:
        connection.connect()
        connection.sock.settimeout(None)  # the API may stand at a breakpoint
        with suppress(ConnectionError):  # it may refuse an upload before the end
            connection.request(
                request.method, target, request.stream if has_body else None, headers
            )
        answer = connection.getresponse()
    except BaseException:
        connection.close()
        raise
    kept = [
        (name, value)
        for name, value in answer.getheaders()
        if not is_hop_by_hop_header(name) and name.lower() not in ("date", "server")
    ]
    # The empty part sends the headers at once.
    response = _Answer(chain([b""], _parts(answer)), answer.status, kept)
    if (location := response.headers.get("Location", "")).startswith(f"{address}/"):
        response.headers["Location"] = request.host_url + location.removeprefix(f"{address}/")
    response.call_on_close(answer.close)
    response.call_on_close(connection.close)
    return response


def _parts(answer: HTTPResponse) -> Iterator[bytes]:
    """Each as soon as it has arrived."""
    try:
        yield from iter(answer.read1, b"")
    except HTTPException as error:  # the browser must not take half an answer for the whole
        raise ConnectionAbortedError from error
