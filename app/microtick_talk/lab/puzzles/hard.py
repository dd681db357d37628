"""Where ticks must be counted, or no order is promised."""

from .puzzle import Puzzle

PUZZLES = [
    Puzzle(
        "asyncio-or-spawn",
        "asyncio against spawn",
        """
        async def as_task():
            print("task starts")
            await asyncio.sleep(0)
            print("task resumes")

        async def spawned():
            print("spawn starts")
            await Promise.resolve()
            print("spawn resumes")

        asyncio.create_task(as_task())
        loop.spawn(spawned())
        print("script ends")
        """,
        """
        // asyncio takes each step in a task, by message.
        const nextTask = () => new Promise((resolve) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = resolve;
          port2.postMessage(null);
        });
        nextTask().then(async () => {
          console.log("task starts");
          await nextTask();
          console.log("task resumes");
        });
        (async () => {
          console.log("spawn starts");
          await Promise.resolve();
          console.log("spawn resumes");
        })();
        console.log("script ends");
        """,
        "In a browser, each step of an asyncio task waits for a task, even the first. "
        "spawn starts at once and resumes on microtasks, as JavaScript does, so it is over before "
        "asyncio has begun.",
    ),
    Puzzle(
        "return-await",
        "return promise against return await",
        """
        async def hands_over():
            return Promise.resolve()

        async def awaits():
            return await Promise.resolve()

        async def plain():
            return None

        spawn(hands_over()).then(lambda _: print("return promise"))
        spawn(awaits()).then(lambda _: print("return await"))
        spawn(plain()).then(lambda _: print("return value"))
        """,
        """
        async function handsOver() {
          return Promise.resolve();
        }
        async function awaits() {
          return await Promise.resolve();
        }
        async function plain() {
          return null;
        }
        handsOver().then(() => console.log("return promise"));
        awaits().then(() => console.log("return await"));
        plain().then(() => console.log("return value"));
        """,
        "A value settles the function’s promise at once, and await costs one microtask. Returning "
        "a promise costs two: one to subscribe to it, and one for its answer.",
    ),
    Puzzle(
        "rejection",
        "A rejection takes every step",
        """
        failed = Promise.reject(ValueError("no"))
        failed = failed.then(lambda _: print("skipped"))
        failed = failed.catch(lambda _: print("caught"))
        failed.then(lambda _: print("recovered"))

        clock = Promise.resolve()
        clock = clock.then(lambda _: print("tick 1"))
        clock = clock.then(lambda _: print("tick 2"))
        clock = clock.then(lambda _: print("tick 3"))
        """,
        """
        let failed = Promise.reject(new Error("no"));
        failed = failed.then(() => console.log("skipped"));
        failed = failed.catch(() => console.log("caught"));
        failed.then(() => console.log("recovered"));

        let clock = Promise.resolve();
        clock = clock.then(() => console.log("tick 1"));
        clock = clock.then(() => console.log("tick 2"));
        clock = clock.then(() => console.log("tick 3"));
        """,
        "A rejection does not jump to catch. The then before it is not called, but still takes a "
        "microtask to pass the error on. After catch, the chain is fulfilled again.",
    ),
    Puzzle(
        "nested-promise",
        "A promise returned from then",
        """
        def detour(_):
            print("detour")
            return Promise.resolve()

        Promise.resolve().then(detour).then(lambda _: print("arrived"))

        clock = Promise.resolve()
        clock = clock.then(lambda _: print("tick 1"))
        clock = clock.then(lambda _: print("tick 2"))
        clock = clock.then(lambda _: print("tick 3"))
        clock = clock.then(lambda _: print("tick 4"))
        """,
        """
        function detour() {
          console.log("detour");
          return Promise.resolve();
        }
        Promise.resolve().then(detour).then(() => console.log("arrived"));

        let clock = Promise.resolve();
        clock = clock.then(() => console.log("tick 1"));
        clock = clock.then(() => console.log("tick 2"));
        clock = clock.then(() => console.log("tick 3"));
        clock = clock.then(() => console.log("tick 4"));
        """,
        "Even a settled promise must be adopted: one microtask subscribes to it, and another "
        "passes its result on. So the chain falls two ticks behind the clock.",
    ),
    Puzzle(
        "open-race",
        "A timer, a message and a frame",
        """
        loop.request_frame(lambda: print("frame"))
        loop.set_timeout(lambda: print("timer"), 0)
        loop.queue_task(lambda: print("message"))
        """,
        """
        requestAnimationFrame(() => console.log("frame"));
        setTimeout(() => console.log("timer"), 0);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => console.log("message");
        port2.postMessage(null);
        """,
        "Timers and messages have queues of their own, and the browser chooses among them. A frame "
        "comes when the display is ready. An order that held in every run here is a habit of this "
        "browser, and no promise.",
        open_order=True,
    ),
    Puzzle(
        "timer-or-frame",
        "Half a frame",
        """
        loop.set_timeout(lambda: print("timer"), 8)
        loop.request_frame(lambda: print("frame"))
        loop.queue_microtask(lambda: print("microtask"))
        """,
        """
        setTimeout(() => console.log("timer"), 8);
        requestAnimationFrame(() => console.log("frame"));
        queueMicrotask(() => console.log("microtask"));
        """,
        "Only the microtask’s place is certain. At 60 Hz the next frame is anything up to 17 ms "
        "away, so the rest depends on when the program happened to start.",
        open_order=True,
    ),
]
