"""A page's picture and status."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from campaigns.log.journal import Journal
from lore.people.actions import looks
from lore.vaults.extras import Extra
from lore.vaults.incoming import Claim, IncomingNote
from lore.vaults.outgoing import Export, properties_from
from lore.vaults.properties import NO, YES, Properties
from lore.wiki.markdown import PICTURE
from lore.wiki.models import Page, Picture
from lore.wiki.statuses import PageStatus, status_called, worded

PICTURES = ("image", "picture", "portrait", "img", "photo", "avatar", "cover", "art", "thumbnail")
STATUSES = ("status", "state", "condition", "vitality")
# As `dead: true`: the status if it is ticked, and if it is not.
TICKS = {
    "alive": (PageStatus.ALIVE, PageStatus.DEAD),
    **dict.fromkeys(("dead", "isdead", "deceased"), (PageStatus.DEAD, PageStatus.ALIVE)),
}


@dataclass
class Seen:
    """Each by whether it is the secret one."""

    pictures: dict[bool, str] = field(default_factory=dict)
    statuses: dict[bool, str] = field(default_factory=dict)


class Looks(Extra[Seen]):
    name = "looks"
    keys = (*PICTURES, *STATUSES, *TICKS)

    def properties(self, export: Export) -> Mapping[int, Properties]:
        return properties_from(each for each in _written(export) if each[2])

    def take(self, note: IncomingNote) -> Seen | None:
        seen = Seen()
        note.offer(PICTURES, partial(_take_picture, note, seen))
        note.offer((*STATUSES, *TICKS), partial(_take_status, note, seen))
        return seen if seen.pictures or seen.statuses else None

    def store(self, journal: Journal, page: Page, taken: Seen) -> None:
        looks.put_statuses(journal, page, taken.statuses.get(False, ""), taken.statuses.get(True, ""))
        for secret, uid in taken.pictures.items():
            looks.store_picture(
                journal, page, Picture.objects.filter(campaign=journal.campaign, uid=uid).first(), secret=secret
            )


def _written(export: Export) -> Iterator[tuple[int, str, str, bool]]:
    for secret, prefix in [(False, ""), *[(True, "secret_")] * export.member.is_gm]:
        rows = Page.objects.visible_to(export.member).values_list("pk", "kind", f"{prefix}picture", f"{prefix}status")
        for pk, kind, picture, status in rows:
            yield pk, "image", export.picture(picture), secret
            yield pk, "status", worded(kind, status).word.lower(), secret


def _take_picture(note: IncomingNote, seen: Seen, claim: Claim) -> bool:
    if claim.secret in seen.pictures or not claim.value.is_bare or not (uid := note.picture(claim.value)):
        return False
    seen.pictures[claim.secret] = uid
    note.tell(str(claim) if claim.secret else f"![]({PICTURE}{uid})", secret=claim.secret)
    return True


def _take_status(note: IncomingNote, seen: Seen, claim: Claim) -> bool:
    said = claim.value.target.lower()
    if claim.key in TICKS:
        status = TICKS[claim.key][said in NO] if said in YES + NO else None
    else:
        status = status_called(said) if claim.value.is_bare else None
    if claim.secret in seen.statuses or not status or not (shown := worded(note.kind, status)):
        return False
    seen.statuses[claim.secret] = status
    note.tell(str(claim) if claim.secret else f"Status: {shown.word}", secret=claim.secret)
    return True
