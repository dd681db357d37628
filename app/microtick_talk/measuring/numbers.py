"""Numbers as people type them, and as the page shows them."""

import re
import unicodedata

_GROUPED = re.compile(r"[1-9]\d{0,2}([,. _'’])\d{3}(\1\d{3})*|[1-9]\d?(,\d\d)+,\d{3}")
_DECIMAL = re.compile(r"(\d+)(?:[.,](\d*))?(?:[eE]([+-]?\d{1,3}))?")


def whole_number(typed: object, what: str, *, least: int = 1, most: int) -> int:
    """`typed` as a whole number within the limits, or a ValueError that says what is wrong."""
    if isinstance(typed, float) and typed.is_integer():
        typed = int(typed)
    # NFKC turns no-break and thin spaces, and full-width digits, into plain ones.
    text = unicodedata.normalize("NFKC", "" if typed is None else str(typed)).strip()
    advice = f"Give a whole number from {least:,} to {most:,}."
    if not text:
        raise ValueError(f"{what} is empty. {advice}")
    shown = f"“{text[:30]}”"
    if text[0] in "-−":
        raise ValueError(f"{what} cannot be negative, as {shown} is. {advice}")
    digits = text.removeprefix("+")
    if not isinstance(typed, float) and _GROUPED.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
    found = _DECIMAL.fullmatch(digits) if len(digits) < 400 else None
    # In 1000.000 the mark may be a decimal one or a misplaced separator, so neither is guessed.
    if found is None or (len(found[2] or "") >= 3 and not found[3] and not int(found[2])):
        raise ValueError(f"{what} is not a number that can be read: {shown}. {advice}")
    fraction = found[2] or ""
    exponent = int(found[3] or 0) - len(fraction)
    value, rest = divmod(int(found[1] + fraction) * 10 ** max(exponent, 0), 10 ** max(-exponent, 0))
    if rest:
        raise ValueError(f"{what} cannot be fractional, as {shown} is. {advice}")
    if not least <= value <= most:
        raise ValueError(f"{what} is past the limit: {shown}. {advice}")
    return int(value)


def one_of(given: object, what: str, choices: tuple[str, ...]) -> str:
    if not isinstance(given, str) or given not in choices:
        raise ValueError(f"{what} cannot be {given!r}. Use one of: {', '.join(choices)}.")
    return given


def some_text(given: object, what: str) -> str:
    if not isinstance(given, str):
        raise ValueError(f"{what} must be text, not {given!r:.60}.")
    return given


def duration(ms: float) -> str:
    if ms >= 1000:
        return f"{ms / 1000:.1f}\u00a0s"
    return f"{ms:.0f} ms" if ms >= 10 else f"{ms:.1f} ms" if ms >= 1 else f"{ms:.2f} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×"


def multiple(ratio: float) -> str:
    return times(ratio).replace("×", " times")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
