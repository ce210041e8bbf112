from collections.abc import Callable, Collection, Iterable, Sequence

from django.core.files.uploadedfile import UploadedFile

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journal import writing
from campaigns.log.models import Change
from campaigns.pictures import files
from characters.core.models import Character, CharacterQuerySet
from characters.core.visibility import find_editable
from characters.history.queries import portraits_of
from foundation.registry import Registry, dotted_name
from foundation.uploads import images

LONGEST_SIDE = 640
# Each is asked which of some files it still shows, since a portrait may be a wiki page's picture too.
PORTRAIT_SHARERS: Registry[Callable[[Campaign, Collection[str]], Iterable[str]]] = Registry("sharer", dotted_name)


def set_portrait(member: Member, uid: str, upload: UploadedFile[bytes] | None, key: str) -> None:
    """The old picture is kept, so that the change can be reverted."""
    find_editable(member, uid)
    picture = images.redraw(upload, longest_side=LONGEST_SIDE, field="picture")  # Too slow to do under the lock.
    with writing(member, key) as journal, journal.editing(find_editable(member, uid)) as document:
        document.portrait = files.store(journal.campaign, picture)


def remove_portrait(member: Member, uid: str) -> None:
    with writing(member) as journal, journal.editing(find_editable(member, uid)) as document:
        document.portrait = ""


def discard_portraits(campaign: Campaign, leaving: Sequence[Character]) -> None:
    """Copies share their original's picture, so one goes only with the last who has it, or could revert to it."""
    if not (names := {name for character in leaving for name in portraits_of(character, None)}):
        return
    others = Character.with_deleted.filter(campaign=campaign).exclude(pk__in=[each.pk for each in leaving])
    shared = {name for sharer in PORTRAIT_SHARERS.values() for name in sharer(campaign, names)}
    files.discard(campaign, names - shared - portraits_among(campaign, others))


def portraits_among(campaign: Campaign, cast: CharacterQuerySet) -> set[str]:
    """Those that they have, or could revert to."""
    changes = Change.objects.filter(campaign=campaign, path="portrait", subject__in=cast.values("uid"))
    earlier = (str(name) for pair in changes.values_list("before", "after") for name in pair)
    return {*cast.values_list("portrait", flat=True), *earlier}
