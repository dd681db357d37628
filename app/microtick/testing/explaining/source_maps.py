"""Finds a function of a bundle in its source, through the bundle's source map."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from http.client import HTTPException
from typing import Any
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_COMMENT = re.compile(r"^//[#@] sourceMappingURL=(\S+)", re.MULTILINE)
_TIMEOUT_S = 10
_NAME_WITHIN = 12  # characters between a function's name and its parameters, as in `f=async `

# A column of the bundle, and its source file, line and name, each as a number or None.
_Segment = tuple[int, int, int, int | None]


def _numbers(segment: str) -> list[int]:
    """Decodes Base64 VLQ."""
    numbers, value, shift = [], 0, 0
    for digit in map(_BASE64.index, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if digit < 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return numbers


def _decoded(mappings: str) -> list[list[_Segment]]:
    lines: list[list[_Segment]] = []
    at = [0] * 5  # each field counts from its last value
    for line in mappings.split(";"):
        lines.append([])
        at[0] = 0
        for changes in map(_numbers, filter(None, line.split(","))):
            for index, change in enumerate(changes):
                at[index] += change
            if len(changes) > 1:
                lines[-1].append((at[0], at[1], at[2], at[4] if len(changes) == 5 else None))
    return lines


class SourceMap:
    def __init__(self, script: str, fields: dict[str, Any]) -> None:
        self._script = script.split("\n")
        self._sources: list[str] = fields["sources"]
        self._names: list[str] = fields.get("names", [])
        self._lines = _decoded(fields["mappings"])

    @classmethod
    def of(cls, url: str) -> SourceMap | None:
        """None if the script has no map that this process can fetch."""
        try:
            with urlopen(url, timeout=_TIMEOUT_S) as response:
                script = response.read().decode(errors="replace")
                named = [*_COMMENT.findall(script), *response.headers.get_all("SourceMap", [])]
            address = urljoin(url, named[-1])
            if urlsplit(address).scheme not in ("data", urlsplit(url).scheme):
                return None
            with urlopen(address, timeout=_TIMEOUT_S) as response:
                return cls(script, json.load(response))
        except (OSError, HTTPException, ValueError, LookupError, TypeError):
            return None

    def locate(self, name: str, line: int, column: int) -> tuple[str, str, int] | None:
        """The function's own name, file and line. Lines count from 0."""
        segments = self._lines[line] if line < len(self._lines) else []
        before = segments[: bisect_right(segments, column, key=lambda segment: segment[0])]
        if not before:
            return None
        for start, _, _, named in reversed(before):
            if start < column - len(name) - _NAME_WITHIN:
                break
            if name and named is not None and self._script[line].startswith(name, start):
                name = self._names[named]
                break
        _, source, source_line, _ = before[-1]
        return (
            name,
            re.sub(r"^(.*node_modules/|\w+://[^/]*/|\.\.?/)+", "", self._sources[source]),
            source_line,
        )
