"""One rule each."""

from .puzzle import Puzzle

PUZZLES = [
    Puzzle(
        "now-soon-later",
        "Now, soon, later",
        """
        def later():
            print("timer")

        def soon():
            print("microtask")

        print("first line")
        loop.set_timeout(later, 0)
        loop.queue_microtask(soon)
        print("last line")
        """,
        """
        function later() {
          console.log("timer");
        }
        function soon() {
          console.log("microtask");
        }
        console.log("first line");
        setTimeout(later, 0);
        queueMicrotask(soon);
        console.log("last line");
        """,
        "Nothing interrupts the program. When the stack is empty, all microtasks run. Only then "
        "does the loop take a task, and a timer is a task even when its delay is 0.",
    ),
    Puzzle(
        "executor",
        "A promise starts at once",
        """
        def brew(resolve, reject):
            print("brewing")
            resolve()
            print("resolved")

        tea = Promise(brew)
        tea.then(lambda _: print("drinking"))
        print("ordered")
        """,
        """
        function brew(resolve, reject) {
          console.log("brewing");
          resolve();
          console.log("resolved");
        }
        const tea = new Promise(brew);
        tea.then(() => console.log("drinking"));
        console.log("ordered");
        """,
        "The function given to a promise runs on the spot, and resolve() does not end it. A then "
        "callback always waits for a microtask, even if the promise is settled already.",
    ),
    Puzzle(
        "mixed-delays",
        "Timers of mixed delays",
        """
        def quick():
            print("quick")
            loop.set_timeout(lambda: print("nested"), 600)

        loop.set_timeout(lambda: print("slow"), 500)
        loop.set_timeout(quick, 0)
        loop.set_timeout(lambda: print("also slow"), 500)
        loop.set_timeout(lambda: print("middling"), 100)
        """,
        """
        function quick() {
          console.log("quick");
          setTimeout(() => console.log("nested"), 600);
        }
        setTimeout(() => console.log("slow"), 500);
        setTimeout(quick, 0);
        setTimeout(() => console.log("also slow"), 500);
        setTimeout(() => console.log("middling"), 100);
        """,
        "A timer is in no queue until its time is up, so short ones overtake long ones. Equal "
        "delays keep the order in which they were set, and a delay counts from its own call.",
    ),
    Puzzle(
        "await-pauses",
        "What await pauses",
        """
        async def errand():
            print("leaving")
            await Promise.resolve()
            print("back")

        loop.queue_microtask(lambda: print("queued before"))
        loop.spawn(errand())
        loop.queue_microtask(lambda: print("queued after"))
        print("script ends")
        """,
        """
        async function errand() {
          console.log("leaving");
          await Promise.resolve();
          console.log("back");
        }
        queueMicrotask(() => console.log("queued before"));
        errand();
        queueMicrotask(() => console.log("queued after"));
        console.log("script ends");
        """,
        "An async function runs at once, up to its first await. That pauses the function and not "
        "its caller, and the rest of it joins the microtask queue like any other callback.",
    ),
    Puzzle(
        "batched-signal",
        "Three writes, one flush",
        """
        count = Signal(0)

        @Effect
        def render():
            print("render", count.value)

        count.value = 1
        loop.queue_microtask(lambda: print("microtask"))
        count.value = 2
        count.value = 3
        print("value", count.value)
        """,
        """
        let value = 0, queued = false;
        const render = () => console.log("render", value);
        function write(next) {
          value = next;
          if (queued) return;
          queued = true;
          queueMicrotask(() => { queued = false; render(); });
        }
        render();
        write(1);
        queueMicrotask(() => console.log("microtask"));
        write(2);
        write(3);
        console.log("value", value);
        """,
        "An effect runs once when it is made. The first write queues the flush, ahead of the other "
        "microtask, and later writes queue nothing. The value can be read at once; the effect "
        "sees only the last.",
        choices=("render 0", "render 1", "render 2", "render 3", "microtask", "value 0", "value 3"),
    ),
]
