from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from characters.core.models import Character
from characters.core.visibility import find_editable
from lore.wiki.plain_links import pieces_of
from play.chat import commands
from play.chat.commands import GMS, ChatLine
from play.chat.events import Rolled, Said
from play.chat.models import SavedRoll
from play.state.fights import conceals
from play.state.roll_preferences import require_real_dice
from play.state.table import table_in
from rules import dice
from rules.dice import DiceError, Odds, Result, SystemDice
from rules.dice.chat import RollCommand, Speech, read_line, read_roll
from rules.dice.limits import MAX_DICE
from rules.dice.rolling import score_each
from rules.refusal import Refusal

MOST_SAVED_ROLLS = 50


@dataclass(frozen=True)
class Manner:
    """How a line is said or a roll made."""

    audience: Audience = Audience.TABLE
    voice: str = ""  # the character who speaks
    sheet: str = ""  # the character whose values @names stand for, when nobody speaks
    faces: str = ""  # read off real dice


@dataclass(frozen=True)
class _Hearers:
    audience: Audience
    recipient: Member | None = None
    whispered_to: str = ""


def say(member: Member, line: ChatLine, manner: Manner, key: str = "") -> None:
    require_player(member)
    line = commands.obey(line, list(member.campaign.member_set.current()) if commands.needs_names(line) else [])
    voice = find_editable(member, manner.voice) if manner.voice and line.in_character else None
    values = dice_values(member, manner.voice or manner.sheet, line.text)
    with _within(line.text, line.start, len(line.words)):
        reading = read_line(line.words)
        if isinstance(reading, RollCommand):
            hearers = _hearers(member, "" if reading.secrecy else line.to, Audience(reading.secrecy or manner.audience))
            with _within(line.words, reading.offset, len(reading.expression)):
                body: Rolled | Said = _rolled(member, voice, reading.expression, values, manner.faces, hearers)
        else:
            hearers = _hearers(member, line.to, _audience_of(reading, line, manner))
            if typed := bool(reading.rolls and manner.faces):
                pieces = _with_dice_scored(member, line.words, reading, manner.faces, values)
            else:
                pieces = _with_dice_rolled(line.words, reading, values)
            body = _said(member, voice, line, pieces, hearers).model_copy(update={"typed": typed})
    with writing(member, key) as journal:
        if voice and member.is_gm and conceals(table_in(journal).fight, voice):
            if hearers.recipient:
                body = body.model_copy(update={"nameless": True})
            else:
                hearers = _Hearers(Audience.SECRET)
        journal.record(body, hearers.audience, hearers.recipient)


def roll(member: Member, expression: str, manner: Manner, key: str = "", *, name: str = "") -> None:
    require_player(member)
    values, asked = dice_values(member, manner.sheet, expression), read_roll(expression)
    hearers = _Hearers(Audience(asked.secrecy or manner.audience))
    with _within(expression, asked.offset, len(asked.expression)):
        rolled = _rolled(member, None, asked.expression, values, manner.faces, hearers)
    if name:
        rolled = rolled.model_copy(update={"result": rolled.result.model_copy(update={"comment": name})})
    with writing(member, key) as journal:
        journal.record(rolled, hearers.audience)


def odds(member: Member, expression: str, character_uid: str) -> Odds:
    asked = read_roll(expression)
    with _within(expression, asked.offset, len(asked.expression)):
        return dice.odds(asked.expression, dice_values(member, character_uid, expression))


def dice_values(member: Member, character_uid: str, text: str) -> Mapping[str, int]:
    if not character_uid or not {"@", "＠"} & set(text):
        return {}
    return member.campaign.game.dice_values(member.campaign.rulebook, find_editable(member, character_uid).sheet)


def save_roll(member: Member, name: str, expression: str) -> None:
    """Saving under a name again replaces that roll."""
    require_player(member)
    asked = read_roll(expression)
    with _within(expression, asked.offset, len(asked.expression)):
        dice.validate(asked.expression, check_names=False)
    with writing(member):
        if SavedRoll.objects.filter(member=member).exclude(name=name).count() >= MOST_SAVED_ROLLS:
            raise Refusal(f"You can keep {MOST_SAVED_ROLLS} rolls. Remove one first.", field="name")
        SavedRoll.objects.update_or_create(
            campaign=member.campaign, member=member, name=name, defaults={"expression": expression}
        )


def forget_roll(member: Member, uid: str) -> None:
    with writing(member):
        get_object_or_404(SavedRoll, member=member, uid=uid).delete()


def _audience_of(speech: Speech, line: ChatLine, manner: Manner) -> Audience:
    """A line is as secret as the most secret of its rolls."""
    wanted = {Audience(each.secrecy or manner.audience) for each in speech.rolls} - {Audience.TABLE}
    if Audience.BLIND in wanted:
        wanted.discard(Audience.GM)
    named = {each.secrecy for each in speech.rolls} - {None, "public"}
    if len(wanted) > 1 or (line.to and named - ({"gm", "blind"} if line.to == GMS else set())):
        raise Refusal("This line is meant for different people at once. Send its secret roll by itself.", field="text")
    return wanted.pop() if wanted else Audience.TABLE


def _hearers(member: Member, to: str, audience: Audience) -> _Hearers:
    if not to:
        return _Hearers(audience)
    if to == GMS:
        return _Hearers(Audience.BLIND if audience is Audience.BLIND else Audience.GM, None, "the GM")
    if recipient := member.campaign.member_set.current().filter(uid=to).first():
        return _Hearers(Audience.PRIVATE, recipient, recipient.name)
    raise Refusal("They are no longer at this table. Choose someone else.", field="text")


def _rolled(
    member: Member,
    voice: Character | None,
    expression: str,
    values: Mapping[str, int],
    faces: str,
    hearers: _Hearers,
) -> Rolled:
    result = scored(member, expression, faces, values) if faces else dice.roll(expression, SystemDice(), values)
    return Rolled(
        roller=voice.name if voice else member.name,
        player=member.name if voice else "",
        result=result,
        typed=bool(faces),
        whispered_to=hearers.whispered_to,
    )


def scored(member: Member, expression: str, faces: str, values: Mapping[str, int]) -> Result:
    dice.validate(expression, values)
    return _scored_in_turn(member, [expression], faces, values)[0]


def _scored_in_turn(member: Member, expressions: list[str], faces: str, values: Mapping[str, int]) -> list[Result]:
    require_real_dice(member)
    try:
        return score_each(expressions, dice.read_faces(faces), values)
    except DiceError as error:
        raise Refusal(error.message, field="faces") from error


def _said(
    member: Member, voice: Character | None, line: ChatLine, pieces: tuple[str | Result, ...], hearers: _Hearers
) -> Said:
    if not line.words.strip():
        raise Refusal("Say something after the command.", field="text")
    return Said(
        speaker=voice.name if voice else member.name,
        player=member.name if voice else "",
        voice=voice.lineage if voice else (),
        pieces=tuple(part for it in pieces for part in (pieces_of(it) if isinstance(it, str) else [it])),
        acts=line.acts,
        whispered_to=hearers.whispered_to,
    )


def _with_dice_rolled(words: str, speech: Speech, values: Mapping[str, int]) -> tuple[str | Result, ...]:
    pieces: list[str | Result] = []
    for piece in speech.pieces:
        if isinstance(piece, str):
            pieces.append(piece if pieces else piece.lstrip())
            continue
        with _within(words, piece.offset, piece.length):
            pieces += piece.in_its_label(dice.roll(piece.expression, SystemDice(), values))
        if sum(len(each.faces) for each in pieces if isinstance(each, Result)) > MAX_DICE:
            raise DiceError(f"A line can roll at most {MAX_DICE:,} dice.", piece.offset)
    return tuple(pieces)


def _with_dice_scored(
    member: Member, words: str, speech: Speech, faces: str, values: Mapping[str, int]
) -> tuple[str | Result, ...]:
    for each in speech.rolls:
        with _within(words, each.offset, each.length):
            dice.validate(each.expression, values)
    results = iter(_scored_in_turn(member, [each.expression for each in speech.rolls], faces, values))
    told = ([piece] if isinstance(piece, str) else piece.in_its_label(next(results)) for piece in speech.pieces)
    first, *rest = [each for pieces in told for each in pieces]
    return first.lstrip() if isinstance(first, str) else first, *rest


@contextmanager
def _within(text: str, start: int, length: int) -> Iterator[None]:
    """Makes a dice error about a part of some text speak of the whole."""
    try:
        yield
    except DiceError as error:
        error.position = None if error.position is None else error.position + start
        error.offers = tuple(text[:start] + offer + text[start + length :] for offer in error.offers)
        raise
