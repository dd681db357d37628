"""Compares this run's results with an earlier run's, and says what has surely changed."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...build.problems import Problem
from ...timing import median
from ...timing.verdicts import FASTER, NOISY, SAME, SLOWER, across_runs, bad_sample
from ..counting.tally import FIELDS as COUNTED
from ..explaining.differences import differences
from .bounds import STALLS
from .counts import BETTER, UNCHANGED, WORSE, Result, Row, judged
from .gaps import Pace, gaps, left_work_undone

FORMAT = 3  # of the results file, which a later run reads as its baseline
NEW, GONE = "new", "gone"
GROUPS = WORSE, NOISY, BETTER, UNCHANGED, NEW, GONE
ALLOWED_RISE = 0.005  # of count_work's counts: an edit that adds a few steps is no regression
_COUNTS = ("dom_writes", "renders")
_JUDGED_TIMES = ("cpu_ms", "longest_block_cpu_ms")
_SHOWN = ("layouts", "styled_elements", "frames", "total_blocking_ms", "longest_block_ms", "ms")
_BY_VERDICT = {SLOWER: WORSE, FASTER: BETTER, SAME: UNCHANGED, NOISY: NOISY}


@dataclass
class Change:
    old: Result | None
    new: Result | None
    rows: list[Row] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)  # what could not be judged
    doubts: list[str] = field(default_factory=list)  # why it is too noisy to tell, beside the rows
    notes: list[str] = field(default_factory=list)
    error: str = ""  # with which its test failed

    @property
    def title(self) -> str:
        result = self.new or self.old or {}
        return ": ".join(filter(None, (result["test"], result.get("name"))))

    @property
    def differences(self) -> list[str]:
        """The functions that cost more than in the baseline, if that may have made it worse."""
        if not (self.old and self.new) or not {row.verdict for row in self.rows} & {WORSE, NOISY}:
            return []
        found = differences(self.old, self.new, "in the baseline")
        return [*found, *self.new.get("explanation", ())]

    @property
    def explanation(self) -> list[str]:
        failure = self.new.get("failure", []) if self.new and self.new.get("failed") else []
        return self.differences[1:] or failure or self.error.splitlines()

    @property
    def group(self) -> str:
        verdicts = {row.verdict for row in self.rows}
        if self.new is None:
            return WORSE if self.error else GONE
        if self.new.get("failed") or WORSE in verdicts:
            return WORSE
        if self.doubts or NOISY in verdicts:
            return NOISY
        return NEW if self.old is None else BETTER if BETTER in verdicts else UNCHANGED


def read(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes())
    except OSError as error:
        raise Problem(f"the baseline {path} cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise Problem(f"the baseline {path} is not JSON: {error}.") from None
    match found:
        case {"format": int(version)} if version > FORMAT:
            raise Problem(f"the baseline {path} has format {version}. Update microtick to read it.")
        case {"format": int(), "results": []}:
            raise Problem(f"the baseline {path} has no results. Did the run that wrote it fail?")
        case {"format": int(), "environment": dict(), "results": list(results)}:
            try:
                for _, result in _keyed(results, by_name=True):
                    _change(result, result, {}, {})
            except (LookupError, TypeError, AttributeError, ValueError):
                pass
            else:
                return dict(found)
    raise Problem(f"the baseline {path} is not a file that --microtick-json has written.")


def _keyed(results: list[Result], *, by_name: bool) -> Iterator[tuple[object, Result]]:
    """Results of one test and one name are told apart by their order."""
    seen: Counter[object] = Counter()
    for result in results:
        key = result["test"], result["kind"], result.get("name") if by_name else None
        seen[key] += 1
        yield (key, seen[key]), result


def changes(
    baseline: dict[str, Any] | None, now: dict[str, Any], errors: Mapping[str, str] = {}
) -> list[Change]:
    """`errors` has the message of each test that failed."""
    before = baseline or {"format": FORMAT, "results": [], "environment": {}}
    by_name = before["format"] > 1  # format 1 has no names
    old, new = (dict(_keyed(file["results"], by_name=by_name)) for file in (before, now))
    machines = before["environment"], now["environment"]
    found = [_change(old.get(key), new.get(key), *machines) for key in new | old]
    for change in found:
        change.error = errors.get((change.new or change.old or {})["test"], "")
    return sorted(found, key=lambda change: GROUPS.index(change.group))


def _change(old: Result | None, new: Result | None, old_machine: Result, machine: Result) -> Change:
    change = Change(old, new)
    if new is None:
        return change
    if new["kind"] != "count_work":
        if old:
            change.limits = list(_why_times_differ(old_machine | old, machine | new))
        change.rows = _rows(old or {}, new, comparable=not change.limits)
    elif old:
        change.rows, change.limits = judged(old, new, ALLOWED_RISE)
    else:
        change.rows = [Row(name, None, new[name]) for name in COUNTED if new[name] is not None]
    change.doubts += new.get("undecided", ())
    # Counting distorts times, so there the wall clock only keeps a result from being "better".
    if old:
        by_the_clock = new["kind"] != "count_work" or change.group == BETTER
        change.doubts += _waits(_paces(old), _paces(new), by_the_clock=by_the_clock)
    if new.get("is_load") and new["kind"] != "count_work":
        change.notes.append("A load’s counts depend on the network, so they are not judged.")
    change.notes += new.get("verdicts", ())
    if new.get("failed"):
        change.notes.append("The test failed.")
    return change


def _paces(result: Result) -> dict[str, Pace]:
    """By what was measured. A file before format 3 has only the wall clock's samples."""
    if "contestants" not in result:
        return {"It": result.get("pace") or _samples(result)}
    return result.get("paces") or {
        name: {"ms": each["samples_ms"]} for name, each in result["contestants"].items()
    }


def _waits(old: dict[str, Pace], new: dict[str, Pace], *, by_the_clock: bool) -> Iterator[str]:
    for who in old.keys() & new.keys():
        for did, before in gaps(old[who], new[who]) if by_the_clock else ():
            yield f"{who} {did}, against {before} in the baseline. A busy machine can cause that."
        if left_work_undone(old[who], new[who]):
            yield f"{who} leaves a timer that the baseline did not, whose work was not measured."


def _why_times_differ(old: Result, new: Result) -> Iterator[str]:
    for name in ("processor", "browser", "cpu_slowdown"):
        if not old.get(name):
            yield f"Times are not judged: the baseline does not record its {name}."
            return
        if old[name] != new[name]:
            yield f"Times are not judged: the {name} was {old[name]}, and is now {new[name]}."


def _samples(result: Result) -> dict[str, list[float]]:
    if "contestants" in result:
        return {
            f"{figure} of {name} (median)": summary["samples_ms"]
            for figure, key in (("cpu_ms", "cpu"), ("ms", "contestants"))
            for name, summary in result.get(key, {}).items()
        }
    return {
        name: [float(value) for value in result.get("samples", {}).get(name, [result[name]])]
        for name in (*_COUNTS, *_JUDGED_TIMES, *_SHOWN)
        if result.get(name) is not None
    }


def _rows(old: Result, new: Result, *, comparable: bool) -> list[Row]:
    was, now = _samples(old), _samples(new)
    rows = []
    for figure in now | was:
        before, after, verdict = was.get(figure), now.get(figure), ""
        if before and after and figure in _COUNTS and not new.get("is_load"):
            rose, fell = min(after) > max(before), max(after) < min(before)
            verdict = WORSE if rose else BETTER if fell else UNCHANGED
        elif before and after and comparable and figure.partition(" ")[0] in _JUDGED_TIMES:
            verdict = _BY_VERDICT[across_runs(before, after)]
            stalls = [bad_sample(before)], [bad_sample(after)]
            if figure in STALLS and verdict != WORSE and across_runs(*stalls) == SLOWER:
                (before, after), figure, verdict = stalls, f"{figure}, when it stalls", WORSE
        then, since = (median(samples) if samples else None for samples in (before, after))
        rows.append(Row(figure, then, since, verdict))
    return rows
