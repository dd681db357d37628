import pytest
from microtick import loop


async def nothing():
    pass


@pytest.mark.parametrize(
    "call",
    [
        lambda: loop.queue_microtask(print),
        lambda: loop.queue_task(print),
        lambda: loop.request_frame(print),
        lambda: loop.set_timeout(print, 1),
        lambda: loop.set_interval(print, 1),
        lambda: loop.Promise(print),
        lambda: loop.Promise.resolve(1),
        lambda: loop.Promise.reject(KeyError()),
        lambda: loop.Promise.all([]),
        lambda: loop.Promise.call(object(), "method"),
        lambda: loop.spawn(nothing()),
        lambda: loop.sliced([1]),
        loop.next_task,
        loop.painted,
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_host_python_is_told_that_it_needs_a_browser(call):
    with pytest.raises(RuntimeError, match="needs a browser"):
        call()
