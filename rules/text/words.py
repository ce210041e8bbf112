"""Comparing and tidying what people type."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from typing import Literal

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\u200e\u200f"))
DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
QUOTES = str.maketrans("‘’“”", "''\"\"")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in what was copied from a terminal
LONGEST_QUOTATION = 60
WHOLE_NUMBER = re.compile(r"[-+]?([0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5})")
LONGEST_SLUG = 50
# No combining mark counts as a letter, though the two half-width signs that become one do.
PILE_OF_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){100})")
_SMALL_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL_NUMBERS.split(), 1)}


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """The standard function sorts a pile of marks in quadratic time, and no other thread runs while it does."""
    if text.isascii():
        return text
    return "".join([unicodedata.normalize(form, piece) for piece in PILE_OF_MARKS.split(text)])


def tidy(text: str) -> str:
    """One line, without stray spaces."""
    return " ".join(normalized("NFC", text.translate(INVISIBLE)).split())


def plain(text: str) -> str:
    """The same whatever its letter case, and whichever dashes, quotes or digits a word processor chose."""
    return normalized("NFKC", tidy(text)).translate(DASHES).translate(QUOTES).casefold()


def loose(text: str) -> str:
    """The same whatever its spacing and punctuation too: "On-planet", "on_planet", "ON PLANET"."""
    return "".join(each for each in plain(text) if unicodedata.category(each)[0] in "LMN")


def unaccented(text: str) -> str:
    """The same whatever its letter case and accents, so that `zoe` finds Zoë."""
    return "".join(each for each in normalized("NFKD", text.casefold()) if not unicodedata.combining(each))


@lru_cache(maxsize=1024)
def slug_of(name: str) -> str:
    """An id for a name. One in another script ends in a hash, so that two such names stay apart."""
    name = plain(name)
    letters = unaccented(name)
    slug = re.sub(r"[^a-z0-9]+", "-", letters.replace("'", ""))[:LONGEST_SLUG].strip("-")
    if not slug or not letters.isascii():
        slug = f"{slug or 'row'}-{sha256(name.encode(errors='replace')).hexdigest()[:6]}"
    return slug


def plain_figures(text: str) -> str:
    """With full-width digits and the typographic minus as `int` reads them."""
    return normalized("NFKC", text).replace("−", "-")


def whole_number(typed: str) -> int | None:
    """With or without a sign and commas between the thousands. None if it is anything else."""
    figure = plain_figures(typed).strip()
    return int(figure.replace(",", "")) if WHOLE_NUMBER.fullmatch(figure) else None


def spelt_out(word: str) -> str:
    return re.sub("[-_]", " ", word).capitalize()


class Labelled(StrEnum):
    """An enum whose members are shown as their values, with a capital."""

    @property
    def label(self) -> str:
        return self.value.capitalize()


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def as_term(change: int) -> str:
    """As it stands in a sum: "+ 5"."""
    return f"{'−' if change < 0 else '+'} {abs(change)}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= LONGEST_QUOTATION else f"“{text[:LONGEST_QUOTATION]}…”"


def initials_of(name: str) -> str:
    """Such as "IO" for Imani Okafor, and "D12" for Drone 12."""
    first, *rest = name.split() or [""]
    return first[:1] + ("" if not rest else rest[-1][:3] if rest[-1].isdecimal() else rest[-1][0])


def printable(line: str) -> str:
    """A file must not be able to drive the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)
