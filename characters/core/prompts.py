"""Reads the fields of `templates/prompts/<kind>.html`, for the wizard and for prompts in play."""

from typing import Any

from django.http import QueryDict
from pydantic import JsonValue

from rules.dice import DiceError, read_faces, score
from rules.procedures import Allocate, Choose, ChooseSeveral, Decision, Roll, Write
from rules.refusal import Refusal
from rules.text.words import whole_number

# The names of the fields. A slot's id alone could be that of another field in the same form.
ANSWER, FACES, SHARE = "answer", "faces", "share-{}"


def read_answer(prompt: Decision[Any], data: QueryDict) -> JsonValue:
    """The answer in its stored form, or a refusal that names the field at fault."""
    stored = _entered(prompt, data)
    try:
        prompt.accept(stored)
    except Refusal as refusal:
        field = SHARE.format(refusal.field) if refusal.field else ANSWER if isinstance(prompt, Write) else ""
        raise Refusal(refusal.message, field=field) from refusal
    return stored


def read_real_dice(prompt: Roll, data: QueryDict) -> tuple[int, ...]:
    """The faces typed for a roll, which fit it. There are none if the site is to throw the dice."""
    try:
        faces = read_faces(data.get(FACES, ""))
        return score(prompt.dice, faces).faces if faces else ()
    except DiceError as error:
        raise Refusal(error.message, field=FACES) from error


def opening_answer(prompt: Decision[Any], previous: JsonValue = None) -> JsonValue:
    """What the form holds before anyone touches it: as much of a previous answer as still fits, or the defaults."""
    match prompt:
        case Choose():
            return next((each.id for each in prompt.options if each.id == previous and not each.barred), "")
        case ChooseSeveral():
            wanted = previous if isinstance(previous, list) else prompt.ticked
            return [each.id for each in prompt.options if each.id in wanted and not each.barred]
        case Allocate():
            given = previous if isinstance(previous, dict) else {}
            return {
                slot.id: next(share for share in (given.get(slot.id), slot.start, slot.low) if isinstance(share, int))
                for slot in prompt.slots
            }
        case Write():
            return previous if isinstance(previous, str) else ""
    return True


def _entered(prompt: Decision[Any], data: QueryDict) -> JsonValue:
    match prompt:
        case Choose():
            return data.get(ANSWER, "")
        case ChooseSeveral():
            # In the order of the options, however they are grouped on the page. Unknown ones come last.
            places = {option.id: place for place, option in enumerate(prompt.options)}
            return [*sorted(set(data.getlist(ANSWER)), key=lambda each: places.get(each, len(places)))]
        case Allocate():
            shares = {slot.id: data.get(SHARE.format(slot.id), "").strip() for slot in prompt.slots}
            return {slot_id: whole_number(typed or "0") for slot_id, typed in shares.items()}
        case Write():
            return data.get(ANSWER, "").replace("\r\n", "\n").strip()
    return True
