"""A place's maps, and the pins on them."""

from functools import partial

from django.core.files.uploadedfile import UploadedFile

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing
from campaigns.log.models import Event
from foundation.db.restorable import purge_line
from lore.relations.actions import editing
from lore.relations.models import Fact, FactDocument, FactKind
from lore.wiki.actions import editing as wiki
from lore.wiki.actions import pictures
from lore.wiki.links import readable
from lore.wiki.models import Page, Picture, PictureUse, Readership

Place = PictureUse.Place
Upload = UploadedFile[bytes] | None


def add_map(member: Member, page: str, upload: Upload, name: str = "", *, secret: bool = False, key: str = "") -> Fact:
    wiki.find_editable(member, page)  # before the picture is stored
    if secret:
        require_gm(member)
    picture = pictures.upload(member, upload, key)
    with writing(member, key) as journal:
        source = wiki.find_editable(member, page)
        fact = Fact(kind=FactKind.MAP, source=source, words=name, secret=secret, picture=picture.uid)
        editing.add(journal, member, fact)
        return fact


def replace_picture(member: Member, uid: str, upload: Upload, key: str = "") -> Event:
    """The pins stay where they are."""
    editing.find_editable(member, uid, FactKind.MAP)
    picture = pictures.upload(member, upload, key)
    with writing(member, key) as journal:
        fact = editing.find_editable(member, uid, FactKind.MAP)
        return editing.amend(journal, member, fact, "New picture", picture=picture.uid)


def add_pin(
    member: Member, on_map: str, target: str, at: tuple[float, float], *, secret: bool = False, key: str = ""
) -> Event:
    with writing(member, key) as journal:
        place = editing.find_editable(member, on_map, FactKind.MAP).source
        pin = Fact(kind=FactKind.PIN, source=place, target=wiki.find(member, target), on_map=on_map, secret=secret)
        pin.x, pin.y = at
        editing.require_sense(member, pin)
        return editing.add(journal, member, pin)


def move_pin(member: Member, uid: str, to: tuple[float, float], key: str = "") -> Event:
    with writing(member, key) as journal:
        return editing.amend(journal, member, editing.find_editable(member, uid, FactKind.PIN), "Moved", at=to)


def follow_map(journal: Journal, fact: Fact, before: FactDocument, after: FactDocument) -> None:
    if fact.kind == FactKind.MAP:
        if after.removed and not before.removed and journal.author and not journal.author.is_gm:
            _keep_unseen_pins(journal.author, fact)
        journal.defer(partial(index_maps, fact.source))


def _keep_unseen_pins(player: Member, removed: Fact) -> None:
    """When a player removes a map, the pins that they never saw move to a secret copy of it."""
    pins = Fact.objects.filter(source=removed.source, on_map=removed.uid, removed=False)
    seen = pins.filter(readable(player, "target"), secret=False)
    if unseen := list(pins.exclude(pk__in=seen).exclude(target__audience=Readership.PRIVATE)):
        alike = {name: getattr(removed, name) for name in ("campaign", "kind", "source", "words", "picture")}
        pins.filter(pk__in=[pin.pk for pin in unseen]).update(on_map=Fact.objects.create(secret=True, **alike).uid)


def index_maps(page: Page) -> None:
    """Lets those who can see a map fetch its picture. One that is out of use is kept for Undo, and shown to nobody."""
    uses = page.pictures.filter(place__in=PictureUse.MAPS)
    uses.update(place=Place.PAST_MAP)
    maps = Fact.objects.filter(source=page, kind=FactKind.MAP, removed=False).order_by("-secret")
    secrecy = dict(maps.values_list("picture", "secret"))
    for picture in Picture.objects.filter(campaign=page.campaign_id, uid__in=secrecy):
        place = Place.SECRET_MAP if secrecy[picture.uid] else Place.MAP
        uses.update_or_create(campaign_id=page.campaign_id, page=page, picture=picture, defaults={"place": place})


def purge() -> None:
    """Clears away what was removed long ago. A picture that is then unused goes with the wiki's next purge."""
    long_ago = purge_line()
    removed = Fact.objects.removed_before(long_ago)
    Fact.objects.filter(source__in=removed.values("source"), on_map__in=removed.values("uid")).delete()
    removed.delete()
    lately_changed = Fact.objects.filter(kind=FactKind.MAP, changed_at__gte=long_ago).values("source")
    PictureUse.objects.filter(place=Place.PAST_MAP).exclude(page__in=lately_changed).delete()
