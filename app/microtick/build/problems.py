"""What the command says to its user, on standard error."""

import signal
import sys
from collections.abc import Callable


class Problem(Exception):  # noqa: N818 - it is the user's to mend, not a fault of the program
    """Ends the command with one clear message, and no traceback."""


def say(message: str) -> None:
    print(f"microtick: {message}", file=sys.stderr, flush=True)


def exit_code(command: Callable[[], None]) -> int:
    """Run a command. A Problem or Ctrl-C ends it with one line."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that clean-ups run
    try:
        command()
    except (Problem, OSError) as problem:
        say(str(problem))
        return 1
    except KeyboardInterrupt:
        say("interrupted")
        return 130
    return 0
