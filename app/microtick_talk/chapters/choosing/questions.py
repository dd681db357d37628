"""Five programs to predict, one for each of the essay's main points."""

from ...figure import Guess, Picture, Program, painted, printed


def _question(name: str, python: str, javascript: str, guess: Guess, why: str) -> Picture:
    program = Program(python, javascript)
    return Picture(f"choosing/{name}", program, guess, why, moments=(), up_to="promise")


# By the chapter that explains each.
QUESTIONS = {
    "headline": _question(
        "saving",
        """
        label.textContent = "Saving"
        work(100)  # computes for 100 ms
        label.textContent = "Saved"
        """,
        """
        label.textContent = "Saving";
        work(100); // computes for 100 ms
        label.textContent = "Saved";
        """,
        Guess("1. What will appear on the screen?", ("Saving, Saved", "Saved", "Saving"), painted),
        "No *frame* is painted while the program is on the *stack*, however long it works.",
    ),
    "timers": _question(
        "deadline",
        """
        set_timeout(lambda: print("A"), 10)
        work(50)  # computes for 50 ms
        print("B")
        """,
        """
        setTimeout(() => console.log("A"), 10);
        work(50); // computes for 50 ms
        console.log("B");
        """,
        Guess("2. In what order will this print?", ("A, B", "B, A"), printed),
        "After 10 ms the *timer* only queues a *task*, which waits for the program to end.",
    ),
    "signal": _question(
        "between",
        """
        def a():
            print("A")
            queue_microtask(lambda: print("B"))

        queue_task(a)
        queue_task(lambda: print("C"))
        """,
        """
        function a() {
          console.log("A");
          queueMicrotask(() => console.log("B"));
        }

        queueTask(a);
        queueTask(() => console.log("C"));
        """,
        Guess("3. In what order will this print?", ("A, B, C", "A, C, B", "C, A, B"), printed),
        "A *microtask* runs as soon as the *stack* is empty, even ahead of an older *task*.",
    ),
    "loops": _question(
        "loading",
        """
        def load(result):
            work(100)  # computes for 100 ms
            label.textContent = "Done"

        label.textContent = "Wait"
        Promise.resolve().then(load)
        """,
        """
        function load() {
          work(100); // computes for 100 ms
          label.textContent = "Done";
        }

        label.textContent = "Wait";
        Promise.resolve().then(load);
        """,
        Guess("4. What will appear on the screen?", ("Wait, Done", "Done", "Wait"), painted),
        "The *promise* queues `load` as a *microtask*, which runs before the next *frame*.",
    ),
    "callbacks": _question(
        "pause",
        """
        async def main():
            print("A")
            await Promise.resolve()
            print("B")

        spawn(main())
        print("C")
        """,
        """
        async function main() {
          console.log("A");
          await Promise.resolve();
          console.log("B");
        }

        main();
        console.log("C");
        """,
        Guess("5. In what order will this print?", ("A, B, C", "A, C, B", "C, A, B"), printed),
        "`main` runs at once up to its `await`, and the rest of it becomes a *microtask*.",
    ),
}
