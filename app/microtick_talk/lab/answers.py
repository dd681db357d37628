"""Before a run, the guess. After it, both outputs, how often each order came up, and why."""

from microtick import Computed, View, each, html

from ..measuring.experiments import Result
from ..measuring.numbers import count
from . import programs, state
from .replay import playback, side

_MOST_ORDERS = 6
_MARKS = {"right": ": right", "wrong": ": not quite", "partial": ": right so far"}


def guessing() -> View:
    puzzle = programs.puzzle.value
    if not state.can_guess.value:
        return html(t"""
            <p class="empty lab-empty">Press Run to record the program on the real event loop.
                Then you can step through what happened.</p>""")

    def choice(line: str) -> View:
        def toggle() -> None:
            guess = state.guess.peek()
            without = tuple(other for other in guess if other != line)
            state.guess.value = without if line in guess else (*guess, line)

        def taken() -> bool:
            return line in state.guess.value

        return html(t"<button onclick={toggle} aria-pressed={taken}>{line}</button>")

    def order() -> list[View]:
        return [html(t"<li>{line}</li>") for line in state.guess.value]

    return html(t"""
        <div class="card lab-guess">
            <p><b>Guess first.</b> What is printed, and in what order?</p>
            <p class="empty">Pick the lines one by one, then run it.
                Pick one again to take it back.</p>
            <div class="row" id="lab-choices">{[choice(line) for line in puzzle.choices]}</div>
            <ol id="lab-guess" class="lab-lines" aria-label="Your guess"
                aria-live="polite">{order}</ol>
        </div>""")


def _column(name: str, title: object, lines: object) -> View:
    return html(t"""
        <div class="lab-output">
            <b id="lab-{name}-title">{title}</b>
            <ol id="lab-{name}" class="lab-lines" tabindex="0"
                aria-labelledby="lab-{name}-title">{lines}</ol>
        </div>""")


def _items(lines: list[str] | tuple[str, ...]) -> list[View]:
    return [html(t"<li>{line}</li>") for line in lines]


def _guess() -> tuple[str, ...]:
    """The guess, if it was about the program that ran."""
    result = state.result.value
    return state.guess.value if result and result["code"] == programs.puzzle.value.python else ()


def _printed(result: Result) -> View:
    """All of it, or as far as the replay has come."""

    @Computed
    def length() -> int:
        now = playback.moment.value
        return len(now.output if now is not None and side.value is result else result["output"])

    return each(
        lambda: range(min(length.value, len(result["output"]))),
        lambda index: html(t"<li>{result['output'][index.peek()]}</li>"),
    )


def _sides(result: Result) -> dict[str, Result]:
    both = {"Python": result, "JavaScript": result["javascript"]}
    return {name: ran for name, ran in both.items() if ran and ran["code"].strip()}


def outputs(result: Result) -> View:
    sides = _sides(result)
    columns = []
    for name, ran in sides.items():
        same = ": differs" if result["parting"] else ": the same"
        note = ", first run" if _runs(ran) > 1 else same * (len(sides) > 1 and ran is not result)
        columns.append(
            _column("output" if ran is result else "javascript-output", name + note, _printed(ran))
        )
    if guess := _guess():
        kind = _verdict(result)[0]
        title = html(t'<span id="lab-mark" data-verdict={kind}>Your guess{_MARKS.get(kind)}</span>')
        columns.append(_column("guessed", title, _items(guess)))
    return html(t'<div class="lab-outputs">{columns}</div>')


def _runs(result: Result | None) -> int:
    return sum(order["count"] for order in result["orders"]) if result else 0


def _tally(result: Result | None) -> dict[tuple[str, ...], int]:
    return {tuple(order["output"]): order["count"] for order in result["orders"]} if result else {}


def distribution(result: Result) -> View | None:
    sides = _sides(result)
    if max(map(_runs, sides.values())) < 2:
        return None
    tallies = [_tally(side) for side in sides.values()]
    orders = list(dict.fromkeys(order for tally in tallies for order in tally))

    def cell(times: int, runs: int) -> View:
        return html(
            t'<td><i class="lab-share" style="--share: {times / runs:.0%}"></i> {times}</td>'
        )

    def row(order: tuple[str, ...]) -> View:
        cells = [cell(tally.get(order, 0), sum(tally.values())) for tally in tallies]
        return html(t'<tr><th scope="row">{", ".join(order)[:120] or "nothing"}</th>{cells}</tr>')

    heads = [
        html(t'<th scope="col">{name}, {count(_runs(side), "run")}</th>')
        for name, side in sides.items()
    ]
    rest = len(orders) - _MOST_ORDERS
    return html(t"""
        <table id="lab-orders">
            <thead><tr><th scope="col">Order</th>{heads}</tr></thead>
            <tbody>{[row(order) for order in orders[:_MOST_ORDERS]]}</tbody>
        </table>
        {html(t'<p class="fine">And {count(rest, "rarer order")}.</p>') if rest > 0 else None}""")


def _verdict(result: Result) -> tuple[str, str]:
    guess, output = _guess(), tuple(result["output"])
    if programs.puzzle.value.open_order:
        seen = f" Yours came up in {_tally(result).get(guess, 0)} of {_runs(result)} runs."
        return "open", "The standard leaves this order open." + (seen if guess else "")
    if not guess:
        return "none", "Why"
    if guess == output:
        return "right", "You had it right."
    pairs = enumerate(zip(guess, output, strict=False))
    first = next((i for i, (a, b) in pairs if a != b), min(len(guess), len(output)))
    if first == len(guess):
        return "partial", "Right as far as it goes, but more was printed."
    return "wrong", f"Not quite: printed line {first + 1} differs from your guess."


def explanation() -> View | None:
    result, puzzle = state.result.value, programs.puzzle.value
    if result is None:
        return None
    errors = [result["error"]] if result["error"] else []
    if (other := result["javascript"]) and other["error"]:
        errors.append(f"JavaScript: {other['error']}")
    why = None
    if puzzle.why and result["code"] == puzzle.python and not result["error"]:
        kind, verdict = _verdict(result)
        why = html(t'<p id="lab-why" data-verdict={kind}><b>{verdict}</b> {puzzle.why}</p>')
    failure = html(t'<p id="lab-error" class="error">{"\n".join(errors)}</p>') if errors else None
    notices = [
        html(t'<p class="lab-note">{name}. {text}</p>')
        for name, ran in _sides(result).items()
        for text in ran["notices"]
    ]
    if (parted := result["parting"]) and not errors and not puzzle.open_order:
        where = html(t"<b>The two outputs differ from line {parted['line']} on.</b>")
        notices.append(html(t'<p class="lab-note" id="lab-parting">{where} {parted["why"]}</p>'))
    return html(t"{failure}{why}{notices}")
