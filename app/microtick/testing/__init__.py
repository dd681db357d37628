"""Timing tests for any Playwright page. The fixtures come from the pytest plugin."""

from ._comparing import Comparison, compare
from ._measurement import Measurement, measure

__all__ = ["Comparison", "Measurement", "compare", "measure"]
