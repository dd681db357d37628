"""Warns of what a measurement may have missed."""

from __future__ import annotations

import warnings
from typing import Any

from ..browser.playwright_calls import other_pages
from ..browser.warning import MicrotickWarning
from .record import Record

_TIMER_WAIT_MS = 1000  # as in probe.js


def acted_elsewhere(page: Any, record: Record) -> bool:
    """Whether the action left this page alone, and seems to have driven another."""
    if record.actions or record.changes or not other_pages(page):
        return False
    return record.cpu is None or (record.cpu.drove_another_page and not record.cpu.ran_script)


def warn(text: str) -> None:
    warnings.warn(text, MicrotickWarning, stacklevel=2)


def notes_on(record: Record) -> list[str]:
    """What the measurement did not wait for."""
    delays = record.timers_still_due_ms
    if delays and delays[0] <= _TIMER_WAIT_MS and not record.is_load:
        warn(
            f"The measurement ended before a timer of {delays[0]:,} ms had fired. The page keeps "
            "its own reference to setTimeout, or set the timer late. Wait for its result inside "
            "the block."
        )
    return [f"Not measured: a timer of {delay:,} ms was still to fire." for delay in delays[:1]]
