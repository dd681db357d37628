"""Asks an object for its richest form, by the methods that notebooks use."""

from __future__ import annotations

import sys
from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from typing import Any, Literal, NamedTuple

# The best comes first.
_METHODS = {
    "text/html": "_repr_html_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}


class Output(NamedTuple):
    kind: Literal["html", "image", "text", "hole"]
    content: Any  # for an image, its URL
    text: str = ""  # what stands for an image


def is_rich(value: object) -> bool:
    """Such an object is shown even if it can be called, as a formula of sympy can."""
    names = (*_METHODS.values(), "_repr_mimebundle_", "_repr_latex_", "savefig")
    return any(hasattr(type(value), name) for name in names)


def output_of(value: Any) -> Output:
    if not hasattr(type(value), "savefig") and hasattr(type(value), "get_figure"):
        value = value.get_figure()  # of the axes that `DataFrame.plot` returns
    # Before the others, since matplotlib's `_repr_html_` is for a server of its own.
    if hasattr(type(value), "savefig"):
        value.savefig(file := BytesIO(), format="png", bbox_inches="tight")
        pyplot = sys.modules.get("matplotlib.pyplot")
        if pyplot and isinstance(value, pyplot.Figure):  # or pyplot would keep each for ever
            pyplot.close(value)
        return _image("image/png", file.getvalue(), str(value))
    bundle = _ask(value, "_repr_mimebundle_", include=None, exclude=None) or {}
    for media_type, method in _METHODS.items():
        if (data := bundle.get(media_type) or _ask(value, method)) is None:
            continue
        if not isinstance(data, str if media_type == "text/html" else (str, bytes)):
            raise TypeError(f"{type(value).__name__} gave display {data!r:.60} as {media_type}")
        if media_type == "text/html":
            return Output("html", data)
        return _image(media_type, data, bundle.get("text/plain") or str(value))
    return Output("text", bundle.get("text/plain") or str(value))


def _ask(value: object, method: str, **options: object) -> Any:
    """The method's data without its metadata, or None if the object has no such form."""
    if hasattr(type(value), method):
        with suppress(NotImplementedError):
            answer = getattr(value, method)(**options)
            return answer[0] if isinstance(answer, tuple) else answer
    return None


def _image(media_type: str, data: Any, text: str) -> Output:
    if media_type == "image/svg+xml":
        data = data.encode() if isinstance(data, str) else data
        if b"xmlns=" not in data:  # which inline SVG can do without, and an image cannot
            data = data.replace(b"<svg", b'<svg xmlns="http://www.w3.org/2000/svg"', 1)
    encoded = data if isinstance(data, str) else b64encode(data).decode()
    return Output("image", f"data:{media_type};base64,{encoded}", text[:200])
