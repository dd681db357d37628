"""The user's cache. An entry is a folder that is whole, or is made again."""

import hashlib
import json
import os
import shutil
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from .problems import Problem, say

_RECORD = ".checksums.json"
_KEPT = 6  # entries of one kind; past that, those unused for an hour go
_checked: set[Path] = set()


def cache_root() -> Path:
    chosen = os.environ.get("MICROTICK_CACHE")
    return Path(chosen).absolute() if chosen else platformdirs.user_cache_path("microtick")


@contextmanager
def locked(name: str, doing: str) -> Iterator[None]:
    """Runs of microtick take turns here. The system frees the lock of one that is killed."""
    cache_root().mkdir(parents=True, exist_ok=True)
    lock = FileLock(cache_root() / f"{name}.lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        say(f"waiting for another microtick, which {doing}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def entry(kind: str, inputs: Iterable[bytes], doing: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for these inputs. `doing` is shown while it does."""
    digest = hashlib.sha256()
    for data in inputs:
        digest.update(hashlib.sha256(data).digest())
    root = cache_root()
    folder = root / f"{kind}-{digest.hexdigest()[:16]}"
    if folder in _checked and folder.is_dir():  # it may be cleared while `serve` runs
        return folder
    try:
        with locked(kind, "is filling the cache"):
            if not _is_whole(folder):
                why = "again: the cached copy is damaged" if folder.exists() else "once"
                say(f"{doing} ({why})")
                _make(folder, root / f"{kind}.partial", make)
                _prune(root, kind)
            os.utime(folder)
    except OSError as error:
        raise Problem(f"cannot use the cache in {root}: {error}. Set MICROTICK_CACHE.") from None
    _checked.add(folder)
    return folder


def _checksums(folder: Path) -> dict[str, int]:
    return {
        file.relative_to(folder).as_posix(): zlib.crc32(file.read_bytes())
        for file in folder.rglob("*")
        if file.is_file() and file.name != _RECORD
    }


def _is_whole(folder: Path) -> bool:
    try:
        recorded: dict[str, int] = json.loads((folder / _RECORD).read_bytes())
        return bool(recorded) and recorded.items() <= _checksums(folder).items()
    except (OSError, ValueError, AttributeError):
        return False


def _make(folder: Path, partial: Path, make: Callable[[Path], object]) -> None:
    shutil.rmtree(partial, ignore_errors=True)  # left by a run that was killed
    # A child of that run may still be writing, so this one gets a folder of its own.
    work = partial / str(os.getpid())
    work.mkdir(parents=True)
    try:
        make(work)
        (work / _RECORD).write_text(json.dumps(_checksums(work)))
        shutil.rmtree(folder, ignore_errors=True)
        work.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _prune(root: Path, kind: str) -> None:
    entries = sorted(root.glob(f"{kind}-{'?' * 16}"), key=lambda e: -e.stat().st_mtime)
    for old in entries[_KEPT:]:
        if time.time() - old.stat().st_mtime > 3600:
            shutil.rmtree(old, ignore_errors=True)
