"""What the GM has chosen for the stage. It is stored on the campaign's row, so a table reads it without a query."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field

from campaigns.core.campaigns import Campaign

UidOrNothing = Annotated[str, Field(pattern=r"^[a-z0-9]{0,12}$")]


class Backdrop(StrEnum):
    ORNAMENT = "ornament"
    COVER = "cover"
    PICTURE = "picture"
    NOTHING = "nothing"


class Arrangement(BaseModel, frozen=True, extra="forbid"):
    """The rows that it names may have been deleted or hidden since, and are then passed over."""

    backdrop: Backdrop = Backdrop.ORNAMENT
    picture: UidOrNothing = ""  # if that is the backdrop
    handout: UidOrNothing = ""  # or a session, whose story is held up as "Previously"
    prop: UidOrNothing = ""  # the last to be put on the table
    cue: UidOrNothing = ""  # new whenever something is brought to the front, which overrides what each reader chose


def arrangement_of(campaign: Campaign) -> Arrangement:
    return Arrangement.model_validate(campaign.stage)


def backdrop_of(campaign: Campaign) -> Backdrop:
    chosen = arrangement_of(campaign).backdrop
    return Backdrop.ORNAMENT if chosen == Backdrop.COVER and not campaign.cover else chosen
