"""What the command says to its user, on standard error."""

import sys
from functools import cache


class Problem(Exception):  # noqa: N818 - it is the user's to mend, not a fault of the program
    """Ends the command with one clear message, and no traceback."""


def say(message: str) -> None:
    print(f"microtick: {message}", file=sys.stderr, flush=True)


say_once = cache(say)  # for a build, which `serve` repeats after each edit
