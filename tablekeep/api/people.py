"""A page's picture, status and sheet."""

from typing import Literal

from pydantic import BaseModel, Field

from campaigns.core.members import Member
from foundation.web.links import public_url
from lore.wiki.models import Page
from lore.wiki.visibility import view_for
from play.people.visibility import sheet_and_source
from tablekeep.api.access import Request

Status = Literal["alive", "dead", "missing"]


class PageFacts(BaseModel):
    status: Status | None = Field(description="What players are told. A place that is destroyed is `dead`.")
    secret_status: Status | None = Field(description="The truth, if it differs. Null unless you are a GM.")
    picture: str | None = Field(description="Its address, for a browser.")
    secret_picture: str | None = Field(description="Null unless you are a GM.")


def facts_of(request: Request, member: Member, page: Page) -> PageFacts:
    view = view_for(page, member)
    pictures = {"picture": view.picture, "secret_picture": view.secret_picture}
    return PageFacts.model_validate(
        {"status": view.status.value or None, "secret_status": view.secret_status.value or None}
        | {name: public_url(request, address) if address else None for name, address in pictures.items()}
    )


def character_of(member: Member, page: Page) -> str | None:
    sheet, _ = sheet_and_source(view_for(page, member), member)
    return sheet.card.uid if sheet and not sheet.deleted else None
