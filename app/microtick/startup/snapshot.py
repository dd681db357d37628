"""What Python does before the loader takes a snapshot of it, and after each start from one."""

import gc
import os
import random
import sys
import time
from typing import Any
from weakref import WeakSet

# Generators that no package has given a seed of its own, and so must differ between visits.
_unseeded: WeakSet[random.Random] = WeakSet()


def import_ahead(statements: list[str]) -> None:
    """Run the imports of dependencies and of `preload` that build/snapshot has chosen."""
    if not statements:
        return
    seed = random.Random.seed

    def noting_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        (_unseeded.add if a is None else _unseeded.discard)(self)
        seed(self, a, version)

    random.Random.seed = noting_seed  # type: ignore[method-assign]
    try:
        exec("\n".join(statements), {})
    finally:
        random.Random.seed = seed  # type: ignore[method-assign]
    if metadata := sys.modules.get("importlib.metadata"):
        metadata.MetadataPathFinder.invalidate_caches()  # which hold zip files open
    gc.collect()  # now, and not on every later visit


def after_restore() -> None:
    """`uuid` and `secrets` keep no state, and the clocks are the browser's."""
    del sys.path[0]  # Pyodide adds "" at each start
    os.chdir("/app")
    random.seed()
    for generator in _unseeded:
        generator.seed()
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()
    if symbols := sys.modules.get("sympy.core.symbol"):
        # sympy draws this as it is imported. If it stayed, a worker's Dummy could equal the page's.
        symbols.Dummy._base_dummy_index = random.randint(10**6, 9 * 10**6)
    if logging := sys.modules.get("logging"):
        vars(logging)["_startTime"] = time.time_ns()
