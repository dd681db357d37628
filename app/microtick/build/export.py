"""Writes a site as a folder or as one file. Only an export's own files are ever replaced."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .archives import Files
from .one_file import MARK, one_file
from .problems import Problem
from .site import Site

_MANIFEST = ".microtick-export.json"  # {"format": 1, "files": {path: SHA-256}}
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


def _write_file(path: Path, data: bytes) -> None:
    if path.exists() and (path.is_dir() or not is_export(path)):
        raise Problem(f"{path} exists, and microtick did not make it. Choose another path.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".microtick-") as scratch:
        (Path(scratch) / "new").write_bytes(data)
        os.replace(Path(scratch) / "new", path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _own_files(folder: Path) -> set[str]:
    """The files that an earlier export wrote here, and that nobody has edited since."""
    try:
        listed = json.loads((folder / _MANIFEST).read_bytes())["files"].items()
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return set()
    inside = folder.resolve()
    return {_MANIFEST} | {
        name
        for name, digest in listed
        if (file := (folder / name).resolve()).is_relative_to(inside)
        and file.is_file()
        and _digest(file.read_bytes()) == digest
    }


def _write_folder(folder: Path, files: Files) -> None:
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file. Name a folder, or a path that ends in .html.")
    manifest = {"format": 1, "files": {name: _digest(data) for name, data in files.items()}}
    files = files | {_MANIFEST: json.dumps(manifest, indent=1).encode()}
    own = _own_files(folder)
    for name in files:
        if name not in own and os.path.lexists(folder / name):
            raise Problem(
                f"{folder / name} exists, and is not as microtick made it. "
                "Move it, or choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    # All is written aside first. What is left is renaming, which can be undone.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".microtick-") as scratch:
        moves = [(folder / name, Path(scratch, f"old-{i}")) for i, name in enumerate(own)]
        for i, (name, data) in enumerate(files.items()):
            Path(scratch, f"new-{i}").write_bytes(data)
            moves.append((Path(scratch, f"new-{i}"), folder / name))
        done: list[tuple[Path, Path]] = []
        try:
            for source, destination in moves:
                destination.parent.mkdir(parents=True, exist_ok=True)
                os.replace(source, destination)
                done.append((source, destination))
        except BaseException:
            for source, destination in reversed(done):
                os.replace(destination, source)
            raise
    for name in own - files.keys():
        for parent in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):  # only an empty folder can be removed
                (folder / parent).rmdir()
