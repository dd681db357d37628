"""One table of every claim, beside what this browser measured and the rule that judged it."""

import json
from collections import Counter
from functools import cache

from microtick import Computed, View, download, html

from ...experiments import runner_of
from ...steps import Demo, Step
from ...verdicts import CAVEAT, FAILS, HOLDS, NOISE_RULE, NOISY, Claim, Finding
from ...widgets import button, status, table
from .experiment import FAILED, SMALLEST_SCREEN, all_claims, evidence, finding, record

_TONES = {HOLDS: "good", CAVEAT: "warn", FAILS: "bad", FAILED: "bad", NOISY: "warn"}
_SOURCES = {"talk": "The talk", "article": "The article"}
_MOST_REFUTED = 4  # that the deck has room for

_everything, _preflight = runner_of("claims"), runner_of("preflight")


def _badge(verdict: str, text: str = "") -> View:
    return html(t'<span class="badge {_TONES.get(verdict)}">{text or verdict}</span>')


@cache
def _findings() -> list[tuple[Claim, Computed[Finding]]]:
    def judged(claim: Claim) -> Computed[Finding]:
        return Computed(lambda: finding(claim, evidence.value))

    return [(claim, judged(claim)) for claim in all_claims()]


def _where(claim: Claim) -> View | None:
    return html(t"<small>on the recorded Node run</small>") if claim.recorded else None


def _row(claim: Claim, found: Computed[Finding]) -> list[object]:
    return [
        html(t"<small>{_SOURCES[claim.source]}</small> {claim.text}"),
        html(t"{(lambda: found.value.measured)}<small>Rule: {claim.rule}</small>"),
        html(t"{(lambda: _badge(found.value.verdict))}{_where(claim)}"),
    ]


def preflight_report(suffix: str = "") -> View:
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

    return html(t'{status(_preflight, suffix)}<div id="outcome-preflight{suffix}">{report}</div>')


def _view() -> View:
    def tally() -> list[View]:
        counts = Counter(found.value.verdict for _, found in _findings())
        return [_badge(verdict, f"{verdict}: {number}") for verdict, number in counts.items()]

    def refuted() -> View | None:
        claims = [claim for claim, found in _findings() if found.value.verdict == FAILS]
        items = [
            html(t"<li>“{claim.text}” {_where(claim)}</li>") for claim in claims[:_MOST_REFUTED]
        ]
        return html(t"<b>Claims that did not hold</b><ul>{items}</ul>") if items else None

    def export() -> None:
        download("microtick-claims.json", json.dumps(record(evidence.peek()), indent=1))

    rows = [_row(*pair) for pair in _findings()]
    return html(t"""
        <div class="row actions">
            {button("Run all", _everything.start, id="run-claims")}
            <button id="export-claims" onclick={export}>Export JSON</button>{status(_everything)}
        </div>
        <div class="page-only" id="preflight-report">{preflight_report()}</div>
        <div class="row" id="tally">{tally}</div>
        <div class="deck-only flow refuted">{refuted}</div>
        <div class="page-only flow"><p class="fine">{NOISE_RULE}</p>
            {table("Every claim of both sources", ["Claim", "Measured", "Verdict"], rows)}</div>""")


STEPS = [
    Step(
        "table",
        "Do the two sources hold up here?",
        "No verdict is written down: each is computed from the samples. Both sources saw something "
        "real. The full table, with each rule, is on the scrolling page.",
        35,
        "This page reproduces a talk by Michael Di Prisco, and an article on callbacks in Node. "
        "Each of their claims is judged by a rule. A number holds if ours is within a factor of "
        "two.",
        _view,
        [Demo("Judges every claim", _everything, lambda: _everything.start(limit_s=13))],
    )
]
