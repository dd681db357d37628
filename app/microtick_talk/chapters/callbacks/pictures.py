"""Six small programs on promises and await."""

from ...figure import Guess, Picture, Program, painted, printed

_FIRST_NUMBER = Guess(
    "Will the 1 ever appear on the screen?",
    ("Yes", "No"),
    lambda end: "Yes" if "1" in end.painted else "No",
    painted,
)

executor = Picture(
    "callbacks/executor",
    Program(
        """
        def executor(resolve, reject):
            print("A")
            resolve("the result")
        def later(result):
            print("B")

        Promise(executor).then(later)
        print("C")
        """,
        """
        function executor(resolve, reject) {
          console.log("A");
          resolve("the result");
        }
        function later() { console.log("B"); }

        new Promise(executor).then(later);
        console.log("C");
        """,
    ),
    Guess("In what order will this print?", ("A, B, C", "A, C, B", "C, A, B"), printed),
    "The executor is an ordinary call. Only the callback of `then` is delayed.",
    moments=("print 1", "ready 1"),
    up_to="promise",
)
chain = Picture(
    "callbacks/chain",
    Program(
        """
        def a1(_): print("a1")
        def a2(_): print("a2")
        def b1(_): print("b1")

        Promise.resolve().then(a1).then(a2)
        Promise.resolve().then(b1)
        """,
        """
        function a1() { console.log("a1"); }
        function a2() { console.log("a2"); }
        function b1() { console.log("b1"); }

        Promise.resolve().then(a1).then(a2);
        Promise.resolve().then(b1);
        """,
    ),
    Guess("In what order will this print?", ("a1, a2, b1", "a1, b1, a2"), printed),
    "`a2` could only join the queue when `a1` had run, and by then `b1` was ahead of it.",
    moments=("end 1", "ready 3"),
    up_to="promise",
)
calling = Picture(
    "callbacks/calling",
    Program(
        """
        async def greet():
            print("hello")

        greeting = greet()
        print("called")
        spawn(greeting)  # starts it
        """,
        """
        async function greet() {
          console.log("hello");
        }

        const greeting = greet();
        console.log("called");
        """,
    ),
    Guess("In what order will this print?", ("hello, called", "called, hello"), printed),
    "JavaScript starts an async function when it is called. Python waits for `spawn` or `await`.",
    moments=("print 1",),
    up_to="promise",
)
threads = Picture(
    "callbacks/threads",
    Program(
        """
        async def job(name):
            print(f"{name} starts")
            work(50)  # computes for 50 ms
            print(f"{name} ends")

        spawn(job("A"))  # starts it
        spawn(job("B"))
        """,
        """
        async function job(name) {
          console.log(name + " starts");
          work(50); // computes for 50 ms
          console.log(name + " ends");
        }

        job("A");
        job("B");
        """,
    ),
    Guess(
        "Will B start before A ends?",
        ("Yes", "No"),
        lambda end: "Yes" if end.output.index("B starts") < end.output.index("A ends") else "No",
        printed,
    ),
    "There is one *stack*. `async` lets a function pause at an `await`, but it adds no thread.",
    moments=("busy 1", "busy 2"),
    up_to="promise",
)


def _counting(awaited: str) -> Program:
    return Program(
        f"""
        async def count():
            label.textContent = 1
            await {awaited}
            label.textContent = 2

        spawn(count())
        """,
        f"""
        async function count() {{
          label.textContent = 1;
          await {awaited};
          label.textContent = 2;
        }}

        count();
        """,
    )


await_timer = Picture(
    "callbacks/await-timer",
    _counting("sleep(80)"),
    _FIRST_NUMBER,
    "This *promise* had to wait for a *task*, so the loop went round and painted a *frame*.",
    moments=("end 1", "paint 1", "ready 1"),
    up_to="promise",
    is_new=True,
)
await_promise = Picture(
    "callbacks/await-promise",
    _counting("Promise.resolve()"),
    _FIRST_NUMBER,
    "The *promise* already had its result, so the rest ran as a *microtask*, before any *frame*.",
    moments=("ready 1", "start 2"),
    up_to="promise",
)
