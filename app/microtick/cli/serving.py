"""What the commands that start a server share."""

import argparse
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from ..build.archives import Files
from ..build.problems import say
from ..serve.server import DEFAULT_PORT, HEADERS, Respond, listen
from .command import whole_number


def add_serving_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        metavar="N",
        help=f"the port on 127.0.0.1 (default: the first free one from {DEFAULT_PORT})",
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")


def serve_until_stopped(
    files: Callable[[], Files],
    what: str,
    options: argparse.Namespace,
    headers: dict[str, str] = HEADERS,
    first: Respond | None = None,
) -> None:
    with listen(files, options.port, headers, first) as server:
        print(f"{what} is at {server.url} (Ctrl-C stops it)", flush=True)
        with suppress(KeyboardInterrupt):
            if not options.no_open:
                threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
            while True:  # until Ctrl-C
                time.sleep(60)
        say("stopped")
