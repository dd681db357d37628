"""The views that chapters share."""

from .charts import Bar, bars, table
from .code import code, method, source_of
from .controls import button, choice, measurement, provenance, run_row, status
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
    "method",
    "prose",
    "provenance",
    "run_row",
    "source_of",
    "status",
    "table",
]
