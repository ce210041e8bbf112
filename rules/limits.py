"""States that no play can reach. A hand edit may store one, but undoing and applying results must not lead to one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.money import Currency
from rules.sheets import Sheet
from rules.sheets.edits import Edit, Impossible


@dataclass(frozen=True)
class Excess:
    """A figure that is past what another allows."""

    paths: tuple[str, ...]  # in the sheet, of the fields or entries that decide it
    by: int
    words: str  # follows "with": "151 rounds in the Rifle, which holds 150"

    def is_touched_by(self, edits: Iterable[Edit]) -> bool:
        return any(f"{edit.path}.".startswith(f"sheet.{path}.") for edit in edits for path in self.paths)


def overfilled(item_id: str, name: str, charges: int, capacity: int) -> Iterator[Excess]:
    if charges > capacity:
        yield Excess((f"gear.{item_id}",), charges - capacity, f"{charges:,} in the {name}, which holds {capacity:,}")


def require_no_worse(name: str, before: Iterable[Excess], after: Iterable[Excess], edits: Sequence[Edit]) -> None:
    had = {each.paths: each.by for each in before}
    for each in after:
        if each.by > had.get(each.paths, 0) and each.is_touched_by(edits):
            raise Impossible(f"That would leave {name} with {each.words}.")


def require_no_new_debt(name: str, before: Sheet, after: Sheet, edits: Sequence[Edit], currency: Currency) -> None:
    """Refuses edits that deepen a debt, unless they restore one that was typed in or that a GM allowed."""
    meant = (edit.after for edit in edits if edit.path == "sheet.money" and isinstance(edit.after, int))
    if after.money < min(0, before.money, *meant):
        raise Impossible(f"That would leave {name} {currency.show(-after.money)} in debt.")
