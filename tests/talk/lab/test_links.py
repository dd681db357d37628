import base64
import random
import zlib

import pytest
from microtick_talk.lab import links


def test_a_link_gives_back_both_programs():
    programs = ("  print('héllo 🌍 </script> #/')\r\n", "console.log(`%20`)")
    fragment = links.encode(*programs)
    assert fragment.startswith("#lab/v1/")
    assert links.decode(fragment) == programs


def test_a_link_that_is_cut_anywhere_says_so():
    fragment = links.encode("print('one')\nprint('two')", "")
    for length in range(len("#lab/"), len(fragment)):
        with pytest.raises(ValueError, match="cut short"):
            links.decode(fragment[:length])


@pytest.mark.parametrize("payload", ["%%%", "é", "AAAA", "a b"])
def test_a_damaged_link_says_so(payload):
    with pytest.raises(ValueError, match="damaged"):
        links.decode(f"#lab/v1/{payload}")


def test_another_format_is_named():
    with pytest.raises(ValueError, match="format v2"):
        links.decode("#lab/v2/abc")


def test_an_oversized_link_is_refused_before_it_is_inflated():
    small_but_huge = base64.urlsafe_b64encode(zlib.compress(b"x" * 10_000_000)).decode()
    for payload in (small_but_huge.rstrip("="), "A" * links.MAX_LINK):
        with pytest.raises(ValueError, match="too large"):
            links.decode(f"#lab/v1/{payload}")


def test_no_link_is_made_that_could_not_be_opened():
    noise = base64.b85encode(random.Random(1).randbytes(15_000)).decode()
    for program in (noise, "x" * (links.MAX_PROGRAM + 1)):
        with pytest.raises(ValueError, match="too large"):
            links.encode(program, "")
