"""Properties that are lists of lines, each of which may stand between %% marks to be a secret."""

from lore.vaults.properties import as_line
from rules.secrets.hidden import seal_hidden
from rules.secrets.marks import MARK
from rules.text.words import tidy


def marked(line: str, *, secret: bool) -> str:
    return f"{MARK}{line}{MARK}" if secret else line


def unmarked(line: str) -> tuple[str, bool]:
    """The line without its marks, and whether any of it was hidden, by them or in another tool's way."""
    return tidy(line.replace(MARK, " ")), MARK in line or bool(seal_hidden(line).taken)


def lines_of(value: object) -> list[str]:
    return [line for line in map(as_line, value if isinstance(value, list) else [value]) if line]
