"""Reads listings and files, from servers and from this disk, with pip's settings."""

import hashlib
import logging
import ssl
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self, cast

import httpx2
from unearth import Link
from unearth.auth import MultiDomainBasicAuth
from unearth.collector import IndexPage, is_secure_origin, parse_html_page, parse_json_response
from unearth.fetchers import Fetcher, PyPIClient

from ..problems import Problem
from .passwords import hidden
from .settings import Settings

_JSON = "application/vnd.pypi.simple.v1+json"
_LISTING = {"Accept": f"{_JSON}, application/vnd.pypi.simple.v1+html; q=0.1, text/html; q=0.01"}

# What it warns of is reported from here, once.
logging.getLogger("unearth").addHandler(logging.NullHandler())


class UnavailableError(Exception):
    """A place did not give what was asked of it. The text says so, with no password."""


class MissingError(UnavailableError):
    """The place answers, and has no such file."""


class Network:
    def __init__(self, settings: Settings) -> None:
        places = [*settings.indexes, *settings.find_links, settings.distribution]
        proxy = settings.proxy
        try:
            self._client = PyPIClient(
                trusted_hosts=settings.trusted_hosts,
                verify=_certificates(settings),
                proxy=proxy if not proxy or "://" in proxy else f"http://{proxy}",
                timeout=settings.timeout,
                follow_redirects=True,
                auth=MultiDomainBasicAuth(prompting=False, index_urls=places),
            )
        except (ValueError, ImportError, httpx2.InvalidURL):
            raise Problem("The proxy that pip is set to use is not an HTTP proxy's URL.") from None
        self._down: dict[str, str] = {}  # by host, so that one is waited for only once

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def listing(self, url: str, *, of_files: bool = False) -> list[Link]:
        """The links on a page. With `of_files`, as for find-links, it may be a folder or a file."""
        try:
            place = Link(url)
            if place.is_wheel:
                return [place]
            if place.is_file:
                return _on_disk(place.file_path, of_files)
            if not is_secure_origin(cast(Fetcher, self._client), place):
                raise UnavailableError(f"{_host(url)} is neither HTTPS nor a trusted-host of pip")
            answer = self._get(url, _LISTING)
            kind = answer.headers.get("Content-Type", "").lower()
            page = IndexPage(Link(str(answer.url)), answer.content, answer.encoding, kind)
            return list((parse_json_response if kind.startswith(_JSON) else parse_html_page)(page))
        except (MissingError, FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValueError, AttributeError):
            raise UnavailableError(f"{hidden(url)} cannot be read as a list of files") from None

    def file(self, link: Link) -> bytes:
        if not link.is_file:
            return self._get(link.url_without_fragment).content
        try:
            return link.file_path.read_bytes()
        except OSError as error:
            raise MissingError(f"{link.file_path} cannot be read ({error.strerror})") from None

    def _get(self, url: str, headers: Mapping[str, str] | None = None) -> httpx2.Response:
        host = _host(url)
        if host in self._down:
            raise UnavailableError(self._down[host])
        try:
            answer = self._get_twice(url, headers)
        except (httpx2.InvalidURL, ValueError):
            # Their text may quote a part of the password.
            raise UnavailableError(f"{hidden(url)} is not a valid URL") from None
        except httpx2.HTTPError as error:
            self._down[host] = f"{host} cannot be reached ({str(error) or type(error).__name__})"
            raise UnavailableError(self._down[host]) from None
        status = f"{answer.status_code} {answer.reason_phrase}"
        if answer.status_code in (404, 410):
            raise MissingError(f"{hidden(url)} answers {status}")
        if not answer.is_success:
            raise UnavailableError(f"{host} answers {status}")
        return answer

    def _get_twice(self, url: str, headers: Mapping[str, str] | None) -> httpx2.Response:
        with suppress(httpx2.TransportError):
            answer = self._client.get(url, headers=headers)
            if not answer.is_server_error:
                return answer
        return self._client.get(url, headers=headers)


def matches(content: bytes, checksums: Mapping[str, Iterable[str]]) -> bool:
    return all(
        hashlib.new(name, content).hexdigest() in map(str.lower, values)
        for name, values in checksums.items()
        if name in hashlib.algorithms_guaranteed
    )


def _host(url: str) -> str:
    return "/".join(hidden(url).replace("****@", "").split("/")[:3])


def _on_disk(path: Path, of_files: bool) -> list[Link]:
    if not path.is_dir():
        page = IndexPage(Link.from_path(path), path.read_bytes(), None, "text/html")
        return list(parse_html_page(page))
    if not of_files:
        return _on_disk(path / "index.html", of_files)
    pages = [link for page in sorted(path.glob("*.html")) for link in _on_disk(page, False)]
    return pages + [Link.from_path(file) for file in sorted(path.iterdir())]


def _certificates(settings: Settings) -> ssl.SSLContext:
    try:
        context = httpx2.create_ssl_context()
        if settings.cert:
            path = Path(settings.cert).expanduser()
            context.load_verify_locations(*((None, path) if path.is_dir() else (path,)))
        if settings.client_cert:
            context.load_cert_chain(Path(settings.client_cert).expanduser())
    except OSError as error:
        raise Problem(f"The certificate that pip is set to use cannot be read: {error}") from None
    return context
