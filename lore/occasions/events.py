from collections.abc import Sequence

from campaigns.log.events import Appearance, EventBody, Highlight, RecapPart, Slug, Way
from rules.clock import counted


class OccasionEdited(EventBody, frozen=True):
    """Stays out of the log, and keeps the form's fields for Undo."""

    kind = "occasion_edited"

    occasion: Slug
    before: dict[str, str | int]
    after: dict[str, str | int]


class OccasionReached(EventBody, frozen=True):
    kind = "occasion"
    template = "calendar/reached.jinja"
    has_appearances = True

    title: str
    when: str
    times: int = 1  # in the time that passed
    page: Slug | None = None

    @property
    def dates(self) -> str:
        return self.when + (f", and {counted(self.times - 1, 'more time')}" if self.times > 1 else "")

    def words(self) -> str:
        return f"{self.title} ({self.dates})"

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.MENTIONED, page=self.page), Appearance(Way.MENTIONED, self.title)]

    def highlights(self) -> Sequence[Highlight]:
        """A market day, week after week, is no part of the story."""
        return [Highlight(RecapPart.STORY, self.words())] if self.times == 1 else []
