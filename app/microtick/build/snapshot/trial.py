"""On Pyodide under Node: runs import statements, and watches for what a snapshot would get wrong.

It installs the archives in /job, and reads /job/statements.json. /job/outcomes.json gets an item
for each statement, until one is refused. `refusal` is the reason or null. `looks_for` has the names
of the modules and files that the statement would have taken from the app's folder.
"""

import gc
import importlib
import json
import os
import random
import runpy
import site
import sys
import zipfile
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import js as node
import pyodide_js
from pyodide.webloop import WebLoop

_CLOCK, _DRAWS = "it reads the clock", "it draws random numbers"
_REFUSED_CALLS = {os.urandom: _DRAWS, WebLoop.call_later: "it schedules a callback"}
_GENERATOR_METHODS = set(random.__all__) - {"seed"}
_FILE_CALLS = (os.stat, os.lstat, os.access, os.open, open)
# What these modules may do as they are imported, and why a later visit is right all the same.
_EXEMPT = {
    ("logging", _CLOCK): "startup/snapshot.py sets its start time anew",
    ("dateutil.parser._parser", _CLOCK): "it keeps only the year, which is in a snapshot's key",
    ("numpy.random._pickle", _DRAWS): "startup/snapshot.py seeds its generator anew",
    ("sympy.core.symbol", _DRAWS): "startup/snapshot.py draws its first Dummy index anew",
    ("multiprocessing.process", _DRAWS): "its key is for child processes, and a page has none",
}
_TOOL = sys.monitoring.PROFILER_ID

_page = runpy.run_path("/job/snapshot.py")  # which runs the imports in the page
_refusals: list[str] = []
_looked_for: set[str] = set()
_importing = ["compiled code"]  # the modules whose top level is running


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


def _refuse(reason: str) -> None:
    if (_importing[-1], reason) not in _EXEMPT:
        _refusals.append(f"{reason}, in {_importing[-1]}")


def _check_clock() -> None:
    if node.clockReadings:
        node.clockReadings = 0
        _refuse(_CLOCK)


def _on_start(code: CodeType, _offset: int) -> object:
    if code.co_name != "<module>" or code.co_filename.startswith("<"):
        return sys.monitoring.DISABLE
    _check_clock()
    _importing.append(sys._getframe(1).f_globals.get("__name__", ""))
    return None


def _on_unwind(code: CodeType, *_: object) -> None:
    if code.co_name == "<module>" and not code.co_filename.startswith("<"):
        _check_clock()
        _importing.pop()


def _on_return(code: CodeType, *_: object) -> object:
    _on_unwind(code)
    return None if code.co_name == "<module>" else sys.monitoring.DISABLE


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
    _refuse(reason)
    return None


_EVENTS = sys.monitoring.events
_WATCHERS: dict[int, Any] = {
    _EVENTS.CALL: _on_call,
    _EVENTS.PY_START: _on_start,
    _EVENTS.PY_RETURN: _on_return,
    _EVENTS.PY_UNWIND: _on_unwind,
}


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
    node.clockReadings = 0
    sys.monitoring.set_events(_TOOL, sum(_WATCHERS))
    try:
        _page["import_ahead"]([statement])
    except BaseException as error:
        _refusals.append(f"it raises {error!r:.200}")
    finally:
        sys.monitoring.set_events(_TOOL, 0)
    _check_clock()
    after = _outside_the_heap(engine)
    return next(iter(_refusals + [why for why in before if before[why] != after[why]]), None)


async def main() -> None:
    engine = pyodide_js._module
    for archive in Path("/job").glob("*.zip"):
        zipfile.ZipFile(archive).extractall(site.getsitepackages()[0])
    Path("/app").mkdir()
    os.chdir("/app")
    importlib.invalidate_caches()
    sys.modules.update({name: _Page(name) for name in ("js", "pyodide_js")})
    sys.meta_path.insert(0, _ImportWatcher)
    sys.monitoring.use_tool_id(_TOOL, "trial")
    for event, watcher in _WATCHERS.items():
        sys.monitoring.register_callback(_TOOL, event, watcher)
    outcomes = []
    for statement in json.loads(Path("/job/statements.json").read_bytes()):
        _looked_for.clear()
        refusal = _try(statement, engine)
        outcomes.append({"refusal": refusal, "looks_for": sorted(_looked_for)})
        if refusal:
            break
    Path("/job/outcomes.json").write_text(json.dumps(outcomes))
    node.process.exit(0)  # a package's timers would keep Node running
