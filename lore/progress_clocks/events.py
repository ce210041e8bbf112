from collections.abc import Sequence
from typing import Self

from campaigns.log.events import Appearance, EventBody, Highlight, Reader, RecapPart, Slug, Way


class ProgressClockFilled(EventBody, frozen=True):
    """For the table if the clock is shown, and otherwise for the GMs."""

    kind = "progress_clock"
    template = "progress_clocks/filled.jinja"
    landmark = has_appearances = True

    name: str
    page: Slug | None = None  # that it is on
    title: str = ""
    page_is_open: bool = False  # to everyone

    def view_for(self, reader: Reader) -> Self:
        return self if reader.is_gm or self.page_is_open else self.model_copy(update={"page": None, "title": ""})

    def words(self) -> str:
        return f"A progress clock is full: {self.name}"

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.MENTIONED, page=self.page), Appearance(Way.MENTIONED, self.name)]

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.STORY, self.words())]

    def alert(self, reader: Reader) -> str:
        return self.words()
