"""An app's settings: the table [tool.microtick] of its pyproject.toml."""

import tomllib
from dataclasses import dataclass, field, fields

from .problems import Problem


@dataclass(frozen=True)
class Settings:
    prerender: bool = False
    js_modules: list[str] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)
    preload: list[str] = field(default_factory=list)


def read(pyproject: str) -> Settings:
    try:
        tools = tomllib.loads(pyproject).get("tool", {})
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"pyproject.toml is not valid TOML: {error}") from None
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
        elif not isinstance(value, list) or not all(v and isinstance(v, str) for v in value):
            raise Problem(f'{where} must be a list of names, such as ["one"], not {value!r}.')
    settings = Settings(**table)
    for module in settings.preload:
        if not all(part.isidentifier() for part in module.split(".")):
            raise Problem(f"preload in [tool.microtick] lists {module!r}, which is no module name.")
    return settings
