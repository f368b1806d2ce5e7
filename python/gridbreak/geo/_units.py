"""Units of length, as files spell them."""

import re

# The first that matches counts, so the survey foot comes before the foot.
_METRES = {
    r"\b(us|survey)\b.*\b(ft|foot|feet)\b|\b(ft|foot|feet) ?us\b": 1200 / 3937,
    r"\b(ft|foot|feet)\b": 0.3048,
    r"\b(km|kilomet(er|re)s?)\b": 1000.0,
    r"\b(dm|decimet(er|re)s?)\b": 0.1,
    r"\b(cm|centimet(er|re)s?)\b": 0.01,
    r"\b(mm|millimet(er|re)s?)\b": 0.001,
    r"\b(m|met(er|re)s?)\b": 1.0,
}


def metres(unit: object) -> float | None:
    """The metres in a unit such as "km", "US survey foot" or "0.3048 metre"; or None if it is no length."""
    words = re.sub(r"[_-]", " ", str(unit).lower())
    multiple = re.match(r"\d+\.?\d*(?= )", words)
    for pattern, length in _METRES.items():
        if re.search(pattern, words):
            return length * (float(multiple[0]) if multiple else 1)
    return None
