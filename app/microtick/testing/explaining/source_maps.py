"""Finds a place of a bundle in its source, through the bundle's source map (ECMA-426)."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import urlopen

from ...loader import NAMES
from .costs import Site

_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_COMMENT = re.compile(r"^//[#@] sourceMappingURL=(\S+)", re.MULTILINE)
_UP_TO_THE_PARAMETERS = re.compile(r"[\w$#* ]{1,80}(?=\()")
_TIMEOUT_S = 10
_NAME_WITHIN = 12  # characters between a function's name and its parameters, as in `f=async `
_UNREADABLE = OSError, HTTPException, ValueError, LookupError, TypeError, AttributeError


class _Segment(NamedTuple):
    column: int  # of the bundle
    source: str | None  # its address, or None where the bundle's code has no source
    line: int = 0
    name: str | None = None


def _numbers(segment: str) -> list[int]:
    """Decodes Base64 VLQ."""
    numbers, value, shift = [], 0, 0
    for digit in map(_BASE64.index, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if digit < 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return numbers


def _segments(fields: dict[str, Any], base: str) -> Iterator[tuple[int, _Segment]]:
    """Each with its line of the bundle."""
    for section in fields.get("sections", ()):  # of an index map
        down, right = section["offset"]["line"], section["offset"]["column"]
        for line, segment in _segments(section["map"], base):
            yield line + down, segment._replace(column=segment.column + right * (line == 0))
    root = f"{fields['sourceRoot'].removesuffix('/')}/" if fields.get("sourceRoot") else ""
    sources = [source and urljoin(base, root + source) for source in fields.get("sources", ())]
    at = [0] * 5  # each field counts from its last value
    for line, text in enumerate(fields.get("mappings", "").split(";")):
        at[0] = 0
        for changes in map(_numbers, filter(None, text.split(","))):
            for index, change in enumerate(changes):
                at[index] += change
            name = fields["names"][at[4]] if len(changes) == 5 else None
            yield line, _Segment(at[0], sources[at[1]] if changes[1:] else None, at[2], name)


@lru_cache(maxsize=8)
def _decoded(source_map: bytes, base: str) -> dict[int, list[_Segment]]:
    lines = defaultdict(list)
    for line, segment in _segments(json.loads(source_map), base):
        lines[line].append(segment)
    return {line: sorted(each, key=lambda s: s.column) for line, each in lines.items()}


def _site(name: str, url: str, line: int, size: int) -> Site:
    """A library's file is named from its package, and any other from the root of its site."""
    address = urlsplit(url)
    path = "" if address.scheme in ("data", "blob") else unquote(address.path)
    _, in_modules, file = path.rpartition("node_modules/")
    file = re.sub(r"^(\.*/)+", "", file) or ("the page" if path else "an evaluated script")
    return Site(name, file, line + 1, bool(in_modules) or NAMES["folder"] in path, size)


class Script:
    """Lines and columns count from 0, and from the start of the script."""

    def __init__(self, url: str, text: str, map_url: str, first_line: int = 0) -> None:
        """`first_line` is where an inline script stands in its page."""
        self._url, self._map_url, self._first_line = url, map_url, first_line
        # The browser and the map count a character beyond U+FFFF as two.
        self.text = re.sub("[\U00010000-\U0010ffff]", "??", text)
        self.line_starts = [0, *(end.end() for end in re.finditer("\n", self.text))]

    @classmethod
    def fetched(cls, url: str) -> Script:
        try:
            with urlopen(url, timeout=_TIMEOUT_S) as response:
                text = response.read().decode(errors="replace")
                named = [*_COMMENT.findall(text), *response.headers.get_all("SourceMap", [])]
        except _UNREADABLE:
            return cls(url, "", "")
        return cls(url, text, named[-1] if named else "")

    @cached_property
    def _map(self) -> dict[int, list[_Segment]]:
        """Empty if the script has no map that this process can fetch."""
        address = urljoin(self._url, self._map_url)
        scheme = urlsplit(address).scheme
        if not self._map_url or scheme not in ("data", urlsplit(self._url).scheme):
            return {}
        try:
            with urlopen(address, timeout=_TIMEOUT_S) as response:
                return _decoded(response.read(), self._url if scheme == "data" else address)
        except _UNREADABLE:
            return {}

    def function_at(self, offset: int, name: str, size: int) -> Site:
        """The function whose text starts there."""
        if declared := _UP_TO_THE_PARAMETERS.match(self.text, offset):
            offset = declared.end()
        line = bisect_right(self.line_starts, offset) - 1
        return self.site(name, line, offset - self.line_starts[line], size)

    def site(self, name: str, line: int, column: int, size: int = 0) -> Site:
        """A minified name is restored if it stands just before that place."""
        name = name.rpartition(".")[2]  # of `a.total = function`, a minifier leaves only `total`
        segments = self._map.get(line, [])
        last = bisect_right(segments, column, key=lambda segment: segment.column) - 1
        if last < 0 or (source := segments[last].source) is None:
            site = _site(name, self._url, self._first_line + line, size)
            return site._replace(is_library=True) if self._map else site  # the bundler's own code
        for segment in (segments[index] for index in range(last, -1, -1)):
            if not name or segment.column < column - len(name) - _NAME_WITHIN:
                break
            if segment.name and self.text.startswith(name, self.line_starts[line] + segment.column):
                name = segment.name
                break
        return _site(name, source, segments[last].line, size)
