from campaigns.log.events import EventBody


class Stepped(EventBody, frozen=True):
    """Names a step of a fight, for the Undo button."""

    kind = "stepped"

    label: str

    def step_label(self) -> str:
        return self.label


class Retraced(EventBody, frozen=True):
    """A step of a fight was undone or redone."""

    kind = "retraced"

    step: str  # the uid of its first event
    label: str
    undone: bool
