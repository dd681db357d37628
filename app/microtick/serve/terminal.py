"""Shows what the page prints, and its errors, in the terminal. page/terminal.js sends them."""

import json
import os
import re
import sys
import threading
from pathlib import Path
from typing import TextIO

from aiohttp import web

# What a terminal would obey, or what would reorder a line. Tabs and line feeds stay.
_NOT_PLAIN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_APP_PATH = re.compile(r'(^|File ")/app/', re.MULTILINE)
_writing = threading.Lock()


def show(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    plain = _NOT_PLAIN.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))
    encoded = plain.encode(stream.encoding, "backslashreplace")
    with _writing:
        print(encoded.decode(stream.encoding), file=stream, flush=True)


def is_from_own_page(request: web.BaseRequest) -> bool:
    """A browser sends the origin with each POST, and lets no page change it."""
    return request.headers.get("Origin") == f"http://{request.host}"


async def respond(request: web.BaseRequest, folder: Path) -> web.Response:
    """Shows a list of [stream, text]. Paths in the page's /app become those of `folder`."""
    if not is_from_own_page(request):
        return web.Response(status=403, text="Only the app's own page writes to the terminal.")
    try:
        messages = json.loads(await request.content.read())
    except ValueError:
        messages = None
    if not isinstance(messages, list):
        return web.Response(status=400, text="Expected a list.")
    here = "" if folder == Path() else os.path.join(folder, "")
    for message in messages:
        match message:
            case ["stdout" | "stderr" as stream, str(text)]:
                show(_APP_PATH.sub(lambda found: found[1] + here, text), getattr(sys, stream))
            case _:
                return web.Response(status=400, text="Expected [stream, text].")
    return web.Response(status=204)
