"""The first release announced changes to secret tables to everyone. This finds those notices, to hide them."""

import re
from typing import Any

SECRET_TITLES = ("Opponents", "Hacking: security", "Hacking: usual components")
CHANGED = re.compile(f" changed the table “({'|'.join(SECRET_TITLES)})”: [^“”]+$")


def tells_of_opponents(notice: Any) -> bool:
    """Given the payload of a notice."""
    return notice.get("icon") == "book" and bool(CHANGED.search(notice["text"]))
