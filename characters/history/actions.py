from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns.core.members import Member
from campaigns.log import undoing
from campaigns.log.journal import writing
from characters.core.models import Status
from characters.core.status import announce_status
from characters.core.visibility import find_editable
from characters.history.queries import changes_of
from rules.refusal import Clash, Refusal


def revert(member: Member, uid: str, path: str, events: Sequence[str], key: str, *, restoring: bool = False) -> None:
    """Takes back what those events did to one path, or restores it, and leaves the rest of what they did."""
    with writing(member, key) as journal:
        character = journal.rows.share(find_editable(member, uid))
        was = Status(character.status)
        if not (changes := list(changes_of(character, member).filter(path=path, event__uid__in=events, echo=False))):
            raise Refusal("That change is not in this character's history.")
        if any(change.event.body.indivisible for change in changes):
            raise Refusal("That is one side of an exchange. Undo the whole of it from its entry in the log.")
        if any(change.taken_back != restoring for change in changes):
            raise Refusal(f"That has already been {'restored' if restoring else 'taken back'}.")
        try:
            undoing.retrace_changes(journal, changes, back=not restoring)
        except Clash as clash:
            raise Refusal(f"{clash.message} Revert the later change first, or edit the sheet.") from clash
        if character.status != was:
            if not character.may_move(member, was, Status(character.status)):
                raise PermissionDenied("That is not yours to revert.")
            announce_status(journal, character, was)
