"""pip's settings, as `pip install` itself reads them.

pip has no public API. `pip config list` does not tell which of two files wins, so this module
uses pip's option parser and HTTP session. No other module imports pip.
"""

import io
import logging
import os
import ssl
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from ..problems import Problem
from . import target
from .passwords import redact

# What pip would log is reported from here, without passwords.
logging.getLogger("pip").addHandler(logging.NullHandler())


class DownloadError(Exception):
    """`status` is None if the server did not answer at all."""

    def __init__(self, url: str, cause: str, status: int | None = None) -> None:
        super().__init__(f"{redact(url).rstrip('/')} {cause}")
        self.status = status


@dataclass(repr=False)  # the URLs may hold passwords
class Sources:
    """The indexes and find-links that uv can use, and what is wrong with the others."""

    indexes: list[str] = field(default_factory=list)
    find_links: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Settings:
    def __init__(self) -> None:
        # Slow to import, and an app without dependencies does not need it.
        from pip._internal.commands import create_command

        try:
            # pip's own message may quote a line with a password.
            with redirect_stderr(io.StringIO()), redirect_stdout(io.StringIO()):
                self._command: Any = create_command("install")
                self.pip = pip = self._command.parse_args([])[0]
        except SystemExit:
            raise Problem("pip cannot read its settings. To see why, run: pip install") from None
        indexes = [] if pip.no_index else [pip.index_url, *pip.extra_index_urls]
        self.indexes = [_url(index).rstrip("/") for index in indexes]
        self.find_links = [_url(location) for location in pip.find_links]
        public = f"https://cdn.jsdelivr.net/pyodide/v{target.pyodide_version()}/full"
        self.distribution = _url(os.environ.get("MICROTICK_PYODIDE_PACKAGES") or public).rstrip("/")
        if pip.proxy and "://" not in pip.proxy:
            pip.proxy = f"http://{pip.proxy}"

    def certificates(self) -> bytes:
        """All the authorities to trust, as PEM. pip's `cert` adds to the usual ones."""
        from pip._vendor import certifi

        files = [certifi.where(), ssl.get_default_verify_paths().cafile]
        cert = Path(self.pip.cert or os.devnull)
        files += map(str, cert.iterdir()) if cert.is_dir() else [self.pip.cert]
        return b"\n".join(Path(f).read_bytes() for f in files if f and os.path.isfile(f))

    @contextmanager
    def session(self) -> Iterator["Session"]:
        pip, context = self.pip, ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            if pip.cert and not os.path.isdir(pip.cert):
                context.load_verify_locations(pip.cert)
            if pip.client_cert:
                context.load_cert_chain(pip.client_cert)
        except OSError as error:
            raise Problem(
                f"The certificate that pip is set to use cannot be read: {error}"
            ) from None
        pip.cache_dir, pip.no_input, pip.retries = None, True, 1
        with self._command.main_context():
            yield Session(self._command.get_default_session(pip))

    def check_sources(self, session: "Session", project: str) -> Sources:
        """pip goes on without a source that fails and uv does not, so each is tried first."""
        sources = Sources()
        pages = [(url, f"{url}/{project.lower()}/", sources.indexes) for url in self.indexes]
        pages += [(url, url, sources.find_links) for url in self.find_links]
        for url, page, usable in pages:
            try:
                if path := local_path(url):
                    if not path.exists():
                        continue
                else:
                    session.check(page, source=url)
            except DownloadError as error:
                if error.status != 404:
                    sources.errors.append(str(error))
                # An index may lack or forbid this project, and still serve others.
                if usable is not sources.indexes or error.status not in (401, 403, 404):
                    continue
            usable.append(url)
        return sources


class Session:
    """Requests with pip's proxy, certificates, credentials and timeout."""

    def __init__(self, session: Any) -> None:
        self._session = session

    def check(self, page: str, source: str) -> None:
        from pip._internal.models.link import Link

        try:
            secure = self._session.is_secure_origin(Link(page))
        except ValueError:
            raise DownloadError(source, "is not a valid URL") from None
        if not secure:
            raise DownloadError(source, "is neither HTTPS nor a trusted-host of pip")
        self.get(page, source)

    def get(self, url: str, source: str) -> bytes:
        """An error names `source`, the index or folder that `url` is in."""
        try:
            with warnings.catch_warnings(action="ignore"):  # a trusted-host is not verified
                response = self._session.get(url, verify=self._session.verify)
        except ValueError:  # its text may quote a part of the password
            raise DownloadError(source, "or pip's proxy is not a valid URL") from None
        except Exception as error:  # each version of pip raises other types
            raise DownloadError(source, f"cannot be reached ({_root_cause(error)})") from None
        if not response.ok:
            status = response.status_code
            raise DownloadError(source, f"answers {status} {response.reason}", status)
        return bytes(response.content)


def _root_cause(error: BaseException) -> str:
    """The system's own words. The errors that wrap them quote the URL."""
    text = type(error).__name__
    while cause := error.__cause__ or error.__context__:
        error = cause
        if isinstance(error, OSError):
            text = error.strerror or type(error).__name__
    return text


def local_path(url: str) -> Path | None:
    if not url.startswith("file:"):
        return None
    parts = urlsplit(url)
    if parts.netloc.lower() in ("", "localhost"):
        return Path(url2pathname(parts.path))
    return Path(f"//{parts.netloc}{unquote(parts.path)}")  # on Windows, a UNC path


def _url(location: str) -> str:
    is_url = "://" in location or location.startswith("file:")
    return location if is_url else Path(location).expanduser().absolute().as_uri()
