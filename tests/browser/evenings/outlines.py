"""Pages as lines that can be compared, by their regions."""

from difflib import unified_diff
from itertools import islice
from pathlib import Path

OUTLINE = Path(__file__).with_name("outline.js").read_text()
ENTRY = "#log: <li"
MOST_LINES = 12


def outline(page, html=None):
    """Of the page as it stands, or of other markup, which the page only parses."""
    return {region: text.split("\n") for region, text in page.evaluate(OUTLINE, html).items()}


def differences(shown, fresh):
    """The start of what differs, for each region in which anything does."""
    if "log" in shown and "log" in fresh:
        shown, fresh = _with_logs_alike(shown, fresh)
    pairs = {region: (shown.get(region, []), fresh.get(region, [])) for region in fresh | shown}
    return {region: _first_lines(*pair) for region, pair in pairs.items() if pair[0] != pair[1]}


def _with_logs_alike(shown, fresh):
    """A long log is loaded a page at a time, so an open one goes further back. Only the fresh one's part counts."""
    starts = [[place for place, line in enumerate(each["log"]) if line.startswith(ENTRY)] for each in (shown, fresh)]
    if not starts[1] or "log-more" not in fresh["log"][starts[1][0]] or len(starts[0]) < len(starts[1]):
        return shown, fresh
    first = 1 - len(starts[1])
    return shown | {"log": shown["log"][starts[0][first] :]}, fresh | {"log": fresh["log"][starts[1][first] :]}


def _first_lines(shown, fresh):
    lines = islice(unified_diff(shown, fresh, lineterm="", n=1), 3, 3 + MOST_LINES)
    return "\n".join(f"    {line[:300]}" for line in lines)
