"""The runtime's files as a server holds them: packed, each in a folder named after its content."""

import gzip
import hashlib
from functools import lru_cache

from ..loader import PREFIX
from .cache import entry

_CACHED_FROM_BYTES = 1 << 20


@lru_cache(maxsize=64)
def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


@lru_cache(maxsize=16)
def packed(name: str, data: bytes) -> bytes:
    """Gzipped. A large file takes seconds, so that is done once."""
    if len(data) < _CACHED_FROM_BYTES or not name.startswith(PREFIX):
        return gzip.compress(data, mtime=0)
    base = name.rpartition("/")[2]
    folder = entry(
        f"packed-{base}",
        [data],
        f"compressing {base}",
        lambda folder: (folder / "packed").write_bytes(gzip.compress(data, mtime=0)),
    )
    return (folder / "packed").read_bytes()


def publish(path: str, data: bytes) -> tuple[str, bytes]:
    """The loader unpacks the large ones, since a plain server compresses nothing."""
    published = f"{PREFIX}{digest(data)}/{path.removeprefix(PREFIX)}"
    if path.endswith((".js", ".css")):
        return published, data
    return f"{published}.gzip", packed(path, data)  # as .gz, some servers would unpack it
