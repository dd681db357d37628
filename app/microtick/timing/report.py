"""A benchmark's result: plain JSON with a format version, and the same as text."""

from typing import Any, NotRequired, TypedDict

from .environment import environment
from .statistics import Summary

FORMAT = 1
_UNSTABLE = 0.25  # a spread past this gets a warning


class Table(TypedDict):
    title: str
    rows: list[dict[str, Any]]  # made by row()


class Target(TypedDict):
    name: str
    measured: float | None  # None where a peer is missing
    at_most: float | None
    at_least: float | None
    met: bool | None


class Report(TypedDict):
    format: int
    benchmark: str
    environment: dict[str, object]
    tables: list[Table]
    targets: list[Target]
    variants: NotRequired[list[dict[str, Any]]]  # `reads` alone


def report(name: str, tables: list[Table], targets: list[Target]) -> Report:
    return {
        "format": FORMAT,
        "benchmark": name,
        "environment": environment(),
        "tables": tables,
        "targets": targets,
    }


def row(name: str, times: Summary | None, note: str = "") -> dict[str, Any]:
    """A line of a table. Without times, its note says what there is to say."""
    return {"name": name, **(times or {}), "note": note}


def target(
    name: str,
    measured: float | None,
    *,
    at_most: float | None = None,
    at_least: float | None = None,
) -> Target:
    met = None
    if measured is not None:
        met = (at_most is None or measured <= at_most) and (
            at_least is None or measured >= at_least
        )
    return {
        "name": name,
        "measured": measured,
        "at_most": at_most,
        "at_least": at_least,
        "met": met,
    }


def as_text(result: Report) -> str:
    lines = [f"== {result['benchmark']} =="]
    for table in result["tables"]:
        lines += ["", table["title"]]
        width = max((len(line["name"]) for line in table["rows"]), default=0)
        for line in table["rows"]:
            times = ""
            if "median_ms" in line:
                warning = "!" if line["spread"] > _UNSTABLE else " "
                spread = f"±{line['spread'] / 2:>4.0%}" if len(line["samples_ms"]) > 1 else ""
                times = f"{line['median_ms']:>10,.2f} ms {spread}{warning} "
            lines.append(f"  {line['name']:<{width}}  {times}{line['note']}".rstrip())
    lines += ["", "Medians, ± half the range between the quartiles. ! marks an unstable row."]
    for goal in result["targets"]:
        most, least = goal["at_most"], goal["at_least"]
        bound = f"at least {least}" if most is None else f"at most {most}"
        verdict = {True: "met", False: "MISSED", None: "not run"}[goal["met"]]
        measured = "no figure" if goal["measured"] is None else f"{goal['measured']:.2f}"
        lines.append(f"  {verdict:<7} {goal['name']}: {measured} ({bound})")
    lines.append(", ".join(f"{key} {value}" for key, value in result["environment"].items()))
    return "\n".join(lines)
