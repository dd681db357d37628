"""The library's only way into JavaScript: its halves, proxies, and null. Private.

`js` and `pyodide` are imported when they are first needed. So importing microtick makes no proxy
and reads nothing from the page, and a heap with it imported can be saved.
"""

from ._halves import IN_BROWSER, Half, need_browser
from ._proxies import Arguments, array_of, is_javascript, javascript_error, lend, with_proxies
from ._values import JsView, from_javascript, unwrapped

__all__ = [
    "IN_BROWSER",
    "Arguments",
    "Half",
    "JsView",
    "array_of",
    "from_javascript",
    "is_javascript",
    "javascript_error",
    "lend",
    "need_browser",
    "unwrapped",
    "with_proxies",
]
