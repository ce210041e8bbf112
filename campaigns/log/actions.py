from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from campaigns.log.entries import listed_for, may_reveal
from campaigns.log.journal import writing


def reveal(member: Member, uid: str) -> None:
    """Logs a public copy as a new event, so that players cannot tell when the secret one was made."""
    with writing(member) as journal:
        secret = get_object_or_404(listed_for(member), uid=uid)
        if secret.revealed:
            return
        if not may_reveal(secret, secret.reader(member)):
            raise PermissionDenied("That is not yours to reveal.")
        copy = journal.record(secret.body.revealed())
        copy.revealed, copy.undone = True, secret.undone
        secret.revealed = True
        secret.open_if_stranded()
        secret.save(update_fields=["revealed", "audience"])
        journal.redraw(secret)
