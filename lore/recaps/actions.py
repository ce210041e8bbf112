from dataclasses import dataclass
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.entries import listed_for
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from campaigns.sessions.queries import find_session, latest_session
from lore.recaps.drafting import draft_of, extended, news_for, with_scenes_named
from lore.recaps.hooks import RECAP_PUBLISHED
from lore.recaps.models import MOST_NOTES, Note, Recap
from lore.recaps.searching import Notes
from lore.search.sources import SOURCES
from lore.wiki.actions.editing import outdate_drawings
from lore.wiki.disclosure import opened, require_consent
from lore.wiki.passages import Parted, part
from rules.refusal import Clash, Refusal
from rules.secrets.marks import require_paired


@dataclass(frozen=True)
class Editing:
    """The state of the recap editor when it was submitted."""

    opened_at: datetime
    overwriting: datetime | None = None  # the time of a newer save that the GM agreed to replace
    consent: str = ""  # to disclose secret words, from `WouldDisclose`
    names_scenes: bool = False  # for everyone


def save(
    gm: Member, session_uid: str, text: str, editing: Editing | None = None, *, publish: bool = False, key: str = ""
) -> Recap:
    """Saves the recap, adding lines for whatever has happened since the editor was opened."""
    require_paired(text)
    with writing_as_gm(gm, key) as journal:
        session = find_session(journal.campaign, session_uid)
        saved = Recap.objects.filter(session=session).first()
        if editing:
            if saved and saved.saved_at > (editing.overwriting or editing.opened_at) and saved.text != text:
                raise Clash("This recap has been saved since you opened it. Save again to replace that version.", saved)
            text = extended(session, text, news_for(session, saved, editing.opened_at))
        require_consent(opened(part(draft_of(session, saved)), part(text)), editing.consent if editing else "")
        if editing and editing.names_scenes:
            text = with_scenes_named(text)
        recap = saved or Recap(campaign=journal.campaign, session=session)
        shown, recap.text = recap.public_text, text
        recap.saved_at = timezone.now()
        recap.save()
        if publish and not recap.published_at:
            _publish(journal, recap)
        outdate_drawings(journal)  # It may be on the stage.
        journal.refresh(Topic.RECAPS, public=bool(recap.published_at) and recap.public_text != shown)
        return recap


def _publish(journal: Journal, recap: Recap) -> None:
    recap.published_at = timezone.now()
    recap.save(update_fields=["published_at"])
    journal.record(Notice(text=f"The recap of session {recap.session.number} is published.", icon="scroll"))
    journal.refresh(Topic.RECAPS)
    RECAP_PUBLISHED.run(recap)


def withdraw(gm: Member, session_uid: str, key: str = "") -> None:
    """Makes it a draft again."""
    with writing_as_gm(gm, key) as journal:
        recap = get_object_or_404(Recap.objects.visible_to(gm), session__uid=session_uid)
        journal.refresh(Topic.RECAPS, public=bool(recap.published_at))
        outdate_drawings(journal)
        recap.published_at = None
        recap.save(update_fields=["published_at"])


def jot(member: Member, text: str, *, private: bool = False, session_uid: str = "", key: str = "") -> Note:
    """Adds a note. By default it belongs to the live session or, between sessions, to the last."""
    require_player(member)
    if member.is_gm:
        require_paired(text)
    parted = part(text) if member.is_gm else Parted(text)
    with writing(member, key) as journal:
        session = find_session(journal.campaign, session_uid) if session_uid else latest_session(journal.campaign)
        if Note.objects.filter(session=session, author=member).count() >= MOST_NOTES:
            raise Refusal(f"You have {MOST_NOTES} notes on this session. Delete some first.", field="text")
        note = Note(campaign=journal.campaign, session=session, author=member, private=private)
        note.text, note.passages = parted.text, parted.stored_passages
        note.save()
        _announce(journal, note)
        return note


def discard(member: Member, uid: str) -> None:
    with writing(member) as journal:
        note = get_object_or_404(Note.objects.visible_to(member), uid=uid)
        if not (member.is_gm or note.author_id == member.pk):
            raise PermissionDenied("That is someone else’s note.")
        _announce(journal, note)
        note.delete()


def _announce(journal: Journal, note: Note) -> None:
    if note.private:
        journal.refresh_for(note.author, Topic.NOTES, audience=Audience.PRIVATE)
    else:
        outdate_drawings(journal)
        journal.refresh(Topic.NOTES, public=bool(note.text))


def star(member: Member, uid: str, *, starred: bool) -> None:
    """A star is shared by everyone who can read the entry."""
    require_player(member)
    with writing(member) as journal:
        event = get_object_or_404(listed_for(member), uid=uid)
        if event.audience == Audience.BLIND and not member.is_gm:
            raise Refusal("Only a GM can star a blind roll.")
        if event.starred != starred:
            journal.mark(event, starred=starred, starred_at=timezone.now() if starred else None)
            if event.audience == Audience.TABLE:
                journal.refresh(Topic.RECAPS, public=False)


def file_early_notes(journal: Journal, session: GameSession) -> None:
    """Attaches the notes written before the first session to that session."""
    early = Note.objects.filter(campaign=journal.campaign, session=None)
    SOURCES[Notes.name].note_all(early)
    early.update(session=session)
