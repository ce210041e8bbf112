from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rules.inputs import Values
from rules.tables import R, RowFault, Table, TableFile

if TYPE_CHECKING:
    from rules.game import Game


@dataclass(frozen=True)
class Rulebook:
    """A game as one campaign plays it: its setting and options, and the GM's tables over the defaults."""

    game: "Game[Any]"
    setting: str = ""
    options: Values = field(default_factory=Values)
    replaced: Mapping[str, Table[Any]] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash((self.game, self.setting))

    def __getitem__(self, table: TableFile[R]) -> Table[R]:
        return self.replaced.get(table.slug) or table.default_in(self.setting)

    def default(self, table: TableFile[R]) -> Table[R]:
        """The table as this setting has it, whatever the GM has replaced."""
        return table.default_in(self.setting)

    def figure(self, figure_id: str) -> int:
        return self[self.game.figure_table][figure_id].value

    def dice_of(self, table: TableFile[R]) -> str:
        """The dice that pick a row: the table's own or, if a GM's version names none, the default's."""
        return self[table].dice or self.default(table).dice

    def with_table(self, table: Table[Any]) -> "Rulebook":
        return self.game.rulebook(self.setting, self.options.entered, {**self.replaced, table.slug: table})

    @property
    def tables(self) -> dict[str, Table[Any]]:
        return {table.slug: self[table] for table in self.game.tables}

    def faults(self) -> dict[str, list[RowFault]]:
        tables = self.tables
        return {slug: faults for slug, table in tables.items() if (faults := table.faults(tables))}
