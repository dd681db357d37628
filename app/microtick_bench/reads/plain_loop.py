"""The control with no event loop, in the host's own Python. reads.go does the same."""

from microtick.timing import now

from .rules import TEXT, Sample


async def read_in_a_loop(path: str, reads: int) -> Sample:
    wanted = TEXT.encode()
    checked, failure = 0, ""
    began = now()
    try:
        while checked < reads:
            with open(path, "rb", buffering=0) as file:
                if (data := file.read()) != wanted:
                    raise ValueError(f"a read gave {data!r}, not {wanted!r}")
            checked += 1
    except (OSError, ValueError) as error:
        failure = str(error)
    return Sample(ms=now() - began, checked=checked, max_in_flight=1, failure=failure)
