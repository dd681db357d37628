"""The rows as the command prints them. A ratio only ever compares like with like."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from microtick.timing import Summary, Table, row
from microtick.timing.verdicts import by_wall_clock

from ..rules import STYLES, Row

_HOSTS = {"browser": "Browser", "node": "Node", "native": "No event loop"}
_GROUPS = {
    "same-read": "control: every style over the same read",
    "no-io": "control: no I/O, which leaves the style's own cost",
    "pool": "control: the thread pool's size, and one core",
    "one-core": "control: the thread pool's size, and one core",
    "readFileSync": "control: a blocking read",
}


def _title(variant: Row) -> str:
    group = next((text for key, text in _GROUPS.items() if variant["style"].startswith(key)), "")
    title = f"{_HOSTS[variant['host']]}, {variant['reads']:,} reads"
    return f"{title}, {group}" if group else title


def _baseline(variant: Row, variants: Sequence[Row]) -> Row | None:
    """The callbacks that ran on the same host, in the same language and order, at the same size."""
    prefix, dash, style = variant["style"].rpartition("-")
    if style not in (*STYLES[1:], "asyncio"):
        return None
    wanted = {key: variant[key] for key in ("host", "language", "order", "reads")}
    wanted |= {"style": f"{prefix}{dash}callback", "status": "ok"}
    return next((other for other in variants if wanted.items() <= other.items()), None)


def _times(variant: Row) -> Summary:
    return cast(Summary, {key: variant[key] for key in Summary.__annotations__})


def _line(variant: Row, variants: Sequence[Row]) -> dict[str, Any]:
    name = f"{variant['language']}, {variant['order']}, {variant['style']}"
    if variant["status"] != "ok":
        return row(name, None, f"{variant['status']}: {variant['note']}")
    notes = [f"{variant['max_in_flight']:,} in flight"]
    if baseline := _baseline(variant, variants):
        found = by_wall_clock(variant["samples_ms"], baseline["samples_ms"])
        notes.append(f"{found['ratio']:.2f} x callbacks")
    return row(name, _times(variant), "; ".join(filter(None, [*notes, variant["note"]])))


def tables(variants: Sequence[Row], queue_order: Mapping[str, Sequence[str]]) -> list[Table]:
    grouped: dict[str, list[dict[str, Any]]] = {}
    for variant in variants:
        grouped.setdefault(_title(variant), []).append(_line(variant, variants))
    grouped["Node, the order of four queues"] = [
        row(f"queued from a {place}", None, ", ".join(order))
        for place, order in queue_order.items()
    ]
    return [{"title": title, "rows": rows} for title, rows in grouped.items()]
