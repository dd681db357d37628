"""Which of an app's files Git would ignore."""

import io
import os
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

import webencodings
from dulwich.ignore import Pattern, read_ignore_patterns
from dulwich.wildmatch import MalformedPattern


class Rules:
    """The lines of one .gitignore."""

    def __init__(self, text: str) -> None:
        self._patterns = []
        for line in read_ignore_patterns(io.BytesIO(text.encode())):
            with suppress(MalformedPattern):  # Git passes over such a line too
                self._patterns.append((Pattern(line.rstrip(b"/")), line.endswith(b"/")))

    def verdict(self, path: str, *, is_folder: bool) -> bool | None:
        """Whether the last line that names this very path ignores it, or None if no line does."""
        for pattern, only_folders in reversed(self._patterns):
            if (is_folder or not only_folders) and pattern.match(os.fsencode(path)):
                return pattern.is_exclude
        return None

    def name(self, file: str) -> bool:
        """Whether they name the file, or a folder that it is in."""
        folders = PurePosixPath(file).parents[:-1]
        return any(self.verdict(str(f), is_folder=f != file) for f in (file, *folders))


def _rules_in(folder: Path) -> Rules:
    file = folder / ".gitignore"
    return Rules(webencodings.decode(file.read_bytes(), "utf-8")[0] if file.is_file() else "")


class Ignores:
    """The .gitignore files in and below `folder`, and those above it in its repository."""

    def __init__(self, folder: Path, app: Path, include: list[str]) -> None:
        self._app, self._include = app.resolve(), Rules("\n".join(include))
        self._rules_in = cache(_rules_in)
        folder = folder.resolve()
        self._top = next((f for f in (folder, *folder.parents) if (f / ".git").exists()), folder)
        if self._is_ignored(folder, is_folder=True):  # as in .venv. Those rules are not for the app
            self._top = folder

    def _is_ignored(self, path: Path, *, is_folder: bool) -> bool:
        if path == self._top:
            return False
        if self._is_ignored(path.parent, is_folder=True):
            return True
        for folder in path.parents:  # the nearest rule wins
            relative = path.relative_to(folder).as_posix()
            verdict = self._rules_in(folder).verdict(relative, is_folder=is_folder)
            if verdict is not None or folder == self._top:
                return bool(verdict)
        return False

    def leaves_out(self, file: Path) -> bool:
        from_the_app = Path(os.path.relpath(file, self._app)).as_posix()
        return self._is_ignored(file, is_folder=False) and not self._include.name(from_the_app)
