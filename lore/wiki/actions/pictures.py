import hashlib
from collections.abc import Collection, Iterable

from django.core.files.uploadedfile import UploadedFile

from campaigns.access.guards import require_player
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing
from campaigns.pictures import files
from characters.core.models import Character
from characters.portraits.actions import portraits_among
from foundation.uploads import images
from lore.wiki.models import Picture

LONGEST_SIDE = 2400


def upload(
    member: Member, sent: UploadedFile[bytes] | None, key: str = "", longest_side: int = LONGEST_SIDE
) -> Picture:
    """Only the uploader sees the picture until a page or handout uses it. A repeated key stores it once."""
    require_player(member)
    redrawn = images.redraw(sent, longest_side=longest_side, field="picture")
    name = _name_for(member, key, redrawn) if key else files.new_name()
    with writing(member) as journal:
        pictures = Picture.objects.filter(campaign=journal.campaign, uploader=member)
        return pictures.filter(file=name).first() or pictures.create(
            campaign=journal.campaign, uploader=member, file=files.store(journal.campaign, redrawn, name)
        )


def release_backdrop(journal: Journal, picture: Picture) -> None:
    """Frees its room at once, unless a page or a handout has it."""
    picture.backdrop = False
    picture.save(update_fields=["backdrop"])
    if Picture.objects.unused().filter(pk=picture.pk).exists():
        destroy(journal.campaign, [picture])


def destroy(campaign: Campaign, pictures: Collection[Picture]) -> None:
    """A file stays for as long as it is somebody's portrait."""
    portraits = portraits_among(campaign, Character.with_deleted.filter(campaign=campaign))
    files.discard(campaign, {picture.file for picture in pictures} - portraits)
    Picture.objects.filter(pk__in=[picture.pk for picture in pictures]).delete()


def files_kept(campaign: Campaign, names: Collection[str]) -> Iterable[str]:
    return Picture.objects.filter(campaign=campaign, file__in=names).values_list("file", flat=True)


def _name_for(member: Member, key: str, picture: bytes) -> str:
    """An upload logs no event to hold its key, so the key goes into the file's name."""
    return hashlib.sha256(f"{member.uid} {key} ".encode() + picture).hexdigest()[:24] + ".webp"
