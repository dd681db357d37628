"""The runtime's files as a server holds them: packed, each in a folder named after its content."""

import gzip
import hashlib

from ...loader import PATHS, PREFIX
from ..archives import Files
from ..cache import entry

MOST_BYTES = 25 << 20  # of one file, on Cloudflare Pages
PART_BYTES = 24 << 20
# A page from a browser's cache must find these, whatever else a new release has removed.
_IN_EVERY_RELEASE = (PATHS["guard"], PATHS["takeOver"])
_CACHED_FROM_BYTES = 1 << 20
# By path: the content that was last published, and the result. `serve` builds after each edit.
_latest: dict[str, tuple[bytes, Files]] = {}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def packed(name: str, data: bytes) -> bytes:
    """Gzipped. A large file takes seconds, so that is done once."""
    is_data = name.startswith(PATHS["data"]) or not name.startswith(PREFIX)
    level = 6 if is_data else 9  # on a table, 9 takes several times as long
    if len(data) < _CACHED_FROM_BYTES or not name.startswith(PREFIX):
        return gzip.compress(data, level, mtime=0)
    base = "data" if is_data else name.rpartition("/")[2]
    folder = entry(
        f"packed-{base}",
        [data],
        f"compressing {base}",
        lambda folder: (folder / "packed").write_bytes(gzip.compress(data, level, mtime=0)),
    )
    return (folder / "packed").read_bytes()


def publish(path: str, data: bytes) -> Files:
    """The file, or its parts in their order.

    The loader unpacks the large ones, since a plain server compresses nothing.
    """
    if path in _IN_EVERY_RELEASE:
        return {path: data}
    if (known := _latest.get(path)) and known[0] == data:
        return known[1]
    published = f"{PREFIX}{digest(data)}/{path.removeprefix(PREFIX)}"
    if path.endswith((".js", ".css")):
        return {published: data}
    whole = packed(path, data)
    # As .gz, some servers would unpack it. IIS refuses a suffix that it does not know.
    parts = {
        f"{published}{f'.{number}' * (number > 0)}.bin": whole[start : start + PART_BYTES]
        for number, start in enumerate(range(0, len(whole), PART_BYTES))
    }
    _latest[path] = data, parts
    return parts
