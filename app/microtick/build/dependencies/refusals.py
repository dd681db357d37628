"""Words a failure in one line: the app's requirement, then what to do, and then the cause."""

import re
from collections.abc import Sequence

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ... import __version__
from ..problems import Problem
from . import target
from .listed import shown

_MOST_FACTS = 6


# By what the cause says. The first that fits is given.
_ADVICE = {
    r"checksum|is damaged": "Get an intact copy of that file, or pin another version",
    r"Failed to (fetch|download)": "Check that address and your network, and build again",
    r"no wheel for the browser": "Use a package that is pure Python, or was built for Pyodide",
    r"is not in the index": "Check the name, and the indexes in `pip config list`",
    r"requires Python|was yanked|is available": "Allow another version in pyproject.toml",
    r"": "Change the requirements in pyproject.toml",
}


def refusal(wanted: Sequence[Requirement], advice: str, cause: str) -> Problem:
    names = " and ".join(map(shown, wanted))
    return Problem(f"cannot install {names} for the browser. {advice}. Cause: {cause}.")


def refusal_by_uv(wanted: Sequence[Requirement], report: str) -> Problem:
    report = report[max(report.find("error: "), 0) :].partition("\nhint:")[0]
    cause = _reword(report)
    advice = next(advice for sign, advice in _ADVICE.items() if re.search(sign, cause))
    words = set(map(canonicalize_name, re.findall(r"\w(?:[\w.-]*\w)?", report)))
    involved = [r for r in wanted if canonicalize_name(r.name) in words]
    return refusal(involved or wanted, advice, cause)


def _reword(report: str) -> str:
    missing = "is not in the index that pip is set to use, nor in Pyodide's distribution"
    no_wheel = f"no wheel for the browser (pure Python, or {target.abi()}_wasm32)"
    replacements = {
        # Of uv's proof, only the facts are kept.
        r"error: No solution found.*\s+cause: Because": "",
        r"(?s),?\s+we can conclude that .*?\.( \(\d+\))?\n\s*(And because|Because)?": "; ",
        r"only the following versions of (\S+) .*(\s+\1[<>=!][^\s;]+)+": r"no other \1 fits",
        r"all of:\s+([\w.-]+)\S*(\s+\1[<>=!][^\s;]+)*": r"some versions of \1",
        r"we know from \(\d+\) that .*?(?: and |(?=;))": "",
        # The rest is put into the words of microtick's docs.
        r"\byou require\b": "the app needs",
        r"was not found in the (?:package registry|provided package locations)": missing,
        r"no (?:usable wheels|wheels with (?:valid tags|a matching [\w ]+ tag \(.*?\)))": no_wheel,
        r"requires Python [^\s;]+": rf"\g<0> (the browser has {target.python()})",
        r"only microtick\S+ is available": f"this is microtick {__version__}",
        r"Hash mismatch for (`.*?`)": r"\1 does not match its checksum",
        r"Failed to extract archive: (\S+)[\s\S]*": r"\1 is damaged, or is not a wheel",
        r"\s+cause:": ":",
        r"^error: |`": "",
        r"\s+": " ",
    }
    for pattern, replacement in replacements.items():
        report = re.sub(pattern, replacement, report)
    facts = [f for f in dict.fromkeys(part.strip(" .") for part in report.split(";")) if f]
    if len(facts) > _MOST_FACTS:  # those between are about other versions of the same packages
        facts[2:-2] = ["..."]
    return "; ".join(facts)
