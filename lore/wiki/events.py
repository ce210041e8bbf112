from collections.abc import Sequence
from typing import Self

from campaigns.log.events import Appearance, EventBody, Highlight, Reader, RecapPart, Slug, Way


class PassageRevealed(EventBody, frozen=True):
    """For everyone, or for one player and the GMs."""

    kind = "passage"
    template = "wiki/passage_revealed.jinja"
    landmark = has_appearances = True

    told: str  # its words, which are emptied once it has been taken back
    whispered_to: str = ""  # the player's name, in the field that closing an account clears
    page: Slug | None = None
    title: str = ""
    page_is_open: bool = False  # to those who were told

    def view_for(self, reader: Reader) -> Self:
        return self if reader.is_gm or self.page_is_open else self.model_copy(update={"page": None, "title": ""})

    def words(self) -> str:
        if not self.told:
            return "A secret was taken back."
        to, source = self.whispered_to and f" to {self.whispered_to}", self.title and f", from {self.title}"
        return f"Revealed{to}{source}: {self.told}"

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.REVEALED, self.gist())] if self.told else []

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.SHOWN, page=self.page), Appearance(Way.MENTIONED, self.told)] if self.told else []

    def gist(self) -> str:
        return " ".join(self.told.split()) or self.words()

    def alert(self, reader: Reader) -> str:
        return "" if reader.is_gm or not self.told else f"The GM reveals a secret{' to you' * reader.is_recipient}"


class QuestDone(EventBody, frozen=True):
    """Only for one that everyone can read."""

    kind = "quest_done"
    template = "wiki/quest_done.jinja"
    landmark = has_appearances = True

    page: Slug
    title: str

    def words(self) -> str:
        return f"Quest done: {self.title}"

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.MENTIONED, self.title, self.page)]

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.STORY, self.words())]
