"""Runs whole modules of this folder in one go, for a place that is slow to start."""

import asyncio
import importlib
import json
import traceback

from inside import harness
from pyodide.ffi import can_run_sync


async def run(modules):
    """JSON: each test's traceback, or null if it passed."""
    results = {"stack switching": can_run_sync()}
    for module in modules:
        for name in list(vars(importlib.import_module(f"inside.browser_test_{module}"))):
            if name.startswith("test_"):
                try:
                    await asyncio.wait_for(harness.run(module, name), 30)
                    results[f"{module}.{name}"] = None
                except Exception:
                    results[f"{module}.{name}"] = traceback.format_exc()
    return json.dumps(results)


def in_worker(modules, send):
    asyncio.ensure_future(run(json.loads(modules))).then(send)
