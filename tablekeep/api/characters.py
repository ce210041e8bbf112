from typing import Annotated, Literal

from ninja import Path, Query, Router
from pydantic import BaseModel, Field, JsonValue

from campaigns.core.members import Member
from characters.core import models, visibility
from characters.core.visibility import CharacterView
from characters.sheet.actions import stored_edits
from characters.sheet.actions.editing import remove_entry
from foundation.web.links import public_url
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.keys import Key, once
from tablekeep.api.shapes import Line, Listing, Paging, Person, Sent

router = Router(tags=["Characters"])
ONE = "/campaigns/{campaign}/characters/{character}"
MOST_CHANGES = 100

CharacterId = Annotated[str, Path(description="A character's `id`.")]
ListPath = Annotated[str, Path(description="The path of a list, such as `sheet.gear`.")]
CharacterKind = Literal["player", "ready_made", "npc"]


class Track(BaseModel):
    label: str
    value: int
    maximum: int


class CharacterSummary(BaseModel):
    id: str
    name: str
    kind: CharacterKind
    status: models.Status
    player: Person | None = Field(description="Who plays it now.")
    role: str = Field(description="Such as `Corporal, Grunt`.")
    condition: str = Field(description="In words, such as `badly hurt`.")
    tracks: list[Track]
    statuses: list[str]
    editable: bool = Field(description="Whether you may edit it and roll for it.")
    url: str = Field(description="Its page, for a browser.")


class CharacterList(Listing):
    items: list[CharacterSummary]


class Character(CharacterSummary):
    sheet: dict[str, JsonValue] | None = Field(description="In its game's own shape. Null if you may not read it.")
    sheet_version: int | None = Field(description="Rises when the game changes that shape.")
    dice_values: dict[str, int] | None = Field(description="What each `@name` stands for in a roll.")
    notes: str | None = Field(description="Null if you may not read the sheet.")
    gm_notes: str | None = Field(description="Null unless you are a GM.")


class Change(Sent):
    path: Line = Field(
        max_length=400,
        description="`name`, `notes`, `gm_notes`, or a path into the sheet. List entries go by their `id`.",
        examples=["sheet.money"],
    )
    before: str | int | bool | None = Field(description="The value that you last read.", examples=[500])
    after: str | int | bool | None = Field(description="The value that you want.", examples=[450])


class Changes(Sent):
    changes: list[Change] = Field(min_length=1, max_length=MOST_CHANGES)


class NewEntry(Sent):
    values: dict[str, str | int | bool | None] = Field(
        description="Its `name`, and any other fields. A name that the game knows brings the game's own entry.",
        examples=[{"name": "Rope", "quantity": 2}],
    )


@router.get("/campaigns/{campaign}/characters", response={200: CharacterList, **failing()})
def list_characters(request: Request, campaign: CampaignId, paging: Query[Paging]) -> CharacterList:
    """The characters that you know of, oldest first. Only GMs get NPCs."""
    member = seat(request, campaign)
    rows = models.Character.objects.saved().visible_to(member).with_players()
    return CharacterList.of(
        rows, "created_at", paging, lambda row: _summary(request, row, visibility.view_for(row, member))
    )


@router.get(ONE, response={200: Character, **failing()})
def get_character(request: Request, campaign: CampaignId, character: CharacterId) -> Character:
    """A character, with its sheet if it is yours, on offer to you, or you are a GM."""
    return _whole(request, seat(request, campaign), character)


@router.patch(ONE, response={200: Character, **failing(400, 403, 409)})
def edit_character(request: Request, campaign: CampaignId, character: CharacterId, body: Changes) -> Character:
    """Changes fields: all of them, or none. One that holds neither its `before` nor its `after` is a clash (409).

    Changes to other fields stand, and sending the same request twice is harmless.
    """
    member = seat(request, campaign)
    stored_edits.save_values(member, character, [(each.path, each.before, each.after) for each in body.changes])
    return _whole(request, member, character)


@router.post(ONE + "/lists/{path}", response={200: Character, **failing(400, 403)})
def add_list_entry(
    request: Request, campaign: CampaignId, character: CharacterId, path: ListPath, body: NewEntry, key: Key = ""
) -> Character:
    """Adds gear, a skill or the like. More of an item that the sheet has is added to its quantity."""
    member = seat(request, campaign)
    once(request, member, key, lambda stored: stored_edits.add_values(member, character, path, body.values, stored))
    return _whole(request, member, character)


@router.delete(ONE + "/lists/{path}/{entry}", response={200: Character, **failing(403)})
def remove_list_entry(
    request: Request, campaign: CampaignId, character: CharacterId, path: ListPath, entry: str
) -> Character:
    """Removes the entry with this `id`. The sheet's history can bring it back."""
    member = seat(request, campaign)
    remove_entry(member, character, path, entry, "")
    return _whole(request, member, character)


def _summary(request: Request, row: models.Character, view: CharacterView) -> CharacterSummary:
    return CharacterSummary(
        id=view.uid,
        name=view.name,
        kind="ready_made" if view.offered else "npc" if view.npc else "player",
        status=view.status,
        player=Person.of(row.player) if row.player else None,
        role=view.summary.role,
        condition=view.summary.state,
        tracks=[Track.model_validate(track, from_attributes=True) for track in view.summary.tracks],
        statuses=list(view.statuses),
        editable=view.full,
        url=public_url(request, view.url),
    )


def _whole(request: Request, member: Member, uid: str) -> Character:
    row, campaign = visibility.find(member, uid), member.campaign
    view = visibility.view_for(row, member)
    return Character(
        **dict(_summary(request, row, view)),
        sheet=view.sheet.model_dump(mode="json") if view.sheet else None,
        sheet_version=view.sheet.stored()["version"] if view.sheet else None,
        dice_values=dict(campaign.game.dice_values(campaign.rulebook, view.sheet)) if view.sheet else None,
        notes=view.notes,
        gm_notes=view.gm_notes,
    )
