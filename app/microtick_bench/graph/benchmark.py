"""Eight shapes of graph, against wybthon and reaktiv, with Preact's signals for reference."""

import gc
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

from microtick import Scope, import_js
from microtick.timing import (
    Progress,
    Report,
    Table,
    geometric_mean,
    now,
    report,
    row,
    take_turns,
    target,
)

from ..checks import MISSING, check, installed, times_as_long
from ..page import script, settle
from . import ours
from .peers import Peer, Reaktiv, Wybthon

PREACT = "@preact/signals-core"
_PEERS: dict[str, Callable[[], Peer]] = {"wybthon": Wybthon, "reaktiv": Reaktiv}

# What the effects must see during the work, by plain arithmetic.
EXPECTED = {
    "chain": [i + 50 for i in range(1, 401)],
    "fan_out": [i + k for i in range(1, 51) for k in range(200)],
    "diamond": [10 * i + 45 for i in range(1, 1501)],
    "switching": [2 - i % 2 for i in range(1, 151) for _ in range(50)],
    "avoidable": [i + 10 for i in range(1, 31)],
    "many_signals": [i for i in range(1, 9) for _ in range(2000)],
    "write_then_read": [2 * i for i in range(1, 10_001)],
    "create_and_dispose": [i + 1 for i in range(3000)],
}


async def _python(name: str, peer: Peer | None, shape: str) -> float:
    seen: list[int] = []
    if peer is None:
        with Scope() as scope:
            work = getattr(ours, shape)(seen.append)
        dispose: Callable[[], None] = scope.dispose
    else:
        work, dispose = peer.owning(lambda: getattr(peer, shape)(seen.append))
    seen.clear()
    gc.collect()
    start = now()
    work()
    took = now() - start
    dispose()
    check(f"{name} on {shape}", sorted(seen), sorted(EXPECTED[shape]))
    return took


async def _javascript(module: Any, shape: str) -> float:
    took, seen = module.run(shape).to_py()
    check(f"{PREACT} on {shape}", sorted(seen), sorted(EXPECTED[shape]))
    return float(took)


def _bytes_per_node(library: Any) -> int:
    count = 2000
    gc.collect()
    tracemalloc.start()
    dispose = library.populate(lambda _: None, count)
    gc.collect()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    dispose()
    return used // (3 * count)


async def measure(samples: int | None, progress: Progress, tiny: bool) -> Report:
    peers = {name: make() for name, make in _PEERS.items() if installed(name)}
    module = await script("graph/preact")
    try:
        module.use(await import_js(PREACT))
    except ValueError:  # the host could not fetch it
        module = None

    tables: list[Table] = []
    leads: dict[str, float] = {}
    for done, shape in enumerate(EXPECTED):
        progress(done / len(EXPECTED), shape)
        contestants = {
            n: partial(_python, n, p, shape) for n, p in {"microtick": None, **peers}.items()
        }
        if module is not None:
            contestants[PREACT] = partial(_javascript, module, shape)
        times = await take_turns(
            contestants, samples=samples or 15, warmups=0 if tiny else 1, between=settle
        )
        relative = {n: times_as_long(times, n, "microtick") for n in ("microtick", *_PEERS, PREACT)}
        rows = [
            row(n, times.get(n), MISSING if r is None else f"{r:.2f} x")
            for n, r in relative.items()
        ]
        tables.append({"title": shape.replace("_", " "), "rows": rows})
        if len(peers) == len(_PEERS):
            leads[shape] = min(relative[name] or 0 for name in peers)

    sizes = {
        name: _bytes_per_node(library) for name, library in {"microtick": ours, **peers}.items()
    }
    tables.append(
        {
            "title": "Bytes per node, over a signal, a computed and an effect, with their closures",
            "rows": [
                row(name, None, str(sizes.get(name, MISSING))) for name in ("microtick", *_PEERS)
            ],
        }
    )
    mean = geometric_mean(list(leads.values())) if leads else None
    return report(
        "graph",
        tables,
        [
            target("times faster than the faster peer, geometric mean", mean, at_least=3.2),
            *(target(f"on {s.replace('_', ' ')}", leads.get(s), at_least=1.3) for s in EXPECTED),
        ],
    )
