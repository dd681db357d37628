"""Chooses a release of each package, with the resolver that pip uses."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from packaging.requirements import Requirement
from resolvelib import AbstractProvider, BaseReporter, ResolutionImpossible, Resolver
from resolvelib.resolvers import ResolutionTooDeep
from resolvelib.structs import RequirementInformation

from ... import __version__
from ..problems import Problem, say
from .listed import shown
from .needs import Choice, Key, Need, needs
from .refusals import refusal
from .releases import Release
from .sources import Sources

_Cause = RequirementInformation[Need, Choice]


def resolve(wanted: Sequence[Requirement], sources: Sources) -> list[Release]:
    roots = [need for requirement in wanted for need in needs(requirement, requirement)]
    resolver = Resolver(_Provider(sources, roots), BaseReporter[Need, Choice, Key]())
    try:
        chosen = resolver.resolve(roots, max_rounds=20_000).mapping
    except ResolutionImpossible as error:
        raise refusal(list(error.causes), sources) from None
    except ResolutionTooDeep:
        names = ", ".join(map(shown, wanted))
        raise Problem(f"cannot install {names}: too many versions to try. Add bounds.") from None
    for trouble in sources.troubles():
        say(f"{trouble}. The versions were chosen without it.")
    for key, choice in chosen.items():
        if key.extra and key.extra not in choice.release.extras:
            say(f"{choice.release} has no extra named {key.extra}.")
    return [choice.release for key, choice in chosen.items() if not key.extra]


class _Provider(AbstractProvider[Need, Choice, Key]):
    def __init__(self, sources: Sources, roots: Sequence[Need]) -> None:
        self._sources = sources
        self._order = {key: at for at, key in enumerate(dict.fromkeys(n.key for n in roots))}
        self._roots = {need.key: need.root for need in roots}

    def identify(self, requirement_or_candidate: Need | Choice) -> Key:
        return requirement_or_candidate.key

    def get_preference(
        self,
        identifier: Key,
        resolutions: Mapping[Key, Choice],
        candidates: Mapping[Key, Iterator[Choice]],
        information: Mapping[Key, Iterator[_Cause]],
        backtrack_causes: Sequence[_Cause],
    ) -> tuple[bool, bool, int, Key]:
        """First what leaves no choice, then what has caused trouble, then in the app's order."""
        asked = [cause.requirement.requirement for cause in information[identifier]]
        fixed = any(r.url or any(s.operator == "==" for s in r.specifier) for r in asked)
        troubled = any(
            identifier in (cause.requirement.key, cause.parent and cause.parent.key)
            for cause in backtrack_causes
        )
        return not fixed, not troubled, self._order.get(identifier, len(self._order)), identifier

    def find_matches(
        self,
        identifier: Key,
        requirements: Mapping[Key, Iterator[Need]],
        incompatibilities: Mapping[Key, Iterator[Choice]],
    ) -> Callable[[], Iterator[Choice]]:
        name = identifier.name
        keys = dict.fromkeys((identifier, Key(name)))
        every = [need for key in keys for need in requirements.get(key, ())]
        refused = set(incompatibilities[identifier])

        def matches() -> Iterator[Choice]:
            if name == "microtick":
                return  # it is asked for only when the one in the build does not fit
            for release in self._sources.usable(name, [need.requirement for need in every]):
                choice = Choice(identifier, release)
                if choice not in refused and all(self.is_satisfied_by(n, choice) for n in every):
                    yield choice

        return matches

    def is_satisfied_by(self, requirement: Need, candidate: Choice) -> bool:
        asked, release = requirement.requirement, candidate.release
        if requirement.exactly:
            return release is requirement.exactly
        if asked.url:
            return asked.url.partition("#")[0] == release.link.url.partition("#")[0]
        return asked.specifier.contains(release.version, prereleases=True)

    def get_dependencies(self, candidate: Choice) -> list[Need]:
        (name, extra), release = candidate.key, candidate.release
        root, found = self._roots[candidate.key], []
        if extra:
            found.append(Need(Key(name), Requirement(f"{name}=={release.version}"), root, release))
        for requirement in release.requires(extra):
            if not _is_in_every_build(requirement):
                found += needs(requirement, root)
        for need in found:
            self._roots.setdefault(need.key, root)
        return found


def _is_in_every_build(requirement: Requirement) -> bool:
    fits = requirement.specifier.contains(__version__, prereleases=True)
    return requirement.name.lower() == "microtick" and fits
