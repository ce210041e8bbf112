from django.core.files.uploadedfile import UploadedFile

from campaigns.core.members import Member
from campaigns.log.journal import writing
from campaigns.pictures import files
from characters.core.visibility import find_editable
from foundation.uploads import images

LONGEST_SIDE = 640


def set_portrait(member: Member, uid: str, upload: UploadedFile[bytes] | None, key: str) -> None:
    """The old picture is kept, so that the change can be reverted."""
    find_editable(member, uid)
    picture = images.redraw(upload, longest_side=LONGEST_SIDE, field="picture")  # Too slow to do under the lock.
    with writing(member, key) as journal, journal.editing(find_editable(member, uid)) as document:
        document.portrait = files.store(journal.campaign, picture)


def remove_portrait(member: Member, uid: str) -> None:
    with writing(member) as journal, journal.editing(find_editable(member, uid)) as document:
        document.portrait = ""
