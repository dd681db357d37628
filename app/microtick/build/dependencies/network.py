"""The requests that uv does not make: checks of the indexes, and downloads of Pyodide's files."""

import ssl
import warnings
from pathlib import Path
from urllib.parse import urlsplit

from ..problems import Problem
from .addresses import local_path, redact
from .pip_settings import Settings

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class DownloadError(Exception):
    """`status` is None if the server did not answer at all."""

    def __init__(self, url: str, cause: str, status: int | None = None) -> None:
        super().__init__(f"{redact(url).rstrip('/')} {cause}")
        self.status = status


def _authorities(settings: Settings) -> bytes:
    """All the certificates to trust, as PEM. pip's `cert` adds to the usual ones."""
    import certifi

    cert, system = settings.cert, ssl.get_default_verify_paths().cafile
    own = [] if cert is None else list(cert.glob("*.*")) if cert.is_dir() else [cert]
    try:
        if settings.client_cert:
            ssl.create_default_context().load_cert_chain(settings.client_cert)
        usual = [Path(file) for file in (certifi.where(), system) if file]
        return b"\n".join(file.read_bytes() for file in usual + own)
    except OSError as error:
        raise Problem(f"The certificate that pip is set to use cannot be read: {error}") from None


class Network:
    """Follows pip's proxy, certificates, trusted hosts and timeout."""

    def __init__(self, settings: Settings, work: Path) -> None:
        self._settings = settings
        self.certificates = work / "certificates.pem"
        self.certificates.write_bytes(_authorities(settings))

    def _is_trusted(self, url: str) -> bool:
        parts = urlsplit(url)
        names = {parts.hostname, parts.netloc.rpartition("@")[2]}
        return not names.isdisjoint(self._settings.trusted_hosts)

    def get(self, url: str, source: str, *, body: bool = True) -> bytes:
        """An error names `source`, the index or folder that `url` is in."""
        import requests  # slow to import, and a cached build does not need it

        settings, proxy = self._settings, self._settings.proxy
        try:
            with warnings.catch_warnings(action="ignore"):  # a trusted-host is not verified
                response = requests.get(
                    url,
                    verify=False if self._is_trusted(url) else str(self.certificates),
                    cert=str(settings.client_cert) if settings.client_cert else None,
                    proxies={"http": proxy, "https": proxy} if proxy else {},
                    timeout=settings.timeout,
                    stream=not body,
                )
                response.close()
        except ValueError:  # its text may quote a part of the password
            raise DownloadError(source, "or pip's proxy is not a valid URL") from None
        except OSError as error:
            raise DownloadError(source, f"cannot be reached ({_root_cause(error)})") from None
        if not response.ok:
            status = response.status_code
            raise DownloadError(source, f"answers {status} {response.reason}", status)
        return response.content if body else b""

    def _check(self, source: str, page: str = "") -> None:
        if path := local_path(source):
            if not path.exists():
                raise DownloadError(source, "does not exist")
            return
        parts = urlsplit(source)
        if not (parts.scheme == "https" or parts.hostname in _LOOPBACK or self._is_trusted(source)):
            raise DownloadError(source, "is neither HTTPS nor a trusted-host of pip")
        self.get(source + page, source, body=False)

    def check_links(self) -> None:
        for links in self._settings.find_links:
            if local_path(links) is None:  # a folder that is not there holds nothing
                self._check(links)

    def check_indexes(self, project: str) -> None:
        """Without one index, another's package of the same name could win. So all must answer.

        uv stops at most failures by itself, but passes over an index that refuses the password.
        """
        for index in self._settings.indexes:
            try:
                self._check(index, f"/{project}/")
            except DownloadError as error:
                if error.status == 403:  # some indexes say so of a project that they lack
                    self._check(index, "/")
                elif error.status != 404:
                    raise


def _root_cause(error: BaseException) -> str:
    """The system's own words. The errors that wrap them quote the URL."""
    text = type(error).__name__
    while cause := error.__cause__ or error.__context__:
        error = cause
        if isinstance(error, OSError):
            text = error.strerror or type(error).__name__
    return text
