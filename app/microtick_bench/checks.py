"""Who can take part, whether a contestant's result is right, and how two times compare."""

import importlib
import importlib.util

from microtick.timing import Summary
from microtick.timing.verdicts import per_round

MISSING = "not installed"


def installed(peer: str) -> bool:
    """Whether a peer is here. If so, it is set to its fastest documented mode."""
    if importlib.util.find_spec(peer) is None:
        return False
    module = importlib.import_module(peer)
    (module.set_dev_mode if peer == "wybthon" else module.set_thread_safety)(False)
    return True


def check(who: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise RuntimeError(f"{who} gave a wrong result: {actual!r:.200}, not {expected!r:.200}")


def times_as_long(times: dict[str, Summary], slow: str, fast: str) -> float | None:
    """None if either has not taken part."""
    if slow not in times or fast not in times:
        return None
    return per_round(times[slow]["samples_ms"], times[fast]["samples_ms"])
