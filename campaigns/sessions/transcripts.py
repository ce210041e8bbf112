"""A session's log as a file, holding what its reader sees on the session's page."""

from collections.abc import Iterator
from datetime import UTC

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.entries import LogEntry, entry_seen_by, listed_for
from campaigns.log.models import Audience
from rules.grids.spreadsheets import write_csv


def as_text(member: Member, session: GameSession) -> bytes:
    lines = [f"{member.campaign.name}: {session.heading}", "Times are in UTC.", ""]
    for entry in _entries(member, session):
        secrecy = [] if entry.audience is Audience.TABLE else [entry.audience.label]
        marks = "".join(f"[{mark}] " for mark in (*secrecy, *_marks(entry)))
        lines.append(f"{_time(entry)}  {marks}{entry.words}")
    return "\n".join([*lines, ""]).encode()


def as_csv(member: Member, session: GameSession) -> bytes:
    rows = [
        (_time(entry), entry.words, entry.audience.label, ", ".join(_marks(entry)))
        for entry in _entries(member, session)
    ]
    return write_csv([("Time (UTC)", "Entry", "Audience", "Marks"), *rows])


FORMATS = {"txt": (as_text, "text/plain"), "csv": (as_csv, "text/csv")}


def _entries(member: Member, session: GameSession) -> Iterator[LogEntry]:
    for event in listed_for(member).filter(session=session).order_by("sequence").iterator():
        yield entry_seen_by(member, event)


def _time(entry: LogEntry) -> str:
    return f"{entry.created_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def _marks(entry: LogEntry) -> list[str]:
    marks = {"Starred": entry.starred, "Revealed": entry.revealed, "Undone": entry.undone}
    return [mark for mark, applies in marks.items() if applies]
