from microtick import Computed, Signal, View, html, mount

name = Signal("world")
count = Signal(0)
double = Computed(lambda: count.value * 2)


def add_one() -> None:
    count.value += 1


def app() -> View:
    return html(t"""
        <h1>Hello, {name}</h1>
        <p><label>Name <input bind:value={name}></label></p>
        <p><button onclick={add_one}>Add one</button> {count} doubled is {double}.</p>""")


mount("#app", app)
