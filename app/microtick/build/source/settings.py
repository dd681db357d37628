"""An app's settings: the table [tool.microtick] of its pyproject.toml."""

import re
import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path

from ...loader import PREFIX
from ..problems import Problem
from .files import text_of

_PROXY_PATH = re.compile(r"(/[\w.~%@:+-]+)+/?", re.ASCII)
_PROXY_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:(?P<port>\d{1,5}))?/?", re.ASCII)


@dataclass(frozen=True)
class Settings:
    prerender: bool = False
    js_modules: list[str] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)
    preload: list[str] = field(default_factory=list)
    include: list[str] = field(default_factory=list)
    proxy: dict[str, str] = field(default_factory=dict)


def _check_proxy(proxy: object, where: str) -> None:
    if not isinstance(proxy, dict):
        raise Problem(f'{where} must be a table, such as {{ "/api" = "http://127.0.0.1:8000" }}.')
    for path, address in proxy.items():
        if not _PROXY_PATH.fullmatch(path) or f"{path}/".startswith(f"/{PREFIX}"):
            raise Problem(f'{where} cannot forward {path!r}. Name a path such as "/api".')
        found = _PROXY_ADDRESS.fullmatch(address) if isinstance(address, str) else None
        if not found or int(found["port"] or 0) > 65535:
            raise Problem(
                f'{where} needs an address for {path}, such as "http://127.0.0.1:8000", '
                "with no path or password. A request keeps its own path."
            )


def pyproject_in(folder: Path) -> str:
    file = folder / "pyproject.toml"
    return text_of(file.name, file.read_bytes()) if file.is_file() else ""


def read(pyproject: str) -> Settings:
    try:
        tools = tomllib.loads(pyproject).get("tool", {})
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"pyproject.toml cannot be read: {error}") from None
    table = tools.get("microtick", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise Problem("tool.microtick in pyproject.toml must be a table: [tool.microtick].")
    known = [setting.name for setting in fields(Settings)]
    for name, value in table.items():
        where = f"{name} in [tool.microtick]"
        if name not in known:
            raise Problem(f"{where} is no setting. The settings are: {', '.join(known)}.")
        if name == "prerender":
            if not isinstance(value, bool):
                raise Problem(f"{where} must be true or false, without quotes, not {value!r}.")
        elif name == "proxy":
            _check_proxy(value, where)
        elif not isinstance(value, list) or not all(v and isinstance(v, str) for v in value):
            raise Problem(f'{where} must be a list of names, such as ["one"], not {value!r}.')
    settings = Settings(**table)
    for module in settings.preload:
        if not all(part.isidentifier() for part in module.split(".")):
            raise Problem(f"preload in [tool.microtick] lists {module!r}, which is no module name.")
    return settings
