"""The bodies of events. Each carries all that its template needs, so that drawing one takes no query."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, ClassVar, NamedTuple, Self

from django.utils.text import get_text_list
from pydantic import BaseModel, JsonValue, StringConstraints

from foundation.registry import Registry
from rules.dice import Result

EVENT_BODIES: Registry[type["EventBody"]] = Registry("kind of event", attrgetter("kind"))

# What a template puts in an address. A payload may have come from an edited archive.
Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$")]


class Reader(NamedTuple):
    """A member's relation to an event. Members with the same relation are sent the same HTML."""

    is_gm: bool
    is_author: bool
    is_recipient: bool


ONLOOKER = Reader(is_gm=False, is_author=False, is_recipient=False)


class RecapPart(StrEnum):
    """What kind of line it makes in a recap's draft."""

    STORY = "story"
    FIGHTS = "fights"  # only the last highlight of each fight is used
    ROLLS = "rolls"
    WOUNDS = "wounds"
    PARTY = "party"
    REVEALED = "revealed"
    AWARDS = "awards"

    @property
    def icon(self) -> str:
        return {"fights": "swords", "party": "users", "revealed": "eye"}.get(self, "star")


def counted(names: Sequence[str]) -> str:
    """“Voss and 3 × Drone”."""
    return get_text_list([name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items()], "and")


@dataclass(frozen=True)
class Highlight:
    """Something worth telling a player who was away."""

    part: RecapPart
    text: str
    about: str = ""  # with a name, it is gathered with the others about that character: "Okafor: 12 damage; stunned"
    in_story: str = ""  # other words for a recap, where it follows what led up to it
    lead: str = ""  # These two are a `listing`'s.
    names: tuple[str, ...] = ()

    @classmethod
    def listing(cls, lead: str, names: Sequence[str]) -> Self:
        """“The party meets Voss and Mara.” A recap makes one of several in a row that have the same lead."""
        return cls(RecapPart.STORY, f"{lead} {counted(names)}.", lead=lead, names=tuple(names))

    @property
    def line(self) -> str:
        """As a recap has it."""
        return self.in_story or self.text


class Way(StrEnum):
    """How someone or something came into play, the most notable first."""

    FOUGHT = "fought"
    MET = "met"
    SPOKEN_AS = "spoken as"
    SHOWN = "shown"
    MENTIONED = "mentioned"


class Appearance(NamedTuple):
    way: Way
    words: str = ""  # the name that the reader was given. For a mention, any text, in which names are looked for.
    page: str | None = None  # its uid
    character: Sequence[str] = ()  # its uid, and for a copy its pattern's id. Only GMs are told what these lead to.


class EventBody(BaseModel, frozen=True):
    """What an event says. A subclass is added to `EVENT_BODIES` in its app's `ready()`."""

    kind: ClassVar[str]
    template: ClassVar[str] = ""  # without one, the event stays out of the log
    # Ends the recipient's streams (everyone's, without a recipient), so that their access is checked afresh.
    alters_access: ClassVar[bool] = False
    # Addressed to one member but not secret, like "Your turn", so a GM who views as that member gets it too.
    overheard: ClassVar[bool] = False
    indivisible: ClassVar[bool] = False  # its changes are undone together or not at all, as a trade's are
    landmark: ClassVar[bool] = False  # its highlights are on the timeline and the front page too
    cached: ClassVar[bool] = False  # actions look its kind up among the cached rows, so a new one replaces their stamp
    has_appearances: ClassVar[bool] = False  # its `appearances` and `links` are listed on wiki pages

    @staticmethod
    def load(kind: str, payload: object) -> "EventBody":
        return EVENT_BODIES[kind].model_validate(payload)

    @staticmethod
    def landmark_kinds() -> list[str]:
        return [kind for kind, each in EVENT_BODIES.items() if each.landmark]

    @staticmethod
    def kinds_with_appearances() -> list[str]:
        return [kind for kind, each in EVENT_BODIES.items() if each.has_appearances]

    @property
    def revealable(self) -> bool:
        return False

    @property
    def pending(self) -> bool:
        """Whether it holds something that a GM has yet to apply."""
        return False

    def ends_display(self, uid: str) -> bool:
        """Whether that display's stream stops here."""
        return False

    def looks_as_to(self, reader: Reader) -> Reader:
        """The simplest reader who would see this public entry the same way, so that streams can share its HTML."""
        return reader

    def view_for(self, reader: Reader) -> Self:
        """A copy without what this reader may not know."""
        return self

    def words(self) -> str:
        """What its template shows, as plain text on one line. Ask the copy that `view_for` gives."""
        return ""

    def results(self) -> Sequence[Result]:
        """The dice that someone rolled in it. Ask the copy that `view_for` gives."""
        return ()

    def links(self) -> Sequence[str]:
        """What stood between the brackets of each of its [[links]]. Its template shows only their words."""
        return ()

    def appearances(self) -> Sequence[Appearance]:
        """Who and what it brings into play. Ask the copy that `view_for` gives."""
        return ()

    def gist(self) -> str:
        """A shorter `words`, without the dice and the arithmetic, for a recap."""
        return self.words()

    def highlights(self) -> Sequence[Highlight]:
        """The lines that it adds to a recap's draft even without a star. Called on a spectator's copy."""
        return ()

    def unseen(self) -> str:
        """All that the author of a blind roll is told of it."""
        return "rolled blind"

    def revealed(self) -> Self:
        """The copy that the table is shown when a secret roll is revealed."""
        return self

    def step_label(self) -> str:
        """What follows "Undo" on a button, if its action can be undone."""
        return ""

    def alert(self, reader: Reader) -> str:
        """Words for a banner, if the event calls for this reader's attention."""
        return ""

    def signal(self) -> JsonValue:
        """Data for the scripts of open pages, sent to everyone whom the event reaches."""
        return None


class Quiet(EventBody, frozen=True):
    """Carries changes, or tells pages to refresh, and says nothing."""

    kind = "quiet"


class Notice(EventBody, frozen=True):
    """One line in the log: a session starts, someone joins."""

    kind = "notice"
    template = "log/notice.jinja"
    landmark = True

    text: str
    icon: str = "info"
    part: RecapPart | None = None  # of a recap, if it belongs in one

    def words(self) -> str:
        return self.text

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(self.part, self.text)] if self.part else []


class AccessChanged(EventBody, frozen=True):
    kind = "access"
    alters_access = True
