"""Four small programs on microtasks."""

from ...figure import Guess, Picture, Program, dom_writes, printed, written
from ..setters import BATCHED, THREE_WRITES, joined

turns = Picture(
    "signal/turns",
    Program(
        """
        def a():
            print("A")
        def b():
            print("B")

        set_timeout(a, 0)
        queue_microtask(b)
        print("C")
        """,
        """
        function a() { console.log("A"); }
        function b() { console.log("B"); }

        setTimeout(a, 0);
        queueMicrotask(b);
        console.log("C");
        """,
    ),
    Guess("In what order will the letters be printed?", ("A, B, C", "C, A, B", "C, B, A"), printed),
    "First the running code ends. Then every *microtask* runs. Only then comes the next *task*.",
    moments=("print 1", "start 2", "start 3"),
    up_to="microtask",
    is_new=True,
)
batched = Picture(
    "signal/batched",
    joined(BATCHED, THREE_WRITES),
    Guess("How many times will the DOM be written?", ("0", "1", "3"), dom_writes),
    "The write waited for the *stack* to empty. By then, only the last value was left.",
    moments=("return 1", "schedule 2", "start 2"),
    up_to="microtask",
    idle="This call only stores its number. The `queued` flag is set, so it queues nothing.",
)
_WITHOUT_FLAG = Program(
    """
    def set_value(number):
        global value
        value = number
        queue_microtask(write_dom)
    def write_dom():
        label.textContent = value
    """,
    """
    let value;
    function setValue(number) {
      value = number;
      queueMicrotask(writeDom);
    }
    function writeDom() {
      label.textContent = value;
    }
    """,
)
no_flag = Picture(
    "signal/no-flag",
    joined(_WITHOUT_FLAG, THREE_WRITES),
    Guess(
        "Which numbers will be written to the DOM?",
        ("3", "1, 2, 3", "3, 3, 3"),
        written,
    ),
    "A *microtask* only moves work to later. It is the flag that removes the work.",
    moments=("schedule 4", "dom 3"),
    up_to="microtask",
)
listeners = Picture(
    "signal/listeners",
    Program(
        """
        def first(event):
            queue_microtask(soon)
            print("first")
        def second(event):
            print("second")
        def soon():
            print("soon")

        listen(port, "message", first)
        listen(port, "message", second)
        send()  # one message, so one task
        """,
        """
        function first() {
          queueMicrotask(soon);
          console.log("first");
        }
        function second() { console.log("second"); }
        function soon() { console.log("soon"); }

        port.addEventListener("message", first);
        port.addEventListener("message", second);
        send(); // one message, so one task
        """,
    ),
    Guess(
        "In what order will the words be printed?",
        ("first, second, soon", "first, soon, second"),
        printed,
    ),
    "*Microtasks* run whenever the *stack* empties, even between two listeners of one event.",
    moments=("print 1", "start 3"),
    up_to="microtask",
)
