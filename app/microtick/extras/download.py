"""download: hands the visitor a file."""

from __future__ import annotations

from io import BytesIO, StringIO
from typing import Any

from ..bridge import JsModule, array_of, bytes_to_javascript, is_javascript, require_browser

_files = JsModule("download", lambda load: load("extras/_download")())


def download(name: str, content: str | bytes | bytearray | memoryview | Any) -> None:
    """Have the browser save text as UTF-8, bytes, a StringIO, a BytesIO or a Blob as `name`."""
    require_browser("download")
    if not isinstance(name, str) or not name.strip():
        raise TypeError(f"download needs a file's name first, and got {name!r:.80}")
    if isinstance(content, (BytesIO, StringIO)):
        content = content.getvalue()
    if not isinstance(content, (str, bytes, bytearray, memoryview)) and not (
        is_javascript(content) and hasattr(content, "arrayBuffer")
    ):
        raise TypeError(
            f"download needs text, bytes, a StringIO, a BytesIO or a Blob, and got {content!r:.80}"
        )
    data = content.encode() if isinstance(content, str) else content
    _files.save(name, array_of([data if is_javascript(data) else bytes_to_javascript(bytes(data))]))
