"""An imported campaign's seats are empty. The GM gives each back to its person, once they have joined."""

from dataclasses import dataclass

from django.db.models import Exists, F, ManyToOneRel, OuterRef, Prefetch
from django.shortcuts import get_object_or_404

from campaigns.core.users import fold
from campaigns.log.events import AccessChanged, Notice
from campaigns.log.journal import writing_as_gm
from campaigns.log.topics import Topic
from campaigns.members.hooks import SEAT_LOST
from campaigns.members.names import stands_for
from campaigns.models import Answer, Member, Presence
from characters.core.models import Character
from lore.models import PageReader, PageRevision, SearchTerm
from lore.search.sources import SOURCES
from rules.refusal import Refusal


@dataclass(frozen=True)
class EmptySeat:
    seat: Member
    characters: list[Character]
    namesake: Member | None  # someone who has joined under the same name


def overview(gm: Member) -> dict[str, object]:
    seats = Member.objects.current().filter(campaign=gm.campaign_id, user=None)
    seats = seats.prefetch_related(Prefetch("characters", Character.objects.party().only("name", "owner")))
    joined = newcomers(gm) if seats else []
    empty = [
        EmptySeat(seat, list(seat.characters.all()), next((each for each in joined if _is_namesake(each, seat)), None))
        for seat in seats
    ]
    return {"campaign": gm.campaign, "empty": empty, "newcomers": joined}


def newcomers(gm: Member) -> list[Member]:
    seated = Member.objects.current().filter(campaign=gm.campaign_id, user__isnull=False)
    return list(seated.exclude(pk=gm.pk).select_related("user"))


def hand_back(gm: Member, uid: str, to: str, key: str = "") -> None:
    """Gives an imported seat to a newcomer. The old row is kept, since far more points to it than to theirs."""
    with writing_as_gm(gm, key) as journal:
        seat = get_object_or_404(Member.objects.current(), campaign=journal.campaign, uid=uid)
        if seat.user_id:
            raise Refusal(f"{seat.name} already has this seat.")
        if not (newcomer := next((each for each in newcomers(gm) if each.uid == to), None)):
            raise Refusal("Choose someone who has joined the campaign.", field="to")
        whose = "their old seat" if _is_namesake(newcomer, seat) else f"{seat.name}’s seat"
        if _is_namesake(newcomer, seat):
            newcomer.name = seat.name
        _move_in(newcomer, seat)
        journal.record(Notice(text=f"{seat.name} takes {whose}.", icon="user"))
        journal.record(AccessChanged())  # Ends all streams: the newcomer's hold a deleted seat.
        journal.refresh(
            Topic.MEMBERS,
            Topic.ONLINE,
            Topic.CHARACTERS,
            Topic.SCHEDULE,
            Topic.WIKI,
            Topic.FIGHT,
            Topic.SCENE,
        )
        if not seat.plays:
            SEAT_LOST.run(journal, seat)


def _is_namesake(newcomer: Member, seat: Member) -> bool:
    """Allows for the suffix that the newcomer's name was given while the seat held the plain name."""
    assert newcomer.user
    return stands_for(fold(newcomer.name), fold(seat.name), fold(newcomer.user.username))


def _move_in(newcomer: Member, seat: Member) -> None:
    _drop_doubles(newcomer, seat)
    _repoint(newcomer, seat)
    _share_search_terms(newcomer, seat)
    _share_revisions(newcomer, seat)
    for name in ("user", "name", "role", "preferences", "visited_at", "news_since"):
        setattr(seat, name, getattr(newcomer, name))
    seat.news_since = seat.news_since or newcomer.joined_at
    newcomer.delete()
    seat.save()
    Character.with_deleted.filter(campaign=seat.campaign_id, borrower=F("owner")).update(borrower=None)


def _drop_doubles(newcomer: Member, seat: Member) -> None:
    Answer.objects.filter(member=seat, evening__answers__member=newcomer).delete()
    PageReader.objects.filter(member=newcomer, page__readers__member=seat).delete()
    seat.saved_rolls.filter(name__in=newcomer.saved_rolls.values("name")).delete()
    Presence.objects.filter(member__in=[newcomer, seat]).delete()
    seat.attended.add(*newcomer.attended.all())
    newcomer.attended.clear()


def _repoint(newcomer: Member, seat: Member) -> None:
    for relation in Member._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            rows = relation.related_model._base_manager.filter(**{relation.field.name: newcomer})
            if hasattr(relation.related_model, "campaign"):  # The log has no index by author.
                rows = rows.filter(campaign=seat.campaign_id)
            rows.update(**{relation.field.name: seat})


def _share_search_terms(newcomer: Member, seat: Member) -> None:
    terms = SearchTerm.objects.filter(campaign=seat.campaign_id, source__in=SOURCES)
    alike = {name: OuterRef(name) for name in ("source", "row", "in_title", "text")}
    theirs = terms.filter(readers=newcomer.pk)
    theirs.exclude(Exists(terms.filter(readers=seat.pk, **alike))).update(readers=seat.pk)
    theirs.delete()


def _share_revisions(newcomer: Member, seat: Member) -> None:
    recent = PageRevision.objects.filter(campaign=seat.campaign_id, created_at__gte=newcomer.joined_at)
    for revision in recent.only("readers"):
        if newcomer.uid in revision.readers:
            recent.filter(pk=revision.pk).update(readers=[*revision.readers, seat.uid])
