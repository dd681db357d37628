"""The library's only way into JavaScript: its halves, proxies, and null. Private.

`js` and `pyodide` are imported when they are first needed. So importing microtick makes no proxy
and reads nothing from the page, and a heap with it imported can be saved.
"""

from ._callbacks import carry_on, wants_argument
from ._elements import as_element
from ._interrupts import interrupt_regularly, let_messages_in
from ._js_modules import IN_BROWSER, Half, from_loader, need_browser
from ._proxies import (
    Arguments,
    array_of,
    is_javascript,
    javascript_error,
    lend,
    unwrapped,
    with_proxies,
)
from ._values import call_handler, from_javascript

__all__ = [
    "IN_BROWSER",
    "Arguments",
    "Half",
    "array_of",
    "as_element",
    "call_handler",
    "carry_on",
    "from_javascript",
    "from_loader",
    "interrupt_regularly",
    "is_javascript",
    "javascript_error",
    "lend",
    "let_messages_in",
    "need_browser",
    "unwrapped",
    "wants_argument",
    "with_proxies",
]
