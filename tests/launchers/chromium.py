"""Debian's Chromium, driven by Playwright, whose own browsers are never downloaded."""

import os
import shutil

import pytest

from launchers import AS_ROOT, run

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def installed() -> str:
    if not shutil.which("chromium") and AS_ROOT and shutil.which("apt-get"):
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        run("apt-get", "update", env=unattended)
        run(
            "apt-get",
            "install",
            "-y",
            "--no-install-recommends",
            "chromium",
            "fonts-liberation",
            env=unattended,
        )
    return shutil.which("chromium") or pytest.fail(
        "These tests need `chromium` on PATH. Install it, and run them again.", pytrace=False
    )


@pytest.fixture(scope="module")
def chromium():
    """For one file's tests only: while Playwright runs, it holds this thread's event loop."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed(), args=_QUIET)
        yield browser
        browser.close()
