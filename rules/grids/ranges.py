"""The totals that pick a row, as people write them."""

import re

from rules.refusal import Refusal
from rules.text.words import plain, quoted

# A range that ends at plus or minus this has no end on that side.
ENDLESS = 999

Ends = tuple[int | None, int | None]  # None for an open end

END = r"([-+]?[0-9]{1,9})"
MORE, LESS = "more|higher|greater|above|over|up|better", "less|lower|fewer|below|under|worse"
ALONE = re.compile(rf"{END}(?:\.0*)?")
BETWEEN = re.compile(rf"{END} ?(?:--?(?= )|-|to|thru|through|\.{{2,3}}|~) ?{END}")
UPWARDS = re.compile(rf"{END} ?(?:\+|(?:or|and|&) (?:{MORE}))|(?:>=|≥) ?{END}")
DOWNWARDS = re.compile(rf"{END} ?(?:-|(?:or|and|&) (?:{LESS}))|(?:<=|≤|up to) ?{END}")
COMMA = re.compile(r" ?(?:,(?: or| and)?|;|&|\bor\b|\band\b) ?(?=[-+]?[0-9])")
ROUND_FIGURE = re.compile(r"[1-9],[0-9]{3}|(?!9,0$|99,00$)[0-9]{1,9},00?")  # 1,000, or 6.0 with a decimal comma
SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,5})?e\+0[0-2]")
BEYOND = re.compile(rf"([<>]) ?{END}")

MONTH = r"(?:jan|f[eé][bv]|m[aä]r|a[pvb]r|ma[yi]|ju[nil]|a[ou][gû]|sep|o[ck]t|nov|d[eéi][cz])[^\W\d]*\.?"
DATE = re.compile(
    rf"(?:\d+[-/. ]+{MONTH}(?:[-/., ]+\d+)?|{MONTH}[-/ ]+\d+(?:[-/, ]+\d+)?|\d+/\d+|\d+([-/.])\d+\1\d+|\d+月\d+日)"
    r"(?:[ t]\d+:.*)?"
    r"|(?:4\d|5[0-4])\d{3}"  # the number that a spreadsheet keeps for a day of these decades
)


def read_range(typed: str) -> tuple[int, int]:
    """The lowest and highest totals of "4", "2-5", "01–05", "96-00", "7+" or "1 or less"."""
    match read_ends(typed):
        case int(low), int(high):
            return low, high
        case int(low), None:
            return low, max(low, ENDLESS)
        case _, high:
            return min(high or 0, -ENDLESS), high or 0


def is_date(typed: str) -> bool:
    return bool(DATE.fullmatch(plain(typed).removeprefix("'")))


def read_ends(typed: str) -> Ends:
    first, *more = read_spans(typed)
    if more:
        raise Refusal(f"The totals in {quoted(typed)} do not follow on. Give each a row of its own.")
    return first


def read_spans(typed: str) -> tuple[Ends, ...]:
    """A list such as "1, 2, 5" gives a span for each run of totals."""
    if ROUND_FIGURE.fullmatch(text := plain(typed).removeprefix("'")):
        return (_span(re.sub(",00?$|,", "", text)),)
    parts = [typed] if DATE.fullmatch(text) or not COMMA.search(text) else COMMA.split(text)
    spans: list[Ends] = []
    for low, high in map(_span, parts):
        top = spans[-1][1] if spans else None
        if (top, low, high) == (9, 0, 0):  # A d10 shows its 10 as a nought.
            low = high = 10
        if top is not None and low == top + 1:
            low = spans.pop()[0]
        spans.append((low, high))
    return tuple(spans)


def _span(typed: str) -> Ends:
    text = plain(typed).removeprefix("'")
    if DATE.fullmatch(text):
        raise Refusal(
            f"{quoted(typed)} is a date: a spreadsheet has probably made it out of a range such as 2-5. "
            "Type the range again; in the spreadsheet, write it as “2 to 5” or format the column as text."
        )
    if found := ALONE.fullmatch(without_exponent(text)):
        return _top(found[1]), _top(found[1])
    if found := BETWEEN.fullmatch(text):
        return int(found[1]), _top(found[2])
    if found := UPWARDS.fullmatch(text):
        return _top(found[1] or found[2]), None
    if found := DOWNWARDS.fullmatch(text):
        return None, _top(found[1] or found[2])
    if found := BEYOND.fullmatch(text):
        return (int(found[2]) + 1, None) if found[1] == ">" else (None, int(found[2]) - 1)
    what = f"{quoted(typed)} is not a range." if text else "This needs a range."
    raise Refusal(f"{what} Write it like 4, 2–5, 7+ or 1 or less.")


def without_exponent(figure: str) -> str:
    """A spreadsheet may write 12 as 1.2e+01. Larger figures in that form may have been rounded."""
    return f"{float(figure):g}" if SCIENTIFIC.fullmatch(figure) else figure


def _top(digits: str) -> int:
    """Percentile dice show their highest total as noughts."""
    return {"00": 100, "000": 1000}.get(digits) or int(digits)


def write_range(low: int, high: int) -> str:
    if low == high:
        return write_ends(low, high)
    return write_ends(None, high) if low == -ENDLESS else write_ends(low, None if high == ENDLESS else high)


def write_ends(low: int | None, high: int | None) -> str:
    """With an en dash and a true minus sign, which no spreadsheet takes for a date or a formula."""
    first, last = (str(end).replace("-", "−") for end in (low, high))
    if low == high:
        return first
    if low is None:
        return f"{last} or less"
    if high is None:
        return f"{first} or more"
    return f"{first} to {last}" if low < 0 else f"{first}–{last}"
