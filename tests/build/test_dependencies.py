"""An app's dependencies: what is chosen, from where, and that it runs."""

import hashlib
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import venv
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pip
import pytest
from aiohttp import web
from commands import depend_on, make_wheel, microtick, plain_server, read, refusal, write
from microtick import __version__
from microtick.build import apps, cache, dependencies
from microtick.build.archives import pack, unpack
from microtick.build.dependencies import pip_settings, target
from microtick.build.problems import Problem, say_once
from microtick.serve.server import listen
from support import Tab, serve

BROWSER = "cp314-cp314-pyemscripten_2026_0_wasm32"
LINUX = "cp314-cp314-manylinux_2_28_x86_64"
# A shared library whose one function, answer(), returns 42.
LIBRARY = (
    b"\0asm\1\0\0\0" b"\0\x0f\x08dylink.0\1\4\0\0\0\0" b"\1\5\1\x60\0\1\x7f" b"\3\2\1\0"
    b"\7\x0a\1\6answer\0\0" b"\x0a\6\1\4\0\x41\x2a\x0b"
)  # fmt: skip
NINE_MIB_SECTION = b"\0\x80\x80\xc0\x04" + bytes(9 * 2**20)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """A folder to serve. Its listings of folders are an index's pages."""
    root = tmp_path_factory.mktemp("index")

    def add(name, version="1.0", *requires, **options):
        return make_wheel(root / name, name, "", requires, version=version, **options)

    for version in ("1.0", "2.0", "3.0rc1"):
        add("base", version)
    add("top", "1.0", "base<2")
    add("deep", "1.0", "top", "absent")
    add("turn", "1.0", "base")
    add("turn", "2.0", "base>=2")
    add("modern")
    add("modern", "2.0", more=["Requires-Python: >=3.14"])
    add("modern", "3.0", more=["Requires-Python: >=3.15"])
    add("marked", "1.0", "top; sys_platform == 'emscripten'", "absent; python_version < '3.14'")
    add("native", tag=LINUX)
    add("mixed", "1.0", tag=LINUX)
    add("mixed", "2.0", tag="cp39-cp39-win_amd64")
    add("mixed", "3.0", tag=LINUX)
    add("mixed", "4.0", tag="cp39-cp39-win_amd64")
    add("early", tag=LINUX)
    add("early", "2.0rc1", tag=BROWSER)
    add("ancient", "0.3")
    add("ancient", "1.8", tag=LINUX)
    add("bounded", "1.0", "turn<2")
    add("plugin", "1.0", "microtick")
    add("future", "1.0", "microtick>=99")
    add("httpx", "1.0")
    add("httpx", "2.0")
    add("client", "1.0", "httpx")
    add("libanswer", "9")
    add("sloppy")
    add("sloppy", "2.0", "base (>=1k")
    add("optional", "1.0", "base; extra == 'all'", more=["Provides-Extra: all"])
    add("optional", "2.0", "absent; extra == 'all'", more=["Provides-Extra: all"])
    good, yanked, altered = (add("listed", version).name for version in ("1.0", "2.0", "0.1"))
    page = f'<a href="{good}"></a><a href="{yanked}" data-yanked="no"></a><a href="{altered}#sha256={"0" * 64}"></a>'
    write(root, {"listed/index.html": page, "broken/broken-1.0-py3-none-any.whl": "no zip"})
    return root


@pytest.fixture(scope="module")
def nowhere():
    """The URL of a port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(scope="module")
def index_url(index):
    with plain_server(index) as url:
        yield url


@pytest.fixture
def local(monkeypatch, index_url, nowhere):
    """pip knows only the local index, and the distribution is out of reach."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index_url)
    monkeypatch.setenv("MICROTICK_PYODIDE_PACKAGES", nowhere)
    lock = target.lock()  # with fewer packages, each test is faster
    lock["packages"] = {
        n: lock["packages"][n] for n in ("pandas", *lock["packages"]["pandas"]["depends"], "six")
    }
    monkeypatch.setattr(target, "lock", lambda: lock)
    monkeypatch.setattr(pip_settings, "_configured", settings_of_pip)
    return monkeypatch


_ask_pip, _answers = pip_settings._configured, {}


def settings_of_pip():
    """Without a file of settings, pip is asked once for each environment."""
    if os.environ.get("PIP_CONFIG_FILE") != os.devnull:
        return _ask_pip()
    key = frozenset(item for item in os.environ.items() if item[0].startswith("PIP_"))
    return _answers.get(key) or _answers.setdefault(key, _ask_pip())


@pytest.fixture
def distribution(local, tmp_path):
    """A folder that stands in for Pyodide's, with a lock file to match."""
    folder = tmp_path / "distribution"
    source = "import ctypes\nanswer = ctypes.CDLL('libanswer.so').answer()"
    write(folder, {"libanswer-1.zip": pack({"libanswer.so": LIBRARY + NINE_MIB_SECTION})})
    wheel = partial(make_wheel, folder, tag=BROWSER)
    held = {
        wheel("native", source, ["base<2", "absent"]): ["libanswer", "base", "helper"],
        wheel("helper", "", ["top; extra == 'more'"], more=["Provides-Extra: more"]): [],
        make_wheel(folder, "httpx", "patched = True"): [],
        wheel("early"): [],
        make_wheel(folder, "bounded"): ["turn"],
        wheel("ancient", version="1.8"): [],
        wheel("base", version="1.5"): [],
        folder / "libanswer-1.zip": [],
    }
    lock = target.lock() | {"packages": {}}
    for file, depends in held.items():
        name, version, *_ = file.stem.split("-")
        lock["packages"][name] = {
            "version": version,
            "file_name": file.name,
            "package_type": "package" if file.suffix == ".whl" else "shared_library",
            "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
            "depends": depends,
        }
    local.setattr(target, "lock", lambda: lock)
    local.setenv("MICROTICK_PYODIDE_PACKAGES", str(folder))
    return folder


def pyproject(*requirements):
    return f"project.dependencies = {json.dumps(requirements)}"


def installed(folder, *requirements):
    """The files that an app gets, with nothing in the cache."""
    say_once.cache_clear()
    with tempfile.TemporaryDirectory() as empty, pytest.MonkeyPatch.context() as patch:
        patch.setenv("MICROTICK_CACHE", empty)
        return unpack(dependencies.install(folder, pyproject(*requirements)))


def chosen(folder, *requirements):
    found = (
        re.fullmatch(r"(.+)-(.+)\.dist-info/METADATA", n) for n in installed(folder, *requirements)
    )
    return ", ".join(sorted(f"{each[1]} {each[2]}" for each in found if each))


def warnings(capsys):
    lines = capsys.readouterr().err.splitlines()
    return [line for line in lines if not re.search(r"\(once\)$|: dependencies: ", line)]


def refused(folder, *requirements):
    with pytest.raises(Problem) as caught:
        installed(folder, *requirements)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("requirements", "expected"),
    [
        (["Base"], "base 2.0"),
        (["top", "base"], "base 1.0, top 1.0"),
        (["base", "top"], "base 1.0, top 1.0"),
        (["turn", "top"], "base 1.0, top 1.0, turn 1.0"),
        (["base>2"], "base 3.0rc1"),
        (["base>=1.0rc1"], "base 3.0rc1"),
        (["early"], "early 2.0rc1"),
        (["modern"], "modern 2.0"),
        (["marked", "absent; sys_platform != 'emscripten'"], "base 1.0, marked 1.0, top 1.0"),
        (["plugin", "microtick"], "plugin 1.0"),
        (["sloppy"], "sloppy 1.0"),
        (["optional"], "optional 2.0"),
        (["optional", "optional[ALL]"], "base 2.0, optional 1.0"),
        (["listed"], "listed 1.0"),
        (["listed==2.0"], "listed 2.0"),
        (["turn", "base @ URL/base/base-1.0-py3-none-any.whl"], "base 1.0, turn 1.0"),
        (["URL/top/top-1.0-py3-none-any.whl"], "base 1.0, top 1.0"),
    ],
)
def test_versions_are_chosen_for_the_browser(local, index_url, tmp_path, requirements, expected):
    assert chosen(tmp_path, *(r.replace("URL/", index_url) for r in requirements)) == expected


def test_a_local_wheel_has_its_extras(local, tmp_path, capsys):
    wheel = make_wheel(
        tmp_path / "my wheels", "own", "", ["top; extra == 'a-b'"], more=["Provides-Extra: a_b"]
    )
    for address in (f"my wheels/{wheel.name}", f"{wheel.as_uri()} ; os_name == 'posix'"):
        assert (
            chosen(tmp_path, f"own[A.b,typo] @ {address}", "own>=1") == "base 1.0, own 1.0, top 1.0"
        )
        [warning] = warnings(capsys)
        assert re.fullmatch(
            "microtick: The package `own .*` does not have an extra named `typo`", warning
        )


@pytest.mark.parametrize(
    ("requirements", "message"),
    [
        (
            ["top", "base>=2"],
            "install top and base>=2 for the browser. Change the requirements in pyproject.toml. Cause: all versions of top depend on base<2 and the app needs top; the app needs base>=2",
        ),
        (
            ["deep"],
            "install deep for the browser. Check the name, and the indexes in `pip config list`. Cause: absent is not in the index that pip is set to use, nor in Pyodide's distribution and all versions of deep depend on absent",
        ),
        (["native"], "native==1.0 has no wheel for the browser"),
        (
            ["mixed"],
            "or was built for Pyodide. Cause: some versions of mixed have no wheel for the browser",
        ),
        (["modern>2"], "no other modern fits; the app needs modern>2."),
        (["base>4"], "only base<=3.0rc1 is available and the app needs base>4"),
        (["modern>2"], "modern==3.0 requires Python >=3.15 (the browser has 3.14"),
        (
            ["future"],
            f"this is microtick {__version__} and all versions of future depend on microtick>=99",
        ),
        (["listed>1"], "was yanked"),
        (["listed<1"], "does not match its checksum"),
        (["broken"], "is damaged"),
        (["pandas"], "comes from Pyodide's distribution. But http://127.0.0.1:"),
        (
            ["other @ URL/top/top-1.0-py3-none-any.whl"],
            "other does not match top in the distribution filename",
        ),
        (["top @ URL/top-1.0-py3-none-any.whl"], "(404 File not found)"),
        (
            [f"top @ URL/top/top-1.0-py3-none-any.whl#sha256={'0' * 64}"],
            "does not match its checksum",
        ),
        (
            [f"top @ URL/top/top-1.0-py3-none-any.whl#sha512={'0' * 128}"],
            "does not match its checksum",
        ),
        (["top @ git+URL/top.git"], "never built from source"),
        (["top @ URL/top-1.0.tar.gz"], "never built from source"),
        (["a @ a.whl"], "there is no file"),
        (["base >> 1"], "'base >> 1' is not a requirement"),
    ],
)
def test_a_refusal_names_the_cause(local, index_url, tmp_path, requirements, message):
    assert message in refused(tmp_path, *(r.replace("URL/", index_url) for r in requirements))


@pytest.mark.parametrize(
    ("text", "message"),
    [("[project", "cannot be read"), ("project.dependencies = 'six'", "a list of strings")],
)
def test_a_pyproject_that_cannot_be_used_is_named(tmp_path, text, message):
    with pytest.raises(Problem, match=message):
        dependencies.install(tmp_path, text)


def test_the_command_refuses_in_one_line(local, app, nowhere):
    depend_on(app, f"fine @ {make_wheel(app, 'fine').as_uri()}", "base>=2")
    line = refusal(microtick("build", app, "--out", app / "dist", PIP_INDEX_URL=nowhere))
    assert f"take this one out of pip's settings. Cause: {nowhere} cannot be reached" in line
    assert not (app / "dist").exists()


def test_pips_settings_are_followed(local, index, index_url, nowhere, tmp_path):
    options = f"[global]\nquiet = 1\nindex-url = {nowhere}\n[install]\nindex-url = {index_url}\nextra-index-url =\n  {index.as_uri()}\n  {index_url}"
    write(tmp_path, {"pip.conf": f"{options}\nfind-links = {index / 'top'}"})
    local.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    local.delenv("PIP_INDEX_URL")
    assert chosen(tmp_path, "top", "listed") == "base 1.0, listed 1.0, top 1.0"
    local.setenv("PIP_NO_INDEX", "1")
    assert re.search("base is not in .* top depend on base<2", refused(tmp_path, "top"))
    local.setenv("PIP_CERT", str(tmp_path / "gone.pem"))
    assert "certificate" in refused(tmp_path, "top")


def test_a_virtual_environments_pip_conf_wins_over_the_users(local, index_url, nowhere, tmp_path):
    # The user's file comes last in the alphabet, as it then does in `pip config list`.
    user = f"[global]\nindex-url = {nowhere}"
    write(tmp_path, {"env/pip.conf": f"[global]\nindex-url = {index_url}"})
    write(tmp_path, {"user/.config/pip/pip.conf": user, "user/.pip/pip.conf": user})
    local.delenv("PIP_CONFIG_FILE")
    local.delenv("PIP_INDEX_URL")
    local.setenv("HOME", str(tmp_path / "user"))
    local.setenv("XDG_CONFIG_HOME", str(tmp_path / "user/.config"))
    local.setenv("XDG_CONFIG_DIRS", str(tmp_path / "none"))
    venv.create(tmp_path / "env")
    local.setenv("PYTHONPATH", str(Path(pip.__file__).parent.parent))
    local.setattr(sys, "executable", str(tmp_path / "env/bin/python"))
    assert chosen(tmp_path, "base") == "base 2.0"
    (tmp_path / "env/pip.conf").unlink()
    assert f"{nowhere} cannot be reached" in refused(tmp_path, "base")


@contextmanager
def server_for_any_host(folder, tls=None):
    """Answers from `folder`, also as a proxy. Gives its host and port."""

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            self.path = urlsplit(self.path).path
            return super().send_head()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def test_a_trusted_host_is_reached_through_the_proxy(local, index, nowhere, tmp_path):
    local.setenv("PIP_INDEX_URL", nowhere)
    local.setenv("PIP_TRUSTED_HOST", nowhere.removeprefix("http://"))
    with server_for_any_host(index) as proxy:
        local.setenv("PIP_PROXY", proxy)
        assert chosen(tmp_path, "top") == "base 1.0, top 1.0"
        local.setenv("PIP_INDEX_URL", "http://index.invalid")
        assert "neither HTTPS nor a trusted-host" in refused(tmp_path, "top")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_certificates_are_followed(local, index, tmp_path):
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -keyout key -out cert.pem"
    extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"
    subprocess.run(f"{request} {extensions}".split(), cwd=tmp_path, check=True, capture_output=True)
    cert, both = tmp_path / "cert.pem", tmp_path / "both.pem"
    both.write_bytes(cert.read_bytes() + (tmp_path / "key").read_bytes())
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=cert)
    tls.load_cert_chain(both)
    with server_for_any_host(index, tls) as host:
        local.setenv("PIP_INDEX_URL", f"https://{host}")
        assert "certificate verify failed" in refused(tmp_path, "base")
        local.setenv("PIP_TRUSTED_HOST", host)
        assert chosen(tmp_path, "base") == "base 2.0"
        local.delenv("PIP_TRUSTED_HOST")
        local.setenv("PIP_CERT", str(cert))
        local.setenv("PIP_CLIENT_CERT", str(both))
        tls.verify_mode = ssl.CERT_REQUIRED
        assert chosen(tmp_path, "base") == "base 2.0"


def test_a_source_that_fails_stops_the_build_and_nothing_is_cached(local, index, tmp_path):
    local.setenv("MICROTICK_CACHE", str(tmp_path / "cache"))
    local.setenv("PIP_DEFAULT_TIMEOUT", "1")
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        plain_server(index, login="me:x") as private,
    ):
        for setting, url, cause in [
            ("EXTRA_INDEX_URL", f"http://127.0.0.1:{silent.getsockname()[1]}", "cannot be reached (TimeoutError)"),
            ("EXTRA_INDEX_URL", private.rstrip("/"), "answers 401"),
            ("EXTRA_INDEX_URL", (tmp_path / "unmounted").as_uri(), "does not exist"),
            ("FIND_LINKS", private.rstrip("/"), "answers 401"),
        ]:  # fmt: skip
            local.setenv(f"PIP_{setting}", url)
            with pytest.raises(Problem, match=re.escape(f"Cause: {url} {cause}")):
                dependencies.install(tmp_path, pyproject("base"))
            local.delenv(f"PIP_{setting}")
    assert list(cache.cache_root().glob("dependencies-*")) == []


def test_an_index_that_refuses_one_project_stops_the_build(local, tmp_path):
    async def refuse_base(request):
        return web.Response(status=401 if request.path == "/base/" else 404)

    with listen(dict, 0, first=refuse_base) as private:
        local.setenv("PIP_EXTRA_INDEX_URL", private.url)
        assert "answers 401" in refused(tmp_path, "top")


def test_an_at_sign_may_be_in_the_path_of_a_url(local, tmp_path):
    for version in ("1.0", "2.0"):
        make_wheel(tmp_path / f"v{version}@team/base", "base", version=version)
    with plain_server(tmp_path) as url:
        wheel = "v1.0@team/base/base-1.0-py3-none-any.whl"
        for requirement in (f"base @ {url}{wheel}", f"{url}{wheel}", f"base @ {wheel}"):
            assert chosen(tmp_path, requirement) == "base 1.0"
        local.setenv("MICROTICK_CACHE", str(tmp_path / "cache"))  # one cache for both indexes
        for version in ("1.0", "2.0"):
            local.setenv("PIP_INDEX_URL", f"{url}v{version}@team")
            files = unpack(dependencies.install(tmp_path, pyproject("base")))
            assert f"base-{version}.dist-info/METADATA" in files


def test_a_token_with_a_slash_is_not_shown(local, nowhere, tmp_path, capsys):
    local.setenv("PIP_PROXY", nowhere)  # so that no name is looked up
    url = "https://sec/ret@host.invalid/"
    local.setenv("PIP_INDEX_URL", url)
    said = [
        refused(tmp_path, r) for r in ("base", f"a @ {url}a-1-py3-none-any.whl", f"a @ {url} x")
    ]
    assert all("https://****@host.invalid" in line for line in said)
    assert not re.search(r"\b(sec|ret)\b", " ".join(said) + capsys.readouterr().err)


def test_pre_and_every_kind_of_find_links_are_followed(local, index, index_url, tmp_path):
    write(tmp_path, {"pages/all.html": f'<a href="{index_url}turn/turn-2.0-py3-none-any.whl"></a>'})
    links = [index / "plugin/plugin-1.0-py3-none-any.whl", tmp_path / "pages", tmp_path / "gone"]
    local.setenv("PIP_FIND_LINKS", " ".join([*map(str, links), f"{index_url}base/"]))
    local.setenv("PIP_NO_INDEX", "1")
    local.setenv("PIP_PRE", "1")
    local.setenv("UV_PRERELEASE", "disallow")
    local.setenv("UV_OFFLINE", "1")
    assert chosen(tmp_path, "plugin", "turn") == "base 3.0rc1, plugin 1.0, turn 2.0"


def test_a_dependency_may_name_a_wheel_by_its_url(local, index_url, tmp_path):
    make_wheel(tmp_path, "own", "", [f"base @ {index_url}base/base-1.0-py3-none-any.whl"])
    local.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert chosen(tmp_path, "own") == "base 1.0, own 1.0"


def test_a_password_may_be_in_netrc(local, index, tmp_path):
    write(tmp_path, {"netrc": "machine 127.0.0.1 login me password SECRET"})
    local.setenv("NETRC", str(tmp_path / "netrc"))
    with plain_server(index, login="me:SECRET") as url:
        local.setenv("PIP_INDEX_URL", url)
        assert chosen(tmp_path, "base") == "base 2.0"


def test_settings_that_pip_cannot_read_are_refused(local, tmp_path, capsys):
    write(tmp_path, {"pip.conf": "index-url = https://me:SECRET@host.invalid"})
    local.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    said = refused(tmp_path, "base")
    assert "pip cannot read its settings" in said
    assert "SECRET" not in said + "".join(capsys.readouterr())


def test_the_archive_is_the_same_wherever_it_is_made(local, tmp_path):
    wheel = make_wheel(tmp_path / "a", "own", "", ["base"])
    with zipfile.ZipFile(wheel, "a") as archive:
        archive.writestr("own-1.0.dist-info/entry_points.txt", "[console_scripts]\nown = own:main")
    write(tmp_path / "b", {wheel.name: wheel.read_bytes()})
    first, second = (installed(tmp_path / folder, wheel.name) for folder in "ab")
    assert first == second
    assert {name for name in first if ".dist-info/" not in name} == {"own.py", "base.py"}


def test_a_password_is_used_and_never_kept(local, index, tmp_path, capsys):
    local.setenv("MICROTICK_CACHE", str(tmp_path / "cache"))
    with plain_server(index, login="me:SECRET@1") as url:
        private = url.replace("//", "//me:SECRET%401@")
        local.setenv("PIP_INDEX_URL", private)
        direct = f"modern @ {private}modern/modern-1.0-py3-none-any.whl"
        archive = dependencies.install(tmp_path, pyproject("top", direct))
        assert {"top.py", "base.py", "modern.py"} < unpack(archive).keys()
        said = [refused(tmp_path, wrong) for wrong in (direct.replace("1.0", "9"), f"{direct} x")]
        for password, cause in (("SECRET", "answers 401"), ("SECRET/1", "")):
            local.setenv("PIP_INDEX_URL", url.replace("//", f"//me:{password}@"))
            said.append(refused(tmp_path, "base"))
            assert cause in said[-1]
    assert "SECRET" not in "".join(said) + capsys.readouterr().err
    [kept] = cache.cache_root().glob("dependencies-*")
    assert all(b"SECRET%40" not in data for data in (archive, *read(kept).values()))


def test_the_distribution_gives_what_the_index_cannot(
    distribution, local, tmp_path, nowhere, capsys
):
    everything = "base 1.5, early 2.0rc1, helper 1.0, libanswer 1, native 1.0"
    assert chosen(tmp_path, "native", "early") == everything
    assert "early 2.0rc1, helper 1.0 (Pyodide's), " in capsys.readouterr().err
    with plain_server(distribution) as url:
        local.setenv("MICROTICK_PYODIDE_PACKAGES", url)
        assert chosen(tmp_path, "native", "early") == everything
        assert chosen(tmp_path, "early<2") == "early 1.0"
        write(distribution, {"libanswer-1.zip": pack({"libanswer.so": LIBRARY})})
        assert "libanswer-1.zip does not match its checksum" in refused(tmp_path, "native")
    local.setenv("MICROTICK_PYODIDE_PACKAGES", nowhere)
    assert chosen(tmp_path, "turn", "early") == "base 2.0, early 2.0rc1, turn 2.0"
    assert "top depend on base<2" in refused(tmp_path, "top", "base>=2")
    assert "MICROTICK_PYODIDE_PACKAGES" in refused(tmp_path, "native")


def test_the_newer_version_wins_and_is_not_given_up(distribution, local, tmp_path, nowhere):
    assert chosen(tmp_path, "ancient") == "ancient 1.8"
    local.setenv("MICROTICK_PYODIDE_PACKAGES", nowhere)
    assert "ancient 1.8 comes from Pyodide's distribution. But" in refused(tmp_path, "ancient")
    assert refused(tmp_path, "base", "ancient").startswith(
        "cannot install ancient for the browser. Check"
    )
    assert chosen(tmp_path, "bounded") == "base 2.0, bounded 1.0, turn 1.0"
    assert chosen(tmp_path, "ancient<1") == "ancient 0.3"


def test_an_index_does_not_replace_a_missing_shared_library(distribution, tmp_path):
    (distribution / "libanswer-1.zip").unlink()
    assert "libanswer-1.zip cannot be read" in refused(tmp_path, "native")


def test_a_package_of_the_distribution_has_its_extras(distribution, tmp_path):
    assert chosen(tmp_path, "helper[more]") == "base 1.5, helper 1.0, top 1.0"


def test_a_patched_package_comes_from_the_distribution(
    distribution, local, tmp_path, nowhere, capsys
):
    assert installed(tmp_path, "client")["httpx.py"] == b"patched = True"
    assert warnings(capsys) == []
    why = "an index's httpx opens sockets, which a browser does not allow"
    assert chosen(tmp_path, "httpx>=2") == "httpx 2.0"
    assert warnings(capsys) == [f"microtick: {why}. Allow httpx==1.0, which Pyodide has patched."]
    local.setenv("MICROTICK_PYODIDE_PACKAGES", nowhere)
    assert f"httpx 1.0 comes from Pyodide's distribution, since {why}. But" in refused(
        tmp_path, "client"
    )


def test_a_large_shared_library_loads_and_zoneinfo_asks_for_tzdata(distribution, browser, app):
    depend_on(app, "native")
    with serve(apps.build(app).all_files()) as server, Tab(browser, server.url) as tab:
        assert tab.python("import native; native.answer") == 42
        with pytest.raises(Exception, match=r'add "tzdata" to the dependencies in pyproject\.toml'):
            tab.python("import zoneinfo; zoneinfo.ZoneInfo('Asia/Tokyo')")


def test_a_compiled_package_runs_also_from_a_snapshot(browser, app, monkeypatch):
    monkeypatch.setenv("MICROTICK_PYODIDE_PACKAGES", os.devnull)
    depend_on(app, "msgspec==0.23.0", "tzdata==2026.6")
    use = """import datetime, msgspec, zoneinfo
msgspec.json.encode(datetime.datetime(2026, 1, 1, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo"))).decode()"""
    with serve(apps.build(app).all_files()) as server, Tab(browser, server.url) as tab:
        assert tab.python(use) == '"2026-01-01T00:00:00+09:00"'
        assert tab.reload_from_snapshot()
        assert tab.python(use) == '"2026-01-01T00:00:00+09:00"'
