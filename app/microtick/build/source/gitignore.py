"""Which of an app's files Git would ignore."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import webencodings
from pathspec import GitIgnoreSpec


class Ignores:
    """The .gitignore files in and below `folder`, and those above it in its repository."""

    def __init__(self, folder: Path, app: Path, include: list[str]) -> None:
        self._app, self._include = app.resolve(), _spec(include)
        self._read = cache(_read)
        folder = folder.resolve()
        self._top = next((f for f in (folder, *folder.parents) if (f / ".git").exists()), folder)
        if self._is_ignored(folder, "/"):  # as in an environment. Those rules are not meant for it
            self._top = folder

    def _is_ignored(self, path: Path, suffix: str = "") -> bool:
        if path == self._top:
            return False
        if self._is_ignored(path.parent, "/"):
            return True
        for folder in path.parents:  # the nearest rule wins
            rule = self._read(folder).check_file(path.relative_to(folder).as_posix() + suffix)
            if rule.include is not None or folder == self._top:
                return bool(rule.include)
        return False

    def leaves_out(self, file: Path) -> bool:
        from_the_app = Path(os.path.relpath(file, self._app)).as_posix()
        return self._is_ignored(file) and not self._include.match_file(from_the_app)


def _read(folder: Path) -> GitIgnoreSpec:
    file = folder / ".gitignore"
    text = webencodings.decode(file.read_bytes(), "utf-8")[0] if file.is_file() else ""
    return _spec(text.splitlines())


def _spec(lines: list[str]) -> GitIgnoreSpec:
    """As Git does, it passes over a pattern that is not valid."""
    valid: list[GitIgnoreSpec] = []
    for line in lines:
        with suppress(ValueError):
            valid.append(GitIgnoreSpec.from_lines([line]))
    return GitIgnoreSpec([pattern for spec in valid for pattern in spec.patterns])
