from django.db.models import QuerySet

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.entries import PAGE_SIZE, LogEntry, entry_seen_by, listed_for
from lore.recaps.material import stretch_of
from lore.recaps.models import Note, Recap


def recap_of(member: Member, session: GameSession) -> Recap | None:
    return Recap.objects.visible_to(member).filter(session=session).select_related("session").first()


def notes_on(member: Member, session: GameSession | None) -> QuerySet[Note]:
    return Note.objects.visible_to(member).filter(session=session).select_related("author")


def starred_in(gm: Member, session: GameSession) -> list[LogEntry]:
    """The session's starred entries, including the secret ones that the draft leaves out."""
    events = stretch_of(session, listed_for(gm).filter(starred=True))
    return [entry_seen_by(gm, event) for event in events[:PAGE_SIZE]]
