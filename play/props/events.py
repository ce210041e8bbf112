from collections.abc import Sequence

from campaigns.log.events import EventBody, Highlight, RecapPart, Slug
from play.undo.events import Stepped


class PropEdited(Stepped, frozen=True):
    """Carries a GM's changes to a prop, with words for its Undo button."""

    kind = "prop-worked"


class PropRevealed(EventBody, frozen=True):
    kind = "prop-unveiled"
    template = "play/log/unveiled.jinja"
    landmark = True

    prop: Slug  # its uid
    prop_kind: Slug
    name: str
    icon: str

    def words(self) -> str:
        return f"The GM reveals {self.name}."

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.REVEALED, self.words())]
