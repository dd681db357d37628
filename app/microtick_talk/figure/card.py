"""How a picture looks: in the essay and on a slide, or as one of the closing questions."""

import asyncio
from collections.abc import Callable
from typing import Any

import js
from microtick import View, html

from .. import recorded
from ..slides import presented
from ..widgets import button, choice, fold, prose
from ..widgets.code import highlighted
from .drawing import drawing, line_of
from .languages import LANGUAGES, language
from .picture import Picture
from .player import play_button, story
from .timeline import timeline

_INVITATION = "Make a guess, press Play, or just read on."
_SIMPLIFIED = (
    "What the pictures simplify: only long work is drawn to scale, and its missed frames are "
    "worked out at 60 a second. The stack shows only the program’s own functions. We draw only "
    "those frames in which a number on the screen changes. Browsers do not report when a timer "
    "joins its queue, so we work that moment out from the clock."
)
_recording: set[asyncio.Task[None]] = set()  # asyncio holds its tasks only weakly


def _question(
    picture: Picture,
    known: Callable[[], str | None],
    choose: Callable[[str], object],
) -> View:
    """`known` gives the answer once the reader may see it. After that, a press is no guess."""
    guess, guessed = picture.guess, picture.guessed

    def option(text: str) -> View:
        return html(t"""
            <button aria-pressed={(lambda: guessed.value == text)}
                aria-disabled={(lambda: known() is not None)} data-right={(lambda: known() == text)}
                onclick={(lambda: known() is None and choose(text))}>{text}</button>""")

    def outcome() -> str:
        answer = known()
        return "" if answer is None else f"{picture.verdict()} The answer is {answer}."

    return html(t"""
        <div class="guess" role="group" aria-label="Your guess">
            <p>{prose(guess.question)}</p>
            <div class="row">{[option(text) for text in guess.choices]}</div>
            <p class="guessed" role="status">{outcome}</p></div>""")


def _listing(picture: Picture) -> View:
    playback = picture.playback

    def line(number: int, text: str) -> View:
        def current() -> bool:
            now = playback.moment.value
            return now is not None and line_of(now) == number

        def origin() -> bool:
            job = playback.pointed.value
            return job is not None and job.line == number

        classes = ["line", {"current": current, "origin": origin}]
        return html(t"<span class={classes}>{highlighted(text)}\n</span>")

    def rows() -> list[str]:
        return picture.program.source(language.value).split("\n")

    def fit() -> float:
        """How much larger than the least a slide can set it."""
        return max(1, min(1.4, 41 / max(map(len, rows())), 14 / len(rows())))

    def lines() -> list[View]:
        return [line(*numbered) for numbered in enumerate(rows(), 1)]

    return html(t"""
        <pre class="code" style="--fit: {fit:.2f}" tabindex="0" role="group"
            aria-label="The program">{lines}</pre>""")


def _provenance(picture: Picture) -> View:
    if picture.problem.value:
        return html(t'<p class="provenance warning" role="alert">{picture.problem}</p>')
    if language.value in picture.live.value:
        return html(t'<p class="provenance live">Recorded just now, in your browser.</p>')
    return html(t'<p class="provenance">{recorded.label(f"pictures/{picture.name}")}</p>')


def _about(picture: Picture, id: str) -> View:
    def start() -> None:
        task = asyncio.create_task(picture.run_here())
        _recording.add(task)
        task.add_done_callback(_recording.discard)

    def sentences() -> list[View]:
        return [html(t"<li>{prose(picture.sentence(now))}</li>") for now in picture.steps.value]

    run = button("Record it again here", start, id=f"{id}-run", tone="quiet")
    return fold(
        "About this recording",
        html(t"""
            <div class="run-row">{run}{(lambda: _provenance(picture))}</div>
            <ol class="in-words" aria-label="Every step in words">{sentences}</ol>
            <p>{prose(_SIMPLIFIED)}</p>"""),
    )


def card(picture: Picture) -> View:
    id, playback = f"picture-{picture.name}", picture.playback

    def known() -> str | None:
        is_open = not picture.guessed.value if presented.value else picture.is_asking.value
        return None if is_open else picture.answer

    def choose(text: str) -> None:
        picture.guessed.value = text
        if not presented.peek():
            playback.seek(0)
            playback.glide_to(playback.last.peek())

    def sentence() -> str | None:
        if (now := playback.moment.value) is None:
            return None
        if picture.is_asking.value and playback.step.value == 0:
            return _INVITATION
        is_judged = not presented.value and (playback.is_over.value or playback.is_moving.value)
        return f"{picture.verdict() * is_judged} {picture.sentence(now)}".strip()

    def switch() -> View | None:
        return (
            choice("Language", f"{id}-language", language, LANGUAGES) if presented.value else None
        )

    has_screen = "label" in picture.program.python
    loop = drawing(
        id, playback, picture.parts, screen=has_screen, new=picture.new, visited=picture.visited
    )
    return html(t"""
        <div class="card picture" onkeydown={playback.on_key} data-moving={playback.is_moving}
            data-asking={picture.is_asking} data-at-start={(lambda: playback.step.value == 0)}>
            {_question(picture, known, choose)}
            <div class="source">{switch}{_listing(picture)}</div>{loop}
            {story(id, playback, picture.parts, sentence)}
            {timeline(id, playback, picture.steps, picture.parts)}
            <div class="transport">{play_button(id, playback, again="Replay")}</div>
            {_about(picture, id)}
        </div>""")


def puzzle(picture: Picture, section: str, title: str) -> View:
    """Only the program and its question. The answer unfolds, with a link to `section`."""

    def known() -> str | None:
        return picture.answer if picture.guessed.value else None

    def why() -> list[object]:
        return prose(f"{picture.verdict()} {picture.sentence(picture.steps.value[-1])}")

    def keep_the_place(event: Any) -> None:
        """Back goes to the element that the address named, which would be the whole chapter."""
        js.history.replaceState(None, "", f"#{event.target.closest('figure').id}")

    return html(t"""
        <div class="card puzzle">{_listing(picture)}
            {_question(picture, known, picture.guessed.set)}
            <details class="fold" open={(lambda: bool(picture.guessed.value))}>
                <summary>The answer</summary>
                <p class="why">{why} See
                    <a href="#{section}" onclick={keep_the_place}>{title}</a>.</p>
            </details></div>""")
