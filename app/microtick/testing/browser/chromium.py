"""Finds or installs Chromium, and starts it under Playwright. Private."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...build.cache import locked
from ...build.problems import Problem, say

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserType

NO_PLAYWRIGHT = (
    "this needs Playwright. Install microtick with its extra `test` or `bench`: "
    'pip install ".[test]"'
)
# Chromium's web interface starts a renderer in each new context, which costs a second. The flag
# replaces Playwright's own list, so the last three rows here repeat what matters of that.
_UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton", "AimEnabled", "LensOverlay"),
    *("DestroyProfileOnBrowserClose", "HttpsUpgrades", "MediaRouter", "PaintHolding"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning"),
]
# These sample allocations, and walk the stack for each. On a stack of WebAssembly's own, which
# Pyodide uses, Chromium 156 walks past its end: about one page load in a hundred crashed.
_UNWANTED += ["HeapProfilerReporting", "GwpAsanMalloc", "GwpAsanPartitionAlloc"]
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    f"--disable-features={','.join(_UNWANTED)}",
]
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


def _install() -> None:
    say("installing Chromium (once)")
    commands = [[sys.executable, "-m", "playwright", "install", "chromium"]]
    may_use_apt = os.environ.get("MICROTICK_APT") == "1" and shutil.which("apt-get")
    if may_use_apt and os.geteuid() == 0:
        commands = [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium"]]
    for command in commands:
        subprocess.run(command, stdout=2, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def executable(kind: BrowserType) -> str:
    if found := _find(kind):
        return found
    with locked("chromium", "is installing Chromium"):  # pytest's workers all come here at once
        if not _find(kind):
            _install()
    if found := _find(kind):
        return found
    raise Problem(
        "found no Chromium or Chrome, and Playwright could not download one. Install one, as with "
        "`apt-get install chromium`, or set MICROTICK_CHROMIUM to its path."
    )


def launch_options(kind: BrowserType, *flags: str) -> dict[str, Any]:
    return {"executable_path": executable(kind), "args": [*FLAGS, *flags], "handle_sigint": False}


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise Problem(NO_PLAYWRIGHT) from None
    with sync_playwright() as playwright:
        # Leaving this block ends the browser too, even when Ctrl-C has broken the connection.
        yield playwright.chromium.launch(**launch_options(playwright.chromium, *flags))
