from campaigns.log.events import EventBody


class FactChanged(EventBody, frozen=True):
    """Stays out of the log, and gives Undo something to name. Its thread is the page's uid."""

    kind = "fact"

    label: str

    def step_label(self) -> str:
        return self.label
