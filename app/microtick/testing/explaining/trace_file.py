"""Keeps a failed measurement's trace, for Chromium's Performance panel."""

from __future__ import annotations

import json
import os
import re
from itertools import count
from pathlib import Path

from ..measuring.record import Record
from ..measuring.trace import Event

FOLDER = "microtick-traces"

_written: set[Path] = set()


def _naming_the_page(record: Record) -> Event:
    """The panel opens no trace without this. One of a whole browser names no page."""
    assert record.cpu is not None
    pid, tid = record.cpu.thread
    frame = {"frame": record.cpu.frame, "url": record.url, "name": "", "processId": pid}
    frame |= {"isInPrimaryMainFrame": True, "isOutermostMainFrame": True}
    return {
        **{"name": "TracingStartedInBrowser", "cat": "disabled-by-default-devtools.timeline"},
        **{"ph": "I", "s": "t", "pid": pid, "tid": tid, "ts": record.cpu.span[0]},
        "args": {"data": {"frames": [frame], "persistentIds": True}},
    }


def _profile_events(record: Record) -> list[Event]:
    """The profile, in the form that it has in a trace which the panel has recorded itself."""
    assert record.cpu is not None
    if (profile := record.profile) is None:
        return []
    parents = {child: node["id"] for node in profile["nodes"] for child in node.get("children", ())}
    nodes = [
        {"id": node["id"], "callFrame": node["callFrame"]}
        | ({"parent": parents[node["id"]]} if node["id"] in parents else {})
        for node in profile["nodes"]
    ]
    chunk = {
        "cpuProfile": {"nodes": nodes, "samples": profile["samples"]},
        "timeDeltas": profile["timeDeltas"],
    }
    pid, tid = record.cpu.thread
    common = {"cat": "disabled-by-default-v8.cpu_profiler", "ph": "P", "id": "0x1"}
    common |= {"pid": pid, "tid": tid, "ts": profile["startTime"]}
    return [
        common | {"name": "Profile", "args": {"data": {"startTime": profile["startTime"]}}},
        common | {"name": "ProfileChunk", "args": {"data": chunk}},
    ]


def keep(record: Record, name: str | None) -> str:
    """Write the file, and say where it is. A later run of the same test overwrites it."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0]
    stem = re.sub(r"\W+", "-", f"{test} {name or ''}").strip("-")[-100:] or "trace"
    paths = (Path(FOLDER, f"{stem}{f'-{n}' * (n > 1)}.json").absolute() for n in count(1))
    path = next(path for path in paths if path not in _written)
    try:
        path.parent.mkdir(exist_ok=True)
        (path.parent / ".gitignore").write_text("*\n")
        events = [_naming_the_page(record), *record.trace, *_profile_events(record)]
        path.write_text(json.dumps({"traceEvents": events}))
    except OSError as error:
        return f"The trace could not be kept: {error}"
    _written.add(path)
    return f"Open this trace in Chromium's Performance panel: {path}"
