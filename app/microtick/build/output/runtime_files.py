"""The runtime's files as a server holds them: packed, each in a folder named after its content."""

import gzip
import hashlib

from ...loader import PATHS, PREFIX
from ..cache import entry

_CACHED_FROM_BYTES = 1 << 20
# By path: the content that was last published, and the result. `serve` builds after each edit.
_latest: dict[str, tuple[bytes, tuple[str, bytes]]] = {}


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


def publish(path: str, data: bytes) -> tuple[str, bytes]:
    """The loader unpacks the large ones, since a plain server compresses nothing."""
    if (known := _latest.get(path)) and known[0] == data:
        return known[1]
    published = f"{PREFIX}{digest(data)}/{path.removeprefix(PREFIX)}"
    if path.endswith((".js", ".css")):
        return published, data
    # As .gz, some servers would unpack it. IIS refuses a suffix that it does not know.
    result = f"{published}.bin", packed(path, data)
    _latest[path] = data, result
    return result
