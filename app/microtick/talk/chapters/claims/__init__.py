"""One table of every claim, beside what this browser measured."""

import json
from collections import Counter

from microtick import Computed, View, html

from ...browser import download
from ...experiments import Result, runner_of
from ...verdicts import CAVEAT, FAILS, HOLDS, NOISY, Claim, Finding
from ...widgets import button, status, table
from .experiment import FAILED, all_claims, evidence, finding, record

NOTES = [
    "Run all takes under a minute. Start it, and take questions.",
    "No verdict is written down anywhere: each is computed from this browser's samples.",
    "Both sources saw something real. The caveats are where the understanding is.",
]

_TONES = {HOLDS: "good", CAVEAT: "warn", FAILS: "bad", FAILED: "bad", NOISY: "warn"}
_SOURCES = {"talk": "The talk", "article": "The article"}


def reset() -> None:
    evidence.value = {}


def _badge(verdict: str, text: str = "") -> View:
    return html(t'<span class="badge {_TONES.get(verdict)}">{text or verdict}</span>')


def _row(claim: Claim, found: Computed[Finding]) -> list[object]:
    return [
        html(t"<small>{_SOURCES[claim.source]}</small> {claim.text}"),
        lambda: found.value.measured,
        lambda: _badge(found.value.verdict),
    ]


def _preflight(result: Result | None) -> View | None:
    if result is None:
        return None
    problems = {name: why for name, why in result["problems"].items() if why}
    working = len(result["problems"]) - len(problems)
    summary = f"Pre-flight: {working} of {len(result['problems'])} experiments work"
    listed = [html(t'<p class="error">{name}: {why}</p>') for name, why in problems.items()]
    return html(t"<p>{_badge(FAILED if problems else HOLDS, summary)}</p>{listed}")


def view() -> View:
    everything, preflight = runner_of("claims"), runner_of("preflight")

    def judged(claim: Claim) -> Computed[Finding]:
        return Computed(lambda: finding(claim, evidence.value))

    findings = [(claim, judged(claim)) for claim in all_claims()]

    def tally() -> list[View]:
        counts = Counter(found.value.verdict for _, found in findings)
        return [_badge(verdict, f"{verdict}: {number}") for verdict, number in counts.items()]

    def export() -> None:
        download("microtick-claims.json", json.dumps(record(evidence.peek()), indent=1))

    return html(t"""
        <p class="lead">What the talk and the article say, beside what this browser measures,
            or a run recorded on Node where it says so.</p>
        <div class="row">
            {button("Run all", everything.start, id="run-claims")}
            <button id="export-claims" onclick={export}>Export JSON</button>
            <div class="statuses">{status(everything)}{status(preflight)}</div>
        </div>
        <div id="outcome-preflight">{(lambda: _preflight(preflight.result.value))}</div>
        <div class="row" id="tally">{tally}</div>
        {
        table(
            "Every claim of both sources",
            ["Claim", "Measured", "Verdict"],
            [_row(*pair) for pair in findings],
        )
    }""")
