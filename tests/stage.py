"""A speaker with a clicker, and what the back of the room can see."""

from support import ROOT

FAULTS = """() => {
  const step = document.querySelector(".step.current");
  const floor = document.querySelector("#bar").getBoundingClientRect().top;
  const least = Math.min(innerWidth / 64, innerHeight / 36) - 0.05;
  const faults = new Set();
  const name = (e) => `${e.localName}#${e.id}.${e.getAttribute("class")}`;
  for (const e of [step, ...step.querySelectorAll("*"), ...document.querySelectorAll("#bar *")]) {
    if (!e.checkVisibility({ visibilityProperty: true })) continue;
    if (e.closest(".cm-announced, .cm-gutterElement[style*=hidden], .pulse, select, .choices caption")) continue;
    const style = getComputedStyle(e);
    const box = e.getBoundingClientRect();
    const hasText = [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    if (hasText && parseFloat(style.fontSize) < least) faults.add(`small text in ${name(e)}`);
    if (!step.contains(e) || !box.width) continue;
    if (box.bottom > floor + 1 || box.right > innerWidth + 1) faults.add(`${name(e)} is off`);
    const isCut = e.scrollHeight > e.clientHeight + 2 || e.scrollWidth > e.clientWidth + 2;
    if (isCut && style.overflow !== "visible" && !e.matches("input, .lane i"))
      faults.add(`${name(e)} is cut: ${e.textContent.slice(0, 30)}`);
    if (e.matches(".picture .story") && e.firstChild.offsetHeight > e.clientHeight)
      faults.add(`too long: ${e.textContent}`);
    if (e.matches(".error") && e.textContent) faults.add(`error: ${e.textContent}`);
  }
  return [...faults].slice(0, 5);
}"""

# A speaker would wait for it.
_END_THE_MOVE = """
from microtick_talk.figure import PICTURES
for picture in PICTURES.values():
    if picture.playback.is_moving.peek():
        picture.playback.seek(picture.playback.target.peek())"""


def place(page):
    return page.url.partition("#present/")[2]


def settle(page):
    """Wait for the demo, and end the travelling of callbacks."""
    page.wait_for_function("!document.documentElement.dataset.busy", timeout=150_000)
    page.evaluate("""document.getAnimations()
      .filter((animation) => animation.effect.getTiming().iterations !== Infinity)
      .forEach((animation) => animation.finish())""")


def press(page, key="PageDown"):
    """One press. It returns when the talk is ready for the next."""
    page.keyboard.press(key)
    if page.locator(".step.current .picture[data-moving]").count():
        page.evaluate("(code) => microtickHost.pyodide.runPython(code)", _END_THE_MOVE)
    settle(page)


def go(page, step):
    page.evaluate("(step) => { location.hash = `present/${step}`; }", step)
    page.wait_for_selector(f"#step-{step.replace('/', '-')}.current")
    settle(page)


def visit(page, figure):
    """Scroll to one of the essay's figures, opening its fold, and wait until it is live."""
    box = page.locator(f'[data-figure="{figure}"]')
    box.evaluate(
        "(box) => { box.closest('details')?.setAttribute('open', ''); box.scrollIntoView() }"
    )
    page.wait_for_selector(f'[data-figure="{figure}"]:not([data-microtick-prerendered])')
    return box


def accessibility_faults(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("(s) => axe.run(s, { resultTypes: ['violations'] })", within)[
        "violations"
    ]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    return [(v["id"], [node["html"][:120] for node in v["nodes"][:4]]) for v in serious]
