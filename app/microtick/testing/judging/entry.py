"""One result, as pytest's summary and the results file will have it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Entry:
    figures: dict[str, Any] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    def failure(self, lines: Iterable[str]) -> AssertionError:
        """The error to raise. The report gets its text too."""
        self.figures["failure"] = list(lines)
        return AssertionError("\n".join(self.figures["failure"]))

    def too_noisy(self, question: str) -> None:
        """An expectation has passed only because it could not be judged."""
        self.figures.setdefault("undecided", []).append(f"Too noisy to tell whether {question}.")
