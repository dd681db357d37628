"""Reads a template's static strings: finds the kind of each hole, and checks the markup.

The result is markup for the browser's parser, with a marker for each hole and no value in it. The
browser would silently repair a mistake, so the scanner raises first, with the line and column.
"""

from __future__ import annotations

import re
from typing import NoReturn

from .._codes import ATTRIBUTE, CHILD, EVENT, FORM, PROPERTY, REF
from ._nesting import TABLE_PARTS, VOID, OpenElements
from ._part import HOLE, Part

_NO_HOLES = frozenset("script style xmp iframe noembed noframes noscript".split())
_PLAIN_TEXT = frozenset({"textarea", "title"})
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
# As HTML has it: the slash of `href=/docs/>` belongs to the value, and does not end the element.
_ATTRIBUTE_WITH_SLASH = re.compile(_ATTRIBUTE.pattern.replace("(?!/>)", ""))


def _identity(name: str) -> str:
    """Only a property's name is case-sensitive."""
    return name if name.startswith(".") else name.lower()


class Scanner:
    def __init__(
        self, strings: tuple[str, ...], names: list[str], where: str, *, last_wins: bool
    ) -> None:
        """With `last_wins`, an attribute replaces an earlier one of its name."""
        self._last_wins = last_wins
        self.spreads: list[int] = []  # the holes that stand for a dict of attributes
        self.source = HOLE.join(string.replace(HOLE, "\ufffd") for string in strings)
        self.names = names  # the holes' expressions, for messages
        self.where = where
        self.parts: list[Part] = []
        self._out: list[str] = []
        self._open = OpenElements()
        self._nodes = 0
        self._in_own_template = False

    def scan(self) -> str:
        source = self.source
        at = 0
        while found := _NEXT.search(source, at):
            start = found.start()
            self._out.append(source[at:start])
            if found[0] == HOLE:
                self._out.append(f"<!--microtick:{self._nodes}-->")
                self.parts.append(Part(CHILD, self._nodes, self._hole_at(start)))
                self._nodes += 1
                at = start + 1
            elif found[0] == "<!":
                at = self._comment(start)
            else:
                at = self._tag(start)
        self._out.append(source[at:])
        self._open.end_implied()
        if self._open.stack:
            tag, start = self._open.stack[-1]
            self._fail(start, f"<{tag}> is never closed")
        # Line breaks around the whole are the Python source's layout, not content.
        return re.sub(r"\A[ \t]*\r?\n[ \t\r\n]*|\r?\n[ \t\r\n]*\Z", "", "".join(self._out))

    def _hole_at(self, at: int) -> int:
        return self.source.count(HOLE, 0, at)

    def _comment(self, start: int) -> int:
        end = self.source.find("-->", start)
        if not self.source.startswith("<!--", start) or end < 0:
            self._fail(start, "a comment must start with <!-- and end with -->")
        return end + 3  # dropped, with any hole in it

    def _tag(self, start: int) -> int:
        found = _TAG_NAME.match(self.source, start)
        assert found is not None
        name, at = found[1], found.end()
        if HOLE in name:
            self._fail(start, "a hole cannot be in a tag's name. Choose between two templates")
        if self.source[start + 1] == "/":
            return self._end_tag(name.lower(), start, at)
        tag = name.lower()
        if problem := self._open.close_implied_by(tag):
            self._fail(start, problem)

        self._leave_own_template()
        if tag in TABLE_PARTS and not self._open.stack:
            # The first tag sets the parser's mode for all roots, so this one gets its own template.
            self._out.append("<template data-microtick-root>")
            self._in_own_template = True
        known = len(self.parts)
        self._out.append(f"<{name}")
        attribute = _ATTRIBUTE_WITH_SLASH if self._has_end_tag(tag, at) else _ATTRIBUTE
        attributes = []
        while True:
            found = attribute.match(self.source, at)
            if found is None:
                self._fail(at, f"<{name}> has an open quote, a stray character, or no >")
            at = found.end()
            if found[1]:
                break
            attributes.append(found)
        closed = found[1] == "/>"
        if self._last_wins:
            attributes = list({_identity(each[2]): each for each in attributes}.values())
        for each in attributes:
            self._attribute(tag, each)

        content = ""
        in_svg = "svg" in self._open
        if not closed and (tag in _NO_HOLES or (tag in _PLAIN_TEXT and not in_svg)):
            content, at = self._plain_content(tag, start, at)
            closed = True
        if len(self.parts) > known:
            self._out.append(f' data-microtick="{self._nodes}"')
            self._nodes += 1
        self._out.append(f">{content}</{name}>" if closed and tag not in VOID else ">")
        if not closed and tag not in VOID:
            self._open.stack.append((tag, start))
        self._leave_own_template()
        return at

    def _has_end_tag(self, tag: str, at: int) -> bool:
        """Whether the next tag of this name is an end tag that can only be this element's."""
        if tag in VOID or tag in self._open or "/>" not in self.source:
            return False
        following = re.compile(rf"<(/?){re.escape(tag)}[\s/>]", re.I).search(self.source, at)
        return following is not None and following[1] == "/"

    def _leave_own_template(self) -> None:
        if self._in_own_template and not self._open.stack:
            self._out.append("</template>")
            self._in_own_template = False

    def _end_tag(self, tag: str, start: int, at: int) -> int:
        rest = self.source[at:].lstrip()
        if not rest.startswith(">"):
            self._fail(start, f"</{tag} has no >")
        if tag not in self._open:
            hint = " (a <p> ends at the first block inside it)" if tag == "p" else ""
            self._fail(start, f"</{tag}> closes nothing{hint}")
        self._open.end_implied(tag)
        inner, _ = self._open.stack.pop()
        if inner != tag:
            self._fail(start, f"</{tag}> comes while <{inner}> is still open")
        self._out.append(f"</{tag}>")
        self._leave_own_template()
        return len(self.source) - len(rest) + 1

    def _plain_content(self, tag: str, start: int, at: int) -> tuple[str, int]:
        end = re.compile(rf"</{tag}\s*>", re.I).search(self.source, at)
        if end is None:
            self._fail(start, f"<{tag}> is never closed")
        content = self.source[at : end.start()]
        if HOLE not in content:
            return content, end.end()
        if tag in _NO_HOLES:
            self._fail(at + content.index(HOLE), f"a hole cannot be inside <{tag}>")
        self.parts.append(
            Part(PROPERTY, self._nodes, self._hole_at(at), tag, "textContent", content)
        )
        return "", end.end()

    def _attribute(self, tag: str, found: re.Match[str]) -> None:
        name, at = found[2], found.start(2)
        value = found[3] or found[4] or found[5] or ""
        lower = name.lower()
        if found[0].strip() == HOLE:
            self.spreads.append(self._hole_at(at))
            return
        if HOLE in name:
            self._fail(at, "a hole cannot be in an attribute's name. Write name={value}")
        if HOLE not in value:
            if name.startswith((".", "bind:")):
                self._fail(at, f"{name} needs a hole: {name}={{...}}")
            # A Content-Security-Policy may forbid the parser to apply a style.
            set_later = lower == "style" and "template" not in self._open
            self._out.append(f" {'data-microtick-' * set_later}{found[0].lstrip()}")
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
        if value != HOLE and (kind not in (ATTRIBUTE, PROPERTY) or name.lower() == "srcdoc"):
            self._fail(at, f"{found[2]} takes one hole, and no text beside it")
        self.parts.append(Part(kind, self._nodes, self._hole_at(at), tag, name, value))

    def _fail(self, at: int, problem: str) -> NoReturn:
        first, *rest = self.source.split(HOLE)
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
