"""A draft logs no events, so nobody learns of it until its character joins the party."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.http import QueryDict
from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_gm, require_player
from campaigns.core.members import Member
from campaigns.log.journal import writing
from characters.core.models import CharacterKind
from characters.core.prompts import FACES, opening_answer, read_answer, read_real_dice
from characters.roster.actions.joining import add_character
from characters.wizard.models import Draft, DraftState, Progress
from characters.wizard.screens import first_open_key, key_after, section_of
from characters.wizard.story import Story, story_of, written_down
from rules.dice import Dice
from rules.game import Created, Lost
from rules.procedures import Decision, Prompt, Record, Roll, autopilot
from rules.procedures.replay import Filler
from rules.refusal import Clash, Refusal

MOST_OPEN_DRAFTS = 12

OUTDATED = "This character has been changed in another tab."


class Pace(StrEnum):
    STEP = "step"
    SKIP = "skip"  # past the prompts that are already answered
    ROLL_ON = "roll-on"  # as far as the next choice
    DECIDE = "decide"  # to the end

    @property
    def leaps(self) -> bool:
        return self in (Pace.SKIP, Pace.DECIDE)


@dataclass(frozen=True)
class Submission:
    """A screen's form, as it was sent."""

    key: str
    revision: int
    pace: Pace
    fields: QueryDict


def start(member: Member) -> Draft:
    require_player(member)
    with writing(member) as journal:
        begun = list(Draft.objects.begun_by(member))
        # Reuse an untouched draft, so that a double click starts only one.
        if blank := next((draft for draft in begun if draft.revision == 0), None):
            return blank
        if len(begun) >= MOST_OPEN_DRAFTS:
            raise Refusal(f"You have {MOST_OPEN_DRAFTS} unfinished characters. Finish or discard one first.")
        return Draft.objects.create(campaign=journal.campaign, owner=member)


def answer(member: Member, uid: str, reply: Submission, dice: Dice) -> str:
    """Returns the key of the prompt to show next, which is empty once there are no more."""
    with writing(member):
        draft = _own(member, uid)
        if not draft.is_open:
            return ""
        if reply.revision != draft.revision:
            _require_repeat(_replayed_to(draft, reply.key), reply)
            return _next_key(draft.replay(), reply)
        progress = (_go_over if draft.record.knows(reply.key) else _go_on)(draft, reply, dice)
        if isinstance(progress.result, Lost):
            _close(draft, DraftState.LOST, written_down(draft, progress))
        draft.section = section_of(progress)
        draft.record.stood_at, draft.record.changed_tables = first_open_key(progress), []
        _save(draft)
        return _next_key(progress, reply)


def _require_repeat(here: Progress, reply: Submission) -> None:
    """Accepts a stale form only if it repeats the recorded answer, as a double click does."""
    prompt = here.waiting
    if here.revisited is None:
        raise Clash(OUTDATED)
    if isinstance(prompt, Decision) and reply.pace is not Pace.DECIDE:
        try:
            same = prompt.accept(read_answer(prompt, reply.fields)) == here.revisited.answer
        except Refusal:
            same = False
        if not same:
            raise Clash(OUTDATED)


def _replayed_to(draft: Draft, key: str) -> Progress:
    here = draft.replay(until=key)
    if here.waiting is None or here.waiting.key != key:
        raise Clash(OUTDATED)
    return here


def _go_on(draft: Draft, reply: Submission, dice: Dice) -> Progress:
    """Answers the open prompt. One replay both finds it and continues past it, since replays can be slow."""
    answered, onwards = False, _onwards(reply, dice)

    def fill(prompt: Prompt[Any], record: Record) -> None:
        nonlocal answered
        if not answered:
            if prompt.key != reply.key:
                raise Clash(OUTDATED)
            answered = True
            _take(draft, prompt, reply, dice)
            if record.knows(prompt.key):
                return
        if onwards:
            onwards(prompt, record)

    progress = draft.replay(fill)
    if not answered:
        raise Clash(OUTDATED)
    return progress


def _go_over(draft: Draft, reply: Submission, dice: Dice) -> Progress:
    """Answers a prompt that was answered before, which may invalidate the later answers."""
    here = _replayed_to(draft, reply.key)
    assert here.waiting
    if isinstance(here.waiting, Decision):
        _decide(draft, here.waiting, reply)
        _spare_from_old_answers(draft, reply.key)
    elif not here.revisited:
        _take(draft, here.waiting, reply, dice)
    return draft.replay(_onwards(reply, dice))


def _take(draft: Draft, prompt: Prompt[Any], reply: Submission, dice: Dice) -> None:
    if isinstance(prompt, Decision):
        _decide(draft, prompt, reply)
    elif isinstance(prompt, Roll):
        _throw(draft, prompt, reply.fields, dice)


def _onwards(reply: Submission, dice: Dice) -> Filler | None:
    return autopilot(dice, decide=reply.pace is Pace.DECIDE) if reply.pace in (Pace.ROLL_ON, Pace.DECIDE) else None


def _decide(draft: Draft, prompt: Decision[Any], reply: Submission) -> None:
    """With `Pace.DECIDE`, a valid answer that the player has entered is kept. Otherwise the autopilot chooses."""
    leaving_it = reply.pace is Pace.DECIDE
    try:
        stored = read_answer(prompt, reply.fields)
    except Refusal:
        if leaving_it:
            return
        raise
    if not leaving_it or stored != opening_answer(prompt, draft.record.previous(prompt)):
        draft.record.answer(prompt, stored)


def _spare_from_old_answers(draft: Draft, key: str) -> None:
    """If a changed answer would kill the character by way of later answers, those are asked again."""
    progress = draft.replay()
    if not isinstance(progress.result, Lost):
        return
    later = progress.decisions[progress.decisions.index(key) + 1 :]
    if not later:
        raise Refusal(f"With the dice that have already fallen, that would be the end: {progress.result.title}.")
    draft.record.withdraw(later)


def _throw(draft: Draft, prompt: Roll, fields: QueryDict, dice: Dice) -> None:
    if not (faces := read_real_dice(prompt, fields)):
        draft.record.throw(prompt, dice)
    elif draft.campaign.allows_real_dice:
        draft.record.enter(prompt, faces)
    else:
        raise Refusal("This campaign does not allow real dice to be typed in.", field=FACES)


def _next_key(progress: Progress, reply: Submission) -> str:
    return first_open_key(progress) if reply.pace.leaps else key_after(progress, reply.key)


def finish(member: Member, uid: str, revision: int, kind: CharacterKind) -> Draft:
    """Makes the character, unless it has been made already."""
    if kind != CharacterKind.PLAYER:
        require_gm(member)
    with writing(member) as journal:
        draft = _own(member, uid)
        if draft.is_open:
            progress = draft.replay()
            if revision != draft.revision or not isinstance(progress.result, Created):
                raise Clash(OUTDATED)
            draft.character = add_character(
                journal, progress.result.name, progress.result.sheet, owner=member, kind=kind
            )
            _close(draft, DraftState.FINISHED, written_down(draft, progress))
            _save(draft)
        return draft


def discard(member: Member, uid: str) -> None:
    with writing(member):
        draft = _own(member, uid)
        if draft.is_open and draft.revision == 0:
            draft.delete()
        elif draft.is_open:
            _close(draft, DraftState.DISCARDED, story_of(draft))
            _save(draft)


def _own(member: Member, uid: str) -> Draft:
    require_player(member)
    return get_object_or_404(member.campaign.draft_set, owner=member, uid=uid)


def _close(draft: Draft, state: DraftState, story: Story) -> None:
    draft.state, draft.stored_story = state, story.model_dump(mode="json")


def _save(draft: Draft) -> None:
    draft.stored_record = draft.record.model_dump(mode="json")
    draft.revision += 1
    draft.save()
