"""One table of every claim, beside what was measured and the rule that judged it."""

import json
from collections import Counter
from functools import cache

from microtick import Computed, View, download, html

from ... import recorded
from ...measuring.experiments import Result, runner_of, running
from ...measuring.numbers import count
from ...measuring.verdicts import CAVEAT, FAILS, HOLDS, NOISE_RULE, NOISY, Claim, Finding
from ...slides import Demo, Slide
from ...widgets import fold, provenance, run_row, status, table
from .experiment import (
    FAILED,
    NOT_RUN,
    SMALLEST_SCREEN,
    all_claims,
    evidence,
    finding,
    record,
    stopped_after_s,
)

_TONES = {HOLDS: "good", CAVEAT: "warn", FAILS: "bad", FAILED: "bad", NOISY: "warn"}
_SOURCES = {"talk": "The talk", "article": "The article"}
_MOST_REFUTED = 4  # that a slide has room for

_everything, _preflight = runner_of("claims"), runner_of("preflight")


def _badge(verdict: str, text: str = "") -> View:
    return html(t'<span class="badge {_TONES.get(verdict)}">{text or verdict}</span>')


def _recorded_evidence() -> dict[str, Result]:
    return {c.experiment: recorded.result(c.experiment) for c in all_claims() if c.experiment}


@cache
def _findings() -> list[tuple[Claim, Computed[Finding]]]:
    def judged(claim: Claim) -> Computed[Finding]:
        return Computed(lambda: finding(claim, evidence.value or _recorded_evidence()))

    return [(claim, judged(claim)) for claim in all_claims()]


def _where(claim: Claim) -> View | None:
    return (
        html(t"<small>from the recorded run outside the browser</small>")
        if claim.recorded
        else None
    )


def _row(claim: Claim, found: Computed[Finding]) -> list[object]:
    return [
        html(t"<small>{_SOURCES[claim.source]} says:</small> {claim.text}"),
        html(t"{(lambda: found.value.measured)}<small>Rule: {claim.rule}</small>"),
        html(t"{(lambda: _badge(found.value.verdict))}{_where(claim)}"),
    ]


def preflight_report() -> View:
    def report() -> View | None:
        if (result := _preflight.result.value) is None:
            return None
        problems = {name: why for name, why in result["problems"].items() if why}
        working = len(result["problems"]) - len(problems)
        summary = f"Pre-flight: {working} of {len(result['problems'])} experiments work"
        screen = result["screen"]
        size = f"The screen is {screen['width']} × {screen['height']}"
        if not screen["fits"]:
            size += ": under {} × {}, the text is small".format(*SMALLEST_SCREEN)
        listed = [html(t'<p class="error">{name}: {why}</p>') for name, why in problems.items()]
        return html(t"""
            <p class="row">{_badge(FAILED if problems else HOLDS, summary)}
                {_badge(HOLDS if screen["fits"] else CAVEAT, size)}</p>{listed}""")

    return html(t'{status(_preflight)}<div id="outcome-preflight">{report}</div>')


def _view() -> View:
    def tally() -> list[View]:
        counts = Counter(found.value.verdict for _, found in _findings())
        return [_badge(verdict, f"{verdict}: {number}") for verdict, number in counts.most_common()]

    def refuted() -> View | None:
        claims = [claim for claim, found in _findings() if found.value.verdict == FAILS]
        items = [html(t"<li>{claim.text}</li>") for claim in claims[:_MOST_REFUTED]]
        items += [html(t"<li>and {len(claims) - len(items)} more</li>")] * (
            len(claims) > len(items)
        )
        return html(t"<b>Claims that did not hold</b><ul>{items}</ul>") if items else None

    def not_run() -> str:
        missing = sum(found.value.verdict == NOT_RUN for _, found in _findings())
        if not missing or running.value is _everything:
            return ""
        why = "The run was interrupted"
        if stopped_after_s.value:
            why = f"This demo stops after {count(stopped_after_s.value, 'second')}"
        return f"{why}, so it did not reach {count(missing, 'claim')}. “Run it here” runs them all."

    def export() -> None:
        download("microtick-claims.json", json.dumps(record(evidence.peek()), indent=1))

    def source() -> View:
        live = next((result for result in evidence.value.values() if "failed" not in result), None)
        return provenance(_everything, live, "talk-runs")

    rows = [_row(*pair) for pair in _findings()]
    head = ["Claim", "Measured", "Verdict"]
    every_claim = html(t'<p class="fine">{NOISE_RULE}</p>{table("Every claim", head, rows)}')
    return html(t"""
        <div class="card measurement claims">
            <div class="outcome" data-recorded={(lambda: not evidence.value)}>
                <div class="row" id="tally">{tally}</div><p id="not-run" class="note">{not_run}</p>
                <div class="refuted">{refuted}</div></div>
            {run_row(_everything, _everything.start, source, id="run-claims")}
            <button id="export-claims" class="quiet page-only" onclick={export}
                hidden={(lambda: not evidence.value)}>Export your results as JSON</button>
            {fold("Every claim, with its measurement and its rule", every_claim)}</div>""")


FIGURES = {"table": _view}
SLIDES = [
    Slide(
        "table",
        "Do the two sources hold up here?",
        "Each claim of the talk and of the article is measured, and judged by a fixed rule.",
        "Each verdict is computed from the samples. The demo stops after 13 seconds, and what it "
        "has not reached is marked as not run. The essay has the full table.",
        35,
        "claims/table",
        [Demo("Judges the claims", _everything, lambda: _everything.start(limit_s=13))],
    )
]
