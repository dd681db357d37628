"""Reads a template's static strings: says what each hole is, and checks the markup.

The result is markup for the browser's parser, with a marker for each hole and no value in it.
The browser would mend a mistake in silence, so this refuses it first, with its place.
"""

from __future__ import annotations

import re
from typing import NoReturn

CHILD, ATTRIBUTE, PROPERTY, FORM, EVENT, REF = range(6)

_HOLE = "\0"
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
_NO_HOLES = frozenset("script style xmp iframe noembed noframes noscript".split())
_PLAIN_TEXT = frozenset({"textarea", "title"})
# Elements whose end tag HTML lets one leave out, each with the start tags that end it.
_CELL = "td th tr tbody tfoot"
_ENDED_BY = {
    tag: frozenset(enders.split())
    for tag, enders in {
        "p": "address article aside blockquote details dialog div dl fieldset figcaption figure "
        "footer form h1 h2 h3 h4 h5 h6 header hr main menu nav ol p pre section table ul "
        "li dd dt",
        "li": "li",
        "dt": "dt dd",
        "dd": "dt dd",
        "option": "option optgroup",
        "optgroup": "optgroup",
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
_TABLE_PARTS = frozenset("caption colgroup col thead tbody tfoot tr td th".split())
_HOLDS_TABLE_PARTS = frozenset("table colgroup thead tbody tfoot tr".split())
_NEVER_NESTED = frozenset({"a", "button", "form"})
# What is open outside one of these does not matter inside it.
_BOUNDARIES = frozenset("button caption object svg td template th".split())
_BINDABLE = {
    "value": ("input", "textarea", "select"),
    "checked": ("input",),
    "group": ("input",),
}

_NEXT = re.compile(r"\0|<[A-Za-z/!\0]")
_TAG_NAME = re.compile(r"</?([^\s/>]*)")
_ATTRIBUTE = re.compile(
    r"""\s*(?:(/?>)|([^\s/>="'<]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|((?:(?!/>)[^\s>"'])+)))?)"""
)


class Part:
    """One place in a template that takes a value. It spans several holes if it has `pieces`."""

    __slots__ = ("hole", "kind", "name", "node", "pieces", "tag")

    def __init__(
        self, kind: int, node: int, hole: int, tag: str = "", name: str = "", value: str = _HOLE
    ) -> None:
        self.kind = kind
        self.node = node  # the number in its marker
        self.hole = hole  # index of its first interpolation
        self.tag = tag
        self.name = name
        self.pieces = None if value == _HOLE else value.split(_HOLE)  # the text around the holes


class Scanner:
    def __init__(self, strings: tuple[str, ...], names: list[str], where: str) -> None:
        self.source = _HOLE.join(string.replace(_HOLE, "\ufffd") for string in strings)
        self.names = names  # the holes' expressions, for messages
        self.where = where
        self.parts: list[Part] = []
        self._out: list[str] = []
        self._open: list[tuple[str, int]] = []
        self._nodes = 0

    def scan(self) -> str:
        source = self.source
        at = 0
        while found := _NEXT.search(source, at):
            start = found.start()
            self._out.append(source[at:start])
            if found[0] == _HOLE:
                self._out.append(f"<!--microtick:{self._nodes}-->")
                self.parts.append(Part(CHILD, self._nodes, self._hole_at(start)))
                self._nodes += 1
                at = start + 1
            elif found[0] == "<!":
                at = self._comment(start)
            else:
                at = self._tag(start)
        self._out.append(source[at:])
        self._end_implied("")
        if self._open:
            self._fail(self._open[-1][1], f"<{self._open[-1][0]}> is never closed")
        # Line breaks around the whole are the Python source's layout, not content.
        return re.sub(r"\A[ \t]*\r?\n[ \t\r\n]*|\r?\n[ \t\r\n]*\Z", "", "".join(self._out))

    def _hole_at(self, at: int) -> int:
        return self.source.count(_HOLE, 0, at)

    def _comment(self, start: int) -> int:
        end = self.source.find("-->", start)
        if not self.source.startswith("<!--", start) or end < 0:
            self._fail(start, "a comment must start with <!-- and end with -->")
        return end + 3  # dropped, with any hole in it

    def _tag(self, start: int) -> int:
        found = _TAG_NAME.match(self.source, start)
        assert found is not None
        name, at = found[1], found.end()
        if _HOLE in name:
            self._fail(start, "a hole cannot be in a tag's name. Choose between two templates")
        if self.source[start + 1] == "/":
            return self._end_tag(name.lower(), start, at)
        tag = name.lower()
        while self._open and self._is_ended_by(tag):
            self._open.pop()
        self._check_place(tag, start)

        known = len(self.parts)
        self._out.append(f"<{name}")
        while True:
            found = _ATTRIBUTE.match(self.source, at)
            if found is None:
                self._fail(at, f"<{name}> has an open quote, a stray character, or no >")
            at = found.end()
            if found[1]:
                break
            self._attribute(tag, found)
        closed = found[1] == "/>"

        content = ""
        in_svg = any(outer == "svg" for outer, _ in self._open)
        if not closed and (tag in _NO_HOLES or (tag in _PLAIN_TEXT and not in_svg)):
            content, at = self._plain_content(tag, start, at)
            closed = True
        if len(self.parts) > known:
            self._out.append(f' data-microtick="{self._nodes}"')
            self._nodes += 1
        self._out.append(f">{content}</{name}>" if closed and tag not in _VOID else ">")
        if not closed and tag not in _VOID:
            self._open.append((tag, start))
        return at

    def _is_ended_by(self, tag: str) -> bool:
        """Whether a start tag ends the innermost element, itself or by ending one around it."""
        for outer, _ in reversed(self._open):
            if outer not in _ENDED_BY:
                return False
            if tag in _ENDED_BY[outer]:
                return True
        return False

    def _check_place(self, tag: str, start: int) -> None:
        """Refuse a start tag that the browser would not leave where it is written."""
        parent = self._open[-1][0] if self._open else "template"
        anywhere = parent == "template" or tag in ("script", "style", "template")
        if not anywhere and (tag in _TABLE_PARTS) != (parent in _HOLDS_TABLE_PARTS):
            self._fail(start, f"<{tag}> cannot stand directly inside <{parent}>")
        for outer, _ in reversed(self._open):
            if (outer == tag and tag in _NEVER_NESTED) or (outer == "p" and tag in _ENDED_BY["p"]):
                self._fail(start, f"<{tag}> cannot be inside <{outer}>")
            if outer in _BOUNDARIES:
                break

    def _end_implied(self, until: str) -> None:
        while self._open and self._open[-1][0] != until and self._open[-1][0] in _ENDED_BY:
            self._open.pop()

    def _end_tag(self, tag: str, start: int, at: int) -> int:
        rest = self.source[at:].lstrip()
        if not rest.startswith(">"):
            self._fail(start, f"</{tag} has no >")
        if all(outer != tag for outer, _ in self._open):
            hint = " (a <p> ends at the first block inside it)" if tag == "p" else ""
            self._fail(start, f"</{tag}> closes nothing{hint}")
        self._end_implied(tag)
        inner, _ = self._open.pop()
        if inner != tag:
            self._fail(start, f"</{tag}> comes while <{inner}> is still open")
        self._out.append(f"</{tag}>")
        return len(self.source) - len(rest) + 1

    def _plain_content(self, tag: str, start: int, at: int) -> tuple[str, int]:
        end = re.compile(rf"</{tag}\s*>", re.I).search(self.source, at)
        if end is None:
            self._fail(start, f"<{tag}> is never closed")
        content = self.source[at : end.start()]
        if _HOLE not in content:
            return content, end.end()
        if tag in _NO_HOLES:
            self._fail(at + content.index(_HOLE), f"a hole cannot be inside <{tag}>")
        self.parts.append(
            Part(PROPERTY, self._nodes, self._hole_at(at), tag, "textContent", content)
        )
        return "", end.end()

    def _attribute(self, tag: str, found: re.Match[str]) -> None:
        name, at = found[2], found.start(2)
        value = found[3] or found[4] or found[5] or ""
        lower = name.lower()
        if _HOLE in name:
            self._fail(at, "a hole cannot be in an attribute's name. Write name={value}")
        if _HOLE not in value:
            if name.startswith((".", "bind:")):
                self._fail(at, f"{name} needs a hole: {name}={{...}}")
            self._out.append(" " + found[0].lstrip())
            return
        if tag == "script" or (tag == "style" and name.startswith(".")):
            self._fail(at, f"a hole cannot be on <{tag}>")

        if name.startswith("."):
            kind, name = PROPERTY, name[1:]
        elif lower.startswith("bind:"):
            kind, name = FORM, lower[5:]
            if name not in _BINDABLE:
                self._fail(at, f"there is no {lower}, only bind:value, bind:checked and bind:group")
            if tag not in _BINDABLE[name] and not ("-" in tag and name != "group"):
                self._fail(at, f"{lower} cannot be on <{tag}>")
        elif lower.startswith("on"):
            kind, name = EVENT, name[2:]
        else:
            kind = REF if lower == "ref" else ATTRIBUTE
        if value != _HOLE and (kind not in (ATTRIBUTE, PROPERTY) or name.lower() == "srcdoc"):
            self._fail(at, f"{found[2]} takes one hole, and no text beside it")
        self.parts.append(Part(kind, self._nodes, self._hole_at(at), tag, name, value))

    def _fail(self, at: int, problem: str) -> NoReturn:
        first, *rest = self.source.split(_HOLE)
        holes = [f"{{{name}}}" for name in self.names]
        shown = first + "".join(hole + text for hole, text in zip(holes, rest, strict=True))
        at += sum(len(hole) - 1 for hole in holes[: self._hole_at(at)])
        row = shown.count("\n", 0, at)
        column = at - shown.rfind("\n", 0, at) - 1
        line = shown.split("\n")[row]
        raise ValueError(
            f"In the template at {self.where}, line {row + 1}, column {column + 1}: {problem}.\n"
            f"    {line}\n    {' ' * column}^"
        )
