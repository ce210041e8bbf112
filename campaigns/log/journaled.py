"""Rows whose changes are recorded, and so can be shown, reverted and undone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from pydantic import BaseModel

from campaigns.core.campaigns import Campaign
from foundation.db.lookups import rows_where
from foundation.registry import Hook, Registry
from rules.sheets.edits import Edit

if TYPE_CHECKING:
    from campaigns.log.journal import Journal

D = TypeVar("D", bound=BaseModel)
R = TypeVar("R", bound="Journaled[Any]")


class Journaled(Generic[D]):
    """Mixed into a `CampaignRow`. A subclass is added to `JOURNALED` in its app's `ready()`."""

    # People may edit such a row by hand during a fight, so the fight's Undo skips values changed since.
    edited_by_hand: ClassVar[bool] = False
    # Each model has its own. It is given a changed row once, as an action ends, with its document before and after.
    changed: ClassVar[Hook[["Journal", Any, Any, Any]]]
    campaign: Any
    uid: Any

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.changed = Hook()

    @classmethod
    def label(cls: Any) -> str:
        """How its changes name its model. This is stored, in databases and archives."""
        return str(cls._meta.label_lower)

    @classmethod
    def find(cls: type[R], campaign: Campaign, uid: str) -> R | None:
        found = rows_where(cast(Any, cls), campaign_id=campaign.pk, uid=uid)
        row = next((row for row in found if not getattr(row, "deleted_at", None)), None)
        if row:
            row.campaign = campaign
        return row

    def document(self) -> D:
        """A fresh copy of everything about the row that is recorded."""
        raise NotImplementedError

    def adopt(self, document: D) -> None:
        """Takes the document's values, without saving them."""
        raise NotImplementedError

    def store(self: Any) -> None:
        """Saves what `adopt` has set."""
        self.save()

    def require_possible(self, before: D, after: D, made: Sequence[Edit]) -> None:
        """Raises a refusal if edits that were worked out earlier would now leave the row in an impossible state."""

    def announce(self, journal: "Journal", before: D, after: D) -> None:
        """Calls `journal.refresh` for the parts of pages that an action's changes have outdated."""


JOURNALED: Registry[type[Journaled[Any]]] = Registry("journaled model", lambda model: model.label())


class Rows:
    """An identity map: one instance of each row for a request, so that all code sees its unsaved changes."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._by_model: dict[type, dict[str, Any]] = defaultdict(dict)

    def of(self, model: type[R]) -> dict[str, R]:
        """By uid."""
        return self._by_model[model]

    def share(self, row: R) -> R:
        """The instance to use for this row: the first that was read."""
        row.campaign = self.campaign
        return self.of(type(row)).setdefault(row.uid, row)

    def find(self, model: type[R], uid: str) -> R | None:
        if uid not in self.of(model) and (row := model.find(self.campaign, uid)):
            self.share(row)
        return self.of(model).get(uid)
