from collections.abc import Sequence

from django.utils.text import get_text_list
from pydantic import BaseModel

from campaigns.log.events import Appearance, EventBody, Highlight, RecapPart, Way


class Stranger(BaseModel, frozen=True):
    name: str  # without its number
    lineage: tuple[str, ...]


class Met(EventBody, frozen=True):
    """The party has seen these NPCs, for the first time in this session. The map or the tracker has said so already."""

    kind = "met"
    has_appearances = cached = True

    met: tuple[Stranger, ...]
    fought: bool

    def words(self) -> str:
        names = [each.name for each in self.met]
        counted = [name if names.count(name) == 1 else f"{names.count(name)} × {name}" for name in dict.fromkeys(names)]
        return f"The party {'fights' if self.fought else 'meets'} {get_text_list([*counted], 'and')}."

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.STORY, self.words())]

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.FOUGHT if self.fought else Way.MET, it.name, character=it.lineage) for it in self.met]
