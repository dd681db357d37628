"""Films one step of the talk as docs/loop.gif, for the README. Needs `pip install pillow`."""

from io import BytesIO
from pathlib import Path

import microtick_talk
from microtick.build import apps
from microtick.serve.server import in_background
from microtick.testing.chromium import chromium
from PIL import Image
from playwright.sync_api import Page

STEP = "headline/batched"
OUT = Path(__file__).parent.parent / "docs" / "loop.gif"
TRAVEL_FRAMES, TRAVEL_MS, REST_MS = 6, 60, 2200

_RECORDED = '!/^(Running|Waiting)/.test(document.querySelector(".step.current .story").textContent)'
_PAUSE_AT = """(share) => document.getAnimations().map((animation) => {
  animation.pause();
  animation.currentTime = share * animation.effect.getComputedTiming().endTime;
  if (share === 1) animation.finish();
}).length"""


def _film(page: Page) -> list[tuple[Image.Image, int]]:
    """Each frame with its milliseconds, until Page Down leaves the step."""
    frames = []
    while True:
        page.keyboard.press("PageDown")
        if not page.url.endswith(STEP):
            return frames[:-1]  # the last answers a question that the film does not ask
        page.wait_for_function(_RECORDED)
        for frame in range(1, TRAVEL_FRAMES + 1):
            last = frame == TRAVEL_FRAMES
            if page.evaluate(_PAUSE_AT, frame / TRAVEL_FRAMES) or last:
                shot = Image.open(BytesIO(page.locator(".step.current").screenshot()))
                frames.append((shot.convert("RGB"), REST_MS if last else TRAVEL_MS))


def main() -> None:
    with (
        chromium() as browser,
        in_background(apps.build(microtick_talk.FOLDER).all_files()) as server,
    ):
        page = browser.new_page(viewport={"width": 1024, "height": 576})
        page.goto(f"{server.url}#present/{STEP}")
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
