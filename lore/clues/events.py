from collections.abc import Sequence

from campaigns.log.events import Appearance, EventBody, Highlight, Reader, RecapPart, Slug, Way
from lore.wiki.plain_links import Link


class ClueRevealed(EventBody, frozen=True):
    """For everyone, or for one player and the GMs. It is about the pages that its `links` name."""

    kind = "clue"
    template = "clues/revealed.jinja"
    landmark = has_appearances = True

    clue: Slug
    pieces: tuple[str | Link, ...]  # emptied once it has been taken back
    # Members' names, in the fields that closing an account clears.
    whispered_to: str = ""
    player: str = ""  # who passed it on

    @property
    def told(self) -> str:
        return "".join(piece if isinstance(piece, str) else piece.words for piece in self.pieces)

    def words(self) -> str:
        if not self.pieces:
            return "A clue was taken back."
        if self.player:
            return f"{self.player} passes on a clue: {self.told}"
        return f"Clue for {self.whispered_to}: {self.told}" if self.whispered_to else self.gist()

    def gist(self) -> str:
        return f"Clue: {self.told}" if self.pieces else self.words()

    def links(self) -> Sequence[str]:
        return [piece.written for piece in self.pieces if isinstance(piece, Link)]

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.MENTIONED, self.told)]

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.STORY, self.gist())] if self.pieces else []

    def alert(self, reader: Reader) -> str:
        if reader.is_author or not self.pieces:
            return ""
        if self.player:
            return f"{self.player} passes on a clue"
        return "" if reader.is_gm else f"The GM reveals a clue{' to you' * reader.is_recipient}"
