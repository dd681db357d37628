"""Finds or installs Chromium, and starts it under Playwright. For the benchmarks and the tests."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..build.problems import Problem, say

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserType

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def _find(kind: BrowserType) -> str | None:
    if chosen := os.environ.get("MICROTICK_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise Problem(f"MICROTICK_CHROMIUM is {chosen}, and there is no such program.")
    usual = [f"/Applications/{n}.app/Contents/MacOS/{n}" for n in ("Google Chrome", "Chromium")]
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if base := os.environ.get(variable):
            usual.append(str(Path(base, "Google/Chrome/Application/chrome.exe")))
    usual += ["/usr/bin/chromium", "/opt/google/chrome/chrome", kind.executable_path]
    return next(filter(None, map(shutil.which, (*_NAMES, *usual))), None)


def executable(kind: BrowserType) -> str:
    if found := _find(kind):
        return found
    say("installing Chromium (once)")
    commands = [[sys.executable, "-m", "playwright", "install", "chromium"]]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        commands = [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium"]]
    for command in commands:
        subprocess.run(command, stdout=2, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    if found := _find(kind):
        return found
    raise Problem("found no Chromium or Chrome, and could not install one. Set MICROTICK_CHROMIUM.")


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise Problem(
            "the benchmarks need Playwright. Install microtick with its extra `bench`: "
            'pip install ".[bench]"'
        ) from None
    with sync_playwright() as playwright:
        # Leaving this block ends the browser too, even when Ctrl-C has broken the connection.
        kind = playwright.chromium
        yield kind.launch(
            executable_path=executable(kind), args=[*FLAGS, *flags], handle_sigint=False
        )
