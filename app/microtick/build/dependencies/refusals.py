"""Says in one line why no choice of releases works."""

from collections.abc import Sequence

from resolvelib.structs import RequirementInformation

from ... import __version__
from ..problems import Problem
from .listed import shown
from .needs import Choice, Need
from .sources import Sources

_Cause = RequirementInformation[Need, Choice]


def refusal(causes: Sequence[_Cause], sources: Sources) -> Problem:
    by_url = {need.key.name for need, _ in causes if need.requirement.url}
    for cause in causes:
        need = cause.requirement
        name, requirement = need.key.name, need.requirement
        if name == "microtick":
            why = f"this is microtick {__version__}"
        elif (name in by_url and not requirement.url) or any(sources.usable(name, [requirement])):
            continue
        else:
            why = sources.why_not(name, requirement)
        return _problem([cause], f"{_told(cause)}, and {why}" if cause.parent else why)

    # Many versions of one package may have been tried. The first stands for them all.
    first: dict[object, _Cause] = {}
    for cause in causes:
        need, parent = cause
        first.setdefault((parent.key, need.key.name) if parent else need.requirement, cause)
    told = "; ".join(dict.fromkeys(map(_told, first.values())))
    troubles = "".join(f". Also, {trouble}" for trouble in sources.troubles()[:1])
    return _problem(list(first.values()), f"these conflict: {told}{troubles}")


def _told(cause: _Cause) -> str:
    asker = cause.parent.release if cause.parent else "the app"
    return f"{asker} needs {shown(cause.requirement.requirement)}"


def _problem(causes: Sequence[_Cause], why: str) -> Problem:
    roots = " and ".join(dict.fromkeys(shown(cause.requirement.root) for cause in causes))
    return Problem(f"cannot install {roots} for the browser: {why}.")
