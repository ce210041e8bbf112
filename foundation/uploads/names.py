"""Names for downloaded files that Windows, macOS and Obsidian's links all accept."""

import re
from itertools import count

from rules.text.words import plain, tidy, unaccented

LONGEST_BYTES = 100
FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\[\]#^~]|%(?=%)')
DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]|conin\$|conout\$)(?= *\.|$)", re.IGNORECASE)


def file_name(title: str) -> str:
    name = tidy(FORBIDDEN.sub(" ", title)).encode()[:LONGEST_BYTES].decode(errors="ignore").strip(". ")
    device = DEVICE.match(name)
    return f"{device[0]}_{name[device.end() :]}" if device else name or "Untitled"


class FreeNames:
    """Each differs from the others by more than case or accents, which some disks ignore."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, title: str) -> str:
        wanted = file_name(title)
        for number in count(1):
            name = wanted if number == 1 else f"{wanted} ({number})"
            if (key := unaccented(plain(name))) not in self._taken:
                break
        self._taken.add(key)
        return name
