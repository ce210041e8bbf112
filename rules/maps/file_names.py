"""What a map's file name says of its grid."""

import re

from rules.maps.universal_vtt import MOST_CELLS

CELLS = re.compile(r"(?<!\d)(?<!\d\.)(\d{1,3})[ _-]?(?:[x×]|by)[ _-]?(\d{1,3})(?!\d)", re.IGNORECASE)


def cells_across(name: str, width: int, height: int) -> int | None:
    """As in crypt_30x20.jpg, either way round. Figures that do not fit the picture's shape mean something else."""
    for found in CELLS.finditer(name):
        first, second = map(int, found.groups())
        for across, down in ((first, second), (second, first)):
            if 1 < across <= min(MOST_CELLS, width / 8) and abs(height / width * across - down) < 0.5:
                return across
    return None
