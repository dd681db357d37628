"""The requirements in an app's pyproject.toml."""

import re
import tomllib
from pathlib import Path
from urllib.parse import unquote

from packaging.requirements import Requirement

from ..problems import Problem
from . import target
from .addresses import local_path, redact

_WHEEL = re.compile(
    r"(?:(?P<name>[^@:;]+)@)?\s*(?P<address>[^;]+?\.whl)(?P<hash>#[^\s;]*)?\s*(?P<marker>;.*)?"
)


def requirements(folder: Path, pyproject: str) -> list[Requirement]:
    """Those that apply in the browser. A path becomes a file: URL."""
    try:
        project = tomllib.loads(pyproject).get("project", {})
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"pyproject.toml cannot be read: {error}") from None
    listed = project.get("dependencies", []) if isinstance(project, dict) else None
    if not isinstance(listed, list) or not all(isinstance(item, str) for item in listed):
        raise Problem("In pyproject.toml, [project] dependencies must be a list of strings.")
    wanted = []
    for text in listed:
        # microtick itself is in every build, and the name on PyPI is not ours.
        if re.match(r"(?i)\s*microtick(?![\w.-])", text):
            continue
        try:
            requirement = Requirement(_with_url(folder, text.strip()))
            if requirement.marker and not requirement.marker.evaluate(target.markers()):
                continue
            wheel = local_wheel(requirement)
        except ValueError as error:
            cause = str(error).splitlines()[0]
            raise Problem(f"In pyproject.toml, {text!r} is not a requirement: {cause}") from None
        if requirement.url and not re.search(r"\.whl($|[?#])", requirement.url):
            raise Problem(
                f"cannot install {shown(requirement)} for the browser. "
                "Name a wheel: dependencies are never built from source."
            )
        if wheel and not wheel.is_file():
            raise Problem(f"cannot install {text}: there is no file {wheel}.")
        requirement.marker = None
        wanted.append(requirement)
    return wanted


def _with_url(folder: Path, text: str) -> str:
    """A wheel may be given by a path, with spaces, and without its name."""
    found = _WHEEL.fullmatch(text)
    if not found:
        return text
    address = found["address"]
    if path := local_path(address):
        address = (folder / path).absolute().as_uri()
    elif "://" not in address:
        address = (folder / unquote(address)).absolute().as_uri()
    name = found["name"] or address.rpartition("/")[2].partition("-")[0]
    return f"{name} @ {address}{found['hash'] or ''} {found['marker'] or ''}"


def local_wheel(requirement: Requirement) -> Path | None:
    return local_path(requirement.url or "")


def shown(requirement: Requirement) -> str:
    """For a message: with no marker and no password, and a local wheel by its file's name."""
    extras = f"[{','.join(sorted(requirement.extras))}]" if requirement.extras else ""
    wheel = local_wheel(requirement)
    address = wheel.name if wheel else redact(requirement.url or "")
    return requirement.name + extras + (f" @ {address}" if address else str(requirement.specifier))
