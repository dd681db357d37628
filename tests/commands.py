"""What the tests of the command share."""

import json
import os
import re
import subprocess
import sys
import threading
import zipfile
from base64 import b64encode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

COMMAND = [sys.executable, "-m", "microtick"]


def microtick(*arguments, **env):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | {name: str(value) for name, value in env.items()},
        timeout=200,
    )


def run_pytest(folder, *arguments):
    """All that pytest prints when it is run in `folder`."""
    command = [sys.executable, "-m", "pytest", "-p", "no:randomly", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [*command, *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
        env=os.environ | {"PYTEST_ADDOPTS": ""},  # an outer -q would change what it prints
    )
    return done.stdout + done.stderr


def refusal(done):
    """The one line with which a command has failed, after those that show progress."""
    progress = ("(once)", "which is filling the cache")
    lines = [line for line in done.stderr.splitlines() if not line.endswith(progress)]
    assert (done.returncode, len(lines)) == (1, 1), done.stderr
    return lines[0]


@contextmanager
def serving(*arguments, command=COMMAND):
    """The running command, and its URL."""
    command = [*command, *map(str, arguments), "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        try:
            found = re.search(r"http://\S+", process.stdout.readline())
            assert found, process.stderr.read()
            yield process, found[0]
        finally:
            process.kill()


@contextmanager
def plain_server(folder, headers=None, login=None):
    """Python's own http.server, on `folder`. A `login` is "user:password"."""

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            if (
                login
                and self.headers["Authorization"] != f"Basic {b64encode(login.encode()).decode()}"
            ):
                return self.send_error(401)
            return super().send_head()

        def end_headers(self):
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def read(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def depend_on(folder, *requirements):
    listed = json.dumps(requirements)
    write(folder, {"pyproject.toml": f"\ufeff[project]\r\ndependencies = {listed}\r\n"})


def make_wheel(folder, name, source="", requires=(), tag="py3-none-any", version="1.0", more=()):
    """`more` are further lines of its metadata."""
    path, info = folder / f"{name}-{version}-{tag}.whl", f"{name}-{version}.dist-info"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *more]
    metadata += [f"Requires-Dist: {requirement}" for requirement in requires]
    files = {
        f"{name}.py": source,
        f"{info}/METADATA": "\n".join(metadata) + "\n",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{info}/RECORD": "",
    }
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as wheel:
        for member, text in files.items():
            wheel.writestr(zipfile.ZipInfo(member), text)
    return path
