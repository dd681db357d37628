"""HTML's rules for implied end tags, and for which element may contain which."""

from __future__ import annotations

VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
# Elements whose end tag HTML lets one leave out, each with the start tags that end it.
_CELL = "td th tr tbody tfoot"
_ENDED_BY = {
    tag: frozenset(enders.split())
    for tag, enders in {
        "p": "address article aside blockquote details dialog div dl fieldset figcaption figure "
        "footer form h1 h2 h3 h4 h5 h6 header hgroup hr main menu nav ol p pre search section "
        "table ul li dd dt",
        "li": "li",
        "dt": "dt dd",
        "dd": "dt dd",
        "option": "option optgroup hr",
        "optgroup": "optgroup hr",
        "rb": "rb rt rp rtc",
        "rt": "rb rt rp rtc",
        "rp": "rb rt rp rtc",
        "rtc": "rb rtc",
        "caption": f"{_CELL} thead colgroup col",
        "colgroup": f"{_CELL} thead colgroup",
        "td": _CELL,
        "th": _CELL,
        "tr": "tr tbody tfoot",
        "thead": "tbody tfoot",
        "tbody": "tbody tfoot",
        "tfoot": "",
    }.items()
}
# The browser's parser drops or moves what stands anywhere else in a table, or these outside one.
TABLE_PARTS = frozenset("caption colgroup col thead tbody tfoot tr td th".split())
_HOLDS_TABLE_PARTS = frozenset("table colgroup thead tbody tfoot tr".split())
_NEVER_NESTED = frozenset({"a", "button", "form"})
# What is open outside one of these does not matter inside it.
_BOUNDARIES = frozenset("button caption object svg td template th".split())


class OpenElements:
    """The elements that are open at a point of a template, each with where its tag starts."""

    def __init__(self) -> None:
        self.stack: list[tuple[str, int]] = []

    def __contains__(self, tag: str) -> bool:
        return any(outer == tag for outer, _ in self.stack)

    def close_implied_by(self, tag: str) -> str | None:
        """Close the elements that `tag` implicitly ends. Return why it is invalid, if it is."""
        while self._innermost_is_ended_by(tag):
            self.stack.pop()
        parent = self.stack[-1][0] if self.stack else "template"
        anywhere = parent == "template" or tag in ("script", "style", "template")
        if not anywhere and (tag in TABLE_PARTS) != (parent in _HOLDS_TABLE_PARTS):
            return f"<{tag}> cannot stand directly inside <{parent}>"
        for outer, _ in reversed(self.stack):
            if (outer == tag and tag in _NEVER_NESTED) or (outer == "p" and tag in _ENDED_BY["p"]):
                return f"<{tag}> cannot be inside <{outer}>"
            if outer in _BOUNDARIES:
                break
        return None

    def _innermost_is_ended_by(self, tag: str) -> bool:
        """Whether a start tag ends the innermost element, itself or by ending one around it."""
        for outer, _ in reversed(self.stack):
            if outer not in _ENDED_BY:
                return False
            if tag in _ENDED_BY[outer]:
                return True
        return False

    def end_implied(self, until: str = "") -> None:
        """End the innermost elements whose end tags may be left out, up to `until`."""
        while self.stack and self.stack[-1][0] != until and self.stack[-1][0] in _ENDED_BY:
            self.stack.pop()
