from collections.abc import Sequence

from campaigns.log.events import Appearance, EventBody, Highlight, RecapPart, Slug, Way


class ObjectiveSettled(EventBody, frozen=True):
    """An objective was done or failed. It reaches the table only if everyone may read both it and its quest."""

    kind = "objective"
    template = "objectives/settled.jinja"
    landmark = has_appearances = True

    objective: str  # its words
    failed: bool = False
    page: Slug  # the quest
    title: str
    linked: tuple[str, ...] = ()  # what stood between the brackets in its words

    def words(self) -> str:
        return f"Objective {'failed' if self.failed else 'done'}, in {self.title}: {self.objective}"

    def links(self) -> Sequence[str]:
        return self.linked

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.MENTIONED, self.title, self.page), Appearance(Way.MENTIONED, self.objective)]

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.STORY, self.words())]
