"""The views that chapters share."""

from .charts import Bar, bars, table
from .code import code, source_of
from .controls import button, choice, measurement, outcome, status
from .heartbeat import heartbeat
from .text import fold, prose

__all__ = [
    "Bar",
    "bars",
    "button",
    "choice",
    "code",
    "fold",
    "heartbeat",
    "measurement",
    "outcome",
    "prose",
    "source_of",
    "status",
    "table",
]
