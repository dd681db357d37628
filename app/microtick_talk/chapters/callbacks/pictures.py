"""Five small programs on promises and await."""

from ...figure import Guess, Picture, Program, printed

_FIRST_NUMBER = Guess(
    "Does 1 ever reach the screen?",
    ("Yes", "No"),
    lambda end: "Yes" if "1" in end.painted else "No",
)
_QUEUES = ("microtask", "promise")

executor = Picture(
    "executor",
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
    Guess("In what order is it printed?", ("A, B, C", "A, C, B", "C, A, B"), printed),
    "The executor is an ordinary call. Only what is handed to `then` is put off.",
    _QUEUES,
)
chain = Picture(
    "chain",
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
    Guess("In what order is it printed?", ("a1, a2, b1", "a1, b1, a2"), printed),
    "Each link is a *microtask* of its own, and joins the back of the queue when the one before "
    "ends.",
    _QUEUES,
)
calling = Picture(
    "calling",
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
    Guess("In what order is it printed?", ("hello, called", "called, hello"), printed),
    "Python’s call only makes a *coroutine*, which `spawn` or `await` starts. JavaScript’s call "
    "starts it.",
    _QUEUES,
)


def _counting(name: str, awaited: str, why: str) -> Picture:
    program = Program(
        f"""
        async def count():
            for n in (1, 2):
                label.textContent = n
                work(50)  # computes for 50 ms
                await {awaited}

        spawn(count())
        """,
        f"""
        async function count() {{
          for (const n of [1, 2]) {{
            label.textContent = n;
            work(50); // computes for 50 ms
            await {awaited};
          }}
        }}

        count();
        """,
    )
    return Picture(
        name, program, _FIRST_NUMBER, why, (*_QUEUES, "task", "timer", "frame", "screen")
    )


await_promise = _counting(
    "await-promise",
    "Promise.resolve()",
    "`await` waits for the *promise*, and for nothing else. The rest ran as a *microtask*, before "
    "any *frame*.",
)
await_timer = _counting(
    "await-timer",
    "sleep(80)",
    "This *promise* needed a *task* to get its result, so the loop turned, and *frames* came "
    "meanwhile.",
)
