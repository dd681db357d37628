"""The setting `proxy`: forwards requests and WebSockets under a path to an address of the app's."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import aiohttp
from aiohttp import web
from multidict import CIMultiDict
from yarl import URL

from . import terminal

_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10)  # and no other: the API may be at a breakpoint
_OF_ONE_CONNECTION = re.compile(
    r"connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|sec-websocket-.*",
    re.IGNORECASE,
)
_COOKIE_DOMAIN = re.compile(r";\s*domain\s*=[^;]*", re.IGNORECASE)


async def respond(request: web.BaseRequest, proxy: Mapping[str, str]) -> web.StreamResponse | None:
    """The API's answer, or None if the request is under none of the paths."""
    path = request.rel_url.raw_path  # as it was sent, where %2F is no slash
    under = [prefix for prefix in proxy if f"{path}/".startswith(f"{prefix.rstrip('/')}/")]
    if not under:
        return None
    address = proxy[max(under, key=len)].rstrip("/")
    headers = _passed_on(request.headers)
    headers.popall("Host", None)
    if terminal.is_from_own_page(request):  # an API may compare the two, against forged requests
        headers["Origin"] = address
    is_socket = request.headers.get("Upgrade", "").lower() == "websocket"
    async with aiohttp.ClientSession(
        timeout=_TIMEOUT,
        auto_decompress=False,
        cookie_jar=aiohttp.DummyCookieJar(),
        skip_auto_headers=("Accept", "Accept-Encoding", "Content-Type", "User-Agent"),
    ) as session:
        try:
            forward = _forward_socket if is_socket else _forward
            return await forward(
                request, session, URL(address + request.raw_path, encoded=True), headers
            )
        except aiohttp.WSServerHandshakeError as refusal:
            return web.Response(status=refusal.status if refusal.status >= 400 else 502)
        except aiohttp.ClientError as error:
            failed = f"proxy cannot forward {request.method} {path} to {address} ({error})"
            terminal.show(message := f"microtick: {failed}. Is the API running there?")
            if "text/event-stream" in request.headers.get("Accept", ""):
                _break_off(request)  # after a 502, an EventSource would not try again
            return web.Response(status=502, text=f"{message}\n")


def _break_off(request: web.BaseRequest) -> None:
    if request.transport:
        request.transport.close()


def _passed_on(headers: Mapping[str, str]) -> CIMultiDict[str]:
    return CIMultiDict(
        each for each in headers.items() if not _OF_ONE_CONNECTION.fullmatch(each[0])
    )


def _for_the_page(name: str, value: str, api: URL, request: web.BaseRequest) -> str:
    """The browser must take the answer for this server's own."""
    if name.lower() == "set-cookie":
        return _COOKIE_DOMAIN.sub("", value)
    if name.lower() == "location" and value.startswith(f"{api.origin()}/"):
        return f"http://{request.host}{value.removeprefix(str(api.origin()))}"
    return value


async def _forward(
    request: web.BaseRequest, session: aiohttp.ClientSession, url: URL, headers: CIMultiDict[str]
) -> web.StreamResponse:
    body = request.content if request.body_exists else None
    answer = await session.request(
        request.method, url, headers=headers, data=body, allow_redirects=False
    )
    kept = [(n, _for_the_page(n, v, url, request)) for n, v in _passed_on(answer.headers).items()]
    response = web.StreamResponse(status=answer.status, reason=answer.reason, headers=kept)
    try:
        await response.prepare(request)
        async for part in answer.content.iter_any():  # each as soon as it has arrived
            await response.write(part)
    except (aiohttp.ClientError, ConnectionError):
        _break_off(request)  # the browser must not take half an answer for the whole
    finally:
        answer.close()
    return response


async def _forward_socket(
    request: web.BaseRequest, session: aiohttp.ClientSession, url: URL, headers: CIMultiDict[str]
) -> web.StreamResponse:
    offered = re.findall(r"[^\s,]+", request.headers.get("Sec-WebSocket-Protocol", ""))
    options: dict[str, Any] = {"max_msg_size": 0, "autoclose": False}
    async with session.ws_connect(url, headers=headers, protocols=offered, **options) as api:
        page = web.WebSocketResponse(protocols=[api.protocol] if api.protocol else (), **options)
        await page.prepare(request)
        relays = [asyncio.create_task(_relay(page, api)), asyncio.create_task(_relay(api, page))]
        try:
            last = await next(asyncio.as_completed(relays))
        finally:
            for relay in relays:
                relay.cancel()
            await asyncio.wait(relays)
        if last.type is web.WSMsgType.CLOSE:
            for end in (page, api):
                await end.close(code=last.data or 1000, message=(last.extra or "").encode())
        else:
            _break_off(request)
    return page


async def _relay(source: Any, sink: Any) -> Any:
    """Gives the first message that is no data."""
    while (message := await source.receive()).type in (web.WSMsgType.TEXT, web.WSMsgType.BINARY):
        send = sink.send_str if isinstance(message.data, str) else sink.send_bytes
        with suppress(ConnectionError):  # the other relay sees why
            await send(message.data)
    return message
