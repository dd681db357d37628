"""Records a program in a worker of its own, which can be terminated whatever the program does.

js/lab.js has the worker call `run`, with JSON that has `code` and `trace`. It posts each event as
it happens, so a run that is terminated leaves its trace.
"""

import json
from collections.abc import Callable
from typing import Any

from microtick.bridge import loader_exports
from microtick.loop import Promise

from .recording import Recording

# Touches each way of scheduling, so that no first use slows the program down.
_WARM_UP = """
async def main():
    await Promise.resolve().then(print)
    await asyncio.sleep(0)
set_timeout(main)
"""


def start() -> Promise[Any]:
    """On the page: a new JavaScript Worker, with Python starting in it."""
    return Promise.call(loader_exports().host, "startWorker")


def _record(source: str, send: Any, *, trace: bool) -> None:
    def pulse(ms: float) -> None:
        send(json.dumps({"computed": ms}))

    Recording(source, lambda event: send(json.dumps(event)), trace=trace, pulse=pulse)


def warm_up(script: str, send: Callable[[str], None]) -> None:
    """`script` is js/like-a-page.js."""
    import js

    js.eval(script)
    _record(_WARM_UP, send, trace=True)


def run(request: str, send: Callable[[str], None]) -> None:
    asked = json.loads(request)
    _record(asked["code"], send, trace=asked["trace"])
