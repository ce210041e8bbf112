"""The kinds of value that a cell can hold, each written as text and read back."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from rules.money import Currency
from rules.refusal import Refusal
from rules.text.words import loose, plain, quoted, spelt_out, tidy

LONGEST_CELL = 10_000
MOST_IN_A_LIST = 300
MOST_CHOICES_LISTED = 8
MOST_COMMAS_IN_A_NAME = 4

# Books print a target as "7+", and a share as "50%".
WHOLE = re.compile(r"([-+]?) ?([0-9]{1,15}|[1-9][0-9]{0,2}(?:[, '][0-9]{3}){1,4})(?:[.,]0{1,2})? ?[+%]?")
DECIMAL = re.compile(r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{1,15}|,[0-9]{1,2})?|\.[0-9]{1,15})")
DOTTED_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}(\.[0-9]{3})+")
EXPONENT = re.compile(r"-?[0-9][.,0-9]*e[-+]?[0-9]+")
YES = ("yes", "y", "true", "t", "1", "x", "on", "✓", "✔")
NO = ("no", "n", "false", "f", "0", "off", "✗")


class CellType:
    """Free text, unless a subclass says otherwise."""

    @property
    def choices(self) -> Sequence[str]:
        return ()

    def write(self, value: Any) -> str:
        return str(value)

    def read(self, text: str) -> Any:
        if any(unicodedata.category(each) in ("Cc", "Cs") for each in tidy(text)):
            raise Refusal("Take out the unprintable character.")
        return tidy(text)

    def is_blank(self, text: str) -> bool:
        """Outside free text a dash counts as empty, since books print one where there is no figure."""
        return plain(text) in (("",) if type(self) is CellType else ("", "-"))


class Whole(CellType):
    def read(self, text: str) -> int:
        if found := WHOLE.fullmatch(plain(text)):
            return int(found[1] + re.sub(r"\D", "", found[2]))
        if DOTTED_THOUSANDS.fullmatch(plain(text)):
            raise Refusal(f"The point in {quoted(text)} could mark thousands or a fraction. Write it without one.")
        if EXPONENT.fullmatch(plain(text)):
            raise Refusal(f"A spreadsheet may have rounded {quoted(text)}. Write the number out in full.")
        raise Refusal(f"{quoted(text)} is not a whole number.")


class Fractional(CellType):
    def write(self, value: float) -> str:
        return f"{value:.15f}".rstrip("0").rstrip(".") if "e" in str(value) else str(value).removesuffix(".0")

    def read(self, text: str) -> float:
        if DECIMAL.fullmatch(plain(text)):
            return float(plain(text).replace(",", "."))
        if WHOLE.fullmatch(plain(text)):
            return Whole().read(text)
        raise Refusal(f"{quoted(text)} is not a number.")


@dataclass(frozen=True)
class Coins(CellType):
    currency: Currency

    def write(self, value: int) -> str:
        return self.currency.show(value)

    def read(self, text: str) -> int:
        return self.currency.read(text)


class YesNo(CellType):
    @property
    def choices(self) -> Sequence[str]:
        return ("Yes", "No")

    def write(self, value: bool) -> str:
        return "Yes" if value else "No"

    def read(self, text: str) -> bool:
        if plain(text) not in (*YES, *NO):
            raise Refusal(f"{quoted(text)} is neither Yes nor No.")
        return plain(text) in YES


class Named(CellType):
    """One of a set of values, known by its name: a member of an enum, or a row of another table."""

    def __init__(self, names: Iterable[tuple[Any, str]], source: str = "", former: Mapping[Any, str] = {}) -> None:
        self.source = source  # the titles of the tables that the names come from
        self.former = former  # what rows were called before they were renamed or removed
        self.labels: dict[Any, str] = {}
        taken: set[str] = set()
        for value, name in names:
            # A name alone stands for the first that bears it.
            self.labels.setdefault(value, f"{name} [{value}]" if plain(name) in taken else name)
            taken.add(plain(name))
        aliases = [
            *((label, value) for value, label in self.labels.items()),
            *((str(value), value) for value in self.labels),
            *((name, value) for value, name in former.items() if value in self.labels),
        ]
        self._exactly = {plain(alias): value for alias, value in reversed(aliases)}
        self._loosely: dict[str, set[Any]] = {}
        for alias, value in aliases:
            self._loosely.setdefault(loose(alias), set()).add(value)

    @property
    def choices(self) -> Sequence[str]:
        return list(self.labels.values())

    def write(self, value: Any) -> str:
        return self.labels.get(value) or self.former.get(value) or spelt_out(str(value))

    def find(self, text: str) -> Any:
        if plain(text) in self._exactly:
            return self._exactly[plain(text)]
        alike = self._loosely.get(loose(text), set()) if loose(text) else set()
        return next(iter(alike)) if len(alike) == 1 else None

    def read(self, text: str) -> Any:
        if (value := self.find(text)) is None:
            where = f"in {self.source}" if self.source else "one of the choices"
            raise Refusal(f"{quoted(text)} is not {where}. {self._advice(text)}".strip())
        return value

    def _advice(self, text: str) -> str:
        if len(self.labels) <= MOST_CHOICES_LISTED:
            return f"Choose from: {'; '.join(self.choices)}."
        near = get_close_matches(plain(text)[:120], self._exactly, n=1, cutoff=0.75)
        return f"Did you mean {quoted(self.write(self._exactly[near[0]]))}?" if near else ""


@dataclass(frozen=True)
class Several(CellType):
    """A list. Semicolons or new lines part its items; so do commas, except within a known name."""

    each: CellType

    @property
    def choices(self) -> Sequence[str]:
        return self.each.choices

    def write(self, value: Sequence[Any]) -> str:
        text = "; ".join(map(self.each.write, value))
        return f"{text};" if len(value) == 1 and "," in text and not isinstance(self.each, Named) else text

    def read(self, text: str) -> tuple[Any, ...]:
        if len(re.findall("[;,\n]", text)) > MOST_IN_A_LIST:
            raise Refusal(f"A list holds at most {MOST_IN_A_LIST} items.")
        if isinstance(self.each, Named):
            items = _known_names(self.each, text)
        else:
            items = re.split("[;\n]" if re.search("[;\n]", text) else ",", text)
        return tuple(self.each.read(tidy(item)) for item in items if tidy(item))


def _known_names(named: Named, text: str) -> list[str]:
    """Takes the longest run of pieces that makes a name, since a name may itself hold a comma."""
    pieces, names = re.split("([;,\n])", text), []
    while pieces:
        runs = ["".join(pieces[: 2 * marks + 1]) for marks in range(MOST_COMMAS_IN_A_NAME + 1)]
        marks = max((marks for marks, run in enumerate(runs) if _is_one_name(named, run)), default=0)
        names.append(runs[marks])
        del pieces[: 2 * marks + 2]
    return names


def _is_one_name(named: Named, run: str) -> bool:
    value = named.find(run)
    return value is not None and "\n" not in run and run.count(";") == named.write(value).count(";")
