"""The attributes and properties that hold a control's state, which the user can change too."""

from .._codes import ATTRIBUTE, PROPERTY

_MEDIA = ("muted", "volume", "playbackRate")
# For each element, the properties that an attribute of the same name stands for.
_OF_ATTRIBUTES = {
    "input": ("value", "checked", "indeterminate"),
    "textarea": ("value",),
    "select": ("value",),
    "output": ("value",),
    "option": ("selected",),
    "audio": _MEDIA,
    "video": _MEDIA,
    "details": ("open",),
}
_ONLY_PROPERTIES = {
    "input": ("valueAsNumber", "valueAsDate"),
    "select": ("selectedIndex",),
}
_CONTENT = ("textContent", "innerText", "innerHTML")  # of a <textarea> or an editable element


def state_of(kind: int, tag: str, name: str) -> str:
    """The property that holds the state which a part sets, or "" if it sets none."""
    properties = _OF_ATTRIBUTES.get(tag, ())
    if kind == ATTRIBUTE:
        return next((known for known in properties if known.lower() == name.lower()), "")
    is_state = name in (*properties, *_ONLY_PROPERTIES.get(tag, ()), *_CONTENT)
    return name if kind == PROPERTY and is_state else ""
