"""Where the %% marks in a text pair up. Wherever that is in doubt, more is secret and never less.

`static/js/wiki/marks.js` reads them alike as a GM types, and a browser test holds the two together.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rules.refusal import Refusal
from rules.secrets.code import Span, code_in

MARK = "%%"

NO_PARTNER = "has no partner. Close its passage, or take it away"
EMPTY = "opens a passage with nothing in it. Put the secret between the marks, or take them away"
NESTED = "closes one passage where it seems to open another. Passages cannot stand inside each other"
PERCENT = "looks like a percent sign, but would open a passage. Write one %, or put a space before it"


@dataclass(frozen=True)
class Fault:
    place: int
    reason: str


@dataclass(frozen=True)
class Scan:
    secret: Sequence[Span] = ()  # with their marks. After a fault, the last one runs to the end of the text.
    fault: Fault | None = None


def scan(text: str) -> Scan:
    if MARK not in text:
        return Scan()
    outside: list[int] = []
    in_code: list[Span] = []
    reached = 0
    for start, end in code_in(text):
        outside += _marks(text, reached, start)
        in_code += _secret_in_code(text, _marks(text, start, end))
        reached = end
    outside += _marks(text, reached, len(text))
    passages = _paired(outside)
    if fault := _fault(text, outside):
        meant = _mistyped_opening(text, fault.place)
        doubt = min(
            [
                fault.place if meant is None else meant,
                *(start for start, end in passages if not _is_plain(text, start, end)),
            ]
        )
        doubt = min([doubt, *(start for start, end in passages if start < doubt < end)])
        passages = [*(each for each in passages if each[1] <= doubt), (doubt, len(text))]
    return Scan(list(_outermost([*passages, *in_code])), fault)


def pieces_by_secrecy(text: str) -> Iterator[tuple[str, bool]]:
    """The text split at its marks, alternately open and secret. The first and last are open, and may be empty."""
    reached = 0
    for start, end in scan(text).secret:
        yield text[reached:start], False
        yield text[start:end].removeprefix(MARK).removesuffix(MARK), True
        reached = end
    yield text[reached:], False


def require_paired(text: str, field: str = "text") -> None:
    if fault := scan(text).fault:
        raise Refusal(describe(text, fault), field=field)


def describe(text: str, fault: Fault) -> str:
    line = text.count("\n", 0, fault.place) + 1
    before, after = text[: fault.place].rpartition("\n")[2][-20:], text[fault.place :].partition("\n")[0][:24]
    return f"The %% on line {line}, in “{(before + after).strip()}”, {fault.reason}."


def sealed(words: str, padding: str = " ") -> str:
    """Any words as one passage, which nothing in them can close early or leave open."""
    words = re.sub("%(?=%)", "% ", words)
    passage = f"{MARK}{padding}{words}{padding}{MARK}"
    # Code that they leave open would take in the closing mark.
    placed = ((lead, scan(f"{lead}{passage}{tail}")) for lead in ("", "x ") for tail in ("", " ` `` ``` x"))
    if all(found == Scan([(len(lead), len(lead) + len(passage))]) for lead, found in placed):
        return passage
    one_line = " ".join(words.replace("`", "'").replace("~~~", "~ ~ ~").split())
    return f"{MARK} {one_line} {MARK}"


def _marks(text: str, start: int, end: int) -> list[int]:
    return [start + found.start() for found in re.finditer(MARK, text[start:end])]


def _paired(marks: Sequence[int]) -> list[Span]:
    return [(opening, closing + len(MARK)) for opening, closing in zip(marks[::2], marks[1::2], strict=False)]


def _secret_in_code(text: str, marks: Sequence[int]) -> list[Span]:
    """One alone is text. Where several do not pair line by line, all from the first to the last is secret."""
    if len(marks) < 2:
        return []
    passages = _paired(marks)
    if _fault(text, marks) or any("\n" in text[start:end] for start, end in passages):
        return [(marks[0], marks[-1] + len(MARK))]
    return passages


def _outermost(spans: list[Span]) -> Iterator[Span]:
    reached = 0
    for start, end in sorted(spans):
        if start >= reached:
            yield start, end
            reached = end


def _fault(text: str, marks: Sequence[int]) -> Fault | None:
    passages = _paired(marks)
    if len(marks) % 2:
        misfits = (start for start, end in passages if _seems_to_close(text, start) or _seems_to_open(text, end - 2))
        return Fault(next(misfits, marks[-1]), NO_PARTNER)
    for (start, end), following in zip_longest(passages, passages[1:]):
        if not text[start + 2 : end - 2].strip():
            return Fault(start, EMPTY)
        if re.fullmatch(r"[0-9]%%[\s.,;:!?)]", text[max(start - 1, 0) : start + 3]):
            return Fault(start, PERCENT)
        if following and _is_inside_out(text, (start, end), following):
            return Fault(end - 2, NESTED)
        if _runs_into_the_next(text, start, end) or _mistyped_opening(text, start) is not None:
            return Fault(start, NO_PARTNER)
    return None


def _runs_into_the_next(text: str, start: int, end: int) -> bool:
    """Two passages that each lack a closing mark would pair with each other, and leave the second open."""
    both_open = _seems_to_open(text, start) and _seems_to_open(text, end - 2)
    return both_open and bool(re.search(r"\n|[^\s0-9]%", text[start + 2 : end - 2].strip()))


def _mistyped_opening(text: str, mark: int) -> int | None:
    """The place of the single sign in `%this%%`, given that of the mark."""
    sign = text.rfind("%", 0, mark)
    begins_a_word = sign >= 0 and not text[max(sign - 1, 0) : sign].strip() and text[sign + 1].isalpha()
    return sign if begins_a_word and "`" not in text[sign:mark] and _seems_to_close(text, mark) else None


def _is_inside_out(text: str, one: Span, other: Span) -> bool:
    """Whether the open words between two passages are what a person would take for the secret."""
    if _seems_to_open(text, one[1] - 2) and _seems_to_close(text, other[0]):
        return True
    return (_padding(text, one), _padding(text, other)) == ((False, True), (True, False))


def _is_plain(text: str, start: int, end: int) -> bool:
    """A passage such as `%%this%%`, which cannot be the tail of one and the head of the next."""
    touching = text[max(start - 1, 0) : start] + text[end : end + 1]
    return _padding(text, (start, end)) == (False, False) and not re.search(r"[^\W_]|%", touching)


def _padding(text: str, passage: Span) -> tuple[bool, bool]:
    return text[passage[0] + 2].isspace(), text[passage[1] - 3].isspace()


def _seems_to_open(text: str, mark: int) -> bool:
    return not text[max(mark - 1, 0) : mark].strip() and bool(text[mark + 2 : mark + 3].strip())


def _seems_to_close(text: str, mark: int) -> bool:
    return bool(text[max(mark - 1, 0) : mark].strip()) and not text[mark + 2 : mark + 3].isalnum()
