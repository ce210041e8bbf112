from django.core.files.uploadedfile import UploadedFile

from campaigns.log.journal import writing
from campaigns.members.access import require_player
from campaigns.members.models import Member
from campaigns.uploads import files, images
from campaigns.wiki.models import Picture

LONGEST_SIDE = 2400


def upload(member: Member, sent: UploadedFile[bytes] | None) -> Picture:
    """Only its uploader sees it, until a page or a handout shows it."""
    require_player(member)
    redrawn = images.redraw(sent, longest_side=LONGEST_SIDE, field="picture")
    with writing(member) as journal:
        return Picture.objects.create(
            campaign=journal.campaign, uploader=member, file=files.store(journal.campaign, redrawn)
        )
