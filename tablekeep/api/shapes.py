"""What several topics' requests and answers share."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Self, TypeVar

from django.db.models import Q, QuerySet
from pydantic import BaseModel, ConfigDict, Field

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from rules.clock import Moment
from rules.refusal import Refusal

Row = TypeVar("Row", bound=CampaignRow)
Line = Annotated[str, Field(pattern=r"^[^\x00]*$")]  # Postgres cannot store a NUL.


class Sent(BaseModel):
    """A misspelt `audience` must be refused, and not become a public roll."""

    model_config = ConfigDict(extra="forbid")


class Paging(BaseModel):
    cursor: str = Field("", description="The `next_cursor` of the last answer, or the `id` of any item to go on from.")
    limit: int = Field(50, ge=1, le=100, description="The most items to return.")


class Listing(BaseModel):
    items: Sequence[Any]
    next_cursor: str | None = Field(description="Send this as `cursor` for more. It is null at the end.")

    @classmethod
    def of(cls, rows: QuerySet[Row], order: str, paging: Paging, shown: Callable[[Row], Any]) -> Self:
        found, cursor = stretch(rows, order, paging)
        return cls(items=[shown(row) for row in found], next_cursor=cursor)


def stretch(
    rows: QuerySet[Row], order: str, paging: Paging, among: QuerySet[Row] | None = None
) -> tuple[list[Row], str | None]:
    """One page of rows, and the next cursor. That is a visible row's uid, so it reveals no hidden rows."""
    column, beyond = order.removeprefix("-"), "lt" if order.startswith("-") else "gt"
    if paging.cursor:
        reached = (rows if among is None else among).filter(uid=paging.cursor).values_list(column, flat=True).first()
        if reached is None:
            raise Refusal("That cursor names nothing in this list. Start again without one.", field="cursor")
        past = Q(**{f"{column}__{beyond}": reached}) | Q(uid__gt=paging.cursor)
        rows = rows.filter(past, **{f"{column}__{beyond}e": reached})
    found = list(rows.order_by(order, "uid")[: paging.limit + 1])
    return found[: paging.limit], found[paging.limit - 1].uid if len(found) > paging.limit else None


class GameDate(BaseModel):
    text: str = Field(description="As the campaign's calendar writes it, such as `Day 12` or `001-1116`.")
    day: int = Field(description="It rises by one each day, and is 1 on the first day of the year 1.")
    time: str | None = Field(description="Such as `04:10`. Null for an event that has none.")

    @classmethod
    def of(cls, moment: Moment) -> Self:
        return cls(text=moment.date, day=moment.day, time=f"{moment.time:%H:%M}")


class Person(BaseModel):
    id: str = Field(description="Their id as a member of this campaign.")
    name: str

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(id=member.uid, name=member.name)
