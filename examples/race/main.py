"""Two counters. One writes the DOM at each change, and the other once, in a microtask."""

from microtick import Signal, bind, html, mount

blocking, batched = Signal(0), Signal(0)


def count(signal: Signal[int]) -> None:
    for _ in range(50_000):
        signal.value += 1


mount(
    "#app",
    html(t"""
        <p><button onclick={(lambda: count(blocking))}>Blocking</button> <b id="each"></b></p>
        <p><button onclick={(lambda: count(batched))}>Batched</button> <b>{batched}</b></p>"""),
)
bind("#each", blocking, schedule="sync")
