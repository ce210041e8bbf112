"""Keeps what an author hid secret, however the text is later split into lines, cells and rows."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from rules.secrets.hidden import seal_hidden
from rules.secrets.marks import MARK, pieces_by_secrecy, scan, sealed

SEAM = "\ue001"  # stands between cells while they are read as one text
UNWRITTEN = re.compile(r"(?>(?:[\s>]++|%%|<!--|-->){0,100})")
LABELLED = re.compile(r"(?im)^\W{0,8}[gd]m\b[^:\n]{0,20}:|\[!")


def hidden(text: str) -> str:
    """The text with paired %% marks around whatever its author hid."""
    return each_piece(seal_hidden(text).text, str)


def hidden_lines(text: str) -> list[str]:
    """Each line with marks of its own round whatever is hidden in it."""
    written, lines = text.split("\n"), _cut(seal_hidden(text).text, "\n")
    # Sealing adds and takes away empty lines, and warnings count lines as the author does.
    places, filled = (
        [at for at, line in enumerate(each) if not UNWRITTEN.fullmatch(line)] for each in (written, lines)
    )
    if len(places) != len(filled):
        return lines
    placed = dict(zip(places, filled, strict=True))
    return [lines[placed[at]] if at in placed else "" for at in range(len(written))]


def hidden_cells(cells: Sequence[str]) -> list[str]:
    """The same for cells, where a passage may open in one and close in another."""
    cells = [hidden(cell) if LABELLED.search(cell) and not scan(cell).fault else cell for cell in cells]
    if not any("<" in cell or scan(cell).fault for cell in cells):
        return list(cells)
    # Behind a bar, no cell is taken for a heading that hides all the rest.
    joined = "".join(f"\n\n|{SEAM} {cell.replace(SEAM, '')}" for cell in cells)
    return [cell.strip() for cell in _cut(seal_hidden(joined).text, f"|{SEAM}")[1:]]


def split_hidden(text: str, split: Callable[[str], str]) -> list[str]:
    """The parts of a text whose marks are in place, given a function that puts a `SEAM` between them."""
    return _cut(split(text.replace(SEAM, "")), SEAM)


def _cut(text: str, seam: str) -> list[str]:
    if MARK not in text:
        return text.split(seam)
    parts: list[list[tuple[str, bool]]] = [[]]
    for words, secret in pieces_by_secrecy(text):
        first, *rest = words.split(seam)
        parts[-1].append((first, secret))
        parts += [[(each, secret)] for each in rest]
    return [marked(pieces) for pieces in parts]


def marked(pieces: Iterable[tuple[str, bool]]) -> str:
    """Words, each with whether it is secret, as one text."""
    written = [""]
    for secret, run in groupby(pieces, key=lambda piece: piece[1] and bool(piece[0].strip())):
        words = "".join(words for words, _ in run)
        written.append(_passage(words, written[-1]) if secret else re.sub("%(?=%)", "% ", words))
    return "".join(written)


def _passage(words: str, before: str) -> str:
    lead, core, tail = words.partition(words.strip())
    # Only code or other marks can break a passage, and the full check is slow.
    padding = " " if "%" in (core[0], core[-1]) else ""
    passage = sealed(core, padding) if re.search(r"[`~%\n]", core) else f"{MARK}{core}{MARK}"
    padded = passage[2] == " "
    # After a figure or a percent sign, a mark could be read as one.
    apart = before[-1:].strip() and (padded or "%" in before or before[-1].isdigit())
    return f"{lead or ' ' * bool(apart)}{passage}{tail or ' ' * padded}"


def each_piece(text: str, change: Callable[[str], str]) -> str:
    """Changes the open and the secret words apart, so that no change can move a mark."""
    return marked((change(words), secret) for words, secret in pieces_by_secrecy(text))


def open_words(text: str) -> str:
    return "".join(words for words, secret in pieces_by_secrecy(text) if not secret) if MARK in text else text


def all_words(text: str) -> str:
    return text.replace(MARK, "")


def title_words(text: str) -> str:
    """A name cannot hold marks, so it goes without its secret part, unless it has no other."""
    return open_words(text) if any(map(str.isalnum, open_words(text))) else all_words(text)


def is_hidden(text: str) -> bool:
    """Whether it has words, and all of them are secret."""
    return MARK in text and not any(map(str.isalnum, open_words(text)))


def wholly_hidden(text: str) -> str:
    return marked([(all_words(text), True)])
