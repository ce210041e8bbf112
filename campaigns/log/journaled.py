"""Rows whose changes are recorded, and so can be shown, reverted and undone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from pydantic import BaseModel

from campaigns.core.cache import CampaignCache, member_fields
from campaigns.core.campaigns import Campaign, CampaignRow
from campaigns.core.members import Member
from foundation.db.lookups import Wanted
from foundation.registry import Hook, Registry
from rules.sheets.edits import Edit

if TYPE_CHECKING:
    from campaigns.log.journal import Journal

D = TypeVar("D", bound=BaseModel)
R = TypeVar("R", bound="Journaled[Any]")
C = TypeVar("C", bound=CampaignRow)
T = TypeVar("T")


class Journaled(Generic[D]):
    """Mixed into a `CampaignRow`. A subclass is added to `JOURNALED` in its app's `ready()`."""

    # People may edit such a row by hand during a fight, so the fight's Undo skips values changed since.
    edited_by_hand: ClassVar[bool] = False
    saved_in_bulk: ClassVar[bool] = False  # An action's rows are then saved whole and together, with no signals.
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
    def find(cls: type[R], rows: "Rows", uid: str) -> R | None:
        return cast(R | None, rows.among(cast(Any, cls), [uid]).get(uid))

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
    """An identity map: one instance of each row for a request, so that all code sees its unsaved changes.

    An action gets copies of the cached rows. A page gets the rows themselves, and must not change them.
    """

    def __init__(self, campaign: Campaign, *, to_change: bool = False) -> None:
        self.campaign, self.to_change = campaign, to_change
        self.cache = CampaignCache(campaign)
        self._by_model: dict[type, dict[str, Any]] = defaultdict(dict)
        self._made_once: dict[object, Any] = {}

    @classmethod
    def to_read(cls, campaign: Campaign) -> "Rows":
        """The same one for as long as this instance of the campaign is current and unchanged."""
        if not campaign.as_read:
            return cls(campaign)
        key = " ".join(campaign.stamps.values())
        if key not in campaign.shared:
            campaign.shared[key] = cls(campaign)
        return cast(Rows, campaign.shared[key])

    def close(self) -> None:
        for made in self._made_once.values():
            vars(made).clear()
        self._made_once.clear()
        self._by_model.clear()

    def once(self, make: Callable[[Campaign, "Rows"], T]) -> T:
        """Makes an object on first use, and keeps it for as long as these rows."""
        if make not in self._made_once:
            self._made_once[make] = make(self.campaign, self)
        return cast(T, self._made_once[make])

    def of(self, model: type[T]) -> dict[str, T]:
        """By uid."""
        return self._by_model[model]

    def share(self, row: R) -> R:
        """The instance to use for this row: the first that was read."""
        row.campaign = self.campaign
        return self.of(type(row)).setdefault(row.uid, row)

    def find(self, model: type[R], uid: str) -> R | None:
        if uid not in self.of(model) and (row := model.find(self, uid)):
            self.of(model).setdefault(uid, row)
        return self.of(model).get(uid)

    def where(self, model: type[C], **wanted: Wanted) -> list[C]:
        return self._own(model, self.cache.where(model, **wanted))

    def among(self, model: type[C], uids: Collection[str]) -> dict[str, C]:
        known = self.of(model)
        if missing := [uid for uid in uids if uid not in known]:
            self._own(model, self.cache.among(model, missing))
        return {uid: known[uid] for uid in uids if uid in known}

    def _own(self, model: type[C], rows: list[C]) -> list[C]:
        known = self.of(model)
        for row in rows:
            if row.uid not in known:
                known[row.uid] = self._copy(row) if self.to_change else row
        return [known[row.uid] for row in rows]

    def _copy(self, row: C) -> C:
        copy = row.copy_in(self.campaign)
        for seat in member_fields(type(row)):
            if member := getattr(row, seat):
                setattr(copy, seat, self._own(Member, [member])[0])
        return copy
