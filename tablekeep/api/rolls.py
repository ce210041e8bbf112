from collections.abc import Sequence
from copy import copy
from typing import Any, Literal

from ninja import Router, Status
from pydantic import BaseModel, Field

from campaigns.core.members import Member
from campaigns.log.models import Audience, Event
from characters.core.visibility import find_editable
from foundation.rates.allowances import ROLLS
from foundation.web.forms import InputsForm, valid
from play.chat.actions import Manner, roll
from play.moves.actions import make_move
from play.moves.offers import Button, Offers, general_inputs
from play.moves.setups import Intent
from rules.dice import DiceError
from rules.dice.limits import MAX_CHARACTERS, MAX_DICE
from rules.inputs import Flag, Input, Number, Pick, Value, Values
from rules.moves import Actor, Move, Use
from rules.refusal import Refusal
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.characters import ONE, CharacterId
from tablekeep.api.errors import failing
from tablekeep.api.keys import Key, once
from tablekeep.api.log import LogEntry
from tablekeep.api.shapes import Line, Listing, Sent

router = Router(tags=["Rolling"])


class Throw(Sent):
    audience: Literal["public", "gm", "blind", "private"] = Field(
        "public", description="Everyone; the GMs and you; the GMs alone; or you alone.", examples=["public"]
    )


class NewRoll(Throw):
    notation: Line = Field(min_length=1, max_length=MAX_CHARACTERS, examples=["2d6+1 # Climbing"])
    character: str | None = Field(None, description="The `id` of the character whose values `@names` stand for.")
    faces: list[int] = Field([], max_length=MAX_DICE, description="What real dice showed, if the GM allows them.")


class NewCheck(Throw):
    check: Line = Field(max_length=200, description="The `id` of one of the character's checks.", examples=["…"])
    modifiers: dict[str, Value] = Field({}, description="Values by `name`. Those left out take their defaults.")


class Waiting(BaseModel):
    message: str


class Choice(BaseModel):
    id: str
    label: str


class Modifier(BaseModel):
    name: str
    label: str
    type: Literal["number", "flag", "choice", "text"]
    default: Value
    minimum: int | None
    maximum: int | None
    choices: list[Choice]


class Check(BaseModel):
    id: str
    label: str
    group: str
    chance: float | None = Field(description="Of success, from 0 to 1, with the default modifiers.")
    figure: str | None = Field(description="What the sheet's button shows, such as `57%`.")
    modifiers: list[Modifier]


class CheckList(Listing):
    items: list[Check]


@router.post("/campaigns/{campaign}/rolls", response={201: LogEntry, **failing(400, 403)})
def roll_dice(request: Request, campaign: CampaignId, body: NewRoll, key: Key = "") -> Status[Any]:
    """Rolls dice at the table, in the notation that the chat takes, and returns the entry in the log."""
    member = seat(request, campaign)
    ROLLS.spend(request.auth.user_id)
    manner = Manner(Audience(body.audience), sheet=body.character or "", faces=",".join(map(str, body.faces)))
    try:
        stored = once(request, member, key, lambda stored: roll(member, body.notation, manner, stored))
    except DiceError as error:
        raise Refusal(error.message, field="notation") from error
    return _logged(member, stored)


@router.get(ONE + "/checks", response={200: CheckList, **failing(403)})
def list_checks(request: Request, campaign: CampaignId, character: CharacterId) -> CheckList:
    """The skills and attributes that a character can roll by name, as on the sheet's buttons."""
    member = seat(request, campaign)
    row = find_editable(member, character)
    afresh = copy(member)
    afresh.preferences = {}  # The modifiers that their browser remembers do not apply here.
    buttons = Offers(afresh, Actor(row.uid, row.name, row.sheet)).checks
    return CheckList(items=[_check(member, button) for button in buttons], next_cursor=None)


@router.post(ONE + "/checks", response={201: LogEntry, 202: Waiting, **failing(400, 403)})
def roll_check(
    request: Request, campaign: CampaignId, character: CharacterId, body: NewCheck, key: Key = ""
) -> Status[Any]:
    """Makes a check by the game's rules. If they stop to ask something, it waits at the table for an answer (202)."""
    member = seat(request, campaign)
    ROLLS.spend(request.auth.user_id)

    def check(stored: str) -> None:
        move = _move_of(member, character, body.check)
        values = _modifiers(general_inputs(member.campaign.rulebook, move), body.modifiers)
        subject = body.check.partition(":")[2]
        intent = Intent(move=move.slug, subject=subject, values=values, audience=Audience(body.audience))
        make_move(member, character, intent, stored)

    return _logged(member, once(request, member, key, check))


def _logged(member: Member, key: str) -> Status[Any]:
    events = Event.objects.filter(campaign=member.campaign_id)
    step = events.get(key=key).step
    results = events.visible_to(member).filter(step=step, sequence__gte=step, listed=True).select_related("session")
    if event := results.order_by("sequence").first():
        return Status(201, LogEntry.of(event, member))
    return Status(202, Waiting(message="The check waits at the table for an answer. Its result will be in the log."))


def _move_of(member: Member, character: str, check: str) -> Move[Any]:
    book, sheet = member.campaign.rulebook, find_editable(member, character).sheet
    for move in book.game.moves_in_use(book, Use.CHECK):
        if any(check == f"{move.slug}:{offer.subject}" for offer in (*move.offers(book, sheet), *move.subjects(book))):
            return move
    raise Refusal("The character has no such check. Send the id of one from its list.", field="check")


def _modifiers(inputs: Sequence[Input], sent: dict[str, Value]) -> dict[str, Any]:
    defaults = {each.name: each.default for each in inputs}
    for name, value in sent.items():
        if name not in defaults:
            raise Refusal(f"This check's modifiers are: {', '.join(defaults) or 'none'}.", field=f"modifiers.{name}")
        if isinstance(value, bool) != isinstance(defaults[name], bool):
            raise Refusal("Only a flag is true or false, and it is nothing else.", field=f"modifiers.{name}")
    try:
        return valid(InputsForm(inputs, defaults | sent))
    except Refusal as refusal:
        raise Refusal(refusal.message, field=f"modifiers.{refusal.field}") from None


def _check(member: Member, button: Button) -> Check:
    forecast, book = button.forecast, member.campaign.rulebook
    return Check(
        id=f"{button.move}:{button.subject}",
        label=button.label,
        group=button.group,
        chance=float(forecast.chance) if forecast and forecast.chance is not None else None,
        figure=forecast.figure if forecast else None,
        modifiers=[_modifier(asked) for asked in general_inputs(book, book.game.move(button.move))],
    )


def _modifier(asked: Input) -> Modifier:
    types: dict[type, Literal["number", "flag", "choice"]] = {Number: "number", Flag: "flag", Pick: "choice"}
    options = asked.options if isinstance(asked, Pick) else ()
    return Modifier(
        name=asked.name,
        label=asked.label,
        type=types.get(type(asked), "text"),
        default=Values.of([asked], {}).entered[asked.name],
        minimum=asked.low if isinstance(asked, Number) else None,
        maximum=asked.high if isinstance(asked, Number) else None,
        choices=[Choice(id=option.id, label=option.label) for option in options if not option.barred],
    )
