from pathlib import Path

from rules.tables import NamedRow, TableFile


class Rival(NamedRow):
    skill: int
    stamina: int


RIVALS = TableFile(Path(__file__).parent / "tables" / "rivals.toml", Rival, open_ended=True)
