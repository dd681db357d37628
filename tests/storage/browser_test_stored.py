import json
from itertools import count

import js
import pytest
from microtick import flush, stored

_keys = count()


@pytest.fixture
def key():
    return f"key{next(_keys)}"


def saved(key):
    return json.loads(js.localStorage.getItem(key))


def test_format_1_opens_and_a_burst_is_saved_once(key):
    js.localStorage.setItem(key, '{"format": 1, "version": 1, "value": [1, "é"]}')
    signal = stored(key, [])
    assert (signal.value, stored(key, [])) == ([1, "é"], signal)
    for n in range(1000):
        signal.set([n])
    assert saved(key)["value"] == [1, "é"]
    flush()
    assert saved(key) == {"format": 1, "version": 1, "value": [999]}


def test_an_older_version_is_migrated(key):
    js.localStorage.setItem(key, '{"format": 1, "version": 1, "value": 12}')
    assert stored(
        key, {}, version=3, migrate=lambda value, old: {"px": value, "from": old}
    ).value == {"px": 12, "from": 1}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{oops", "Expecting property name"),
        ("12", "did not write it"),
        ('{"format": 1, "version": 9, "value": 1}', "has version 9"),
        ('{"format": 1, "version": 1, "value": 0}', "division by zero"),
    ],
)
def test_what_cannot_be_read_is_kept_aside_and_reported(key, app_errors, text, why):
    js.localStorage.setItem(key, text)
    js.localStorage.setItem(f"{key}.unreadable.1", "earlier")
    signal = stored(key, 5, version=2, migrate=lambda value, _: 1 / value)
    signal.value += 1
    flush()
    assert why in app_errors.pop()
    assert [js.localStorage.getItem(f"{key}.unreadable.{n}") for n in (1, 2)] == ["earlier", text]
    assert saved(key)["value"] == 6


def test_a_full_store_and_a_value_that_is_not_json_are_reported(key, app_errors):
    signal = stored(key, "")
    for value in ("kept", "x" * 11_000_000, "y" * 11_000_000, {1}):
        signal.value = value
        flush()
    assert "holds only JSON values" in app_errors.pop()
    assert "localStorage is full" in app_errors.pop()
    assert (signal.value, saved(key)["value"]) == ({1}, "kept")


def test_text_that_is_not_ascii_takes_no_more_room(key):
    text = "ж" * 900_000 + "😀\ud800"
    stored(key, "").set(text)
    flush()
    assert saved(key)["value"] == text
    assert len(js.localStorage.getItem(key)) < 900_100
    js.localStorage.removeItem(key)


async def test_a_dict_that_would_have_a_key_twice_is_not_saved(key, app_errors):
    signal = stored(key, {})
    for value in ({1: "a"}, {1: "a", "1": "b"}):
        signal.set(value)
        flush()
    assert saved(key)["value"] == {"1": "a"}
    assert "two keys of a dict would both be saved as '1'" in app_errors.pop()
