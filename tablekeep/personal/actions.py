"""Deleting an account. Shared content stays, under a nameless seat; private content is deleted."""

import shutil
from dataclasses import dataclass, field
from functools import partial

from django.apps import apps
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaigns.core.cache import locked
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.core.users import User
from campaigns.lifecycle.actions import deleting
from campaigns.log.models import Audience, Change, Event
from campaigns.members.actions.seating import leave
from campaigns.schedule.models import Answer, Reminder, Vote
from characters.core.models import Character
from foundation.jobs.models import Job
from lore.recaps.models import Note
from lore.relations.events import FactChanged
from lore.relations.models import Fact
from lore.wiki.actions.pictures import destroy
from lore.wiki.models import Page, PageRevision, Picture, Readership
from play.chat.models import SavedRoll
from rules.refusal import Refusal
from tablekeep.personal.forgetting import NAMELESS, forget


@dataclass
class Consequences:
    last_administrator: bool
    leaves: list[Member] = field(default_factory=list)
    destroys: list[Member] = field(default_factory=list)  # nobody else is there
    strands: list[Member] = field(default_factory=list)  # others are there, and no other GM

    @property
    def blocked(self) -> bool:
        return self.last_administrator or bool(self.strands)


def consequences_for(user: User) -> Consequences:
    found = Consequences(user.is_superuser and not User.objects.administrators().exclude(pk=user.pk).exists())
    seats = Member.objects.current().filter(user=user).select_related("campaign").order_by("campaign")
    others = (
        Member.objects.current().filter(campaign__in=seats.values("campaign"), user__isnull=False).exclude(user=user)
    )
    shared = set(others.values_list("campaign", flat=True))
    with_another_gm = set(others.filter(role=Role.GM, user__is_active=True).values_list("campaign", flat=True))
    for seat in seats:
        if not seat.is_gm or seat.campaign_id in with_another_gm:
            found.leaves.append(seat)
        elif seat.campaign_id in shared:
            found.strands.append(seat)
        else:
            found.destroys.append(seat)
    return found


@transaction.atomic
def close(user: User) -> None:
    # Locks first, so that two administrators or two GMs leaving at once cannot each rely on the other.
    list(User.objects.select_for_update(no_key=True).filter(Q(pk=user.pk) | Q(is_superuser=True)).order_by("pk"))
    list(Campaign.with_deleted.select_for_update().filter(pk__in=user.seats.values("campaign")).order_by("pk"))
    consequences = consequences_for(user)
    if consequences.blocked:
        raise Refusal("Others still depend on this account. First settle what this page lists.")
    for seat in consequences.leaves:
        leave(seat)
    for seat in consequences.destroys:
        deleting.delete(seat, seat.campaign.name)
        deleting.destroy(user, seat.campaign.slug)
    for seat in user.seats.all():
        with locked(seat.campaign_id):
            _vacate(seat)
    _drop_downloads(user)
    user.delete()


def _vacate(seat: Member) -> None:
    for writing in (Page, PageRevision):  # A page that was shared later has private revisions still.
        writing.objects.filter(author=seat, audience=Readership.PRIVATE).delete()
    steps = Event.objects.filter(author=seat, kind=FactChanged.kind, audience=Audience.PRIVATE)
    Change.objects.filter(event__in=steps, model=Fact.label()).delete()
    steps.update(payload={"label": ""})  # They name private pages.
    destroy(seat.campaign, list(Picture.objects.unused().filter(uploader=seat)))
    Note.objects.filter(author=seat, private=True).delete()
    for model in (SavedRoll, Answer, Vote, Reminder):
        model.objects.filter(member=seat).delete()
    # `leave` has not ended their loans in a deleted campaign, which another GM may yet restore.
    Character.objects.filter(borrower=seat).update(borrower=None)
    forget(apps, seat)
    seat.name, seat.preferences, seat.left_at = NAMELESS, {}, seat.left_at or timezone.now()
    seat.user = None
    seat.save(update_fields=["name", "preferences", "left_at", "user"])


def _drop_downloads(user: User) -> None:
    """A job that is still under way finds that it has no owner, and expires like any other."""
    finished = Job.objects.filter(owner=user).exclude(finished_at=None)
    for job in finished:
        transaction.on_commit(partial(shutil.rmtree, job.folder, ignore_errors=True))
    finished.delete()
