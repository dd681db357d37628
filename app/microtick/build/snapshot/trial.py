"""On Pyodide under Node: runs import statements, and watches for what a snapshot would get wrong.

It reads /job/statements.json, and writes a line to /job/outcomes.jsonl for each statement until one
is refused. `refusal` is the reason or null. `looks_for` has the names of the modules and files
that the statement would have taken from the app's folder, had they been there.
"""

import gc
import importlib
import json
import os
import random
import runpy
import site
import sys
import time
import zipfile
from datetime import date, datetime
from pathlib import Path
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

import js
import pyodide_js
from pyodide.webloop import WebLoop

_CLOCKS = "time time_ns monotonic monotonic_ns perf_counter perf_counter_ns localtime gmtime"
_DRAWS = "it draws random numbers"
_REFUSED_CALLS: dict[object, str] = {
    **{getattr(time, name): "it reads the clock" for name in _CLOCKS.split()},
    **dict.fromkeys([datetime.now, datetime.today, date.today], "it reads the clock"),
    os.urandom: _DRAWS,
    WebLoop.call_later: "it schedules a callback",
}
_GENERATOR_METHODS = set(random.__all__) - {"seed"}
_FILE_CALLS = (os.stat, os.lstat, os.access, os.open, open)
# What these keep is renewed by startup/snapshot.py, or has no use in a browser. dateutil keeps the
# year, which is part of a snapshot's key.
_EXEMPT = (
    *("logging", "numpy.random", "sympy."),
    *("multiprocessing.process", "dateutil.parser._parser"),
)
_TOOL = sys.monitoring.PROFILER_ID

_page = runpy.run_path("/job/snapshot.py")  # which runs the imports in the page
_refusals: list[str] = []
_looked_for: set[str] = set()


class _Page(ModuleType):
    """Takes the place of `js`. The page differs between visits, and from a worker."""

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("__"):
            _refusals.append(f"it uses {self.__name__}.{name}")
        raise AttributeError(name)


class _ImportWatcher:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        _looked_for.add(name)


def _module_being_imported() -> str:
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return str(frame and frame.f_globals.get("__name__"))


def _draws_from(owner: object, function: object) -> bool:
    """Whether this call uses a generator that each visit seeds anew."""
    numpy = getattr(sys.modules.get("numpy.random.mtrand"), "_rand", None)
    if owner is not None and (owner is vars(random)["_inst"] or owner is numpy):
        return True
    is_unseeded = issubclass(type(owner), random.Random) and owner in _page["_unseeded"]
    return is_unseeded and getattr(function, "__name__", "") in _GENERATOR_METHODS


def _on_call(_code: object, _offset: int, function: Any, first: object) -> object:
    """A line that makes a harmless call is not watched again, which keeps the trial fast."""
    kind = type(function)
    is_function = kind is BuiltinFunctionType or kind is FunctionType
    if is_function and function in _FILE_CALLS:
        if isinstance(first, (str, Path)) and Path(first).absolute().is_relative_to("/app"):
            _looked_for.update(Path(first).absolute().parts[2:3])
        return None
    is_bound = kind is BuiltinFunctionType or kind is MethodType
    reason = _REFUSED_CALLS.get(function) if is_function else None
    if _draws_from(function.__self__ if is_bound else first, function):
        reason = _DRAWS
    if reason is None:
        return sys.monitoring.DISABLE
    if not (module := _module_being_imported()).startswith(_EXEMPT):
        _refusals.append(f"{reason}, in {module}")
    return None


def _outside_the_heap(engine: Any) -> dict[str, object]:
    """What a snapshot does not hold, under the reason to refuse an import that changes it."""
    return {
        "it keeps a JavaScript object": engine._hiwire_num_refs(),
        "it keeps a file open": sum(map(bool, engine.FS.streams)),
        "it makes a ctypes callback": sum(
            type(each).__name__ == "CThunkObject" for each in gc.get_objects()
        ),
        "it writes a file": [[*Path(top).rglob("*")] for top in ("/tmp", "/home", "/app")],
    }


def _try(statement: str, engine: Any) -> str | None:
    before = _outside_the_heap(engine)
    sys.monitoring.set_events(_TOOL, sys.monitoring.events.CALL)
    try:
        _page["import_ahead"]([statement])
    except BaseException as error:
        _refusals.append(f"it raises {error!r:.200}")
    finally:
        sys.monitoring.set_events(_TOOL, 0)
    after = _outside_the_heap(engine)
    return next(iter(_refusals + [why for why in before if before[why] != after[why]]), None)


async def main() -> None:
    engine = pyodide_js._module
    zipfile.ZipFile("/job/dependencies.zip").extractall(site.getsitepackages()[0])
    Path("/app").mkdir()
    os.chdir("/app")
    importlib.invalidate_caches()
    sys.modules.update({name: _Page(name) for name in ("js", "pyodide_js")})
    sys.meta_path.insert(0, _ImportWatcher)
    sys.monitoring.use_tool_id(_TOOL, "trial")
    sys.monitoring.register_callback(_TOOL, sys.monitoring.events.CALL, _on_call)
    for statement in json.loads(Path("/job/statements.json").read_bytes()):
        _looked_for.clear()
        outcome = {"refusal": _try(statement, engine), "looks_for": sorted(_looked_for)}
        with open("/job/outcomes.jsonl", "a") as outcomes:
            print(json.dumps(outcome), file=outcomes)
        if outcome["refusal"]:
            break
    js.process.exit(0)  # a package's timers would keep Node running
