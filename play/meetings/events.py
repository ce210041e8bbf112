from collections.abc import Sequence

from pydantic import BaseModel

from campaigns.log.events import Appearance, EventBody, Highlight, Way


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
        return self.highlights()[0].text

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight.listing(f"The party {'fights' if self.fought else 'meets'}", [it.name for it in self.met])]

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.FOUGHT if self.fought else Way.MET, it.name, character=it.lineage) for it in self.met]
