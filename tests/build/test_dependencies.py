"""An app's dependencies: what is chosen, from where, and that it runs."""

import hashlib
import json
import os
import socket
from functools import partial

import pytest
from commands import depend_on, make_wheel, microtick, plain_server, read, refusal, write
from microtick.build import apps, cache, dependencies, packages
from microtick.build.archives import pack, unpack
from microtick.build.dependencies import listed, settings
from microtick.build.dependencies.network import Network
from microtick.build.dependencies.resolver import resolve
from microtick.build.dependencies.sources import Sources
from microtick.build.dependencies.target import target
from microtick.build.problems import Problem
from microtick.serve.server import in_background
from support import Tab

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
    add("early", tag=LINUX)
    add("early", "2.0rc1", tag=BROWSER)
    add("plugin", "1.0", "microtick")
    add("future", "1.0", "microtick>=99")
    add("sloppy")
    add("sloppy", "2.0", "base (>=1k")
    add("optional", "1.0", "base; extra == 'all'", more=["Provides-Extra: all"])
    add("optional", "2.0", "absent; extra == 'all'", more=["Provides-Extra: all"])
    good, yanked, altered = (add("listed", version).name for version in ("1.0", "2.0", "0.1"))
    page = f'<a href="{good}"></a><a href="{yanked}" data-yanked="no"></a><a href="{altered}#sha256=00"></a>'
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
    target()  # this and micropip may need the real index
    packages.wheels("micropip")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index_url)
    monkeypatch.setenv("MICROTICK_PYODIDE_PACKAGES", nowhere)
    return monkeypatch


@pytest.fixture
def distribution(local, tmp_path):
    """A folder that stands in for Pyodide's, with a lock file to match."""
    folder = tmp_path / "distribution"
    source = "import ctypes\nanswer = ctypes.CDLL('libanswer.so').answer()"
    write(folder, {"libanswer-1.zip": pack({"libanswer.so": LIBRARY + NINE_MIB_SECTION})})
    wheel = partial(make_wheel, folder, tag=BROWSER)
    held = {
        wheel("native", source, ["base<2", "absent"]): ["libanswer", "base", "helper"],
        wheel("helper"): [],
        wheel("early"): [],
        wheel("base", version="1.5"): [],
        folder / "libanswer-1.zip": [],
    }
    lock = json.loads(settings.lock()) | {"packages": {}}
    for file, depends in held.items():
        name, version, *_ = file.stem.split("-")
        lock["packages"][name] = {
            "version": version,
            "file_name": file.name,
            "package_type": "package" if file.suffix == ".whl" else "shared_library",
            "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
            "depends": depends,
        }
    local.setattr(settings, "lock", lambda: json.dumps(lock).encode())
    local.setenv("MICROTICK_PYODIDE_PACKAGES", str(folder))
    return folder


def pyproject(*requirements):
    return f"project.dependencies = {json.dumps(requirements)}"


def chosen(folder, *requirements):
    wanted, using = listed.requirements(folder, pyproject(*requirements)), settings.read()
    with Network(using) as network:
        return ", ".join(sorted(map(str, resolve(wanted, Sources(using, network, target())))))


def refused(folder, *requirements):
    with pytest.raises(Problem) as caught:
        dependencies.install(folder, pyproject(*requirements))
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
        assert capsys.readouterr().err == "microtick: own 1.0 has no extra named typo.\n"


@pytest.mark.parametrize(
    ("requirements", "message"),
    [
        (["top", "base>=2"], "conflict: the app needs base>=2; top 1.0 needs base<2"),
        (
            ["deep"],
            "install deep for the browser: deep 1.0 needs absent, and absent is not in the index",
        ),
        (["native"], "native has no wheel for the browser"),
        (["base>4"], "no version of base fits. The newest is 3.0rc1"),
        (["modern>2"], "modern 3.0 requires Python >=3.15, and the browser has 3.14"),
        (["future"], "future 1.0 needs microtick>=99, and this is microtick"),
        (["listed>1"], "was yanked"),
        (["listed<1"], "does not match its checksum"),
        (["broken"], "is damaged"),
        (["pandas"], "is in Pyodide's distribution, but http://127.0.0.1:"),
        (["other @ URL/top/top-1.0-py3-none-any.whl"], "not the file name of a wheel of other"),
        (["top @ URL/top-1.0-py3-none-any.whl"], "answers 404"),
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
    assert f"cannot install base>=2 for the browser: {nowhere} cannot be reached" in line
    assert not (app / "dist").exists()


def test_pips_settings_are_followed(local, index, index_url, nowhere, tmp_path, capsys):
    options = f"[global]\nquiet = 1\nindex-url = {nowhere}\n[install]\nextra-index-url =\n  {index.as_uri()}\n  {index_url}"
    write(tmp_path, {"pip.conf": f"{options}\nfind-links = {index / 'top'}"})
    local.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    local.delenv("PIP_INDEX_URL")
    assert chosen(tmp_path, "top", "listed") == "base 1.0, listed 1.0, top 1.0"
    assert capsys.readouterr().err.count("cannot be reached") == 1
    local.setenv("PIP_NO_INDEX", "1")
    assert "top 1.0 needs base<2, and base is not in" in refused(tmp_path, "top")
    local.setenv("PIP_CERT", str(tmp_path / "gone.pem"))
    assert "certificate" in refused(tmp_path, "top")


def test_a_password_is_used_and_never_kept(local, index, tmp_path, capsys):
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
    newest = max(cache.cache_root().glob("dependencies-*"), key=lambda e: e.stat().st_mtime)
    assert all(b"SECRET%40" not in data for data in (archive, *read(newest).values()))


def test_the_distribution_gives_what_the_index_cannot(distribution, local, tmp_path, nowhere):
    everything = "base 1.0, early 2.0rc1, helper 1.0, libanswer 1, native 1.0"
    assert chosen(tmp_path, "native", "early") == everything
    with plain_server(distribution) as url:
        local.setenv("MICROTICK_PYODIDE_PACKAGES", url)
        assert chosen(tmp_path, "native", "early") == everything
        assert chosen(tmp_path, "early<2") == "early 1.0"
        write(distribution, {"libanswer-1.zip": pack({"libanswer.so": LIBRARY})})
        assert "libanswer-1.zip does not match its checksum" in refused(tmp_path, "native")
    local.setenv("MICROTICK_PYODIDE_PACKAGES", nowhere)
    assert chosen(tmp_path, "turn", "top", "early") == "base 1.0, early 2.0rc1, top 1.0, turn 1.0"
    assert "conflict" in refused(tmp_path, "top", "base>=2")
    assert "MICROTICK_PYODIDE_PACKAGES" in refused(tmp_path, "native")


def test_a_large_shared_library_loads_and_zoneinfo_asks_for_tzdata(distribution, browser, app):
    depend_on(app, "native")
    with in_background(apps.build(app).all_files()) as server, Tab(browser, server.url) as tab:
        assert tab.python("import native; native.answer") == 42
        with pytest.raises(Exception, match=r'add "tzdata" to the dependencies in pyproject\.toml'):
            tab.python("import zoneinfo; zoneinfo.ZoneInfo('Asia/Tokyo')")


def test_a_compiled_package_runs_also_from_a_snapshot(browser, app, monkeypatch):
    monkeypatch.setenv("MICROTICK_PYODIDE_PACKAGES", os.devnull)
    depend_on(app, "msgspec==0.23.0", "tzdata==2026.6")
    use = """import datetime, msgspec, zoneinfo
msgspec.json.encode(datetime.datetime(2026, 1, 1, tzinfo=zoneinfo.ZoneInfo("Asia/Tokyo"))).decode()"""
    with in_background(apps.build(app).all_files()) as server, Tab(browser, server.url) as tab:
        assert tab.python(use) == '"2026-01-01T00:00:00+09:00"'
        for _ in range(10):  # until the snapshot has been stored
            tab.page.wait_for_timeout(500)
            tab.page.reload()
            tab.wait_until()
            if tab.page.evaluate("microtickHost.restored"):
                break
        assert tab.page.evaluate("microtickHost.restored")
        assert tab.python(use) == '"2026-01-01T00:00:00+09:00"'
