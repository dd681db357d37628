"""Two rules at a time."""

from .puzzle import Puzzle

_LISTENERS = """
        def first(event):
            print("first listener")
            loop.queue_microtask(lambda: print("microtask"))

        def second(event):
            print("second listener")

        listen(button, "click", first)
        listen(button, "click", second)
"""
_JS_LISTENERS = """
        function first(event) {
          console.log("first listener");
          queueMicrotask(() => console.log("microtask"));
        }
        function second(event) {
          console.log("second listener");
        }
        button.addEventListener("click", first);
        button.addEventListener("click", second);
"""

PUZZLES = [
    Puzzle(
        "two-chains",
        "Two promise chains",
        """
        red = Promise.resolve()
        red = red.then(lambda _: print("red 1"))
        red = red.then(lambda _: print("red 2"))
        red = red.then(lambda _: print("red 3"))

        blue = Promise.resolve()
        blue.then(lambda _: print("blue 1"))
        blue.then(lambda _: print("blue 2"))
        """,
        """
        let red = Promise.resolve();
        red = red.then(() => console.log("red 1"));
        red = red.then(() => console.log("red 2"));
        red = red.then(() => console.log("red 3"));

        const blue = Promise.resolve();
        blue.then(() => console.log("blue 1"));
        blue.then(() => console.log("blue 2"));
        """,
        "Red is a chain: each link is queued only when the one before it has run. Blue is not. "
        "Both of its callbacks hang on one settled promise, so both are queued at once.",
    ),
    Puzzle(
        "between-timers",
        "Microtasks jump the queue",
        """
        def outer():
            print("outer microtask")
            loop.queue_microtask(lambda: print("inner microtask"))

        def first():
            loop.set_timeout(lambda: print("third timer"), 0)
            loop.queue_microtask(outer)
            print("first timer")

        loop.set_timeout(first, 0)
        loop.set_timeout(lambda: print("second timer"), 0)
        """,
        """
        function outer() {
          console.log("outer microtask");
          queueMicrotask(() => console.log("inner microtask"));
        }
        function first() {
          setTimeout(() => console.log("third timer"), 0);
          queueMicrotask(outer);
          console.log("first timer");
        }
        setTimeout(first, 0);
        setTimeout(() => console.log("second timer"), 0);
        """,
        "The microtask queue is emptied after every task, and that includes microtasks queued "
        "meanwhile. The second timer was due all along, and still has to wait.",
    ),
    Puzzle(
        "between-frames",
        "Microtasks between frame callbacks",
        """
        def measure():
            loop.request_frame(lambda: print("asked again"))
            loop.queue_microtask(lambda: print("microtask"))
            print("measure")

        def draw():
            print("draw")

        loop.request_frame(measure)
        loop.request_frame(draw)
        """,
        """
        function measure() {
          requestAnimationFrame(() => console.log("asked again"));
          queueMicrotask(() => console.log("microtask"));
          console.log("measure");
        }
        function draw() {
          console.log("draw");
        }
        requestAnimationFrame(measure);
        requestAnimationFrame(draw);
        """,
        "Both callbacks belong to one frame, but the stack empties between them, so microtasks run "
        "there too. A frame requested during a frame is the next one.",
    ),
    Puzzle(
        "real-click",
        "A real click",
        _LISTENERS,
        _JS_LISTENERS,
        "The browser calls each listener from an empty stack, so microtasks run between the two. "
        "The next puzzle has the same listeners.",
        on_page=True,
        real_click=True,
    ),
    Puzzle(
        "scripted-click",
        "element.click()",
        _LISTENERS + '        button.click()\n        print("clicked")',
        _JS_LISTENERS + '        button.click();\n        console.log("clicked");',
        "click() is an ordinary call: the script stays on the stack under both listeners, so the "
        "microtask waits for its end. A test that clicks this way sees an order that no user does.",
        on_page=True,
    ),
]
