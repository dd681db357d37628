"""Zip files in memory, the same bytes for the same files."""

import io
import zipfile
from collections.abc import Mapping

Files = dict[str, bytes]  # by path, with forward slashes


def pack(files: Mapping[str, bytes]) -> bytes:
    """Not compressed: the browser unpacks a whole archive far faster than Python can its parts."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def unpack(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
