"""Films one picture of the essay as docs/loop.gif, for the README. Needs `pip install pillow`."""

from io import BytesIO
from pathlib import Path

import microtick_talk
from microtick.build import apps
from microtick.serve.server import in_background
from microtick.testing.browser.chromium import chromium
from PIL import Image
from playwright.sync_api import Page

FIGURE = "signal/batched"
OUT = Path(__file__).parent.parent / "docs" / "loop.gif"
TRAVEL_FRAMES, TRAVEL_MS, REST_MS = 12, 60, 1900

_ONLY_THE_REPLAY = """
  header, .picture > :is(.guess, .transport, .fold) { display: none }
  .card.picture { grid-template: "source drawing" "story story" "timeline timeline" / 5fr 6fr }
  .playhead { transition: none }"""
_SEEK = """async (input, step) => {
  input.value = step;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((drawn) => setTimeout(drawn, 60));
}"""
_PAUSE_AT = """(box, share) => box.getAnimations({ subtree: true }).map((animation) => {
  animation.pause();
  animation.currentTime = share * animation.effect.getComputedTiming().endTime;
  if (share === 1) animation.finish();
}).length"""


def _film(page: Page) -> list[tuple[Image.Image, int]]:
    """Each frame with its milliseconds."""
    page.add_style_tag(content=_ONLY_THE_REPLAY)
    picture = page.locator(f'[data-figure="{FIGURE}"]:not([data-microtick-prerendered]) .picture')
    scrubber = picture.locator(".scrubber")
    frames = []
    # The last step answers a question that the film does not ask.
    for step in range(1, int(scrubber.get_attribute("max") or 0)):
        scrubber.evaluate(_SEEK, step)
        for frame in range(1, TRAVEL_FRAMES + 1):
            last = frame == TRAVEL_FRAMES
            if picture.evaluate(_PAUSE_AT, frame / TRAVEL_FRAMES) or last:
                shot = Image.open(BytesIO(picture.screenshot()))
                frames.append((shot.convert("RGB"), REST_MS if last else TRAVEL_MS))
    return frames


def main() -> None:
    with (
        chromium() as browser,
        in_background(apps.build(microtick_talk.FOLDER).all_files()) as server,
    ):
        page = browser.new_page(viewport={"width": 1024, "height": 800})
        page.goto(f"{server.url}#signal")
        page.wait_for_selector("html[data-state=ready]")
        images, durations = zip(*_film(page), strict=True)
    # One palette for all frames, so that each stores only what has changed.
    strip = Image.new("RGB", (images[0].width, images[0].height * len(images)))
    for index, image in enumerate(images):
        strip.paste(image, (0, index * image.height))
    palette = strip.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(OUT, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
