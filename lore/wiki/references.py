"""What stands between double brackets: `[[kind:Name ~uid#Heading|label]]`, of which only the name is needed."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.utils.text import slugify

from rules.text.words import plain, unaccented

LONGEST_KEY = 200
UID = re.compile(r"~[a-z0-9]{12}$")
UNWRITABLE = re.compile(r"[\[\]|#~:]|%%")


def key_for(name: str) -> str:
    """Names are compared without case or accents."""
    return unaccented(plain(name)).replace("\0", "")[:LONGEST_KEY]


def anchor_for(heading: str) -> str:
    """Or for a block, whose name begins with ^."""
    return ("b-" if heading.startswith("^") else "h-") + slugify(key_for(heading), allow_unicode=True)


@dataclass(frozen=True)
class Reference:
    name: str
    uid: str = ""  # tells apart two things of one name
    heading: str = ""
    label: str = ""

    @classmethod
    def read(cls, written: str) -> "Reference":
        target, _, label = written.partition("|")
        name, _, heading = (part.strip() for part in target.removesuffix("\\").partition("#"))
        uid = found[0][1:] if (found := UID.search(name)) else ""
        return cls(UID.sub("", name).strip(), uid, heading, label.strip())

    @cached_property
    def key(self) -> str:
        return f"~{self.uid}" if self.uid else key_for(self.name)


def written(name: str, uid: str, *, ambiguous: bool = False) -> str:
    """What to put between the brackets to reach something."""
    writable = " ".join(UNWRITABLE.sub(" ", name).split())
    return f"{writable} ~{uid}" if ambiguous or writable != name else name
