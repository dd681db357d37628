"""Runs modules of browser tests where pytest cannot: in a worker, or with no stack switching."""

import asyncio
import importlib
import inspect
import json
import traceback

from pyodide.ffi import can_run_sync


async def _call(test):
    if inspect.isawaitable(result := test()):
        await result


async def run(modules):
    """JSON: each test's traceback, or null if it passed."""
    results = {"stack switching": can_run_sync()}
    for module in modules:
        for name, test in list(vars(importlib.import_module(f"browser_test_{module}")).items()):
            if name.startswith("test_"):
                try:
                    await asyncio.wait_for(_call(test), 30)
                    results[f"{module}.{name}"] = None
                except Exception:
                    results[f"{module}.{name}"] = traceback.format_exc()
    return json.dumps(results)


def in_worker(modules, send):
    asyncio.ensure_future(run(json.loads(modules))).then(send)
