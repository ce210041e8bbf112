"""What a client needs to know of a table. It imports no model, so it serves for a site on any commit."""

from dataclasses import dataclass

SEATS = 6


@dataclass(frozen=True)
class Table:
    slug: str
    sign_ins: list[str]  # the GM's first
    character: str  # the last seat's
    check: str
    modifiers: dict[str, str]  # the fields that the sheet's form sends with a check
    roller: int  # the last seat's primary key
