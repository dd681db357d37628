"""A function of main.py travels with the values of the globals that it uses."""

import textwrap

import pytest
from microtick import workers

import __main__


@pytest.fixture(scope="module")
def worker():
    return workers.Worker()


def main(source):
    """Runs `source` as a part of main.py, and gives that module."""
    exec(compile(textwrap.dedent(source), "<main>", "exec"), vars(__main__))
    return __main__


SAME_AS_ON_THE_PAGE = {
    "filled by a call": """
        prices = {}
        def load(): prices["tea"] = 3
        load()
        def job(): return prices""",
    "bound twice": """
        rate = 1
        double = rate * 2
        def job(at_first=rate, *, also=rate): return rate, double, at_first, also
        rate = 5""",
    "shared objects": """
        class Level: ...
        MISSING, levels = object(), [Level(), Level()]
        current = levels[1]
        def job(given=MISSING): return levels.index(current), given is MISSING""",
    "modules": """
        import js, xml.dom.minidom, random
        from js import Math
        from random import choice
        def job():
            tag = xml.dom.minidom.parseString("<a/>").firstChild.tagName
            return tag, js.Math.abs(-1), Math.abs(-2), choice.__self__ is random._inst""",
    "decorators and closures": """
        import contextlib, functools
        def times(n):
            def decorate(fn):
                return functools.wraps(fn)(lambda *args: n * fn(*args))
            return decorate
        @functools.cache
        def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
        @functools.singledispatch
        def kind(value): return "any"
        @kind.register
        def _(value: int): return "int"
        @contextlib.contextmanager
        def opened(): yield "open"
        ops = {"half": lambda n: n / 2, "part": functools.partial(fib, 9)}
        @times(2)
        def job():
            with opened() as state:
                return [fib(60), ops["half"](3), ops["part"](), kind(1), kind(""), state]""",
    "dataclasses": """
        import dataclasses
        type Tree = list[Tree]
        @dataclasses.dataclass(frozen=True, slots=True, order=True)
        class Point[T]:
            x: T
            next: Point | None = None
            tree: Tree = dataclasses.field(default=(), metadata={"unit": "m"})
        names = {Point(1): "one"}
        def job():
            point = dataclasses.replace(Point(2), x=1)
            return point, repr(point), names[point], dataclasses.asdict(point)""",
    "enums": """
        import enum
        class Planet(enum.Enum):
            EARTH = 6, 2
            def __init__(self, mass, size): self.density = mass / size
        class Size(enum.StrEnum):
            SMALL = "s"
        class Can(enum.IntFlag):
            READ, WRITE = 1, 2
        words = {Planet.EARTH: "home"}
        def job():
            return list(Planet), Planet.EARTH.density, words, Size("s") + "!", Can.READ | Can.WRITE""",
    "other classes": """
        import abc, functools, pickle, typing
        class Pair(typing.NamedTuple):
            a: int
            b: int = 2
        class Row(typing.TypedDict):
            name: str
        shapes = []
        class Shape(abc.ABC):
            def __init_subclass__(cls, sides): shapes.append(cls); cls.sides = sides
            def area(self): return 1
            @property
            def name(self): return type(self).__name__
            @functools.cached_property
            def twice(self): return 2 * self.area()
            @classmethod
            def all(cls): return cls.__subclasses__()
        class Square(Shape, sides=4):
            def area(self): return super().area() * self.sides
        Square.sides = 5
        def job():
            [square] = (kind() for kind in Shape.all())
            pair = pickle.loads(pickle.dumps(Pair(1)._replace(a=3)))
            return pair, Row(name="a"), shapes, square.name, square.twice, isinstance(square, Shape)""",
    "a long chain of calls": "".join(f"def f{n}(): return {n} and f{n - 1}\n" for n in range(3000))
    + "def job(): return f2999().__name__",
}


@pytest.mark.parametrize("case", SAME_AS_ON_THE_PAGE)
async def test_a_worker_gives_what_the_page_gives(worker, case):
    job = main(SAME_AS_ON_THE_PAGE[case]).job
    assert [await worker.run(job), await worker.run(job)] == [job()] * 2


STATE = """
    table, scale, seen = None, 1, []
    class Calls: count = 0
    def load(rows):
        global table
        table = rows
    def total():
        Calls.count += 1
        seen.append(scale)
        return scale * sum(table or ()), Calls.count, seen"""


async def test_a_worker_keeps_what_it_changed_until_the_page_changes_that(worker):
    app = main(STATE)
    await worker.run(app.load, [1, 2])
    assert await worker.run(app.total) == (3, 1, [1])
    app.scale = 10
    assert await worker.run(app.total) == (30, 2, [1, 10])
    app.seen.append("page")
    assert await worker.run(app.total) == (30, 3, ["page", 10])
    assert (app.table, app.Calls.count) == (None, 0)


async def test_a_shared_worker_starts_each_call_from_the_page():
    app = main(STATE)
    await workers.run(app.load, [1, 2])
    assert [await workers.run(app.total) for _ in range(2)] == [(0, 1, [1])] * 2


async def test_an_argument_is_the_same_object_as_in_a_global(worker):
    app = main("""
        class Item: ...
        prices = {Item(): 5, Item(): 7}
        def price(item): return prices.get(item, 0)""")
    for run in (worker.run, workers.run):
        assert [await run(app.price, item) for item in (*app.prices, app.Item())] == [5, 7, 0]


async def test_an_error_of_main_keeps_its_class(worker):
    app = main("class TooLate(Exception): ...\ndef job(): raise TooLate(3)")
    with pytest.raises(app.TooLate, match="3"):
        await worker.run(app.job)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        ("limit.value", "limit is a signal of the page"),
        ("limit.set(1)", "limit is a signal of the page"),
        ("1 if filter else 2", "filter is a signal of the page"),
        ("Form.valid.value", "Form.valid is a signal of the page"),
        ("len(fields)", r"fields is not in the worker, since it cannot be sent: Signal Signal\(1"),
        ("body.id", "body is not in the worker, since it cannot be sent: .*JavaScript object"),
        ("document.title", "only a page has js.document"),
        ("next(numbers)", "numbers is not in the worker, since it cannot be sent: generator"),
    ],
)
async def test_a_global_that_cannot_be_sent_is_named_where_it_is_used(worker, use, message):
    app = main(f"""
        from js import document
        from microtick import Signal
        limit, filter, fields, body = Signal(3), Signal(""), [Signal(1)], document.body
        numbers = (n for n in "12")
        class Form: valid = Signal(True)
        def job(wanted): return ({use}) if wanted else "unused"
    """)
    assert await worker.run(app.job, False) == "unused"
    with pytest.raises(TypeError, match=message):
        await worker.run(app.job, True)
