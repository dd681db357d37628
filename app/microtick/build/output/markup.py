"""Edits an HTML page in place. What is not edited stays as its author wrote it, to the letter."""

from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from itertools import accumulate


@dataclass
class Tag:
    """A start tag, or an end tag or doctype, whose name is "/body" or "!doctype"."""

    name: str
    start: int
    source: str = ""  # of a start tag
    parsed: dict[str, str] = field(default_factory=dict)
    self_closing: bool = False
    # These are what can be changed.
    attributes: dict[str, str] = field(default_factory=dict)
    text: str = ""  # the content of a <style>
    before: str = ""
    after: str = ""
    removed: bool = False
    length: int = 0  # of all that it stands for in the source

    def __str__(self) -> str:
        source = self.source
        if self.attributes != self.parsed:
            listed = "".join(
                f' {name}="{escape(value)}"' for name, value in self.attributes.items()
            )
            source = f"<{self.name}{listed}{'/' * self.self_closing}>"
        return self.before + ("" if self.removed else source + self.text) + self.after


class Markup(HTMLParser):
    # Elements in which "<" starts no tag. Older versions of Python know only the first two.
    CDATA_CONTENT_ELEMENTS = (  # type: ignore[misc]
        *("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes"),
    )

    def __init__(self, source: str) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self._source = source
        self._lines = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._in_style = False
        self.feed(source)
        self._first = Tag("", 0)
        self._last = Tag("", len(source) - len(self.rawdata))  # before whatever is never closed

    def _here(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        source = self.get_starttag_text() or ""
        parsed: dict[str, str] = {}
        for name, value in attrs:
            parsed.setdefault(name, value or "")
        self.tags.append(
            Tag(tag, self._here(), source, parsed, attributes=dict(parsed), length=len(source))
        )
        self._in_style = tag == "style"

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self.tags[-1].self_closing, self._in_style = True, False

    def handle_data(self, data: str) -> None:
        if self._in_style:
            self.tags[-1].text += data
            self.tags[-1].length += len(data)

    def handle_endtag(self, tag: str) -> None:
        self._in_style = False
        self.tags.append(Tag(f"/{tag}", self._here()))

    def handle_decl(self, decl: str) -> None:
        self.tags.append(Tag("!doctype", self._here() + len(f"<!{decl}>")))

    def find(self, name: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.name == name]

    def add_to_head(self, markup: str) -> None:
        """Put `markup` as early as it may stand, before any that was added."""
        earliest = self._first
        for tag in self.tags:
            if tag.name not in ("!doctype", "html", "head"):
                break
            earliest = tag
        earliest.after = markup + earliest.after

    def add_to_body(self, markup: str) -> None:
        """Put `markup` after all the content."""
        [self._last, *self.find("/body")][-1].before += markup

    def __str__(self) -> str:
        pieces, at = [], 0
        for tag in (self._first, *self.tags, self._last):
            pieces += [self._source[at : tag.start], str(tag)]
            at = tag.start + tag.length
        return "".join(pieces) + self._source[at:]
