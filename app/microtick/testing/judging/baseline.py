"""Compares this run's results with an earlier run's, and says what has surely changed."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...build.problems import Problem
from ...timing import median
from ...timing.verdicts import FASTER, NOISY, SAME, SLOWER, across_runs

Result = dict[str, Any]

FORMAT = 2  # of the results file, which a later run reads as its baseline
GROUPS = WORSE, BETTER, UNCHANGED, NEW, GONE = "worse", "better", "unchanged", "new", "gone"
_COUNTS = ("dom_writes", "renders")
_JUDGED_TIMES = ("cpu_ms", "longest_block_cpu_ms")
_OTHER_TIMES = ("total_blocking_ms", "longest_block_ms", "ms")
_BY_VERDICT = {SLOWER: WORSE, FASTER: BETTER, SAME: UNCHANGED, NOISY: NOISY}


@dataclass(frozen=True)
class Row:
    figure: str
    before: float | None
    after: float | None
    verdict: str = ""  # nothing if it is only shown


@dataclass
class Change:
    old: Result | None
    new: Result | None
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        result = self.new or self.old or {}
        return ": ".join(filter(None, (result["test"], result.get("name"))))

    @property
    def explanation(self) -> list[str]:
        """What took the time, if it is worse."""
        return (self.new or {}).get("explanation", []) if self.group == WORSE else []

    @property
    def group(self) -> str:
        if self.new is not None and self.new.get("failed"):
            return WORSE
        if self.old is None or self.new is None:
            return GONE if self.new is None else NEW
        verdicts = {row.verdict for row in self.rows}
        return next((verdict for verdict in (WORSE, BETTER) if verdict in verdicts), UNCHANGED)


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
                    _rows(result, result, comparable=False)
            except (LookupError, TypeError, AttributeError):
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


def changes(baseline: dict[str, Any] | None, now: dict[str, Any]) -> list[Change]:
    before = baseline or {"format": FORMAT, "results": [], "environment": {}}
    by_name = before["format"] > 1  # format 1 has no names
    old, new = (dict(_keyed(file["results"], by_name=by_name)) for file in (before, now))
    found = []
    for key in new | old:
        change = Change(old.get(key), new.get(key))
        if change.old and change.new:
            change.notes = list(
                _differences(before["environment"] | change.old, now["environment"] | change.new)
            )
        change.rows = _rows(change.old or {}, change.new or {}, comparable=not change.notes)
        if change.new and change.new["is_load"]:
            change.notes.append("A load’s counts depend on the network, so they are not judged.")
        for pair in (change.new or {}).get("ratios", ()):
            verdict = "slower" if pair["verdict"] == "faster" else pair["verdict"]
            text = "{than} took {ratio:.2f} times as long as {name}".format_map(pair)
            change.notes.append(f"{text}: {verdict}.")
        if change.new and change.new.get("failed"):
            change.notes.append("The test failed.")
        found.append(change)
    return sorted(found, key=lambda change: GROUPS.index(change.group))


def _differences(old: Result, new: Result) -> Iterator[str]:
    for name in ("processor", "browser", "cpu_slowdown"):
        if not old.get(name):
            yield f"Times are not judged: the baseline does not record its {name}."
            return
        if old[name] != new[name]:
            yield f"Times are not judged: the {name} was {old[name]}, and is now {new[name]}."


def _samples(result: Result) -> dict[str, list[float]]:
    if "contestants" in result:
        return {
            f"{figure} of {name}": summary["samples_ms"]
            for figure, key in (("cpu_ms", "cpu"), ("ms", "contestants"))
            for name, summary in result.get(key, {}).items()
        }
    return {
        name: [float(value) for value in result.get("samples", {}).get(name, [result[name]])]
        for name in (*_COUNTS, *_JUDGED_TIMES, *_OTHER_TIMES)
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
        then, since = (median(samples) if samples else None for samples in (before, after))
        rows.append(Row(figure, then, since, verdict))
    return rows
