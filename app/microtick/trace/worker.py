"""What a worker runs. `send` takes each event as it happens, so a killed run leaves its trace."""

import json
from collections.abc import Callable
from typing import Any

from ....trace import Recording
from ...pasted import clean

# Touches each way of scheduling, so that no first use slows the program down.
_WARM_UP = """
async def main():
    await Promise.resolve().then(print)
    await asyncio.sleep(0)
set_timeout(main)
"""


def _record(source: str, send: Any, *, trace: bool) -> None:
    def pulse(ms: float) -> None:
        send(json.dumps({"computed": ms}))

    Recording(source, lambda event: send(json.dumps(event)), trace=trace, pulse=pulse)


def warm_up(_: str, send: Callable[[str], None]) -> None:
    _record(_WARM_UP, send, trace=True)


def run(request: str, send: Callable[[str], None]) -> None:
    asked = json.loads(request)
    _record(clean(asked["code"]), send, trace=asked["trace"])
