import asyncio
import functools

import pytest
from microtick import Effect, Resource, Scope, Signal, flush


def in_asyncio(test):
    return functools.wraps(test)(lambda: asyncio.run(test()))


class Server:
    """Answers when told to, and may ignore being cancelled."""

    def __init__(self, stubborn=False):
        self.replies, self.cancelled, self.stubborn = {}, [], stubborn

    async def fetch(self, key):
        reply = self.replies[key] = asyncio.get_running_loop().create_future()
        try:
            return await asyncio.shield(reply)
        except asyncio.CancelledError:
            self.cancelled.append(key)
            if self.stubborn:
                return await reply
            raise

    async def answer(self, key, value):
        reply = self.replies[key]
        (reply.set_exception if isinstance(value, Exception) else reply.set_result)(value)
        await asyncio.sleep(0.01)


@in_asyncio
async def test_it_starts_at_once_refetches_and_keeps_the_last_value():
    server, key, seen = Server(), Signal(1), []
    user = Resource(server.fetch, key, initial="nobody")
    assert list(server.replies) == [1]
    Effect(lambda: seen.append((key.value, user.value, user.loading)))
    await server.answer(1, "Ada")
    key.value = 2
    flush()
    await server.answer(2, "Bo")
    assert seen == [(1, "nobody", True), (1, "Ada", False), (2, "Ada", True), (2, "Bo", False)]


@in_asyncio
async def test_the_newest_wins_over_one_that_ignores_its_cancellation():
    server, key = Server(stubborn=True), Signal(1)
    user = Resource(server.fetch, key)
    key.value = 2
    flush()
    await server.answer(2, "new")
    await server.answer(1, "old")
    assert (user.value, user.loading, server.cancelled) == ("new", False, [1])


@in_asyncio
async def test_it_holds_an_error_until_the_next_request():
    server, error = Server(), OSError("down")
    user = Resource(server.fetch, Signal(1), initial="kept")
    await server.answer(1, error)
    assert (user.value, user.loading, user.error) == ("kept", False, error)
    user.reload()
    await server.answer(1, "back")
    assert (user.value, user.error) == ("back", None)


@in_asyncio
async def test_it_ends_with_its_scope_and_its_function_tracks_nothing():
    server, other = Server(), Signal(0)

    async def fetch(key):
        other.value
        return await asyncio.wait_for(server.fetch(key), 5)

    with Scope() as scope:
        user = Resource(fetch, lambda: 1)
    other.value = 1
    await asyncio.sleep(0.01)
    assert server.cancelled == []
    scope.dispose()
    await asyncio.sleep(0.01)
    assert (server.cancelled, user.loading) == ([1], False)


def test_bad_uses_name_their_cause():
    with pytest.raises(TypeError, match="int 3"):
        Resource(Server().fetch, 3)
    with pytest.raises(RuntimeError, match="no loop is running"):
        Resource(Server().fetch)


def test_awaiting_gives_the_newest_result_or_its_error():
    async def main():
        async def invert(n):
            await asyncio.sleep(0.001)
            return 1 / n

        n = Signal(1)
        inverse = Resource(invert, n)
        n.set(2)
        assert await inverse == 0.5
        n.set(4)
        assert await inverse == 0.25
        n.set(0)
        with pytest.raises(ZeroDivisionError):
            await inverse
        inverse.reload()
        waiter = asyncio.ensure_future(inverse)
        inverse.dispose()
        await asyncio.wait([waiter])
        assert waiter.cancelled()

    asyncio.run(main())


@pytest.mark.parametrize("through_a_function", [False, True])
def test_one_waits_for_another(through_a_function):
    async def main():
        calls = []

        async def fetch_user(n):
            await asyncio.sleep(0.001)
            return {"id": 10 // n}

        async def fetch_posts(user):
            calls.append(user)
            return len(calls)

        n = Signal(1)
        user = Resource(fetch_user, n)
        posts = Resource(
            fetch_posts, (lambda: dict(user.value)) if through_a_function else user, wait=True
        )
        assert (posts.loading, calls) == (True, [])
        assert await posts == 1
        n.set(0)
        with pytest.raises(ZeroDivisionError):
            await posts
        n.set(5)
        assert await posts == 2
        assert calls == [{"id": 10}, {"id": 2}]

    asyncio.run(main())


@in_asyncio
async def test_a_function_that_is_cancelled_by_something_else_has_failed():
    reply = asyncio.get_running_loop().create_future()

    async def load():
        return await reply

    resource = Resource(load)
    reply.cancel()
    with pytest.raises(RuntimeError, match=r"load.* ended with CancelledError"):
        await resource
    assert (resource.loading, type(resource.error.__cause__)) == (False, asyncio.CancelledError)


@in_asyncio
async def test_set_takes_a_value_now_and_drops_the_request():
    server = Server(stubborn=True)
    resource = Resource(server.fetch, lambda: "a")
    resource.set("mine")
    assert (resource.value, resource.loading, await resource) == ("mine", False, "mine")
    await asyncio.sleep(0)
    assert (server.cancelled, resource.value, resource.error) == (["a"], "mine", None)
