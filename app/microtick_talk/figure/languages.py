"""The language of the page's programs, and the names that differ between the two."""

from microtick import Signal, View, html

from ..session_storage import kept

LANGUAGES = {"python": "Python", "javascript": "JavaScript"}
language: Signal[str] = kept("language", "python")

_IN_JAVASCRIPT = {
    "queue_task": "queueTask",
    "set_timeout": "setTimeout",
    "queue_microtask": "queueMicrotask",
    "request_frame": "requestAnimationFrame",
    "set_value": "setValue",
}


def in_the_chosen_language(code: str) -> View:
    """Both spellings, of which CSS shows one: the prose is plain HTML, which no signal reaches."""
    name, bracket, rest = code.partition("(")
    if name not in _IN_JAVASCRIPT:
        return html(t"<code>{code}</code>")
    return html(t"""<code><span data-spelling="python">{code}</span><span
        data-spelling="javascript">{_IN_JAVASCRIPT[name]}{bracket}{rest}</span></code>""")


def chooser() -> View:
    options = [html(t"<option value={key}>{name}</option>") for key, name in LANGUAGES.items()]
    return html(t"""
        <select id="language" aria-label="The language of the examples"
            bind:value={language}>{options}</select>""")
