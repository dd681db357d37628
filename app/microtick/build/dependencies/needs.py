"""What the resolver works on. Each extra of a package counts as a package of its own."""

from dataclasses import dataclass
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .releases import Release


class Key(NamedTuple):
    name: str
    extra: str = ""


@dataclass(frozen=True)
class Choice:
    key: Key
    release: Release


@dataclass(frozen=True)
class Need:
    key: Key
    requirement: Requirement
    root: Requirement  # the one in pyproject.toml that led here
    exactly: Release | None = None  # what ties an extra to its package


def needs(requirement: Requirement, root: Requirement) -> list[Need]:
    name = canonicalize_name(requirement.name)
    extras = sorted(map(canonicalize_name, requirement.extras))
    return [Need(Key(name, extra), requirement, root) for extra in ("", *extras)]
