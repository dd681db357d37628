"""`microtick bench reads`: callbacks against promises against await. See docs/callbacks.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

from microtick.timing import Report, report, target

from .host import chromium, open_files, outside_browser
from .host.tables import tables

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_DEFAULT_SAMPLES = 3


class ReadsReport(Report):
    queue_order: dict[str, list[str]]


def measure(browser: Browser, *, reads: int, samples: int | None) -> ReadsReport:
    """Without `samples`: three, or fewer on a machine too slow to end within ten minutes."""
    others = outside_browser.measure(reads, samples or _DEFAULT_SAMPLES, hurried=samples is None)
    limit = others["environment"]["open_files_limit"]
    cap = open_files.cap_for_browser(limit, reads)
    page = chromium.measure(browser, reads, samples, cap or reads)
    open_files.explain(page["variants"], limit, cap)
    variants = page["variants"] + others["variants"]
    ran = [variant["status"] == "ok" for variant in variants if variant["status"] != "not run"]
    sound = target("share of variants with every read checked", sum(ran) / len(ran), at_least=1)
    result = report("reads", tables(variants, others["queue_order"]), [sound])
    result["environment"] = {
        **others["environment"],
        "chromium": browser.version,
        "browser_file": page["file"],
        "browser_in_flight_cap": cap,
    }
    return {**result, "variants": variants, "queue_order": others["queue_order"]}
