"""What the command says to its user, on standard error."""

import sys
from functools import cache


class Problem(Exception):  # noqa: N818 - it is the user's to mend, not a fault of the program
    """Ends the command with one clear message, and no traceback."""


class StepSkipped(Exception):  # noqa: N818 - the build goes on
    """A step that only makes the app faster could not be done. Nothing of it is cached."""


def say(message: str) -> None:
    print(f"microtick: {message}", file=sys.stderr, flush=True)


say_once = cache(say)  # for a build, which `serve` repeats after each edit
