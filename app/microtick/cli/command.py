"""What the commands share: how a number is read, and how they end."""

import argparse
import signal
from collections.abc import Callable

from ..build.problems import Problem, say


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = text.replace("_", "")
        if not digits.isdecimal() or not low <= int(digits) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(digits)

    return parse


def exit_code(command: Callable[[], None]) -> int:
    """Run a command. A Problem or Ctrl-C ends it with one line."""
    for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():  # Windows has no SIGHUP
        if signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:  # as under nohup
            signal.signal(getattr(signal, name), signal.default_int_handler)  # so clean-ups run
    try:
        command()
    except (Problem, OSError) as problem:
        say(str(problem))
        return 1
    except KeyboardInterrupt:
        say("interrupted")
        return 130
    return 0
