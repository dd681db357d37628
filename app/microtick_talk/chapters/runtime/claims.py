"""What the talk says of the engine, the thread and the queues."""

from ...measuring.experiments import Result
from ...measuring.numbers import count, duration
from ...measuring.verdicts import Claim, Finding, verdict


def _supplied(result: Result) -> Finding:
    has = {entry["name"]: (entry["page"], entry["worker"]) for entry in result["globals"]}
    differing = [name for name, (page, worker) in has.items() if page != worker]
    return Finding(
        verdict(all(has["Promise"]) and has["document"] == (True, False)),
        "A page and a worker share an engine. These names exist in only one of them: "
        f"{', '.join(differing) or 'none'}.",
    )


def one_thread(result: Result) -> Finding:
    in_turn = result["two_coroutines_ms"] >= 1.9 * result["coroutine_ms"]
    return Finding(
        verdict(in_turn and result["interruptions"] == 0),
        f"{count(result['interruptions'], 'callback')} ran while the stack was busy, and a "
        f"worker ticked {count(result['worker_ticks'], 'time')}. Two async functions of "
        f"{duration(result['coroutine_ms'])} took {duration(result['two_coroutines_ms'])}.",
    )


def _queues(result: Result) -> Finding:
    orders = [entry["order"] for entry in result["orders"]]
    kept = all(
        [step[-1] for step in order if step.startswith(source)] == ["1", "2", "3"]
        for order in orders
        for source in ("timer", "message", "microtask")
    )
    first = all(step.startswith("microtask") for order in orders for step in order[:3])
    return Finding(
        verdict(kept and first, caveat=True),
        f"Microtasks {'came' if first else 'did not always come'} first. Each source of tasks "
        f"{'kept' if kept else 'lost'} its order. So tasks wait in several queues, not in one "
        "unordered set.",
    )


def _neighbours(result: Result) -> Finding:
    same, apart = result["ticks"]["same_site"], result["ticks"]["sandboxed"]
    return Finding(
        verdict(apart > 0, caveat=not same),
        f"While this page was frozen, a page on the same thread ticked {count(same, 'time')}. A "
        f"page that may have its own process ticked {count(apart, 'time')}.",
    )


CLAIMS = [
    Claim(
        "talk",
        "The engine runs the language. The runtime supplies the console, the DOM and files.",
        "runtime",
        _supplied,
        "Holds if a page and a worker both have Promise, and only the page has a document.",
    ),
    Claim(
        "talk",
        "There is one thread, code runs to completion, and async is not parallel.",
        "runtime",
        one_thread,
        "Holds if no callback interrupts running code, and two async functions take twice as long "
        "as one.",
    ),
    Claim(
        "talk",
        "Calls live on a stack, and objects on a heap.",
        explanation="A page cannot look at the heap. The lab shows Python’s stack, step by step.",
    ),
    Claim(
        "talk",
        "Tasks form a set, and microtasks a queue.",
        "runtime",
        _queues,
        "Holds with a caveat if microtasks come first and each source of tasks keeps its order.",
    ),
    Claim(
        "talk",
        "A blocked tab leaves other tabs alone.",
        "windows",
        _neighbours,
        "Holds if both embedded pages keep running. Holds with a caveat if only the one in "
        "another process does. Fails if both stop.",
    ),
]
