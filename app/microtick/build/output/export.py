"""Writes a site as a folder or as one file. Only an export's own files are ever replaced."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from ..archives import Files
from ..problems import Problem
from .one_file import MARK, one_file
from .site import Site

# {"format": 1, "files": {path: SHA-256}}. Git may change line ends, so a text file that was written
# with CRLF also has the digest of its LF form, in the optional member "as_lf".
_MANIFEST = ".microtick-export.json"
_ANY_MARK = MARK.partition("format")[0].encode()


def is_export(path: Path) -> bool:
    if path.is_dir():
        return (path / _MANIFEST).is_file()
    if path.suffix.lower() != ".html":
        return False
    with path.open("rb") as file:
        return _ANY_MARK in file.read(65536)


def export(site: Site, path: Path, *, embed: bool = False) -> None:
    as_one_file = path.suffix.lower() == ".html"
    if embed and as_one_file:
        raise Problem(f"--embed writes a folder, and {path} names one file. Give --out a folder.")
    try:
        if as_one_file:
            _write_file(path, one_file(site).encode())
        else:
            _write_folder(path, site.files_to_embed() if embed else site.all_files())
    except OSError as error:
        raise Problem(
            f"cannot write {path}: {error.strerror or error}. Nothing was changed."
        ) from None


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    """Not tempfile's: on Windows, a file that is made there stays unreadable to a web server."""
    scratch = folder / f".microtick-{secrets.token_hex(4)}"
    scratch.mkdir(parents=True)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _write_file(path: Path, data: bytes) -> None:
    if path.exists() and (path.is_dir() or not is_export(path)):
        raise Problem(f"{path} exists, and microtick did not make it. Choose another path.")
    with _scratch_in(path.parent) as scratch:
        (scratch / "new").write_bytes(data)
        os.replace(scratch / "new", path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _as_lf(data: bytes) -> bytes:
    """Git leaves a file with a null byte alone."""
    return data if b"\0" in data else data.replace(b"\r\n", b"\n")


def _manifest(files: Files) -> bytes:
    manifest = {"format": 1, "files": {name: _digest(data) for name, data in files.items()}}
    if as_lf := {name: _digest(lf) for name, data in files.items() if (lf := _as_lf(data)) != data}:
        manifest["as_lf"] = as_lf
    return json.dumps(manifest, indent=1).encode()


def _own_files(folder: Path) -> set[str]:
    """The files that an earlier export wrote here, and that nobody has edited since."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        listed = [*manifest["files"].items(), *manifest.get("as_lf", {}).items()]
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return set()
    inside = folder.resolve()
    return {_MANIFEST} | {
        name
        for name, digest in listed
        if (file := (folder / name).resolve()).is_relative_to(inside)
        and file.is_file()
        and (_digest(data := file.read_bytes()) == digest or _digest(_as_lf(data)) == digest)
    }


def _refuse_foreign_files(folder: Path, names: Iterable[str], own: set[str]) -> None:
    """On Windows and macOS, logo.png finds the earlier export's Logo.png."""
    by_folded_name = {name.casefold(): folder / name for name in own}
    for name in names:
        if name in own or not os.path.lexists(file := folder / name):
            continue
        earlier = by_folded_name.get(name.casefold())
        if earlier is None or not os.path.samestat(earlier.lstat(), file.lstat()):
            raise Problem(
                f"{file} exists, and is not as microtick made it. "
                "Move it, or choose another folder."
            )


def _write_folder(folder: Path, files: Files) -> None:
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file. Name a folder, or a path that ends in .html.")
    files = files | {_MANIFEST: _manifest(files)}
    own = _own_files(folder)
    _refuse_foreign_files(folder, files, own)
    done: list[tuple[Path, Path]] = []

    def move(source: Path, destination: Path) -> None:
        destination.parent.mkdir(parents=True, exist_ok=True)
        os.replace(source, destination)
        done.append((source, destination))

    # All is written aside first. What is left is renaming, which can be undone.
    with _scratch_in(folder) as scratch:
        for i, data in enumerate(files.values()):
            (scratch / f"new-{i}").write_bytes(data)
        try:
            for i, name in enumerate(own):
                move(folder / name, scratch / f"old-{i}")
            # Before the new files, so that a folder which was renamed in case gets its new name.
            for gone in sorted(_folders_of(own) - _folders_of(files), reverse=True):
                with suppress(OSError):  # only an empty folder can be removed
                    (folder / gone).rmdir()
            for i, name in enumerate(files):
                move(scratch / f"new-{i}", folder / name)
        except BaseException:
            for source, destination in done[::-1]:
                move(destination, source)
            raise


def _folders_of(names: Iterable[str]) -> set[PurePosixPath]:
    return {parent for name in names for parent in PurePosixPath(name).parents[:-1]}
