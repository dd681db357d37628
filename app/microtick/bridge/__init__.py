"""The library's only access to JavaScript: its JavaScript modules, proxies, and null. Private.

`js` and `pyodide` are imported when they are first needed. So importing microtick makes no proxy
and reads nothing from the page, and a heap with it imported can be saved.
"""

from ._bytes import bytes_from_javascript, bytes_to_javascript
from ._callbacks import start_if_coroutine, wants_argument
from ._handlers import listener_for
from ._interrupts import interrupt_periodically, process_messages
from ._js_modules import IN_BROWSER, JsModule, loader_exports, require_browser
from ._objects import from_javascript
from ._proxies import (
    Arguments,
    array_of,
    create_proxy,
    is_javascript,
    javascript_error,
    with_proxies,
)

__all__ = [
    "IN_BROWSER",
    "Arguments",
    "JsModule",
    "array_of",
    "bytes_from_javascript",
    "bytes_to_javascript",
    "create_proxy",
    "from_javascript",
    "interrupt_periodically",
    "is_javascript",
    "javascript_error",
    "listener_for",
    "loader_exports",
    "process_messages",
    "require_browser",
    "start_if_coroutine",
    "wants_argument",
    "with_proxies",
]
