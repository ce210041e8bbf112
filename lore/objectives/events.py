from collections.abc import Sequence

from campaigns.log.events import EventBody, Highlight, RecapPart, Slug


class ObjectiveSettled(EventBody, frozen=True):
    """An objective was done or failed. It reaches the table only if everyone may read both it and its quest."""

    kind = "objective"
    template = "objectives/settled.jinja"
    landmark = True

    objective: str  # its words
    failed: bool = False
    page: Slug  # the quest
    title: str

    def words(self) -> str:
        return f"Objective {'failed' if self.failed else 'done'}, in {self.title}: {self.objective}"

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.STORY, self.words())]
