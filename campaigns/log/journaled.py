from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import BaseModel

from campaigns.core.campaigns import CampaignRow
from rules.sheets.edits import Edit

if TYPE_CHECKING:
    from campaigns.log.journal import Journal

D = TypeVar("D", bound=BaseModel)


class Journaled(Generic[D]):
    """A campaign row whose changes are recorded, and so can be shown, reverted and undone."""

    def address(self) -> tuple[str, str]:
        """The model and the subject by which its changes name it."""
        assert isinstance(self, CampaignRow)
        return self._meta.label_lower, self.uid

    def document(self) -> D:
        """A fresh copy of everything about the row that is recorded."""
        raise NotImplementedError

    def adopt(self, document: D) -> None:
        """Takes the document's values and saves them."""
        raise NotImplementedError

    def require_possible(self, before: D, after: D, made: Sequence[Edit]) -> None:
        """Refuses edits that were worked out at another time, if they lead to a state that no play could reach."""

    def announce(self, journal: "Journal", before: D, after: D) -> None:
        """Calls `journal.refresh` for the parts of pages that the change has outdated."""
        raise NotImplementedError
