"""The views that chapters share."""

from .charts import Bar, bars, table
from .code import code, source_of
from .controls import button, choice, outcome, status
from .heartbeat import heartbeat

__all__ = [
    "Bar",
    "bars",
    "button",
    "choice",
    "code",
    "heartbeat",
    "outcome",
    "source_of",
    "status",
    "table",
]
