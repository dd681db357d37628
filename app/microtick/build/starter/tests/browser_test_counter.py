"""Runs inside the page, on the browser's Python."""

from typing import Any

from main import app, count
from microtick import flush, mount


def test_the_double_follows_the_count(mount_point: Any) -> None:
    mount(mount_point, app)
    count.value = 21
    flush()
    assert "21 doubled is 42" in mount_point.textContent
