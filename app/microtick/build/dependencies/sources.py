"""Finds the releases that fit some requirements, best first, or says why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import BuildTag, parse_sdist_filename, parse_wheel_filename
from packaging.version import Version
from unearth import Link

from .distribution import distributed
from .network import Network, UnavailableError
from .releases import Release
from .settings import Settings
from .target import Target


@dataclass
class _Found:
    """What there is of one package, in the indexes or at one URL."""

    releases: list[Release] = field(default_factory=list)  # for the browser, newest first
    versions: set[Version] = field(default_factory=set)  # with a file of any kind
    troubles: list[str] = field(default_factory=list)  # the places that did not answer


class Sources:
    def __init__(self, settings: Settings, network: Network, target: Target) -> None:
        self._settings, self._network, self._target = settings, network, target
        self._distributed = distributed(settings.distribution, network, target)
        self._found: dict[tuple[str, str | None], _Found] = {
            (name, release.link.url): _Found([release])
            for name, release in self._distributed.items()
        }
        self._listings: dict[str, list[Link]] = {}

    def usable(self, name: str, requirements: Sequence[Requirement]) -> Iterator[Release]:
        """Each is looked into only when it is asked for."""
        return (release for release in self._fitting(name, requirements) if not release.flaw)

    def why_not(self, name: str, requirement: Requirement) -> str:
        """For a requirement that has no usable release."""
        found = self._find(name, requirement.url)
        if found.troubles:
            return found.troubles[0]
        fitting = self._fitting(name, [requirement])
        if fitting:
            last = fitting[-1]
            return str((last if last is self._distributed.get(name) else fitting[0]).flaw)
        if requirement.url and not found.versions:
            return f"that is not the file name of a wheel of {name}"
        if any(_allows(requirement.specifier, r) for r in found.releases):
            return f"each version of {name} that fits was yanked"
        offered = [r.version for r in self._fitting(name, [])] if not requirement.url else []
        nearest = f". The newest that has one is {max(offered)}" if offered else ""
        if any(requirement.specifier.contains(v, prereleases=True) for v in found.versions):
            kinds = f"pure Python, or {self._target.platform}"
            return f"{name} has no wheel for the browser ({kinds}){nearest}"
        if versions := offered or found.versions:
            return f"no version of {name} fits. The newest is {max(versions)}"
        return f"{name} is not in the index that pip is set to use, nor in Pyodide's distribution"

    def troubles(self) -> list[str]:
        """What could not be looked at, and might have changed the choice."""
        troubles = [trouble for found in self._found.values() for trouble in found.troubles]
        troubles += [release.trouble for release in self._distributed.values() if release.trouble]
        return list(dict.fromkeys(troubles))

    def _fitting(self, name: str, requirements: Sequence[Requirement]) -> list[Release]:
        bounds = SpecifierSet()
        for requirement in requirements:
            bounds &= requirement.specifier
        urls = sorted(r.url for r in requirements if r.url)
        if len({url.partition("#")[0] for url in urls}) > 1:
            return []
        url = urls[-1] if urls else None  # with its checksum, if one has it
        releases = [r for r in self._find(name, url).releases if _allows(bounds, r)]
        if url:
            return releases
        pinned = any(s.operator in ("==", "===") and "*" not in s.version for s in bounds)
        releases = [r for r in releases if pinned or not r.link.is_yanked]
        early = self._settings.pre or bounds.prereleases
        releases.sort(key=lambda r: (r.link.is_yanked, r.version.is_prerelease and not early))
        own = self._distributed.get(name)
        if own and _allows(bounds, own) and all(r.version != own.version for r in releases):
            releases.append(own)
        return releases

    def _find(self, name: str, url: str | None) -> _Found:
        if (name, url) not in self._found:
            found = self._found[name, url] = _Found()
            ranked = []
            for link in self._links(name, url, found.troubles):
                try:
                    project, version, build, tags = _parse(link.filename)
                except ValueError:
                    continue
                if project == name:
                    found.versions.add(version)
                    if ranks := [self._target.tags[t] for t in tags if t in self._target.tags]:
                        release = Release(name, version, link, self._network, self._target)
                        ranked.append(((version, -min(ranks), build), release))
            ranked.sort(key=lambda pair: pair[0], reverse=True)
            found.releases = [release for _, release in ranked]
        return self._found[name, url]

    def _links(self, name: str, url: str | None, troubles: list[str]) -> list[Link]:
        if url:
            try:
                return [Link(url)]
            except ValueError:
                return []
        places = dict.fromkeys(self._settings.find_links, True)
        places |= {f"{index}/{name}/": False for index in self._settings.indexes}
        links = []
        for place, of_files in places.items():
            try:
                if place not in self._listings:
                    self._listings[place] = self._network.listing(place, of_files=of_files)
                links += self._listings[place]
            except UnavailableError as error:
                troubles.append(str(error))
        return links


def _allows(bounds: SpecifierSet, release: Release) -> bool:
    return bounds.contains(release.version, prereleases=True)


def _parse(filename: str) -> tuple[str, Version, BuildTag, list[str]]:
    """The project, version, build and tags. A source archive has neither of the last two."""
    if not filename.endswith(".whl"):
        return *parse_sdist_filename(filename), (), []
    project, version, build, tags = parse_wheel_filename(filename)
    return project, version, build, [str(tag) for tag in tags]
