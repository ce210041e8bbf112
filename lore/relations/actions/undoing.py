"""Taking back a change to a page's facts: a player their own, and a GM anyone's."""

from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.log import undoing
from campaigns.log.events import Quiet
from campaigns.log.journal import writing
from campaigns.log.models import Audience, Change, Event, EventQuerySet
from lore.relations import queries
from lore.relations.actions.editing import require_sense
from lore.relations.events import FactChanged
from lore.relations.models import Fact, FactKind
from rules.refusal import Refusal

# One answer, whether it has been reworded, removed or made secret, or its page has been hidden.
CHANGED_SINCE = "That has been changed again since, so it is left as it is."


def steps_for(member: Member) -> EventQuerySet:
    return Event.objects.visible_to(member).filter(kind=FactChanged.kind)


def retrace(member: Member, uid: str, *, back: bool, key: str = "") -> Event:
    require_player(member)
    with writing(member, key) as journal:
        event = get_object_or_404(steps_for(member), uid=uid)
        changes = list(Change.objects.filter(event=event)) if event.undone != back else []
        facts = queries.with_pages(Fact.objects.open_to(member)).filter(uid__in=[each.subject for each in changes])
        by_uid = {fact.uid: journal.rows.share(fact) for fact in facts}
        for change in changes:
            _require_as_it_was_left(member, by_uid.get(change.subject), change, back=back)
        journal.record(Quiet(), Audience(event.audience))  # It carries the changes, which may be private.
        undoing.retrace(journal, event, back=back)
        return event


def _require_as_it_was_left(member: Member, fact: Fact | None, change: Change, *, back: bool) -> None:
    left = {"removed": False, change.path: change.after if back else change.before}
    if not fact or not left.items() <= fact.document().model_dump(mode="json").items():
        raise Refusal(CHANGED_SINCE)
    if not fact.source.is_editable_by(member):
        raise Refusal(f"You can no longer edit {fact.source.title}.")
    if fact.removed and fact.kind == FactKind.IN:
        require_sense(member, fact)
