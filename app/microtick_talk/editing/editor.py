"""A code editor that is tied to a signal. CodeMirror is fetched when the first one is shown."""

import json
from collections.abc import Callable
from typing import Any

from microtick import Effect, Signal, View, html, import_js

from ..widgets import code


def editor(
    text: Signal[str],
    *,
    label: str,
    language: str = "python",
    read_only: bool | Callable[[], bool] = False,
    marks: Callable[[], dict[int, str]] | None = None,
) -> View:
    """An editor of `text`, in "python" or "javascript". Size it with `height` or `max-height`.

    `marks` maps lines, counted from 1, to CSS classes. Its first line is kept in view.
    """

    module: Signal[Any] = Signal(None)

    def meanwhile() -> View | None:
        return None if module.value is not None else code(text.peek(), label=label)

    def attach(element: Any) -> None:
        from pyodide.ffi import create_proxy

        import_js("./js/editor.js").then(
            lambda loaded: module.update(lambda _: loaded),
            lambda error: setattr(element, "textContent", f"The editor did not load: {error}"),
        )

        def edited(typed: str) -> None:
            text.value = typed

        @Effect
        def connect() -> Callable[[], None] | None:
            if module.value is None:
                return None
            proxy = create_proxy(edited)
            parent = getattr(element, "js", element)
            widget = module.value.create(parent, text.peek(), label, language, proxy)
            Effect(lambda: widget.setText(text.value))
            Effect(lambda: widget.setReadOnly(read_only() if callable(read_only) else read_only))

            @Effect
            def mark() -> None:
                if marks is not None:
                    text.value  # a new text needs its marks again
                    widget.setMarks(json.dumps(list(marks().items())))

            def destroy() -> None:
                widget.destroy()
                proxy.destroy()

            return destroy

    return html(t'<div class="editor" data-language={language} ref={attach}>{meanwhile}</div>')
